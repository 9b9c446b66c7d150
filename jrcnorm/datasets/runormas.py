"""RuNormAS: Russian spans with base forms, in the tracks `named` and `generic`."""

from pathlib import Path

from jrcnorm.datasets.archives import corpus_lines, corpus_text
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.errors import JrcnormError


def read_runormas(folder: Path) -> list[LabelledDocument]:
    """One track of one split, such as `runormas/train/named`. Without `norm/`, labels have no lemma."""
    corpus = "runormas-generic" if folder.resolve().name == "generic" else "runormas-named"
    return [
        LabelledDocument(path.stem, "ru", corpus_text(path), _labels(path, folder / "norm"), corpus)
        for path in sorted(folder.glob("texts_and_ann/*.txt"))
    ]


def source_document(document_id: str) -> str:
    """The generic track cuts long documents into parts."""
    return document_id.partition("_part_")[0]


def _labels(text_path: Path, answers: Path) -> tuple[Label, ...]:
    spans_path = text_path.with_suffix(".ann")
    lines = corpus_lines(spans_path)
    lemmas = corpus_lines(answers / f"{text_path.stem}.norm") if answers.is_dir() else [None] * len(lines)
    try:
        offsets = [[int(offset) for offset in line.split()] for line in lines]
        return tuple(
            Label(tuple(zip(row[::2], row[1::2], strict=True)), lemma and lemma.strip())
            for row, lemma in zip(offsets, lemmas, strict=True)
        )
    except ValueError as error:
        raise JrcnormError(
            f"{spans_path}: each line needs pairs of offsets, and a line of its own in the .norm file"
        ) from error

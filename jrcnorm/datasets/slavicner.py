"""SlavicNER: news in six languages, with types, base forms and cross-language entity ids."""

from pathlib import Path

from jrcnorm.datasets.archives import corpus_lines, corpus_text
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.errors import JrcnormError


def read_slavicner(listing: Path) -> list[LabelledDocument]:
    """The documents that a list such as `slavicner/train.txt` names. An id is `topic/language/file`."""
    documents = []
    for line in corpus_lines(listing):
        try:
            _, topic, lang, name = line.strip().removesuffix(".txt").split("/")
        except ValueError as error:
            raise JrcnormError(f"{listing}: expected raw/TOPIC/LANGUAGE/FILE.txt on each line") from error
        document_id = f"{topic}/{lang}/{name}"
        text = corpus_text(listing.parent / line.strip())
        labels = _labels(listing.parent / "ner" / f"{document_id}.tsv")
        documents.append(LabelledDocument(document_id, lang, text, labels, "slavicner", topic))
    return documents


def _labels(path: Path) -> tuple[Label, ...]:
    rows = [line.split("\t") for line in corpus_lines(path)]
    try:
        return tuple(
            Label(((int(start), int(end)),), lemma, type_, entity_id or None)
            for start, end, _, lemma, type_, entity_id in rows
        )
    except ValueError as error:
        raise JrcnormError(f"{path}: expected start, end, form, lemma, type and id on each line") from error

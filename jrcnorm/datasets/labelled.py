"""Tells the formats of labelled data apart."""

from pathlib import Path

from jrcnorm.datasets.bsnlp import read_bsnlp
from jrcnorm.datasets.cases import read_cases
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.nerel import read_nerel
from jrcnorm.datasets.poleval import read_poleval
from jrcnorm.datasets.records import document_language, read_records
from jrcnorm.datasets.runormas import read_runormas
from jrcnorm.datasets.slavicner import read_slavicner
from jrcnorm.datasets.splits import corpora_at, read_split
from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import extension
from jrcnorm.files.tables import TABLE_EXTENSIONS

_RECORD_EXTENSIONS = (".jsonl", ".ndjson", ".json")
_CONLLU = ".conllu"
_FILE_EXTENSIONS = (*_RECORD_EXTENSIONS, *TABLE_EXTENSIONS, _CONLLU)


def read_labelled(path: Path, lang: str | None = None) -> list[LabelledDocument]:
    """The documents of a labelled file or folder. `lang` serves those that do not state their language.

    The top folder of RuNormAS or SlavicNER gives its training split, and never its test documents.
    """
    if not path.exists():
        raise JrcnormError(f"{path}: no such file or folder; check the path")
    documents = _read_folder(path, lang) if path.is_dir() else _read_file(path, lang)
    if not documents:
        raise JrcnormError(
            f"{path}: no labelled documents; give JSON Lines, CoNLL-U, a table of mentions and lemmas, "
            "or RuNormAS, SlavicNER, PolEval, NEREL or BSNLP data as published"
        )
    return documents


def _read_folder(folder: Path, lang: str | None) -> list[LabelledDocument]:
    if (folder / "index.tsv").is_file() and any(folder.glob("*.xml")):
        return read_poleval(folder)
    if (folder / "texts_and_ann").is_dir():
        return read_runormas(folder)
    if tracks := sorted(folder.glob("*/texts_and_ann")):
        return [document for track in tracks for document in read_runormas(track.parent)]
    if (folder / "raw").is_dir() and not (folder / "ner").is_dir():
        return read_bsnlp(folder)
    if any(folder.glob("*.ann")) or any(folder.glob("*/*.ann")):
        return read_nerel(folder)
    if corpora := corpora_at(folder):
        return [document for corpus in corpora for document in read_split(folder, corpus, "train")]
    return [
        document._replace(id=f"{path.name}/{document.id}")
        for path in sorted(folder.glob("[!.]*"))
        if extension(path) in _FILE_EXTENSIONS
        for document in _read_file(path, lang)
    ]


def _read_file(path: Path, lang: str | None) -> list[LabelledDocument]:
    if extension(path) in _RECORD_EXTENSIONS:
        return read_records(path, lang)
    if extension(path) == _CONLLU:
        from jrcnorm.datasets.conllu import read_conllu

        return read_conllu(path, document_language(None, lang, str(path)))
    if path.suffix == ".txt" and (path.parent / "ner").is_dir():
        return read_slavicner(path)
    return read_cases(path, lang)


def treebank_paths(path: Path) -> list[Path]:
    """The CoNLL-U files among labelled data. They label every word, besides their phrases."""
    paths = sorted(path.glob("[!.]*")) if path.is_dir() else [path]
    return [path for path in paths if extension(path) == _CONLLU]

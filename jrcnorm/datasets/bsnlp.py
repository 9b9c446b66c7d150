"""The BSNLP shared task's files: `TOPIC/LANGUAGE/FILE`, with forms listed per document and no offsets."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import regex

from jrcnorm.datasets.archives import corpus_text
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.errors import JrcnormError
from jrcnorm.mention import TYPES

# The official evaluator trims as Java does, so byte-order marks and no-break spaces stay.
_BLANKS = "".join(map(chr, range(0x21)))
_LINE_END = regex.compile(r"\r\n?|\n")
_HEADER_LINES = 4  # id, language, date, URL


class DocumentKey(NamedTuple):
    topic: str
    lang: str
    id: str


class Row(NamedTuple):
    """One line of a gold or response file."""

    form: str
    lemma: str
    type: str
    entity_id: str


Annotations = dict[DocumentKey, list[Row]]


def document_key(document: LabelledDocument) -> DocumentKey:
    topic, lang = document.topic, document.lang
    return DocumentKey(topic, lang, document.id.removeprefix(f"{topic}/{lang}/"))


def annotation_files(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*/*/[!.]*") if path.is_file())


def read_annotations(folder: Path) -> Annotations:
    """Gold or response files, read as the official evaluator reads them."""
    annotations: Annotations = {}
    for path in annotation_files(folder):
        lines = [line for raw in _LINE_END.split(corpus_text(path)) if (line := raw.strip(_BLANKS))]
        if not lines:
            continue
        key = DocumentKey(path.parent.parent.name, path.parent.name, lines[0])
        if key in annotations:
            raise JrcnormError(f"{path}: another file there has the document id {key.id!r}; keep one")
        annotations[key] = [row for line in lines[1:] if (row := _row(line))]
    return annotations


def read_bsnlp(folder: Path) -> list[LabelledDocument]:
    """The articles under `folder/raw`, labelled wherever a form listed under `folder/annotated` occurs."""
    annotations = read_annotations(folder / "annotated")
    documents = []
    for path in annotation_files(folder / "raw"):
        *header, text = _LINE_END.split(corpus_text(path), maxsplit=_HEADER_LINES)
        if len(header) < _HEADER_LINES:
            raise JrcnormError(f"{path}: expected lines with the id, language, date and URL, then the text")
        key = DocumentKey(path.parent.parent.name, path.parent.name, header[0].strip(_BLANKS))
        labels = _located(text, annotations.get(key, ()))
        documents.append(LabelledDocument("/".join(key), key.lang, text, labels, "bsnlp", key.topic))
    return documents


def _row(line: str) -> Row | None:
    fields = [field.strip(_BLANKS) for field in line.split("\t")]
    if len(fields) < 3 or fields[2].upper() not in TYPES:
        return None
    return Row(fields[0], fields[1], fields[2].upper(), fields[3] if len(fields) > 3 else "-1")


def _located(text: str, rows: Iterable[Row]) -> tuple[Label, ...]:
    by_form = {row.form: row for row in rows if row.form}
    if not by_form:
        return ()
    # A named list matches its longest member first.
    matches = regex.finditer(r"(?<!\w)\L<forms>(?!\w)", text, forms=list(by_form))
    return tuple(Label((match.span(),), *by_form[match[0]][1:]) for match in matches)

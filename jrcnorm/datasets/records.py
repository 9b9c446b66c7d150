"""Labels in JSON Lines, in the shape that `jrcnorm find` writes."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.errors import JrcnormError
from jrcnorm.files.json_input import json_values
from jrcnorm.files.opening import open_text
from jrcnorm.files.records import Reject
from jrcnorm.language import language_code
from jrcnorm.mention import NO_NAME, TYPES, Parts, join_parts

Record = dict[str, Any]


def json_records(path: Path) -> Iterator[tuple[str, Record]]:
    """Each object with its place, for messages. A bad one stops the reading, as scores need them all."""
    with open_text(path) as stream:
        head = ""
        while not head.strip() and (line := stream.readline()):
            head += line
        for value in json_values(head, stream, str(path), encoding=None):
            if isinstance(value, Reject):
                raise JrcnormError(str(value))
            place, record = value
            if not isinstance(record, dict):
                raise JrcnormError(f"{place}: not a JSON object; write one object for each document")
            yield place, _lower_keys(record)


def read_records(path: Path, lang: str | None) -> list[LabelledDocument]:
    """`lang` serves the records that have none. A record without an `id` takes its number, from 1."""
    documents = []
    for number, (place, record) in enumerate(json_records(path), 1):
        text = record.get("text")
        if not isinstance(text, str):
            raise JrcnormError(f'{place}: no "text"; each record needs the text that its offsets refer to')
        spans = span_records(record, "mentions", place)
        if spans is None and (spans := span_records(record, "spans", place)) is None:
            raise JrcnormError(f'{place}: no "mentions" or "spans"; give an empty list if it has no names')
        labels = tuple(read_label(span, text, place) for span in spans)
        code = document_language(record.get("lang"), lang, place)
        topic = str(record.get("topic") or "")
        documents.append(LabelledDocument(record_id(record, number), code, text, labels, "records", topic))
    return documents


def record_id(record: Record, number: int) -> str:
    return str(number if record.get("id") is None else record["id"])


def document_language(own: object, default: str | None, place: str) -> str:
    if code := language_code(str(own or "")) or language_code(default or ""):
        return code
    raise JrcnormError(f'{place}: no language; add "lang", or pass --lang')


def span_records(record: Record, field: str, place: str) -> list[Record] | None:
    spans = record.get(field)
    if spans is None:
        return None
    if not isinstance(spans, list) or not all(isinstance(span, dict) for span in spans):
        raise JrcnormError(f'{place}: "{field}" must be a list of objects with start, end, lemma and type')
    return [_lower_keys(span) for span in spans]


def read_label(span: Record, text: str, place: str) -> Label:
    """A `type` of null says that the span is no name; an absent one says nothing."""
    parts = _parts(span, text, place)
    type_ = str(span["type"] or NO_NAME).strip().upper() if "type" in span else None
    if type_ not in (*TYPES, NO_NAME, None):
        raise JrcnormError(f"{place}: unknown type {span['type']!r}; use {', '.join(TYPES)} or null")
    lemma, entity_id = ("" if span.get(key) is None else str(span[key]) for key in ("lemma", "entity_id"))
    return Label(parts, lemma.strip() or None, type_, entity_id.strip() or None)


def _parts(span: Record, text: str, place: str) -> Parts:
    try:
        pairs = span.get("parts") or [(span["start"], span["end"])]
        parts = tuple((int(start), int(end)) for start, end in pairs)
    except (KeyError, TypeError, ValueError, OverflowError):
        raise JrcnormError(f'{place}: each span needs whole numbers as "start" and "end"') from None
    if not all(0 <= start < end <= len(text) for start, end in parts):
        raise JrcnormError(f"{place}: span {list(parts)} is empty or outside the text; count characters")
    form = join_parts(text, parts)
    if span.get("text", form) != form:
        raise JrcnormError(
            f"{place}: the offsets of {span['text']!r} point at {form!r}; "
            'count characters from 0, and give a span in several pieces as "parts"'
        )
    return parts


def _lower_keys(record: Record) -> Record:
    return {key.strip().lower(): value for key, value in record.items()}

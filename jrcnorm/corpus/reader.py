"""Reads records from files of any supported format. What cannot be read comes back as a Reject."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple, TextIO

from jrcnorm.corpus.conllu_records import CONLLU_START, conllu_records
from jrcnorm.corpus.language_choice import is_overruled
from jrcnorm.corpus.sources import INPUT_EXTENSIONS, list_sources
from jrcnorm.errors import NOTICES, counted
from jrcnorm.files.json_input import LONGEST_RECORD, json_values
from jrcnorm.files.opening import (
    KEEP_BYTES,
    BadFileError,
    Location,
    display_name,
    extension,
    open_text,
    undecodable,
)
from jrcnorm.files.records import ArrowRow, Fields, Record, Reject
from jrcnorm.files.spreadsheet import unguarded
from jrcnorm.files.tables import BadRow, column_key, table_rows
from jrcnorm.mention import MAX_DOCUMENT_CHARS

_JSON_START = re.compile(r'\s*(\{\s*("|\}|$)|\[\s*(\{|\]|$))')
_GLIMPSE = 1 << 20
_OPTIONAL_FIELDS = ("id", "lang")
_TOO_LONG = f"longer than {MAX_DOCUMENT_CHARS:,} characters; split it into documents"

_Item = tuple[str, Any] | tuple[str, Fields, ArrowRow] | Record | Reject


class Reading(NamedTuple):
    text_field: str = "text"
    encoding: str | None = None
    input_format: str | None = None
    """None goes by the extension; failing that, what does not begin as JSON or CoNLL-U is text."""
    name_field: str | None = None
    """If set, a text file has one name a line, and a record without `spans` has a name in this field."""
    lang: str | None = None
    """The language given for every record."""

    def format_of(self, location: Location) -> str | None:
        return self.input_format or INPUT_EXTENSIONS.get(extension(location))


def read_corpus(inputs: Sequence[str], reading: Reading) -> Iterator[Record | Reject]:
    """The records of paths, folders, globs and URLs; "-" is standard input."""
    for source in list_sources(inputs, any_extension=bool(reading.input_format)):
        yield from read_records(source.file(), reading)


def read_records(location: Location, reading: Reading) -> Iterator[Record | Reject]:
    """A damaged file ends in a Reject. One that cannot be reached raises, since it may be there next time."""
    rest = name = display_name(location)
    overruled = 0
    try:
        for item in _items(location, reading):
            entry = item if isinstance(item, Record | Reject) else _record(reading, *item)
            rest = f"all after {entry.place}"
            if reading.lang and isinstance(entry, Record):
                overruled += is_overruled(entry, reading.lang)
            yield entry
    except BadFileError as error:
        yield Reject(rest, error.reason)
    if overruled:
        NOTICES.warning(
            f"{name}: {counted(overruled, 'record')} with another lang read as {reading.lang}; "
            "without --lang, each is read in its own"
        )


def _items(location: Location, reading: Reading) -> Iterator[_Item]:
    input_format = reading.format_of(location)
    if input_format == "parquet":
        from jrcnorm.files.parquet import parquet_rows

        yield from parquet_rows(location)
    elif input_format in ("csv", "tsv"):
        yield from _table_items(location, reading)
    else:
        name = display_name(location)
        with open_text(location, reading.encoding, KEEP_BYTES) as stream:
            head = _through_first_line(stream)
            if input_format == "jsonl" or (input_format is None and _JSON_START.match(head)):
                yield from json_values(head, stream, name, reading.encoding)
            elif input_format == "conllu" or (input_format is None and CONLLU_START.match(head)):
                lines = chain(io.StringIO(head, newline=""), stream)
                yield from conllu_records(lines, name, reading.text_field, reading.encoding)
            elif reading.name_field:
                yield from _name_lines(head, stream, name, reading.name_field, reading.encoding)
            else:
                text = head + stream.read(max(0, MAX_DOCUMENT_CHARS + 1 - len(head)))
                reason = undecodable(text, reading.encoding)
                yield Reject(name, reason) if reason else (name, {"id": name, reading.text_field: text})


def _through_first_line(stream: TextIO) -> str:
    """Of a JSON array, which may be one endless line, only the beginning."""
    lines = [stream.readline(_GLIMPSE)]
    while lines[-1].isspace():
        lines.append(stream.readline(_GLIMPSE))
    if len(lines[-1]) == _GLIMPSE and not lines[-1].lstrip().startswith("["):
        lines.append(stream.readline(LONGEST_RECORD - _GLIMPSE))
    return "".join(lines)


def _name_lines(head: str, stream: TextIO, name: str, field: str, encoding: str | None) -> Iterator[_Item]:
    """So that the output lines up with the input, blank lines count and a bad line ends the file."""
    lines = chain(io.StringIO(head, newline=""), stream)
    for number, line in enumerate(lines, 1):
        text = line.lstrip("\ufeff").strip()
        if reason := _TOO_LONG if len(text) > MAX_DOCUMENT_CHARS else undecodable(text, encoding):
            raise BadFileError(name, reason)
        yield Record(f"{name}, line {number}", text, {field: text}, is_name=True, is_line=True)


def _table_items(location: Location, reading: Reading) -> Iterator[_Item]:
    column = reading.name_field or reading.text_field
    for row in table_rows(location, [column], _OPTIONAL_FIELDS, reading.encoding, KEEP_BYTES):
        if isinstance(row, BadRow):
            yield Reject(row.place, row.reason)
        elif reason := undecodable("".join(row.cells.values()), reading.encoding):
            yield Reject(row.place, reason)
        else:
            # A document stays as it is: its offsets count every character.
            cells = row.cells.items()
            yield (
                row.place,
                {key: cell if key == reading.text_field else unguarded(cell) for key, cell in cells},
            )


def _record(reading: Reading, place: str, fields: Any, row: ArrowRow | None = None) -> Record | Reject:
    if not isinstance(fields, dict):
        return Reject(place, f'not a JSON object; write it as {{"{reading.text_field}": ...}}', fields)
    field, option = reading.text_field, "--text-field"
    wanted = (field, *_OPTIONAL_FIELDS)
    fields = _respelled(fields, (*wanted, reading.name_field, "spans") if reading.name_field else wanted)
    is_name = False
    if reading.name_field and not isinstance(fields.get("spans"), list):
        field, option, is_name = reading.name_field, "--column, or give a list of spans", True
    text = fields.get(field)
    if field not in fields:
        own = ", ".join(list(fields)[:8]) or "none"
        return Reject(place, f"no field {field!r} (it has {own}); choose one with {option}", fields)
    if is_name and text is None:
        text = ""
    if not isinstance(text, str):
        return Reject(place, f"no text: the field {field!r} holds {text!r:.40}", fields)
    if len(text) > MAX_DOCUMENT_CHARS:
        return Reject(place, _TOO_LONG, {key: value for key, value in fields.items() if key != field})
    return Record(place, text.strip() if is_name else text, fields, is_name, row=row)


def _respelled(fields: Fields, wanted: Sequence[str]) -> Fields:
    """Takes "Text" for "text", where the record has no "text" itself."""
    absent = {column_key(name): name for name in wanted if name not in fields}
    return {absent.pop(column_key(key), key): value for key, value in fields.items()} if absent else fields

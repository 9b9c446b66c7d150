"""CSV and TSV: one row a mention, or the user's table of names with a lemma column."""

import json
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import IO, Any

from jrcnorm.corpus.formats.fields import (
    MENTION_FIELDS,
    as_text,
    extended,
    mention_fields,
    with_base_forms,
    with_language,
)
from jrcnorm.corpus.formats.format import Chunks, Format
from jrcnorm.files.records import Fields, Result
from jrcnorm.files.spreadsheet import spreadsheet_rows

_MENTION_COLUMNS = ("id", "lang", *MENTION_FIELDS)


def _header(separator: str, columns: Iterable[str]) -> bytes:
    # Without the mark, Excel reads UTF-8 as the system's legacy encoding.
    return BOM_UTF8 + spreadsheet_rows([columns], separator)


def _mention_rows(result: Result) -> Iterator[Fields]:
    record = {"id": result.record.id, "lang": result.lang}
    return (record | mention_fields(mention, result.lang) for mention in result.mentions)


def _encode_mentions(separator: str, results: Sequence[Result]) -> bytes:
    return spreadsheet_rows((row.values() for result in results for row in _mention_rows(result)), separator)


def _encode_table(results: Sequence[Result]) -> bytes:
    rows: list[Fields] = []
    for result in results:
        if result.record.is_name:
            fields = with_language(result) if result.record.fields.get("lang") else result.record.fields
            own = {column: _cell(value) for column, value in fields.items()}
            rows.append(extended(own, {"lemma": with_base_forms(result)}))
        else:
            rows += _mention_rows(result)
    return json.dumps(rows).encode()


def _cell(value: Any) -> str:
    return "" if value is None else as_text(value)


def _assemble_table(separator: str, chunks: Chunks, output: IO[bytes]) -> None:
    """The columns are known only once every row is."""
    columns = dict.fromkeys(column for chunk in chunks() for row in json.loads(chunk) for column in row)
    output.write(_header(separator, columns))
    for chunk in chunks():
        output.write(spreadsheet_rows((map(row.get, columns) for row in json.loads(chunk)), separator))


MENTIONS_CSV = Format(partial(_encode_mentions, ","), _header(",", _MENTION_COLUMNS))
MENTIONS_TSV = Format(partial(_encode_mentions, "\t"), _header("\t", _MENTION_COLUMNS))
TABLE_CSV = Format(_encode_table, assemble=partial(_assemble_table, ","))
TABLE_TSV = Format(_encode_table, assemble=partial(_assemble_table, "\t"))

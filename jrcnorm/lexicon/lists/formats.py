"""Reads a list of names in any format that users bring, telling the formats apart by their content."""

import os
from collections.abc import Collection
from itertools import islice
from pathlib import Path

from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import (
    STANDARD_STREAM,
    BadFileError,
    Location,
    display_name,
    extension,
    is_url,
    open_text,
)
from jrcnorm.files.workbooks import WORKBOOK_EXTENSIONS
from jrcnorm.lexicon.lists.entries import entry_rows
from jrcnorm.lexicon.lists.own import json_entries, own_entries
from jrcnorm.lexicon.lists.public import public_reader
from jrcnorm.lexicon.lists.sanctions import sanctions_reader
from jrcnorm.lexicon.lists.wikidata import dump_names, is_dump, is_paranames, paranames
from jrcnorm.lexicon.names import LEXICON, compile_names

_TOP_LINES = 10
_LANG_COLUMN = LEXICON.columns.index("lang")


def list_rows(path: Location, lang: str) -> list[str]:
    """A list's names for one language, as rows in the format `LEXICON`. A row with no key is not for the lookup."""
    try:
        return rows_for_languages(path, [lang])
    except BadFileError as error:
        # Here --encoding would be the corpus's. Only `compile` has one for lists.
        raise JrcnormError(str(error).replace("--encoding", "jrcnorm compile --encoding")) from error


def rows_for_languages(path: Location, langs: Collection[str], encoding: str | None = None) -> list[str]:
    location = _readable_location(path)
    top: list[str] = []
    if extension(location) not in WORKBOOK_EXTENSIONS:
        with open_text(location, encoding) as text:
            top = list(islice((line for line in map(str.strip, text) if line not in ("", "#")), _TOP_LINES))
        first = "".join(top[:1])
        if first.startswith(LEXICON.mark):
            return _compiled_rows(location, {"", *langs})
        if not sanctions_reader(top) and (reader := public_reader(first)):
            return compile_names(reader(location, langs, encoding))
        if is_paranames(first):
            return compile_names(paranames(location, langs, encoding))
        if first.startswith(("[", "{")) and is_dump(location, encoding):
            return compile_names(dump_names(location, langs, encoding))
        if first.startswith(("<?xml", "<!")):
            raise JrcnormError(f"{display_name(path)}: XML and HTML are not read; get the list as CSV")
    is_json = any(line.startswith(("[", "{")) for line in top[:1]) or any(
        line.startswith('{"') for line in top
    )
    read = json_entries if is_json else sanctions_reader(top) or own_entries
    return entry_rows(read(location, encoding), location, langs)


def _readable_location(path: Location) -> str:
    location = os.fspath(path)
    if location == STANDARD_STREAM or (os.path.exists(location) and not os.path.isfile(location)):
        raise JrcnormError(f"{display_name(path)}: a name list must be a file, not a folder or a pipe")
    if extension(location) == ".zip" and not is_url(location):
        # GeoNames puts CZ.txt into CZ.zip, beside a readme.
        return f"zip://{Path(location).stem}.txt::{location}"
    return location


def _compiled_rows(location: str, langs: Collection[str]) -> list[str]:
    rows, path = [], display_name(location)
    with open_text(location) as text:
        stored = LEXICON.rows(text.read(), path)
    for row in stored:
        cells = row.split("\t")
        if len(cells) != len(LEXICON.columns) or not cells[1]:
            raise JrcnormError(f"{path}: the row {row[:60]!r} is damaged; compile the list again")
        if cells[_LANG_COLUMN] in langs:
            rows.append(row)
    return rows

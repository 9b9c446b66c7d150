"""A list with headings, as a table or as JSON, or with none: one name a line."""

import csv
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice
from typing import Any

from jrcnorm.errors import JrcnormError
from jrcnorm.files.json_input import json_values
from jrcnorm.files.opening import Location, display_name, extension, open_text, text_lines
from jrcnorm.files.records import Reject
from jrcnorm.files.spreadsheet import unguarded
from jrcnorm.files.tables import TABLE_EXTENSIONS, BadRow, MissingColumnError, column_key, table_rows
from jrcnorm.files.workbooks import WORKBOOK_EXTENSIONS
from jrcnorm.lexicon.lists.entries import Entry, list_words
from jrcnorm.lexicon.lists.sanctions import follow_the_money
from jrcnorm.spelling.legal_forms import without_legal_form

_HEADER_WITHIN_LINES = 30
_ADVICE = "no header with a column 'name'; head the column of names with 'name'"
# A number is part of "1. FC Slovácko" and of "1. máj".
_BULLET = re.compile(
    r"(?:[-–—*•·▪◦‣]+\s*|\d{1,6}(?:\)\s*|\.?\t)|\d{1,6}\.\s+(?![A-Z]{2,3}\s|[a-zа-я]))(?=\S)"
)
_COMMENT = re.compile(r"(?:^\ufeff?|\s)(?:#(?!\d)|//).*|^#.*")
_QUOTED = re.compile(r'"((?:[^"]|"")+)",?')


def own_entries(location: Location, encoding: str | None) -> Iterator[Entry]:
    if extension(location) not in WORKBOOK_EXTENSIONS and not _has_header(location, encoding):
        yield from _lines(location, encoding)
        return
    try:
        for row in table_rows(location, [], list(list_words("heading")), encoding):
            if isinstance(row, BadRow):
                yield Entry(row.place, "", fault=row.reason)
            else:
                yield _entry(row.place, row.cells)
    except MissingColumnError:
        raise JrcnormError(f"{display_name(location)}: {_ADVICE}") from None


def json_entries(location: Location, encoding: str | None) -> Iterator[Entry]:
    """Of names, of objects with a table's headings, or of FollowTheMoney's entities."""
    with open_text(location, encoding) as text:
        head = ""
        while not head.strip() and (line := text.readline()):
            head += line
        for value in json_values(head, text, display_name(location), encoding):
            if isinstance(value, Reject):
                raise JrcnormError(str(value))
            yield from _json_entries(*value)


def _json_entries(place: str, value: Any) -> Iterator[Entry]:
    if isinstance(value, str):
        yield Entry(place, value)
    elif not isinstance(value, dict):
        yield Entry(place, "", fault=f"{value!r:.40} is no name")
    elif isinstance(value.get("properties"), dict):
        yield from follow_the_money(place, value)
    elif value and all(isinstance(each, list) for each in value.values()) and not _columns(tuple(value)):
        yield from (entry for own in value.values() for each in own for entry in _json_entries(place, each))
    else:
        yield _entry(place, {field: _as_cell(each) for field, each in value.items()})


def _as_cell(value: Any) -> str:
    return "\n".join(map(_as_cell, value)) if isinstance(value, list) else "" if value is None else str(value)


@lru_cache(maxsize=16)
def _columns(headings: tuple[str, ...]) -> list[tuple[str, str]]:
    """The known headings, each with what its column holds. "Alias 2" is a column of aliases."""
    known = list_words("heading")
    columns = [(heading, known.get(column_key(heading).rstrip("0123456789 "), "")) for heading in headings]
    return [(heading, column) for heading, column in columns if column]


def _entry(place: str, cells: Mapping[str, str]) -> Entry:
    columns = _columns(tuple(cells))
    given: dict[str, str] = {}
    aliases: list[str] = []
    for heading, column in columns:
        if not (cell := unguarded(cells[heading].strip())):
            continue
        if column == "aliases" or (column == "name" and "name" in given):
            aliases += _aliases(cell)
        else:
            given.setdefault(column, cell)
    name, surname = given.pop("name", ""), given.pop("surname", "")
    first, middle = given.pop("given name", ""), given.pop("patronymic", "")
    if surname:
        given.setdefault("type", "PER")
        if surname.lower() not in name.lower().replace(",", " ").split() and not (
            " " in surname and surname in name
        ):
            # Beside a surname, "name" is the given name, unless that has its own column.
            aliases += [name] * bool(name and first)
            name = " ".join(filter(None, [first or name, middle, surname]))
    elif not name and not any(column in ("name", "surname") for _, column in columns):
        raise JrcnormError(f"{place}: {_ADVICE}")
    elif (
        " " not in name
        and not first
        and any(column == "surname" for _, column in columns)
        and "type" not in given
    ):
        return Entry(place, "", fault=f"{name!r} has no surname; fill it in, or give the row a type")
    schema = given.pop("schema", "")
    given.setdefault("type", schema)
    return Entry(place, name, aliases, published=bool(schema), fault="", **given)


def _aliases(cell: str) -> list[str]:
    """OpenSanctions' cell is a CSV row with semicolons. A comma parts aliases too, but not in "Sechin, Igor"."""
    aliases = [alias for row in csv.reader(re.split(r"[|\r\n]", cell), delimiter=";") for alias in row]
    pieces = [piece.strip() for piece in cell.split(",")]
    several = len(pieces) > 2 or all(" " in piece for piece in pieces)
    return aliases + pieces if len(aliases) == 1 and several and _are_names(cell, pieces) else aliases


def _are_names(whole: str, pieces: list[str]) -> bool:
    return (
        len(pieces) > 1
        and all(piece[:1].isupper() and not piece.isupper() for piece in pieces)
        and (without_legal_form(whole).count(",") == len(pieces) - 1)
    )


def _has_header(location: Location, encoding: str | None) -> bool:
    """Of two columns or more."""
    for _, line in islice(text_lines(location, encoding), _HEADER_WITHIN_LINES):
        cells = tuple(cell.strip('" ') for cell in re.split("[,;\t|]", line))
        if len(cells) > 1 and _columns(cells):
            return True
    return False


def _lines(location: Location, encoding: str | None) -> Iterator[Entry]:
    file = display_name(location)
    lines = [(number, _COMMENT.sub("", line).strip()) for number, line in text_lines(location, encoding)]
    lines = [(number, line) for number, line in lines if line]
    headings = [
        at
        for at, (_, line) in enumerate(lines)
        if list_words("heading").get(column_key(line.strip('";,:'))) == "name"
    ]
    # A blank line sets a title off from the heading under it.
    titles = (
        range(headings[0])
        if headings and 0 < headings[0] < 3 and lines[headings[0]][0] > lines[headings[0] - 1][0] + 1
        else ()
    )
    # In a text file a comma may be part of a name. In a CSV file with no header it parts cells.
    separator = re.compile(
        "[\t,;|]" if extension(location) in TABLE_EXTENSIONS and not headings else "[\t;|]"
    )
    left_out = {*headings, *titles}
    for number, line in (each for at, each in enumerate(lines) if at not in left_out):
        place, name = (
            f"{file}, line {number}",
            line[bullet.end() :] if (bullet := _BULLET.match(line)) else line,
        )
        pieces = [piece.strip() for piece in name.rstrip(",").split(",")]
        if quoted := _QUOTED.fullmatch(name):
            yield Entry(place, quoted[1].replace('""', '"'))
        elif separator.search(name.rstrip(",;")):
            raise JrcnormError(f"{place}: several cells and {_ADVICE}, or give one name a line")
        elif _are_names(name, pieces) and (
            len(pieces) > 2 or (len(lines) == 1 and all(" " in p for p in pieces))
        ):
            yield Entry(
                place,
                "",
                fault="commas seem to part several names; give one a line, or put this one in quotes",
            )
        else:
            yield Entry(place, name)

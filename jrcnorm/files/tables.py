"""Streams the rows of a CSV, TSV or Excel table, whose header is found by the columns that are wanted."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from jrcnorm.files.delimited import SINGLE_COLUMN, Layout, split_rows
from jrcnorm.files.opening import BadFileError, Location, display_name, extension, open_text
from jrcnorm.files.workbooks import WORKBOOK_EXTENSIONS, sheets

TABLE_EXTENSIONS = (".csv", ".tsv", ".tab", *WORKBOOK_EXTENSIONS)

_SEPARATORS = ",;\t|"
_HEADER_WITHIN_LINES = 30
_LONGEST_HEADER = 100_000


class Row(NamedTuple):
    line: int
    place: str
    """For messages: "names.csv, line 3"."""
    cells: dict[str, str]
    """Wanted columns go by the name that was asked for, others by their heading. Cells are not stripped."""


class BadRow(NamedTuple):
    line: int
    place: str
    reason: str


class MissingColumnError(BadFileError):
    """No row near the top of the file is a header with the required columns."""


def column_key(heading: str) -> str:
    """What two spellings of one heading share."""
    return " ".join(heading.replace("\ufeff", "").replace("_", " ").casefold().split())


def table_rows(
    location: Location,
    required: Sequence[str],
    optional: Sequence[str] = (),
    encoding: str | None = None,
    errors: str = "strict",
) -> Iterator[Row | BadRow]:
    """The rows under the header, blank ones left out. Of a workbook, every sheet with the header is read."""
    name = display_name(location)
    if extension(location) in WORKBOOK_EXTENSIONS:
        yield from _workbook_rows(location, _Wanted(required, optional))
    else:
        with open_text(location, encoding, errors) as text:
            yield from _delimited_rows(text, name, _Wanted(required, optional))


class _Wanted:
    def __init__(self, required: Sequence[str], optional: Sequence[str]) -> None:
        self._required = required
        self._names = {column_key(name): name for name in (*optional, *required)}

    def best_header(self, candidates: Sequence[list[str]]) -> int | None:
        """The first of the candidates that have the required columns and the most optional ones."""
        required = set(map(column_key, self._required))
        matches = [self._names.keys() & map(column_key, cells) for cells in candidates]
        headers = (index for index, match in enumerate(matches) if required <= match)
        return max(headers, key=lambda index: len(matches[index]), default=None)

    def columns(self, header: list[str], place: str) -> list[str]:
        """A distinct name for each column; an empty one where it has no heading."""
        columns: list[str] = []
        for position, heading in enumerate(header, 1):
            column = self._names.get(column_key(heading), heading.strip())
            if column and column in columns:
                if column_key(column) in self._names:
                    raise BadFileError(place, f"two columns are called {column!r}; rename one")
                column = f"{column}_{position}"
            columns.append(column)
        return columns

    def missing(self, name: str, top: Iterable[str]) -> MissingColumnError:
        first = next(filter(None, map(str.strip, top)), "")
        wanted = " and ".join(map(repr, self._required))
        return MissingColumnError(name, f"no header with a column {wanted} (it begins {first[:80]!r})")


def _delimited_rows(lines: Iterator[str], name: str, wanted: _Wanted) -> Iterator[Row | BadRow]:
    top = list(islice(lines, _HEADER_WITHIN_LINES))
    if not any(map(str.strip, top)):
        return
    readings = [
        (index, separator, next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
        for index, line in enumerate(top)
        if len(line) < _LONGEST_HEADER
        for separator in _SEPARATORS
    ]
    best = wanted.best_header([cells for _, _, cells in readings])
    # Undecodable bytes that `errors` let through may be what hides a column: this raises for them.
    ("".join(top) if best is None else top[readings[best][0]]).encode()
    if best is None:
        raise wanted.missing(name, top)
    index, separator, header = readings[best]
    layout = Layout(separator if len(header) > 1 else SINGLE_COLUMN, f"{separator} " in top[index])
    body = split_rows(chain(top[index + 1 :], lines), layout, index + 2)
    yield from _rows(body, header, wanted.columns(header, name), f"{name}, line")


def _workbook_rows(location: Location, wanted: _Wanted) -> Iterator[Row | BadRow]:
    name = display_name(location)
    found = False
    top: list[str] = []
    for sheet, rows in sheets(location):
        index = wanted.best_header(rows[:_HEADER_WITHIN_LINES])
        if index is None:
            top += (" ".join(cells) for cells in rows[:_HEADER_WITHIN_LINES])
            continue
        found = True
        place = f"{name}, sheet {sheet}"
        body = enumerate(rows[index + 1 :], index + 2)
        yield from _rows(body, rows[index], wanted.columns(rows[index], place), f"{place}, row")
    if not found:
        raise wanted.missing(name, top)


def _repeats(header: list[str], cells: list[str]) -> bool:
    """Files joined with cat repeat their header, and their byte-order mark."""
    return [cells[0].lstrip("\ufeff"), *cells[1:]] == header


def _rows(
    body: Iterable[tuple[int, list[str] | None]], header: list[str], columns: list[str], where: str
) -> Iterator[Row | BadRow]:
    width = len(columns)
    for line, cells in body:
        place = f"{where} {line}"
        if cells is None:
            yield BadRow(line, place, 'broken quotes; enclose the cell in " and double each " inside it')
        elif any(map(str.strip, cells[width:])):
            reason = f"{len(cells)} cells under {width} headings; quote a cell that holds the separator"
            yield BadRow(line, place, reason)
        elif any(map(str.strip, cells)) and not _repeats(header, cells):
            padded = enumerate(zip(columns, chain(cells, [""] * width), strict=False), 1)
            named = {column or f"column_{at}": cell for at, (column, cell) in padded if column or cell}
            yield Row(line, place, named)

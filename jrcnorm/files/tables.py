"""Streams the rows of a CSV, TSV or Excel table, whose header is found by the columns that are wanted."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple, TextIO

from jrcnorm.errors import NOTICES, counted
from jrcnorm.files.delimited import SINGLE_COLUMN, Layout, split_rows
from jrcnorm.files.opening import BadFileError, Location, display_name, extension, open_text
from jrcnorm.files.workbooks import WORKBOOK_EXTENSIONS, sheets

TABLE_EXTENSIONS = (".csv", ".tsv", ".tab", *WORKBOOK_EXTENSIONS)

_SEPARATORS = ",;\t|"
_HEADER_WITHIN_LINES = 30
_TITLE_LINES = 2
_LONGEST_HEADER, _LONGEST_LATER_HEADER = 100_000, 2000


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
        self._required_keys = set(map(column_key, required))
        self._names = {column_key(name): name for name in (*optional, *required)}

    def matches(self, cells: list[str]) -> int:
        """How many wanted columns the row names, if the required ones are among them."""
        keys = self._names.keys() & map(column_key, cells)
        return len(keys) if keys >= self._required_keys else 0

    def headers(self, top: Sequence[list[str]], place: str) -> list[int]:
        """The first row with the required columns, and a later one that has more of the wanted."""
        matches = list(map(self.matches, top))
        if not any(matches):
            return []
        first, best = next(index for index, n in enumerate(matches) if n), matches.index(max(matches))
        filled = [any(map(str.strip, cells)) for cells in top]
        # A title may read as a heading; a blank line sets it and its subtitle off.
        if not filled[best - 1] and sum(filled[first:best]) <= _TITLE_LINES:
            first = best
        if above := sum(filled[i] and not top[i][0].startswith("sep=") for i in range(first)):
            NOTICES.warning(f"{place}: skipped {counted(above, 'row')} above the header")
        return sorted({first, best})

    def is_new_header(self, cells: list[str], header: list[str]) -> bool:
        """Files joined with cat repeat their header and byte-order mark, perhaps with other columns."""
        if len(cells) == 1:
            return [cells[0].lstrip("\ufeff")] == header
        if sum(map(len, cells)) > _LONGEST_LATER_HEADER or not self.matches(cells):
            return False
        return len({*self._names, *map(column_key, header)}.intersection(map(column_key, cells)) - {""}) > 1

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


def _delimited_rows(text: TextIO, name: str, wanted: _Wanted) -> Iterator[Row | BadRow]:
    top: list[str] = []
    splits: list[tuple[str, list[str]]] = []
    for line in islice(text, _HEADER_WITHIN_LINES):
        top.append(line)
        splits.append(max(_splits(line), key=lambda split: wanted.matches(split[1])))
        # The next line of a pipe may be long in coming.
        if not text.seekable() and wanted.matches(splits[-1][1]):
            break
    if not any(map(str.strip, top)):
        return
    starts = wanted.headers([cells for _, cells in splits], name)
    # Undecodable bytes that `errors` let through may be what hides a column: this raises for them.
    "".join([top[start] for start in starts] or top).encode()
    if not starts:
        raise wanted.missing(name, top)
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        separator, header = splits[start]
        layout = Layout(
            separator if len(header) > 1 else SINGLE_COLUMN, f"{separator} " in top[start], len(header)
        )
        lines = chain(top[start + 1 : end], () if end else text)
        yield from _rows(split_rows(lines, layout, start + 2), header, wanted, name, "line")


def _splits(line: str) -> Iterator[tuple[str, list[str]]]:
    for separator in _SEPARATORS:
        yield (
            separator,
            next(csv.reader([line[:_LONGEST_HEADER]], delimiter=separator, skipinitialspace=True)),
        )


def _workbook_rows(location: Location, wanted: _Wanted) -> Iterator[Row | BadRow]:
    name = display_name(location)
    found = False
    skipped = []
    for sheet, rows in sheets(location):
        place = f"{name}, sheet {sheet}"
        top = list(islice(rows, _HEADER_WITHIN_LINES))
        if starts := wanted.headers(top, place):
            found = True
            body = enumerate(chain(top[starts[0] + 1 :], rows), starts[0] + 2)
            yield from _rows(body, top[starts[0]], wanted, place, "row")
        elif top:
            skipped.append((place, [" ".join(cells) for cells in top]))
    if not found:
        raise wanted.missing(name, (line for _, lines in skipped for line in lines))
    for place, lines in skipped:
        NOTICES.warning(f"skipped {wanted.missing(place, lines)}")


def _rows(
    body: Iterable[tuple[int, list[str] | None]], header: list[str], wanted: _Wanted, table: str, unit: str
) -> Iterator[Row | BadRow]:
    columns = wanted.columns(header, table)
    for line, cells in body:
        place, width = f"{table}, {unit} {line}", len(columns)
        if cells is None:
            yield BadRow(line, place, 'broken quotes; enclose the cell in " and double each " inside it')
        elif wanted.is_new_header(cells, header):
            header, columns = cells, wanted.columns([cells[0].lstrip("\ufeff"), *cells[1:]], place)
        elif any(map(str.strip, cells[width:])):
            reason = f"{len(cells)} cells under {width} headings; quote a cell that holds the separator"
            yield BadRow(line, place, reason)
        elif any(map(str.strip, cells)):
            padded = enumerate(zip(columns, chain(cells, [""] * width), strict=False), 1)
            named = {column or f"column_{at}": cell for at, (column, cell) in padded if column or cell}
            yield Row(line, place, named)

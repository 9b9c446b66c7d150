"""A user's pairs that must, or must never, be merged."""

from collections.abc import Iterator
from typing import NamedTuple

from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import Location
from jrcnorm.files.spreadsheet import unguarded
from jrcnorm.files.tables import BadRow, table_rows

_COLUMNS = ("first", "second", "merge")
_MUST = {"must": True, "yes": True, "never": False, "no": False}


class Correction(NamedTuple):
    first: str
    """An entity id or a base form, as is `second`."""
    second: str
    must: bool
    """False for a pair that must never be merged."""
    place: str = "a correction"


def read_corrections(location: Location, encoding: str | None = None) -> list[Correction]:
    return list(_corrections(location, encoding))


def _corrections(location: Location, encoding: str | None) -> Iterator[Correction]:
    for row in table_rows(location, _COLUMNS, encoding=encoding):
        if isinstance(row, BadRow):
            raise JrcnormError(f"{row.place}: {row.reason}")
        first, second, merge = (" ".join(unguarded(row.cells[column]).split()) for column in _COLUMNS)
        if not (first and second):
            raise JrcnormError(f"{row.place}: give an id or a base form under both first and second")
        if merge.lower() not in _MUST:
            raise JrcnormError(f"{row.place}: merge is {merge!r}; write must or never")
        yield Correction(first, second, _MUST[merge.lower()], row.place)

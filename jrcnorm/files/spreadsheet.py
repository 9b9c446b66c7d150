"""Writes CSV and TSV in which a spreadsheet takes no text for a formula."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
# Amounts, percentages, telephone numbers and dashes, in which nothing can be called or referred to.
_NUMBER = re.compile(r"[+-][\d .,\xa0\u202f]*(?:(?<=\d)[eE][+-]?\d+)?%?|-+")


def inert(cell: object) -> object:
    """An apostrophe before a cell makes it text."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


def unguarded(cell: str) -> str:
    """Undoes `inert`."""
    return cell[1:] if cell.startswith("'") and inert(cell[1:]) == cell else cell


def spreadsheet_rows(rows: Iterable[Iterable[object]], separator: str = ",") -> bytes:
    lines = io.StringIO()
    csv.writer(lines, delimiter=separator).writerows(map(inert, row) for row in rows)
    return lines.getvalue().encode(errors="replace")

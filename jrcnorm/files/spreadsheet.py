"""Writes CSV and TSV in which a spreadsheet takes no text for a formula."""

import csv
import io
import re
from collections.abc import Iterable

_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
_SIGNED_NUMBER = re.compile(r"[+-]\d+([.,]\d+)?")


def inert(cell: object) -> object:
    """An apostrophe before a cell makes it text."""
    if isinstance(cell, str) and _FORMULA.match(cell) and not _SIGNED_NUMBER.fullmatch(cell):
        return f"'{cell}"
    return cell


def spreadsheet_rows(rows: Iterable[Iterable[object]], separator: str = ",") -> bytes:
    lines = io.StringIO()
    csv.writer(lines, delimiter=separator).writerows(map(inert, row) for row in rows)
    return lines.getvalue().encode(errors="replace")

"""Splits lines of CSV or TSV into cells. A row with broken quotes costs only its own line."""

import csv
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

# Above any document that we accept, yet a bound on what an unclosed quote can swallow.
_LONGEST_CELL = 1 << 27

SINGLE_COLUMN = "\x1f"
"""Stands for the separator of a table that has none."""


class Layout(NamedTuple):
    separator: str
    space_follows: bool
    width: int


def split_rows(lines: Iterator[str], layout: Layout, number: int) -> Iterator[tuple[int, list[str] | None]]:
    """Each row's first line, counted from `number`, and its cells: None where its quotes are broken."""
    csv.field_size_limit(max(csv.field_size_limit(), _LONGEST_CELL))
    taken: list[str] = []
    returned: deque[str] = deque()

    def feed() -> Iterator[str]:
        while line := returned.popleft() if returned else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        reader = csv.reader(
            feed(), delimiter=layout.separator, skipinitialspace=layout.space_follows, strict=True
        )
        try:
            for cells in reader:
                if layout.separator == "\t" and _is_unquoted(taken, cells, layout.width):
                    raise csv.Error
                yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            # Much TSV is written without quoting, and its cells may well begin with a quotation mark.
            literal = layout.separator in ("\t", SINGLE_COLUMN)
            yield number, taken[0].rstrip("\r\n").split(layout.separator) if literal else None
            number += 1
            returned.extendleft(reversed(taken[1:]))
            taken.clear()


def _is_unquoted(lines: list[str], cells: list[str], width: int) -> bool:
    """Whether quotation marks that happen to pair up have joined whole rows of a TSV file, or two cells."""
    whole = [line.count("\t") == width - 1 for line in lines]
    return sum(whole) > 1 or (whole[0] and len(cells) != width)

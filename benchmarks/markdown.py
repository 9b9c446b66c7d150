"""Markdown tables, and their places in a page."""

import re
from collections.abc import Iterable, Mapping, Sequence

from jrcnorm.errors import JrcnormError

Cell = str | float | None


def table(header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """Floats get one decimal, integers get thousands separators, and None is an empty cell."""
    lines = [header, ["---"] * len(header), *([_cell(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def page_of(step: str) -> str:
    return "jrc.md" if step == "jrc" else "results.md"


def filled(page: str, blocks: Mapping[str, str]) -> str:
    """The page with each block put between `<!-- NAME -->` and `<!-- /NAME -->`."""
    for name, block in blocks.items():
        place = re.search(rf"<!-- {name} -->\n(.*?)<!-- /{name} -->", page, re.DOTALL)
        if place is None:
            raise JrcnormError(f"the page has no <!-- {name} --> and <!-- /{name} --> lines; put them back")
        page = f"{page[: place.start(1)]}{block}\n{page[place.end(1) :]}"
    return page


def _cell(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:.1f}"
    return f"{cell:,}" if isinstance(cell, int) else cell or ""

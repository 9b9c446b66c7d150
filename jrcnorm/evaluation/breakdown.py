"""Tallies kept per document and type, and summed in the ways that reports show."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from jrcnorm.evaluation.tally import Tally, total

Figures = dict[str, Any]
"""Percentages and counts, nested, ready for JSON."""


class Cell(NamedTuple):
    """What a tally covers. A field is empty where the metric's unit is wider than it."""

    topic: str
    lang: str
    document: str
    type: str


Tallies = Mapping[Cell, Tally]


def figure_at(figures: Figures, path: str) -> float:
    """The figure at a path such as "recognition.by_language.cs.f1"."""
    section, _, rest = path.partition(".")
    return figure_at(figures[section], rest) if rest else float(figures[section])


def summed_by(tallies: Tallies, key: Callable[[Cell], str]) -> dict[str, Tally]:
    groups = defaultdict(list)
    for cell, tally in tallies.items():
        groups[key(cell)].append(tally)
    return {name: total(group) for name, group in sorted(groups.items()) if name}


def breakdown(tallies: Tallies) -> Figures:
    """Precision, recall and F1: overall, by language and by type."""
    figures: Figures = total(tallies.values()).figures()
    figures["by_language"] = _figures_by(tallies, lambda cell: cell.lang)
    figures["by_type"] = _figures_by(tallies, lambda cell: cell.type)
    return figures


def _figures_by(tallies: Tallies, key: Callable[[Cell], str]) -> Figures:
    return {name: tally.figures() for name, tally in summed_by(tallies, key).items()}

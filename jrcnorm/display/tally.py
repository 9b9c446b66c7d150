"""Counts a corpus's entities for the page."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Container
from itertools import chain

from jrcnorm.linking.articles import MOST_IN_NETWORK

_MOST_COMPANIONS = 12

Cell = tuple[str, int]
"""A language, and the number of a period."""


class Cells(dict[Cell, list[int]]):
    """Mentions and articles."""

    def add_article(self, cell: Cell, mentions: int) -> None:
        counts = self.setdefault(cell, [0, 0])
        counts[0] += mentions
        counts[1] += 1

    def rows(self) -> list[list[object]]:
        return [[*cell, *counts] for cell, counts in sorted(self.items())]


class Tally:
    """An entity is known by its rank in the corpus."""

    def __init__(self) -> None:
        self.corpus = Cells()
        self.entities: dict[int, Cells] = defaultdict(Cells)
        self._articles_with: dict[int, list[array[int]]] = defaultdict(list)

    def add_article(self, cell: Cell, mentions: Counter[int]) -> None:
        self.corpus.add_article(cell, mentions.total())
        for entity, count in mentions.items():
            self.entities[entity].add_article(cell, count)
        together = array("I", [entity for entity, _ in mentions.most_common(MOST_IN_NETWORK)])
        for entity in together:
            self._articles_with[entity].append(together)

    def companions(self, entity: int, among: Container[int]) -> list[tuple[int, int]]:
        """Those that share the most articles with it. All pairs at once would not fit in memory."""
        shared = Counter(chain.from_iterable(self._articles_with[entity]))
        del shared[entity]
        return [(other, count) for other, count in shared.most_common(_MOST_COMPANIONS) if other in among]

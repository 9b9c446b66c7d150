"""Which entities each article has, kept in four bytes a name until the merges are known."""

from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations, pairwise

from jrcnorm.mention import Mention

MOST_IN_NETWORK = 100
"""Of one article's entities, the most mentioned. The pairs of a long list of names would say nothing."""

IdOf = Callable[[str, str], str]
"""Gives the merged id for an id and a base form."""


class Articles:
    def __init__(self) -> None:
        self._numbers: dict[tuple[str, str], int] = {}
        self._names, self._ends = array("I"), array("Q", [0])

    def add(self, mentions: Iterable[Mention]) -> None:
        numbers = self._numbers
        names = Counter((mention.entity_id, mention.lemma) for mention in mentions if mention.entity_id)
        self._names.extend([numbers.setdefault(name, len(numbers)) for name, _ in names.most_common()])
        self._ends.append(len(self._names))

    def _entities(self, id_of: IdOf) -> Iterator[list[str]]:
        ids = [id_of(*name) for name in self._numbers]
        for start, end in pairwise(self._ends):
            yield list(dict.fromkeys([ids[number] for number in self._names[start:end]]))

    def counts(self, id_of: IdOf) -> Counter[str]:
        """In how many articles each entity is."""
        return Counter(entity_id for entities in self._entities(id_of) for entity_id in entities)

    def pairs(self, id_of: IdOf) -> Counter[tuple[str, str]]:
        """In how many articles each two entities are together."""
        pairs: Counter[tuple[str, str]] = Counter()
        for entities in self._entities(id_of):
            pairs.update(combinations(sorted(entities[:MOST_IN_NETWORK]), 2))
        return pairs

"""Entities joined so far, each known by its place in a list that has the most mentioned first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from jrcnorm.linking.counts import CorpusEntity

LARGEST_BLOCK = 40
"""In a larger one a likeness proves nothing, and comparing its pairs would take quadratic time."""

_OVERWHELMING = 0.9
_MOST_OUTWEIGHED = 5


class Merge(NamedTuple):
    id: str
    into: str
    reason: str


class Clusters:
    def __init__(self, entities: Sequence[CorpusEntity]) -> None:
        self.entities = entities
        self._parents = list(range(len(entities)))
        self._mentions = [entity.mentions for entity in entities]
        self._apart: dict[int, set[int]] = defaultdict(set)
        self._reasons: dict[int, str] = {}

    def head(self, member: int) -> int:
        """The member whose id the cluster takes: the one with a fixed id, else the most mentioned."""
        while (parent := self._parents[member]) != member:
            self._parents[member] = self._parents[parent]
            member = parent
        return member

    def mentions(self, member: int) -> int:
        return self._mentions[self.head(member)]

    def is_fixed(self, member: int) -> bool:
        return self.entities[self.head(member)].fixed

    def keep_apart(self, first: int, second: int) -> None:
        self._apart[self.head(first)].add(second)
        self._apart[self.head(second)].add(first)

    def join(self, first: int, second: int, reason: str, even_fixed: bool = False) -> None:
        """Two fixed ids stay apart, whatever the evidence."""
        head, other = sorted(
            map(self.head, (first, second)), key=lambda at: (not self.entities[at].fixed, at)
        )
        if even_fixed or not self.entities[other].fixed:
            self._absorb(head, other, reason)

    def _absorb(self, head: int, other: int, reason: str) -> None:
        if head != other and head not in map(self.head, self._apart.get(other, ())):
            self._parents[other], self._reasons[other] = head, reason
            self._mentions[head] += self._mentions[other]
            if other in self._apart:
                self._apart[head] |= self._apart.pop(other)

    def join_all(self, members: Sequence[int], reason: str) -> None:
        """Where several have fixed ids, the rest join one of those only if it is dominant."""
        fixed = [member for member in members if self.is_fixed(member)]
        target = self.dominant(fixed) if fixed else members[0]
        if target is not None:
            for member in members:
                self.join(target, member, reason)

    def dominant(self, members: Iterable[int]) -> int | None:
        """The cluster that has nearly all of the members' mentions, if one has."""
        weights = Counter({head: self._mentions[head] for head in map(self.head, members)})
        return next(
            (head for head, n in weights.most_common(1) if n >= _OVERWHELMING * weights.total()), None
        )

    def expand(self, short: int, full: int | None, reason: str) -> None:
        """A short name takes a full one's id, unless the full one is too rare to be what the corpus means."""
        if full is None or self.is_fixed(short):
            return
        if self.mentions(full) * _MOST_OUTWEIGHED >= self.mentions(short):
            self._absorb(self.head(full), self.head(short), reason)

    def merges(self) -> list[Merge]:
        return [
            Merge(self.entities[at].id, self.entities[self.head(at)].id, reason)
            for at, reason in sorted(self._reasons.items())
        ]

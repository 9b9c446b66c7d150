from collections import Counter
from collections.abc import Iterable, Sequence

from jrcnorm.linking.entities import Entity

_OVERWHELMING = 0.9
_MOST_OUTWEIGHED = 5


class Clusters:
    def __init__(self, entities: Sequence[Entity]) -> None:
        self.entities = entities
        self._parents = list(range(len(entities)))
        self._mentions = [entity.mentions for entity in entities]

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

    def join(self, first: int, second: int) -> None:
        """Two fixed ids stay apart, whatever the evidence."""
        head, other = sorted(
            map(self.head, (first, second)), key=lambda at: (not self.entities[at].fixed, at)
        )
        if not self.entities[other].fixed:
            self.absorb(head, other)

    def absorb(self, keeper: int, member: int) -> None:
        head, other = self.head(keeper), self.head(member)
        if head != other:
            self._parents[other] = head
            self._mentions[head] += self._mentions[other]

    def join_all(self, members: Sequence[int]) -> None:
        """Where several have fixed ids, the rest join one of those only if it is dominant."""
        fixed = [member for member in members if self.is_fixed(member)]
        target = self.dominant(fixed) if fixed else members[0]
        if target is not None:
            for member in members:
                self.join(target, member)

    def dominant(self, members: Iterable[int]) -> int | None:
        """The cluster that has nearly all of the members' mentions, if one has."""
        weights = Counter({head: self._mentions[head] for head in map(self.head, members)})
        return next(
            (head for head, n in weights.most_common(1) if n >= _OVERWHELMING * weights.total()), None
        )

    def expand(self, short: int, full: int | None) -> None:
        """A short name takes a full one's id, unless the full one is too rare to be what the corpus means."""
        if full is None or self.is_fixed(short):
            return
        if self.mentions(full) * _MOST_OUTWEIGHED >= self.mentions(short):
            self.absorb(full, short)

    def merged_ids(self) -> dict[str, str]:
        heads = map(self.head, range(len(self.entities)))
        return {self.entities[at].id: self.entities[head].id for at, head in enumerate(heads) if head != at}


LARGEST_BLOCK = 40
"""In a larger one a likeness proves nothing, and comparing its pairs would take quadratic time."""

_VOWELS = str.maketrans("", "", "aeiouyj")


def consonants(sound: str) -> str:
    return sound.translate(_VOWELS)

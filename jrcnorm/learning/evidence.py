"""Sums up a corpus's documents in bounded memory."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeVar

from jrcnorm.learning.observer import Observation
from jrcnorm.linking.counts import EntityCounts

Key = TypeVar("Key")

MOST_SPELLINGS = 400_000


class Thresholds(NamedTuple):
    """What makes a guessed name reliable, counted over all its spellings."""

    documents: int = 3
    sources: int = 2
    languages: int = 1


class Evidence:
    def __init__(self, thresholds: Thresholds, capacity: int = MOST_SPELLINGS) -> None:
        self._thresholds, self._capacity = thresholds, capacity
        self.languages: set[str] = set()
        self.names = EntityCounts()
        self.variants: Counter[tuple[str, str, str]] = Counter()
        """By language, known name and spelling."""
        # Only as many documents and sources of an entity are kept as its thresholds ask for.
        self._witnesses: dict[str, tuple[tuple[object, ...], ...]] = {}

    def add(self, observations: Iterable[Observation]) -> None:
        for lang, checksum, source, mentions, variants in observations:
            self.languages.add(lang)
            self.names.add((lang, mention) for mention in mentions)
            self.variants.update({(lang, *variant): count for variant, count in variants.items()})
            for entity_id in {mention.entity_id for mention in mentions}:
                seen = self._witnesses.get(entity_id, ((), (), ()))
                self._witnesses[entity_id] = tuple(
                    old if len(old) >= enough or new in old else (*old, new)
                    for old, new, enough in zip(seen, (checksum, source, lang), self._thresholds, strict=True)
                )
            if len(self.variants) > self._capacity:
                self.variants = _commoner_half(self.variants)
            if len(self.names.counts) > self._capacity:
                self.names.counts = _commoner_half(self.names.counts)
                self._witnesses = {
                    entity_id: self._witnesses[entity_id] for entity_id, _ in self.names.counts
                }

    def reliable_ids(self, merged: Mapping[str, str]) -> set[str]:
        members = defaultdict(list)
        for entity_id, witnesses in self._witnesses.items():
            members[merged.get(entity_id, entity_id)].append(witnesses)
        return {
            entity_id
            for entity_id, witnesses in members.items()
            if all(
                len(set().union(*kind)) >= enough
                for kind, enough in zip(zip(*witnesses, strict=True), self._thresholds, strict=True)
            )
        }


def _commoner_half(counts: Counter[Key]) -> Counter[Key]:
    """Of equally common keys the newer stay, so that a name that first comes late still has its chance."""
    ranked = sorted(counts, key=counts.__getitem__)
    return Counter({key: counts[key] for key in ranked[len(ranked) // 2 :]})

"""LEA, the link-based measure of coreference, as the BSNLP evaluator computes it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Set
from itertools import combinations
from math import comb, log2
from typing import NamedTuple

from jrcnorm.evaluation.tally import Tally


class Occurrence(NamedTuple):
    lang: str
    document: str
    form: str


Entities = Collection[Set[Occurrence]]


def lea(gold: Entities, response: Entities, *, cross_language: bool) -> Tally:
    """With `cross_language`, only pairs of mentions in different languages are links."""
    return Tally(*_one_side(gold, response, cross_language), *_one_side(response, gold, cross_language))


def _one_side(entities: Entities, others: Entities, cross_language: bool) -> tuple[float, float]:
    # Links are counted, never listed: an entity of 5,000 mentions has 12 million.
    owners = defaultdict(set)
    for number, other in enumerate(others):
        for mention in other:
            owners[mention].add(number)
    found = weights = 0.0
    for entity in entities:
        links = _cross_language_links(entity) if cross_language else comb(len(entity), 2)
        if not links:
            continue
        count_found = _found_across_languages if cross_language else _found_once
        weight = log2(len(entity))
        found += weight * count_found(entity, owners) / links
        weights += weight
    return found, weights


def _cross_language_links(mentions: Iterable[Occurrence]) -> int:
    sizes = Counter(mention.lang for mention in mentions)
    return comb(sizes.total(), 2) - sum(comb(size, 2) for size in sizes.values())


def _found_across_languages(entity: Set[Occurrence], owners: dict[Occurrence, set[int]]) -> int:
    """A link counts once for each entity of the other side that has it."""
    shares = defaultdict(list)
    for mention in entity:
        for owner in owners.get(mention, ()):
            shares[owner].append(mention)
    return sum(map(_cross_language_links, shares.values()))


def _found_once(entity: Set[Occurrence], owners: dict[Occurrence, set[int]]) -> int:
    groups = Counter(frozenset(owners[mention]) for mention in entity if mention in owners)
    within = sum(comb(size, 2) for size in groups.values())
    return within + sum(groups[a] * groups[b] for a, b in combinations(groups, 2) if a & b)

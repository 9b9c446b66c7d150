"""Joins organisations, places, products and events across a corpus."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from itertools import combinations
from typing import NamedTuple

from jrcnorm.linking.abbreviations import expansions
from jrcnorm.linking.clusters import LARGEST_BLOCK, Clusters
from jrcnorm.linking.counts import usual_names
from jrcnorm.linking.identities import ADJECTIVE, SAME_NAME
from jrcnorm.linking.keys import FEWEST_CONSONANTS, company_words, is_abbreviation, name_words
from jrcnorm.linking.person_merges import KeyMakers
from jrcnorm.spelling.keys import name_keys
from jrcnorm.spelling.legal_forms import without_legal_form
from jrcnorm.spelling.matcher import Matcher

_WITH_ABBREVIATION = re.compile(r"(.+ .+) \((\w{2,8})\)")
_COINED = re.compile(r"\w(?:\d|(?<=[a-zа-я])[A-ZА-Я])")
_SHORTEST_ABBREVIATION = 3
_SLIP_RATIO = 3


class Named(NamedTuple):
    """One usual name of an entity."""

    at: int
    lang: str
    group: str
    """Organisations, products and events are confused too often to be kept apart."""
    lemma: str
    mentions: int


def join_names(clusters: Clusters, key_makers: KeyMakers, matcher: Matcher, persons: Collection[int]) -> None:
    """`persons` are surely that, and so no slips."""
    everything = list(_names(clusters, persons))
    # The name of a ministry or a court is the same in each country, so it is no evidence. Nor is an adjective.
    apart = {name.at for name in everything if _is_national(name, key_makers)}
    apart |= {at for at, entity in enumerate(clusters.entities) if entity.id.startswith(ADJECTIVE)}
    everything = [name for name in everything if name.at not in apart]
    names = [name for name in everything if name.group not in ("PER", "")]
    short = [name for name in names if is_abbreviation(name.lemma)]
    long = [name for name in names if not is_abbreviation(name.lemma)]
    for group in _groups(((name.group, _core_letters(name)), name) for name in long):
        clusters.join_all([name.at for name in group], "the same name, but for spaces or a legal form")
    _join_spellings(clusters, long, matcher)
    _join_abbreviations(clusters, short, long)
    _join_slips(clusters, everything)
    _join_misread(clusters, {*persons, *apart})


def _names(clusters: Clusters, persons: Collection[int]) -> Iterator[Named]:
    for at, entity in enumerate(clusters.entities):
        if at not in persons:
            group = entity.type if entity.type in ("PER", "LOC", "") else "ORG"
            lemmas = entity.lemmas()
            # An abbreviation and its expansion both count, whichever is the commoner.
            for wanted in (False, True):
                counts = {name: n for name, n in lemmas.items() if is_abbreviation(name[1]) == wanted}
                for lang, lemma in usual_names(counts):
                    both = _WITH_ABBREVIATION.fullmatch(lemma)
                    parts = both.groups() if both and is_abbreviation(both[2]) else [lemma]
                    yield from (Named(at, lang, group, part, counts[lang, lemma]) for part in parts)


def _is_national(name: Named, key_makers: KeyMakers) -> bool:
    words = name_words(name.lemma)
    return bool(words) and name.group != "PER" and key_makers(name.lang).phrase(name.lemma, words).national


def _groups(keyed: Iterable[tuple[Hashable, Named]]) -> Iterator[list[Named]]:
    """The names that share a key, where they are of more than one entity."""
    first: dict[Hashable, Named] = {}
    groups: dict[Hashable, list[Named]] = {}
    for key, name in keyed:
        if first.setdefault(key, name) is not name:
            groups.setdefault(key, [first[key]]).append(name)
    return (group for group in groups.values() if group[0].at != group[-1].at)


def _core_letters(name: Named) -> str:
    words = name_words(without_legal_form(name.lemma) if name.group == "ORG" else name.lemma)
    for end in (0, -1):
        while name.group == "ORG" and len(words) > 1 and words[end] in company_words():
            words.pop(end)
    return "".join(words) or name.lemma


def _join_spellings(clusters: Clusters, names: list[Named], matcher: Matcher) -> None:
    """Only across languages: within one, Veltrana and Veltrona are two firms."""
    if len({name.lang for name in names}) < 2:
        return
    languages = defaultdict(set)
    for name in names:
        languages[clusters.head(name.at)].add(name.lang)
    keyed = (
        ((n.group, key), n) for n in names for key in name_keys(n.lemma) if len(key) >= FEWEST_CONSONANTS
    )
    for group in _groups(keyed):
        for first, second in combinations(group if len(group) <= LARGEST_BLOCK else (), 2):
            one, other = clusters.head(first.at), clusters.head(second.at)
            if one == other or not languages[one].isdisjoint(languages[other]):
                continue
            probability = matcher.names(first.lemma, second.lemma, first.lang, second.lang)
            if probability >= SAME_NAME:
                clusters.join(
                    one, other, f"{first.lemma} and {second.lemma} are one name ({probability:.2f})"
                )
                if clusters.head(one) == clusters.head(other):
                    languages[clusters.head(one)] = languages[one] | languages[other]


def _join_abbreviations(clusters: Clusters, short: list[Named], long: list[Named]) -> None:
    """One that stood alone joins the name that it stood beside in other articles, or the one with its initials."""
    expanded = {clusters.head(name.at) for name in long}
    beside: dict[tuple[str, str], set[int]] = defaultdict(set)
    alone = defaultdict(list)
    for name in short:
        letters = "".join(name_words(name.lemma))
        if len(letters) >= _SHORTEST_ABBREVIATION:
            if clusters.head(name.at) in expanded or clusters.is_fixed(name.at):
                beside[name.lang, letters].add(name.at)
            else:
                alone[letters].append(name)
    spelled = expansions(alone, (((n.lang, n.group, n.at), name_words(n.lemma)) for n in long))
    # An id that several languages share joins only what all of them point to.
    targets: dict[int, set[int | None]] = defaultdict(set)
    for letters, names in alone.items():
        for name in names:
            fitting = [at for *own, at in spelled.get(letters, ()) if own == [name.lang, name.group]]
            if found := beside.get((name.lang, letters)) or fitting:
                targets[name.at].add(clusters.dominant(found))
    for at, own_targets in targets.items():
        if len(own_targets) == 1:
            clusters.expand(at, own_targets.pop(), "the abbreviation of one name, or mostly of one")


def _join_slips(clusters: Clusters, names: list[Named]) -> None:
    """One spelling that now and then got another type, or none."""
    spelled = (("".join(name_words(name.lemma)), name) for name in names)
    for group in _groups((letters, name) for letters, name in spelled if len(letters) > 2):
        usual = max(group, key=lambda name: (name.group != "", clusters.mentions(name.at)))
        shares: Counter[int] = Counter()
        for name in group:
            shares[clusters.head(name.at)] += name.mentions
        for name in group:
            mentions = clusters.mentions(name.at)
            if name.group == usual.group or 2 * shares[clusters.head(name.at)] < mentions:
                continue
            rare = not clusters.is_fixed(name.at) and clusters.mentions(usual.at) >= _SLIP_RATIO * mentions
            groups = {name.group, usual.group}
            # A club has its town's name, and so may a man. A coined word is one thing.
            if _COINED.search(name.lemma) or (
                not name.lemma.islower()
                and ((rare and (usual.group != "LOC" or not name.group)) or "LOC" not in groups)
            ):
                clusters.join(usual.at, name.at, "the same name under another type")


def _join_misread(clusters: Clusters, excluded: Collection[int]) -> None:
    """A wrong base form: most of its mentions are written exactly as a commoner entity's are."""
    owners: dict[tuple[str, str, str], int] = {}
    for at, entity in enumerate(clusters.entities):
        if at in excluded:
            continue
        group = entity.type if entity.type in ("PER", "LOC", "") else "ORG"
        votes: Counter[int] = Counter()
        for spelling, count in entity.spellings:
            if not is_abbreviation(spelling.lemma):
                key = spelling.lang, group, "".join(name_words(spelling.text))
                votes[clusters.head(owners.setdefault(key, at))] += count
        for owner, count in votes.most_common(1):
            if 2 * count > clusters.mentions(at):
                clusters.expand(at, owner, "written as the other is, with a wrong base form")

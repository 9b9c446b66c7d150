import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from jrcnorm.language.rule_files import name_part
from jrcnorm.linking.clusters import LARGEST_BLOCK, Clusters, consonants
from jrcnorm.linking.entities import usual_names
from jrcnorm.linking.keys import name_words
from jrcnorm.linking.person_merges import KeyMakers
from jrcnorm.storage.resources import RULES
from jrcnorm.text.alphabet import fold

_WITH_ABBREVIATION = re.compile(r"(.+ .+) \((\w{2,8})\)")
_COINED = re.compile(r"\w(?:\d|(?<=[a-zа-я])[A-ZА-Я])")
_ABBREVIATION_LETTERS = range(3, 7)
_SLIP_RATIO = 3
_FEWEST_CONSONANTS = 5


class Named(NamedTuple):
    """One usual name of an entity."""

    at: int
    lang: str
    group: str
    """Organisations, products and events are confused too often to be kept apart."""
    lemma: str
    mentions: int


def join_names(clusters: Clusters, key_makers: KeyMakers, persons: Collection[int]) -> None:
    """`persons` are surely that, and so no slips."""
    everything = list(_names(clusters, persons))
    names = [name for name in everything if name.group not in ("PER", "")]
    short = [name for name in names if _is_abbreviation(name.lemma)]
    long = [name for name in names if not _is_abbreviation(name.lemma)]
    for group in _groups((key, name) for name in long for key in _same_name_keys(name, key_makers)):
        clusters.join_all([name.at for name in group])
    _join_near_spellings(clusters, long, key_makers)
    _join_abbreviations(clusters, short, long, key_makers)
    _join_slips(clusters, everything)
    _join_misread(clusters, persons)


def _names(clusters: Clusters, persons: Collection[int]) -> Iterator[Named]:
    for at, entity in enumerate(clusters.entities):
        if at not in persons:
            group = entity.type if entity.type in ("PER", "LOC", "") else "ORG"
            lemmas = entity.lemmas()
            # An abbreviation and its expansion both count, whichever is the commoner.
            for wanted in (False, True):
                counts = {name: n for name, n in lemmas.items() if _is_abbreviation(name[1]) == wanted}
                for lang, lemma in usual_names(counts):
                    both = _WITH_ABBREVIATION.fullmatch(lemma)
                    parts = both.groups() if both and _is_abbreviation(both[2]) else [lemma]
                    yield from (Named(at, lang, group, part, counts[lang, lemma]) for part in parts)


def _is_abbreviation(lemma: str) -> bool:
    return len(lemma) <= _ABBREVIATION_LETTERS[-1] and lemma.isalpha() and lemma[-1].isupper()


def _groups(keyed: Iterable[tuple[Hashable, Named]]) -> Iterator[list[Named]]:
    """The names that share a key, where they are of more than one entity."""
    first: dict[Hashable, Named] = {}
    groups: dict[Hashable, list[Named]] = {}
    for key, name in keyed:
        if first.setdefault(key, name) is not name:
            groups.setdefault(key, [first[key]]).append(name)
    return (group for group in groups.values() if group[0].at != group[-1].at)


@cache
def _company_word() -> re.Pattern[str]:
    words = (RULES / "company_words.txt").read_text(encoding="utf-8").splitlines()[1:]
    return re.compile("|".join([name_part("legal_form").pattern, *words]))


def _core_words(name: Named) -> list[str]:
    words = name_words(name.lemma)
    for end in (0, -1):
        while name.group == "ORG" and len(words) > 1 and _company_word().fullmatch(words[end]):
            words.pop(end)
    return words


def _same_name_keys(name: Named, key_makers: KeyMakers) -> Iterator[str]:
    """The name without its legal form, however it is spaced: "Astra Zeneca Plc" is "АстраЗенека"."""
    words, keys = _core_words(name), key_makers(name.lang)
    if letters := "".join(words):
        yield f"{name.group} {letters}"
    sounds = keys.sound(letters)
    if len(consonants(sounds)) >= _FEWEST_CONSONANTS:
        yield f"{name.group}~{sounds}"


def _key_words(name: Named, key_makers: KeyMakers) -> list[str]:
    return key_makers(name.lang).key(name.lemma, name.group).partition(":")[2].split("-")


def _join_near_spellings(clusters: Clusters, names: list[Named], key_makers: KeyMakers) -> None:
    """Names in different languages that differ only in the vowels of long words. Many places do."""

    def block(name: Named) -> str:
        words = _key_words(name, key_makers)
        outlines = [
            consonants(word) if len(consonants(word)) >= _FEWEST_CONSONANTS else word for word in words
        ]
        return " ".join([name.group, *sorted(outlines)]) if outlines != words else ""

    for group in _groups((key, name) for name in names if name.group != "LOC" and (key := block(name))):
        if len(group) <= LARGEST_BLOCK and _one_a_language(clusters, group):
            clusters.join_all([name.at for name in group])


def _one_a_language(clusters: Clusters, names: list[Named]) -> bool:
    return len({(name.lang, clusters.head(name.at)) for name in names}) == len({name.lang for name in names})


def _join_abbreviations(
    clusters: Clusters, short: list[Named], long: list[Named], key_makers: KeyMakers
) -> None:
    expansions: dict[int, list[Named]] = defaultdict(list)
    by_initials = defaultdict(list)
    abbreviated = {name.at for name in short}
    wanted = {(name.lang, fold(name.lemma)) for name in short if len(name.lemma) in _ABBREVIATION_LETTERS}
    for name in long:
        if name.at in abbreviated:
            expansions[name.at].append(name)
        words = name_words(name.lemma)
        for initials in {"".join([word[0] for word in words if len(word) > least]) for least in (0, 2)}:
            if (name.lang, initials) in wanted:
                by_initials[name.lang, initials].append(name.at)
    usable = (name for name in short if len(name.lemma) in _ABBREVIATION_LETTERS)
    for group in _groups((key_makers(name.lang).key(name.lemma, name.group), name) for name in usable):
        members = list(dict.fromkeys(name.at for name in group))
        if _may_be_one([name for at in members for name in expansions.get(at, ())], key_makers):
            clusters.join_all(members)
    expanded = set(map(clusters.head, expansions))
    for name in short:
        if clusters.head(name.at) not in expanded:
            expanded.add(clusters.head(name.at))
            clusters.expand(name.at, clusters.dominant(by_initials.get((name.lang, fold(name.lemma)), ())))


def _may_be_one(expansions: list[Named], key_makers: KeyMakers) -> bool:
    """Whether each expansion of one abbreviation shares a word with the commonest, as translations do."""
    words: dict[int, set[str]] = defaultdict(set)
    for name in expansions:
        words[name.at].update(word for word in _key_words(name, key_makers) if len(word) > 2)
    return all(own & words[expansions[0].at] for own in words.values())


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
            # A town and its club share a name. A coined word, or a surname that nobody has, is one thing.
            one_thing = {name.group, usual.group} & {"PER", ""} or _COINED.search(name.lemma)
            if one_thing or (
                not clusters.is_fixed(name.at) and clusters.mentions(usual.at) >= _SLIP_RATIO * mentions
            ):
                clusters.join(usual.at, name.at)


def _join_misread(clusters: Clusters, persons: Collection[int]) -> None:
    """A wrong base form: most of its mentions are written exactly as a commoner entity's are."""
    owners: dict[tuple[str, bool, str], int] = {}
    for at, entity in enumerate(clusters.entities):
        if at in persons:
            continue
        votes: Counter[int] = Counter()
        for spelling, count in entity.spellings:
            if not _is_abbreviation(spelling.lemma):
                key = spelling.lang, entity.type == "LOC", "".join(name_words(spelling.text))
                votes[clusters.head(owners.setdefault(key, at))] += count
        for owner, count in votes.most_common(1):
            if 2 * count > clusters.mentions(at):
                clusters.expand(at, owner)

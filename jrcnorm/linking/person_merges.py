"""Joins persons across a corpus: one full name in several spellings, then a surname to its bearer."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import NamedTuple

from jrcnorm.language import load_language
from jrcnorm.language.rule_files import name_part
from jrcnorm.linking.clusters import LARGEST_BLOCK, Clusters
from jrcnorm.linking.counts import CorpusEntity, usual_names
from jrcnorm.linking.identities import SAME_NAME
from jrcnorm.linking.keys import FEWEST_CONSONANTS, KeyMaker, PersonName, name_words
from jrcnorm.linking.sounds import sound
from jrcnorm.spelling.keys import surname_keys, word_keys
from jrcnorm.spelling.matcher import Matcher

KeyMakers = Callable[[str], KeyMaker]

_CONSONANTS = str.maketrans("g", "h", "aeiouy")


class Person(NamedTuple):
    """One spelling of a person's name."""

    at: int
    lang: str
    lemma: str
    words: list[str]
    name: PersonName

    @property
    def initial(self) -> str:
        return self.name.parts[0][0] if len(self.name.parts) > 1 else ""

    @property
    def feminine(self) -> bool:
        return load_language(self.lang).looks_feminine(self.words[-1])


def join_persons(clusters: Clusters, key_makers: KeyMakers, matcher: Matcher) -> set[int]:
    """Returns those that are surely persons: they have a full name, or someone with one has their surname."""
    full: list[Person] = []
    short: list[Person] = []
    for at, entity in enumerate(clusters.entities):
        if entity.type == "PER":
            names = list(_person_names(at, entity, key_makers))
            full += (own := [person for person in names if person.name.is_full])
            # A given name alone is anybody's.
            is_given = key_makers(names[0].lang).is_given_name(names[0].words[-1]) if names else False
            short += [] if own or is_given else names
    _join_patronymics(clusters, full, matcher)
    _join_spellings(clusters, full, matcher)
    return {person.at for person in full} | _join_surnames(clusters, short, full, matcher)


def _person_names(at: int, entity: CorpusEntity, key_makers: KeyMakers) -> Iterator[Person]:
    lemmas = entity.lemmas()
    # A surname is mentioned far more often than the full name, which still counts.
    longer = {name: count for name, count in lemmas.items() if _has_given_name(name[1])}
    for lang, lemma in usual_names(longer or lemmas):
        if words := name_words(lemma):
            yield Person(at, lang, lemma, words, key_makers(lang).person(words))


def _has_given_name(lemma: str) -> bool:
    words = lemma.split()
    return len(words) > 1 and words[0][0].isupper() and words[0][1:2].isalpha()


def _join_patronymics(clusters: Clusters, persons: list[Person], matcher: Matcher) -> None:
    """A name without its patronymic is the one with it, unless the corpus has two."""
    namesakes = defaultdict(list)
    for person in persons:
        namesakes[person.name.parts].append(person)
    for group in namesakes.values():
        full = {person.name.patronymic: person for person in group if person.name.patronymic}
        if not full or len(group) > LARGEST_BLOCK:
            continue
        pairs = combinations(full.values(), 2)
        one_man = all(
            matcher.persons(a.lemma, b.lemma, a.lang, b.lang).probability >= SAME_NAME for a, b in pairs
        )
        # A known person's patronymic would have been known with him.
        if one_man and not any(clusters.is_fixed(person.at) for person in group):
            clusters.join_all([person.at for person in group], "the same name, but for the patronymic")
        else:
            for first, second in combinations(group, 2):
                if bool(first.name.patronymic) != bool(second.name.patronymic) and first.at != second.at:
                    clusters.keep_apart(first.at, second.at)


def _join_spellings(clusters: Clusters, persons: list[Person], matcher: Matcher) -> None:
    """Only across languages: within one, Jan Novák and Jan Novik are two men."""
    languages: dict[int, set[str]] = defaultdict(set)
    blocks = defaultdict(list)
    for person in persons:
        languages[clusters.head(person.at)].add(person.lang)
    if len({person.lang for person in persons}) > 1:
        for person in persons:
            for given in {key[:1] for key in word_keys(person.words[0])}:
                for surname in surname_keys(person.words[-1]):
                    blocks[given, surname].append(person)
    pairs = {
        (first.at, second.at, first.lemma, second.lemma, first.lang, second.lang)
        for block in blocks.values()
        if len(block) <= LARGEST_BLOCK
        for first, second in combinations(block, 2)
        if first.at != second.at and first.lang != second.lang and _may_be_one(first, second)
    }
    for at, other, *names in sorted(pairs):
        first, second = clusters.head(at), clusters.head(other)
        # A language that has a known person under one spelling may still write him in another.
        open_to = languages[first].isdisjoint(languages[second]) or clusters.is_fixed(
            at
        ) != clusters.is_fixed(other)
        if first != second and open_to:
            match = matcher.persons(*names)
            if match.complete and match.probability >= SAME_NAME:
                reason = f"{names[0]} and {names[1]} are one name ({match.probability:.2f})"
                clusters.join(first, second, reason)
                if clusters.head(first) == clusters.head(second):
                    languages[clusters.head(first)] = languages[first] | languages[second]


def _may_be_one(first: Person, second: Person) -> bool:
    """A Slavic surname keeps its consonants in every Slavic language, whatever the matcher allows a German one."""
    surnames = sound(first.words[-1]), sound(second.words[-1])
    if not all(map(name_part("slavic_surname").search, surnames)):
        return True
    return surnames[0].translate(_CONSONANTS) == surnames[1].translate(_CONSONANTS)


def _join_surnames(clusters: Clusters, short: list[Person], full: list[Person], matcher: Matcher) -> set[int]:
    """Returns those whose surname has a bearer."""
    bearers: dict[str, list[Person]] = {key: [] for person in short for key in _surname_keys(person)}
    for person in full:
        for key in bearers.keys() & _surname_keys(person):
            bearers[key].append(person)
    # An id that holds both a man's and a woman's surname joins neither.
    targets: dict[int, set[int | None]] = defaultdict(set)
    genders = defaultdict(set)
    for person in short:
        genders[person.at].add(person.feminine)
        if found := _bearers(person, bearers, matcher):
            targets[person.at].add(clusters.dominant(found))
    for at, found_targets in targets.items():
        if len(found_targets) == len(genders[at]) == 1:
            clusters.expand(at, next(iter(found_targets)), "the surname of one person, or mostly of one")
    return set(targets)


def _surname_keys(person: Person) -> list[str]:
    """Its usual spelling, then its coarse keys."""
    return [
        person.name.parts[-1],
        *(f"~{key}" for key in word_keys(person.words[-1]) if len(key) >= FEWEST_CONSONANTS),
    ]


def _bearers(person: Person, bearers: dict[str, list[Person]], matcher: Matcher) -> list[int]:
    usual, *coarse = (bearers[key] for key in _surname_keys(person))
    found = usual or [
        other
        for block in coarse
        if len(block) <= LARGEST_BLOCK
        for other in block
        if other.lang != person.lang
        and other.feminine == person.feminine
        and _may_be_one(person, other)
        and matcher.words(person.words[-1], other.words[-1], person.lang, other.lang) >= SAME_NAME
    ]
    return [other.at for other in found if person.initial in ("", other.initial)]

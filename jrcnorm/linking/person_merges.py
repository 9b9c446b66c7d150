from collections import defaultdict
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple

from jrcnorm.language.rule_files import name_part
from jrcnorm.linking.clusters import LARGEST_BLOCK, Clusters, consonants
from jrcnorm.linking.entities import Entity, usual_names
from jrcnorm.linking.keys import KeyMaker, name_words

KeyMakers = Callable[[str], KeyMaker]

_FEMININE_ENDINGS = ("a", "á", "а", "я")
_NEAR_GIVEN, _NEAR_SURNAME = 0.6, 0.82
_SHORTEST_NEAR_SURNAME = 5
_FEWEST_CONSONANTS = 4


class Person(NamedTuple):
    """One spelling of a person's name, as sounds."""

    at: int
    lang: str
    given: str
    """Empty for a bare surname, and one letter for an initial."""
    surname: str
    letters: str
    """The surname as it is spelled."""
    is_full: bool
    feminine_given: bool
    feminine_surname: bool
    suffix: str


def join_persons(clusters: Clusters, key_makers: KeyMakers) -> set[int]:
    """Returns those that are surely persons: they have a full name, or someone with one has their surname."""
    full: list[Person] = []
    short: list[Person] = []
    for at, entity in enumerate(clusters.entities):
        if entity.type == "PER":
            names = list(_person_names(at, entity, key_makers))
            full += (own := [name for name in names if name.is_full])
            short += [] if own else names
    _join_spellings(clusters, full)
    return {person.at for person in full} | _join_surnames(clusters, short, full)


def _person_names(at: int, entity: Entity, key_makers: KeyMakers) -> Iterator[Person]:
    lemmas = entity.lemmas()
    # A surname is mentioned far more often than the full name, which still counts.
    longer = {name: count for name, count in lemmas.items() if _has_given_name(name[1])}
    for lang, lemma in usual_names(longer or lemmas):
        words, sound = name_words(lemma), key_makers(lang).sound
        suffix = words.pop() if len(words) > 2 and name_part("suffix").fullmatch(words[-1]) else ""
        if words:
            first = words[0] if longer or (len(words) > 1 and len(words[0]) == 1) else ""
            feminine = first.endswith(_FEMININE_ENDINGS), words[-1].endswith(_FEMININE_ENDINGS)
            given = sound(first) if longer else first and sound(first + "a")[:1]
            yield Person(at, lang, given, sound(words[-1]), words[-1], bool(longer), *feminine, suffix)


def _has_given_name(lemma: str) -> bool:
    words = lemma.split()
    return len(words) > 1 and words[0][0].isupper() and words[0][1:2].isalpha()


def _join_spellings(clusters: Clusters, persons: list[Person]) -> None:
    """Only across languages: within one, Jan Novák and Jan Novik are two men."""
    languages: dict[int, set[str]] = defaultdict(set)
    blocks = defaultdict(list)
    for person in persons:
        languages[clusters.head(person.at)].add(person.lang)
        blocks[person.given[:1], consonants(person.surname)].append(person)
        blocks[" " + person.given, consonants(person.surname)[:2]].append(person)
    pairs = {
        (first.at, second.at)
        for block in blocks.values()
        if 1 < len(block) <= LARGEST_BLOCK
        for first, second in combinations(block, 2)
        if first.at != second.at and first.lang != second.lang and _sound_alike(first, second)
    }
    for pair in sorted(pairs):
        first, second = map(clusters.head, pair)
        if languages[first].isdisjoint(languages[second]):
            clusters.join(first, second)
            if clusters.head(first) == clusters.head(second):
                languages[clusters.head(first)] = languages[first] | languages[second]


def _sound_alike(first: Person, second: Person) -> bool:
    """One of the two words may differ a little."""
    if first.feminine_given != second.feminine_given or first.suffix != second.suffix:
        return False
    if first.feminine_surname != second.feminine_surname and not first.feminine_given:
        return False
    if first.surname == second.surname:
        return _similarity(first.given, second.given) >= _NEAR_GIVEN
    if consonants(first.given) != consonants(second.given):
        return False
    if consonants(first.surname) == consonants(second.surname):
        return True
    shorter, longer = sorted(map(len, (first.surname, second.surname)))
    may_be_near = shorter >= max(_SHORTEST_NEAR_SURNAME, longer - 1)
    return may_be_near and _similarity(first.surname, second.surname) >= _NEAR_SURNAME


def _similarity(first: str, second: str) -> float:
    return SequenceMatcher(None, first, second).ratio()


def _join_surnames(clusters: Clusters, short: list[Person], full: list[Person]) -> set[int]:
    """Returns those whose surname has a bearer."""
    wanted = {key for person in short for key in _surname_keys(person, person.given)}
    bearers = defaultdict(set)
    for person in full:
        for key in wanted.intersection(_surname_keys(person, "") + _surname_keys(person, person.given[:1])):
            bearers[key].add(person.at)
    dominant = {key: clusters.dominant(members) for key, members in bearers.items()}
    # An id that holds both a man's and a woman's surname joins neither.
    targets: dict[int, set[int | None]] = defaultdict(set)
    genders = defaultdict(set)
    for person in short:
        targets[person.at].update(
            [dominant[k] for k in _surname_keys(person, person.given) if k in dominant][:1]
        )
        genders[person.at].add(person.feminine_surname)
    for at, found in targets.items():
        if len(found) == len(genders[at]) == 1:
            clusters.expand(at, next(iter(found)))
    return {at for at, found in targets.items() if found}


def _surname_keys(person: Person, initial: str) -> list[str]:
    """By its letters, and failing that by its sound, if that is long enough to be no coincidence."""
    keys = [f"{initial} {person.letters}"]
    if len(consonants(person.surname)) >= _FEWEST_CONSONANTS:
        keys.append(f"{initial}~{person.surname}~{person.feminine_surname}")
    return keys

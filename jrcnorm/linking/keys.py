"""Readable keys computed from a name alone, equal across scripts: Joe Biden and Джо Байдън are "joe-biden"."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple, Protocol

from jrcnorm.language.rule_files import name_part, rule_rows
from jrcnorm.linking.glossary import COUNTRY, Glossary, compounds, concepts_of, country_of
from jrcnorm.linking.sounds import sound
from jrcnorm.spelling.keys import word_keys
from jrcnorm.spelling.latin import romanised
from jrcnorm.text.alphabet import ANY_LANGUAGE
from jrcnorm.text.caching import text_cache
from jrcnorm.text.tokens import folded_words

COMPUTED = ("per:", "loc:", "name:", "text:")
"""What an id begins with that is made from a name."""
# What a key in the entity table begins with, if it is not one of `KeyMaker`'s.
SPELLED, ABBREVIATED, PERSON, SURNAME, ONLY_ONE, COARSE, STEM = "=", "^", "+", "*", "!", "~", "-"

_LONGEST_ABBREVIATION = 6
_FUNCTION_WORD = 2  # Letters. Prepositions and conjunctions differ between languages.
FEWEST_CONSONANTS = 4  # With fewer, a coarse key is shared by chance.
_SHORTEST_STEM = 4
_REMEMBERED_WORDS = 30_000


class Spellings(Protocol):
    def get(self, sound: str, /) -> str | None: ...


class Phrase(NamedTuple):
    key: str
    concepts: frozenset[str] = frozenset()
    """With the stems of its other words, if it has a concept."""
    institution: bool = False
    national: bool = False
    """Each country has one of this name, and it does not say whose it is: "Ministry of Health"."""


class PersonName(NamedTuple):
    parts: tuple[str, ...]
    """In their usual spelling, the given name first. An initial is one letter."""
    patronymic: str = ""

    @property
    def is_full(self) -> bool:
        return len(self.parts) > 1 and len(self.parts[0]) > 1

    @property
    def key(self) -> str:
        parts = self.parts
        return "-".join((parts[0], self.patronymic, *parts[1:]) if self.patronymic else parts)


def name_words(name: str) -> list[str]:
    """The folded words, without signs."""
    if name.replace(" ", "").isalnum():
        return ANY_LANGUAGE.fold(name).split()
    return [word for word in folded_words(name.replace("-", " "), ANY_LANGUAGE) if word[0].isalnum()]


def slug(name: str) -> str:
    return "-".join(name_words(romanised(name))).replace("'", "")


def is_abbreviation(name: str) -> bool:
    return 1 < len(name) <= _LONGEST_ABBREVIATION and name[-1].isupper() and name.isalnum()


def spelled_key(name: str, words: Sequence[str]) -> str:
    return (ABBREVIATED if len(words) == 1 and is_abbreviation(name) else SPELLED) + "".join(words)


def phrase_of(parts: Iterable[str], translated: bool = False) -> Phrase:
    """Of concepts and stems in any order. `translated` says that all are concepts."""
    concepts = set(parts)
    for compound, whole in compounds():
        if compound <= concepts:
            concepts = concepts - compound | {*whole.split()}
    countries = [concept for concept in concepts if concept.startswith(COUNTRY)]
    institution = not concepts_of("national").isdisjoint(concepts)
    if countries and institution:
        concepts -= concepts_of("state_form")
    key = "-".join([*sorted(concepts.difference(countries)), *sorted(map(country_of, countries))])
    national = (
        translated and institution and not countries and concepts_of("supranational").isdisjoint(concepts)
    )
    return Phrase(key, frozenset(concepts), institution, national)


@cache
def company_words() -> frozenset[str]:
    return frozenset(word for (word,) in rule_rows("company_words.txt"))


@cache
def _letters() -> dict[str, str]:
    return {name: letter for letter, names in rule_rows("letter_names.tsv") for name in names.split()}


def spelled_out(words: Sequence[str]) -> str:
    """The abbreviation that the words name letter by letter, if they do."""
    letters = _letters()
    return "".join([letters[w] for w in words]).upper() if all(word in letters for word in words) else ""


def coarse_name_keys(words: Sequence[str]) -> list[str]:
    return [COARSE + key for key in word_keys("".join(words)) if len(key) >= FEWEST_CONSONANTS]


def coarse_person_keys(person: PersonName) -> list[str]:
    """One of the given name and the surname is as usual, and the other is only like it."""
    given, surname = person.parts[0], person.parts[-1]
    return [f"{COARSE}{given[0]} {surname}", *[f"{COARSE}{given} ~{key}" for key in word_keys(surname)]]


def stem(word: str) -> str:
    return name_part("derived_ending").sub("", sound(word))


class KeyMaker:
    def __init__(self, lang: str, spellings: Spellings) -> None:
        self._spellings = spellings
        self.glossary = Glossary(lang)
        self.usual = text_cache(self._usual_spelling, _REMEMBERED_WORDS)
        self.stem = text_cache(self._stem, _REMEMBERED_WORDS)
        self.concept = text_cache(self.glossary.concept, _REMEMBERED_WORDS)
        self._is_patronymic = name_part("patronymic").fullmatch
        self._is_numeral = name_part("numeral").fullmatch
        self._added_feminine = name_part("added_feminine").search

    def _usual_spelling(self, word: str) -> str:
        if len(word) > 1 and self._is_numeral(word):
            return word.replace("і", "i")
        key = sound(word)
        if len(word) == 1:
            return word if word.isascii() else key[0]
        return self._spellings.get(key) or key

    def _stem(self, word: str) -> str:
        """A place's stem gives its English name, or its concept if it is a country."""
        if not word.isalpha() or len(word) == 1 or self._is_numeral(word):
            return self.usual(word)
        key = stem(word)
        if place := self._spellings.get(STEM + key):
            # The Council of Europe is not the European Council.
            return f"of-{place}" if place in concepts_of("supranational") else place
        if len(key) < _SHORTEST_STEM:
            return key
        usual = (self._spellings.get(key) or key).lower()
        return self.glossary.in_english(usual) or usual

    def is_given_name(self, part: str) -> bool:
        return self.usual(part)[0].isupper()

    def person(self, words: Sequence[str]) -> PersonName:
        if len(words) == 1:
            return PersonName((self.usual(words[0]).lower(),))
        patronymic = ""
        if len(words) > 2 and len(words[0]) > 1 and self._is_patronymic(words[1]):
            patronymic, words = self.usual(words[1]), [words[0], *words[2:]]
        elif len(words) == 3 and self._is_patronymic(words[2]) and not self.is_given_name(words[0]):
            # With a given name in first place, the last word would be a surname in -ich.
            patronymic, words = self.usual(words[2]), [words[1], words[0]]
        parts = [self.usual(word) for word in words]
        if added := self._added_feminine(words[-1]):
            parts[-1] = self._without_added_ending(words[-1], words[-1][: added.start()])
        if len(parts[0]) > 1 and len(parts[1]) == len(parts[-1]) == 1:
            # Initials after a surname, but not a monarch's number.
            parts = parts if name_part("suffix").fullmatch(words[-1]) else [*parts[1:], parts[0]]
        elif len(parts) == 2 and parts[1][0].isupper() and parts[0][0].islower() and len(parts[0]) > 1:
            parts = parts if self._is_patronymic(words[1]) else parts[::-1]
        return PersonName(tuple([part.lower() for part in parts]), patronymic.lower())

    def _without_added_ending(self, word: str, base: str) -> str:
        """Angela Merkelová is Angela Merkel and Kuzněcovová is Kuznetsova, but the well-known Nováková stays."""
        if self._spellings.get(sound(word)) is None:
            if name_part("feminine").search(base + "a"):
                return self.usual(base + "a")
            if self._spellings.get(sound(base)) or not name_part("shortened").search(base):
                return self.usual(base)
        return self.usual(word)

    def phrase(self, name: str, words: Sequence[str]) -> Phrase:
        """A name with a common word is translated, in any order. Any other is only spelled out, in its own."""
        if len(words) == 1:
            concepts = self.concept(words[0]).split()
            if concepts and (phrase := phrase_of(concepts, True)).national:
                return phrase
            return Phrase(self.usual(words[0]).lower())
        typed, parts, others = name.split(), [], []
        for word in words:
            if len(word) > _FUNCTION_WORD or word not in typed or word.isdigit():
                if concept := self.concept(word):
                    parts += concept.split()
                elif not name_part("function_word").fullmatch(word):
                    others.append(word)
        if not parts:
            return Phrase("-".join([self.usual(word) for word in words]).lower())
        parts = [part for part in parts if part not in concepts_of("implied")] or parts
        return phrase_of([*parts, *map(self.stem, others)], not others)

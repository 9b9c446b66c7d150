"""The listed persons whom a phrase may name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from jrcnorm.language import Language
from jrcnorm.lexicon.names import Name, parse_row
from jrcnorm.spelling.keys import word_keys
from jrcnorm.spelling.legal_forms import WORD
from jrcnorm.spelling.matcher import Matcher
from jrcnorm.spelling.persons import Person, is_patronymic, parse_person
from jrcnorm.spelling.sounds import word_pattern
from jrcnorm.text.caching import text_cache
from jrcnorm.watch.candidates import (
    CHOSEN,
    HOPELESS,
    OTHER_BASE_FORM,
    REJECTED,
    UNDISPUTED,
    Candidate,
    Phrase,
    Rarity,
    confidence,
    entity_of,
)
from jrcnorm.watch.forms import Forms
from jrcnorm.watch.index import WordIndex

_WORD = re.compile(r"[^\s.,\"«»„“”]{1,4}\.|[^\s.,\"«»„“”]+")
_MOST_WORDS = 6
_EITHER_GENDER = 0.45
_SURNAME_FIRST, _OTHER_TYPE, _INITIALS, _SURNAME_ALONE = 0.95, 0.8, 0.7, 0.4


class Reading(NamedTuple):
    """A base form that a phrase may have."""

    person: Person
    gender: str
    """If the paradigms chose one."""
    trust: float
    dispute: int = UNDISPUTED


class ListedPersons:
    def __init__(
        self,
        rows: Iterable[tuple[str, str]],
        matcher: Matcher,
        forms: Forms,
        rarity: Rarity,
        language: Language,
    ) -> None:
        """`rows` are names, each with its row in the format `LEXICON`. A row is parsed only when it is needed."""
        self._matcher, self._forms, self._rarity, self._language = matcher, forms, rarity, language
        self._is_given = lru_cache(20_000)(matcher.given_names.__contains__)
        self._rows: dict[str, list[str]] = defaultdict(list)
        for name, row in rows:
            for surname in self._surnames(name):
                self._rows[surname].append(row)
        self._index = WordIndex(self._rows, forms)
        self._by_given = lru_cache(20_000)(self._rows_by_given)
        self._marks = text_cache(self._marks_of, 20_000)
        self._typed_marks = text_cache(self._marks_of_bases, 20_000)
        self.named = lru_cache(20_000)(self._named)
        self.only_bearer = lru_cache(20_000)(self._only_bearer)

    def _surnames(self, name: str) -> list[str]:
        """The words that may end the surname: parsing each name would slow the start."""
        head, comma, _ = name.lower().partition(",")
        words = WORD.findall(head)
        if len(words) < 2 or (comma and not self._is_given(words[0])):
            return words[-1:]
        if word_pattern("junior").fullmatch(words[-1]) or word_pattern("numeral").fullmatch(words[-1]):
            return words[-2:-1]
        if name.partition(" ")[0].isupper() > name.isupper():
            return words[:1] + words[-1:]
        inverted = not self._is_given(words[0]) and (
            len(words) == 3 or len(words[1]) == 1 or self._is_given(words[1])
        )
        return words[:1] * inverted + words[-1:]

    def _marks_of(self, given: str) -> frozenset[str]:
        """What any two spellings of a given name share one of."""
        groups = self._matcher.given_names.groups(given)
        return frozenset([*word_keys(given), *(f"#{group}" for group in groups)])

    def _marks_of_bases(self, typed: str) -> frozenset[str]:
        bases = {typed, *self._forms.bases(typed, "given_m"), *self._forms.bases(typed, "given_f")}
        return frozenset().union(*(self._marks(base.lower()) for base in bases))

    def _rows_by_given(self, surname: str) -> list[tuple[frozenset[str], str]]:
        """A surname's rows, each with the marks of its given name. An initial has none."""
        marked = []
        for row in self._rows[surname]:
            head, _, rest = row.split("\t", 2)[1].lower().partition(",")
            others = WORD.findall(rest)[:1] or [word for word in WORD.findall(head) if word != surname][:2]
            marked.append((frozenset().union(*(self._marks(word) for word in others if len(word) > 1)), row))
        return marked

    def _surnames_near(self, typed: str, base: str) -> list[str]:
        return (
            [] if typed.endswith(".") else self._index.near(typed.rpartition("-")[2], base.rpartition("-")[2])
        )

    def _near(self, words: list[str], bases: list[str], at: int) -> set[str]:
        """The rows that may have the word at one place as their surname."""
        surnames = self._surnames_near(words[at], bases[at])
        given = 1 if at == 0 else 0
        if not surnames or len(words) == 1 or words[given].endswith("."):
            return {row for surname in surnames for row in self._rows[surname]}
        first, base = (each[given].partition("-")[0] for each in (words, bases))
        marks = self._marks(base.lower())
        if given or first == base or not self._is_given(base):
            marks |= self._typed_marks(first)
        rows = (each for surname in surnames for each in self._by_given(surname))
        return {row for own, row in rows if not own or not own.isdisjoint(marks)}

    def _named(self, phrase: Phrase) -> list[Candidate]:
        """For a phrase of several words."""
        words, bases = _words(phrase)
        if not 1 < len(words) <= _MOST_WORDS or (
            phrase.type != "PER" and not (words[0][0] + words[-1][0]).isupper()
        ):
            return []
        last = len(words) - 1 - bool(word_pattern("junior").fullmatch(words[-1].rstrip(".")))
        candidates = []
        for at in (last, 0) if self._may_be_inverted(words, bases, phrase.type) else (last,):
            if rows := self._near(words, bases, at):
                readings = list(self._readings(phrase, words, bases, at))
                candidates += [c for row in sorted(rows) for c in self._compared(parse_row(row), readings)]
        trust = 1.0 if phrase.type == "PER" else _OTHER_TYPE
        return [each._replace(confidence=each.confidence * trust) for each in candidates]

    def _may_be_inverted(self, words: list[str], bases: list[str], kind: str | None) -> bool:
        """A surname stands first only before a given name, with its patronymic, or before initials."""
        if len(words) == 2 or words[-1].endswith("."):
            given_first = self._is_given(bases[0]) and not (
                self._is_given(bases[1]) or words[1].endswith(".")
            )
            return words[1][0].isupper() and not (given_first and kind == "PER")
        return (
            len(words) == 3
            and not is_patronymic(bases[1])
            and any(
                map(
                    is_patronymic,
                    [
                        bases[2],
                        words[2],
                        *self._forms.bases(words[2], "surname_m"),
                        *self._forms.bases(words[2], "given_f"),
                    ],
                )
            )
        )

    def _readings(self, phrase: Phrase, words: list[str], bases: list[str], at: int) -> Iterator[Reading]:
        first = at == 0 and len(words) > 1
        typed, chosen = (tuple(own[1:] + own[:1] if first else own) for own in (words, bases))
        trust = _SURNAME_FIRST if first else 1.0
        declined = dict(self._forms.persons(typed[:-1], typed[-1]))
        known = self._matcher.given_names
        # A man's surname would change too: "Федора Яцишин" is a woman, not a case of Федір Яцишин.
        half_declined = chosen[0] != typed[0] and chosen[-1] == typed[-1] and chosen not in declined
        if not (half_declined and self._language.looks_feminine(typed[0].lower())):
            disputed = {known.gender(typed[0]), known.gender(chosen[0])} == {"m", "f"} and not first
            yield Reading(parse_person(" ".join(chosen)), "", trust, CHOSEN if disputed else UNDISPUTED)
        if phrase.lemma and not first and len(_WORD.findall(phrase.lemma)) != len(words):
            yield Reading(parse_person(phrase.lemma), "", trust)
        for name, gender in (declined | {typed: ""}).items():
            if name == chosen:
                continue
            # "Александра Иванова" is a woman, or a case of a man. So, in Slovene, is "Leo Rutar" the other way.
            opposite = {known.gender(chosen[0]), gender or known.gender(name[0])} == {"m", "f"}
            opposite = opposite and parse_person(" ".join(chosen)).gender in ("", known.gender(chosen[0]))
            if name[-1] == typed[-1]:
                opposite = opposite or (bool(phrase.lemma) and chosen == typed and name[0] != typed[0])
            person, own_trust = parse_person(" ".join(name)), trust * OTHER_BASE_FORM
            if opposite and first:
                # The classifier knows little of this order.
                yield Reading(person, gender, own_trust * _EITHER_GENDER)
            else:
                yield Reading(person, gender, own_trust, REJECTED if opposite else UNDISPUTED)

    def _compared(self, name: Name, readings: list[Reading]) -> Iterator[Candidate]:
        listed = parse_person(name.name)
        listed = listed._replace(gender=name.gender or listed.gender)
        listed_gender = name.gender or self._matcher.gender(listed)
        for person, gender, trust, dispute in readings:
            if {gender, listed_gender} == {"m", "f"} or (person.given and not listed.given):
                continue
            match = self._matcher.parsed_persons(listed, person, ("", self._language.tables))
            if match.probability > HOPELESS:
                weight = 1.0 if match.complete or not person.given else _INITIALS
                yield Candidate(confidence(match.probability) * trust * weight, name, match.parts, dispute)

    def bearers(self, phrase: Phrase, names: Iterable[Name]) -> list[Candidate]:
        """Those of some listed persons whom a surname, alone or with initials, fits."""
        words, bases = _words(phrase)
        at = 0 if words[-1].endswith(".") else len(words) - 1
        surnames = set(self._surnames_near(words[at], bases[at]))
        near = [name for name in names if surnames and not surnames.isdisjoint(parse_person(name.name).words)]
        readings = list(self._readings(phrase, words, bases, at)) if near else []
        return [candidate for name in near for candidate in self._compared(name, readings)]

    def _only_bearer(self, phrase: Phrase) -> Candidate | None:
        """The one listed person whom a rare surname stands for."""
        words, bases = _words(phrase)
        if len(words) != 1 or not self._surnames_near(words[0], bases[0]) or self._is_given(bases[0]):
            return None
        if not self._rarity.is_distinctive(words[0], bases[0]):
            return None
        names = map(parse_row, sorted(self._near(words, bases, 0)))
        # With nothing else to go by, only the classifier's base form is trusted.
        reading = Reading(parse_person(bases[0]), "", 1.0)
        likely = [
            c for name in names for c in self._compared(name, [reading]) if c.confidence > _SURNAME_ALONE
        ]
        if len({entity_of(candidate.name) for candidate in likely}) != 1:
            return None
        best = max(likely, key=lambda candidate: candidate.confidence)
        return best._replace(confidence=best.confidence * _SURNAME_ALONE)


def _words(phrase: Phrase) -> tuple[list[str], list[str]]:
    """As typed, and in their base forms."""
    words, bases = _WORD.findall(phrase.typed) or [phrase.typed], _WORD.findall(phrase.lemma)
    return words, bases if len(bases) == len(words) else words

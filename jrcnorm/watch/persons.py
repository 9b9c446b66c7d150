"""The listed persons whom a phrase may name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rapidfuzz.distance import Levenshtein

from jrcnorm.lexicon.names import Name, parse_row
from jrcnorm.spelling.keys import surname_keys, word_keys
from jrcnorm.spelling.legal_forms import WORD
from jrcnorm.spelling.matcher import Matcher
from jrcnorm.spelling.persons import Person, parse_person
from jrcnorm.spelling.sounds import sounds, word_pattern
from jrcnorm.text.caching import text_cache
from jrcnorm.watch.candidates import (
    HOPELESS,
    OTHER_BASE_FORM,
    Candidate,
    Phrase,
    Rarity,
    confidence,
    entity_of,
)
from jrcnorm.watch.forms import Forms, stem_keys

_WORD = re.compile(r"[^\s.,\"«»„“”]+\.?")
_MOST_WORDS, _LEAST_LIKENESS = 6, 0.4
_SURNAME_FIRST, _OTHER_TYPE, _INITIALS, _SURNAME_ALONE, _UNREAD_RIVAL = 0.95, 0.8, 0.7, 0.4, 0.2

Reading = tuple[Person, str, float]
"""A base form, its gender if the paradigms chose one, and how far it is trusted."""


class ListedPersons:
    def __init__(
        self, rows: Iterable[tuple[str, str]], matcher: Matcher, forms: Forms, rarity: Rarity, lang: str
    ) -> None:
        """`rows` are names, each with its row in the format `LEXICON`. A row is parsed only when it is needed."""
        self._matcher, self._forms, self._rarity, self._lang = matcher, forms, rarity, lang
        self._is_given = lru_cache(20_000)(matcher.given_names.__contains__)
        self._rows: dict[str, list[str]] = defaultdict(list)
        for name, row in rows:
            for surname in self._surnames(name):
                self._rows[surname].append(row)
        self._surnames_by_key: dict[str, list[str]] = defaultdict(list)
        for surname in self._rows:
            for key in surname_keys(surname):
                self._surnames_by_key[key].append(surname)
        self._by_given = lru_cache(20_000)(self._rows_by_given)
        self._marks = text_cache(self._marks_of, 20_000)
        self._typed_marks = text_cache(self._marks_of_bases, 20_000)
        self._keys = text_cache(self._listed_keys, 20_000)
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
        if self._is_given(words[0]) and not name.partition(" ")[0].isupper() > name.isupper():
            return words[-1:]
        return [words[0], words[-1]]

    def _marks_of(self, given: str) -> frozenset[str]:
        """What any two spellings of a given name share one of."""
        groups = self._matcher.given_names.groups(given)
        return frozenset([*word_keys(given), *(f"#{group}" for group in groups)])

    def _marks_of_bases(self, typed: str) -> frozenset[str]:
        bases = {typed, *self._forms.bases(typed, "given_m"), *self._forms.bases(typed, "given_f")}
        return frozenset().union(*(self._marks(base.lower()) for base in bases))

    def _rows_by_given(self, key: str) -> dict[str, list[tuple[str, str]]]:
        """A key's surnames and rows, by the marks of their other words. A name with only initials is under "."."""
        by_mark = defaultdict(list)
        for surname in self._surnames_by_key[key]:
            for row in self._rows[surname]:
                head, _, rest = row.split("\t", 2)[1].lower().partition(",")
                others = (
                    WORD.findall(rest)[:1] or [word for word in WORD.findall(head) if word != surname][:2]
                )
                for word in others:
                    for mark in self._marks(word) if len(word) > 1 else ".":
                        by_mark[mark].append((surname, row))
        return by_mark

    def _listed_keys(self, typed: str, lemma: str) -> list[str]:
        last, base = (word.rpartition("-")[2].lower() for word in (typed, lemma))
        keys = stem_keys(last).union(surname_keys(base))
        if (bare := word_pattern("declined_feminine").sub("", last)) != last:
            keys.update(word_keys(bare))
        return sorted(keys & self._surnames_by_key.keys())

    def _near(self, words: list[str], bases: list[str], at: int) -> set[str]:
        """The rows that may have the word at one place as their surname."""
        keys = self._keys(words[at], bases[at]) if not words[at].endswith(".") else ()
        if not keys:
            return set()
        given = 1 if at == 0 else 0
        if len(words) == 1 or words[given].endswith("."):
            found = [
                (word, row)
                for key in keys
                for word in self._surnames_by_key[key]
                if _is_like(word, bases[at])
                for row in self._rows[word]
            ]
            return {row for _, row in found}
        first, base = (each[given].partition("-")[0] for each in (words, bases))
        marks = self._typed_marks(first).union(self._marks(base.lower()), ".")
        buckets = [self._by_given(key) for key in keys]
        found = [each for bucket in buckets for mark in marks & bucket.keys() for each in bucket[mark]]
        return {row for word, row in found if _is_like(word, bases[at])}

    def _named(self, phrase: Phrase) -> list[Candidate]:
        """For a phrase of several words. The best comes first."""
        words, bases = _words(phrase)
        if not 1 < len(words) <= _MOST_WORDS:
            return []
        last = len(words) - 1 - bool(parse_person(phrase.lemma).generation and " " in phrase.lemma[-8:])
        candidates = []
        for at in (last, 0):
            if rows := self._near(words, bases, at):
                readings = list(self._readings(phrase, words, bases, at))
                candidates += [c for row in sorted(rows) for c in self._compared(parse_row(row), readings)]
        trust = 1.0 if phrase.type == "PER" else _OTHER_TYPE
        return sorted(
            (c._replace(confidence=c.confidence * trust) for c in candidates), key=lambda c: -c.confidence
        )

    def _readings(self, phrase: Phrase, words: list[str], bases: list[str], at: int) -> Iterator[Reading]:
        def person(own: Iterable[str]) -> Person:
            return parse_person(" ".join(own))

        first = at == 0 and len(words) > 1
        if first:
            words, bases = words[1:] + words[:1], bases[1:] + bases[:1]
        trust = _SURNAME_FIRST if first else 1.0
        yield person(bases), "", trust
        if phrase.lemma and not first and len(_WORD.findall(phrase.lemma)) != len(words):
            yield parse_person(phrase.lemma), "", trust
        if bases != words:
            yield person(words), "", trust * OTHER_BASE_FORM
        for name, gender in self._forms.persons(words[:-1], words[-1]):
            if list(name) not in (words, bases):
                yield person(name), gender, trust * OTHER_BASE_FORM

    def _compared(self, name: Name, readings: list[Reading]) -> Iterator[Candidate]:
        matcher = self._matcher
        listed = parse_person(name.name)
        listed = listed._replace(gender=name.gender or listed.gender)
        listed_gender = name.gender or matcher.gender(listed)
        chosen = readings[0][0]
        real = bool(chosen.given) and chosen.given[0] in matcher.given_names
        for person, gender, trust in readings:
            if (gender and listed_gender and gender != listed_gender) or (person.given and not listed.given):
                continue
            match = matcher.parsed_persons(listed, person, ("", self._lang))
            if match.probability > HOPELESS:
                # "Александра Иванова" is a woman, or a case of a man.
                own = gender or listed_gender or matcher.gender(person)
                rival = (
                    real and person.given[:1] != chosen.given[:1] and matcher.gender(chosen) not in ("", own)
                )
                weight = 1.0 if match.complete or not person.given else _INITIALS
                yield Candidate(confidence(match.probability) * trust * weight, name, match.parts, rival)

    def bearers(self, phrase: Phrase, names: Iterable[Name]) -> list[Candidate]:
        """Those of some listed persons whom a surname, alone or with initials, fits."""
        words, bases = _words(phrase)
        at = 0 if words[-1].endswith(".") else len(words) - 1
        keys = self._keys(words[at], bases[at])
        near = [
            name
            for name in names
            if any(key in keys for word in parse_person(name.name).words for key in surname_keys(word))
        ]
        readings = list(self._readings(phrase, words, bases, at)) if near else []
        return [candidate for name in near for candidate in self._compared(name, readings)]

    def _only_bearer(self, phrase: Phrase) -> Candidate | None:
        """The one listed person whom a rare surname stands for."""
        words, bases = _words(phrase)
        if len(words) != 1 or not self._keys(words[0], bases[0]) or self._is_given(bases[0]):
            return None
        if not self._rarity.is_distinctive(words[0], bases[0]):
            return None
        names = map(parse_row, sorted(self._near(words, bases, 0)))
        # With nothing else to go by, only the classifier's base form is trusted.
        reading = parse_person(bases[0]), "", 1.0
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


def _is_like(listed: str, word: str) -> bool:
    return (
        Levenshtein.normalized_similarity(sounds(listed), sounds(word.rpartition("-")[2])) >= _LEAST_LIKENESS
    )

"""Finds known names in tokens, word by word."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from jrcnorm.known.declension import Declension
from jrcnorm.known.lexicon import Lexicon
from jrcnorm.known.name import Name
from jrcnorm.known.presets import Lookup
from jrcnorm.known.suffix_rules import Rule, SuffixRules
from jrcnorm.known.word_readings import UNCHANGED, WordReadings
from jrcnorm.text.alphabet import UPPER
from jrcnorm.text.tokens import Tokens, folded_words, hash_of

_GATE_LETTERS, _GATE_SIZE = 3, 65521
_MOST_PATHS = 64
_LONGEST_ABBREVIATION = 4

Paths = list[tuple[str, tuple[Rule, ...]]]  # The first words of a name's key, and the rules that led to them.
_START: Paths = [("", ())]


class Match(NamedTuple):
    """A known name, and one rule for each of its words."""

    name: Name
    key: str
    rules: tuple[Rule, ...]

    @property
    def exact(self) -> bool:
        return self.rules.count(UNCHANGED) == len(self.rules)

    @property
    def declined(self) -> bool:
        return all(rule.declined for rule in self.rules)

    @property
    def probability(self) -> float:
        return min(rule.probability for rule in self.rules)


class Hit(NamedTuple):
    """The tokens from `first` up to `last`, and the names that they may be, best first."""

    first: int
    last: int
    matches: list[Match]


class Matcher:
    def __init__(self, lexicon: Lexicon, rules: SuffixRules, declension: Declension, lookup: Lookup) -> None:
        self.lexicon, self.lookup = lexicon, lookup
        self.readings = WordReadings(lexicon.words, rules, declension, lookup)
        self._remembered = lru_cache(maxsize=20_000)(self.whole)
        self._opening = lru_cache(maxsize=50_000)(
            lambda word: self._step(_START, self.readings.passing(word))
        )
        # A word with no capital is looked up only if some name starts with its first letters.
        self._gate = np.zeros(_GATE_SIZE, bool)
        self._gate[[hash_of(word[:_GATE_LETTERS]) % _GATE_SIZE for word in lexicon.uncapitalised]] = True

    def scan(self, tokens: Tokens) -> list[Hit]:
        """The known names in a text, in order. Of two that start at one word, the longer comes first."""
        beginnings = tokens.hashes(tokens.starts, np.minimum(tokens.starts + _GATE_LETTERS, tokens.ends))
        may_start = (tokens.kinds[tokens.starts] & UPPER).astype(bool) | self._gate[beginnings % _GATE_SIZE]
        text, folded, starts, ends = tokens.text, tokens.folded, tokens.starts.tolist(), tokens.ends.tolist()
        hits: list[Hit] = []
        for first in may_start.nonzero()[0].tolist():
            matches, paths = self._opening(folded[starts[first] : ends[first]])
            last, place = first + 1, len(hits)
            while True:
                if matches:
                    typed = text[starts[first] : starts[first] + 2]
                    if allowed := [match for match in matches if _capitals_allow(match.name.name, typed)]:
                        hits.insert(place, Hit(first, last, allowed))
                if not paths:
                    break
                matches, paths = self._step(paths, self.readings.passing(folded[starts[last] : ends[last]]))
                last += 1
        return hits

    def whole(self, words: Sequence[str], filtered: bool = True) -> list[Match]:
        """The names that a whole phrase may be, whatever its capitals."""
        readings = self.readings.passing if filtered else self.readings.unfiltered
        matches: list[Match] = []
        paths = _START
        for word in words:
            if not paths:
                return []
            matches, paths = self._step(paths, readings(word))
        return matches

    def lookup_phrases(self, phrases: Sequence[str]) -> list[list[Match]]:
        return [self._remembered(tuple(words)) for words in folded_words(phrases)]

    def _step(self, paths: Paths, readings: dict[str, Rule]) -> tuple[list[Match], Paths]:
        """The names that end with one more word, and those that may go on."""
        rows, beginnings = self.lexicon.rows, self.lexicon.beginnings
        longer, matches = [], []
        for base, rule in readings.items():
            for beginning, rules in paths:
                key = beginning + base
                if key in rows:
                    matches += [Match(name, key, (*rules, rule)) for name in self.lexicon.names(key)]
                if key + " " in beginnings:
                    longer.append((key + " ", (*rules, rule)))
        return matches and self._ranked(matches), longer[:_MOST_PATHS]

    def _ranked(self, matches: list[Match]) -> list[Match]:
        if self.lookup.as_published:
            matches = [match for match in matches if match.name.type != "LOC" or match.exact]
            # A place yields to a homograph of another type.
            return sorted(matches, key=lambda m: (not m.name.listed, m.name.type == "LOC", -m.probability))
        if len(matches) > 1:
            matches.sort(key=lambda m: (not m.name.listed, -m.name.reliability, -m.probability))
        return matches


def outermost(hits: Iterable[Hit]) -> Iterator[Hit]:
    """Leaves out each name that starts inside an earlier or longer one."""
    free = 0
    for hit in hits:
        if hit.first >= free:
            free = hit.last
            yield hit


def _capitals_allow(name: str, typed: str) -> bool:
    """A name's first capitals must be in the text: "ЕС" is not in "Если", nor "Орёл" in "орёл"."""
    if len(name) <= _LONGEST_ABBREVIATION and name.isupper() and typed[1:2].islower():
        return False
    return typed[0].isupper() or not name[0].isupper()

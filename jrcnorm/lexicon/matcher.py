"""Finds known names in tokens, word by word."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from jrcnorm.language.declension import Declension
from jrcnorm.lexicon.names import Lexicon, Name
from jrcnorm.lexicon.suffix_rules import Rule, SuffixRules
from jrcnorm.lexicon.word_lookup import UNCHANGED, Lookup, WordLookup
from jrcnorm.text.alphabet import UPPER
from jrcnorm.text.caching import text_cache
from jrcnorm.text.tokens import Ints, Tokens, hash_of

_GATE_LETTERS, _GATE_BITS = np.array([[3], [5], [7]]), 18
_MOST_PATHS = 64
_LONGEST_ABBREVIATION = 4
_REMEMBERED_PHRASES = 30_000
# Bits that tell how a phrase is typed. A name's first capitals must be there: "ЕС" is not in "Если".
_FIRST_UPPER, _SECOND_LOWER = 1, 2
_ANY_CAPITALS = _FIRST_UPPER

Paths = Sequence[
    tuple[str, tuple[Rule, ...]]
]  # The first words of a name's key, and the rules that led to them.
_START: Paths = [("", ())]


class Match(NamedTuple):
    """A known name, and one rule for each of its words."""

    name: Name
    key: str
    rules: tuple[Rule, ...]
    probability: float
    """Of the least likely rule."""
    declined: bool
    """The paradigms give every word."""

    @property
    def exact(self) -> bool:
        return self.rules.count(UNCHANGED) == len(self.rules)


# The names that end here; those that may go on, and with which letters.
Step = tuple[Sequence[Match], Paths, str]
_DEAD_END: Step = ((), (), "")


Hit = tuple[int, int, Sequence[Match]]
"""A first token, the one after the last, and the names that those tokens may be, best first."""


class Matcher:
    def __init__(self, lexicon: Lexicon, rules: SuffixRules, declension: Declension, lookup: Lookup) -> None:
        self.lexicon, self.lookup = lexicon, lookup
        self.readings = WordLookup(lexicon.words, rules, declension, lookup)
        self._after = text_cache(self._read, _REMEMBERED_PHRASES)
        self._opening = text_cache(self._open, _REMEMBERED_PHRASES)
        # A word with no capital is looked up only if some name starts with its first letters.
        self._gate = np.zeros(1 << _GATE_BITS, bool)
        lengths = _GATE_LETTERS.ravel().tolist()
        for word in lexicon.uncapitalised:
            stem = len(self.readings.stem(word))
            length = max(length for length in lengths if length <= max(stem, lengths[0]))
            self._gate[hash_of(word[:length]) % len(self._gate)] = True

    def scan(self, tokens: Tokens) -> list[Hit]:
        """The known names in a text, in order. Of two that start at one word, the longer comes first."""
        beginnings = tokens.hashes(tokens.starts, np.minimum(tokens.starts + _GATE_LETTERS, tokens.ends))
        in_gate = self._gate.take((beginnings & np.uint64(len(self._gate) - 1)).view(np.intp))
        upper = tokens.first_kinds & UPPER
        firsts = (upper | np.logical_or.reduce(in_gate))[:-1].nonzero()[0]  # The last token is padding.
        starts, ends, text, folded = tokens.starts, tokens.ends, tokens.text, tokens.folded
        hits: list[Hit] = []
        columns = np.array([firsts, starts[firsts], ends[firsts], starts[firsts + 1]]).tolist()
        for first, start, end, next_start in zip(*columns, strict=True):
            phrase, capitals, matches, letters = self._opening(text[start:end])
            if not (matches or letters):
                continue
            last, place = first + 1, len(hits)
            if matches:
                hits.append((first, last, matches))
            while letters and folded[next_start] in letters:
                phrase += " " + folded[next_start : ends.item(last)]
                last += 1
                next_start = starts.item(last)
                matches, _, letters = self._after(phrase, capitals)
                if matches:
                    hits.insert(place, (first, last, matches))
        return hits

    def spanning(self, tokens: Tokens, firsts: Ints, lasts: Ints) -> list[Sequence[Match]]:
        """`whole` for each run of tokens."""
        lengths = lasts - firsts
        ends = lengths.cumsum()
        own = np.arange(lengths.sum()) + (lasts - ends).repeat(lengths)
        words = tokens.slices(tokens.starts.take(own), tokens.ends.take(own), folded=True)
        return [self.whole(words[start:end]) for start, end in pairwise([0, *ends.tolist()])]

    def whole(self, words: Sequence[str]) -> Sequence[Match]:
        """The names that a whole phrase may be, whatever its capitals."""
        matches, _, letters = self._after(words[0], _ANY_CAPITALS) if words else _DEAD_END
        for count in range(1, len(words)):
            if words[count][0] not in letters:
                return ()
            matches, _, letters = self._after(" ".join(words[: count + 1]), _ANY_CAPITALS)
        return matches

    def unfiltered(self, words: Sequence[str]) -> Sequence[Match]:
        """What `whole` would give without the suffix filter."""
        matches: Sequence[Match] = ()
        paths = _START
        for word in words:
            matches, paths, _ = self._step(paths, self.readings.unfiltered(word), _ANY_CAPITALS)
        return matches

    def _open(self, typed: str) -> tuple[str, int, Sequence[Match], str]:
        word, capitals = (
            self.lexicon.alphabet.fold(typed),
            _FIRST_UPPER * typed[0].isupper() + _SECOND_LOWER * typed[1:2].islower(),
        )
        matches, _, letters = self._after(word, capitals)
        return word, capitals, matches, letters

    def _read(self, phrase: str, capitals: int) -> Step:
        """Callers ask for a phrase's beginnings first, so that the recursion ends in the cache."""
        beginning, _, word = phrase.rpartition(" ")
        readings = self.readings.passing(word)
        if not readings:
            return _DEAD_END
        return self._step(self._after(beginning, capitals)[1] if beginning else _START, readings, capitals)

    def _step(self, paths: Paths, readings: dict[str, Rule], capitals: int) -> Step:
        rows, beginnings = self.lexicon.rows, self.lexicon.beginnings
        longer, matches, letters = [], [], ""
        for base, rule in readings.items():
            for beginning, earlier in paths:
                key = beginning + base
                if key in rows:
                    rules = (*earlier, rule)
                    probability = min([rule.probability for rule in rules]) if earlier else rule.probability
                    declined = all(rule.declined for rule in rules) if earlier else rule.declined
                    for name in self.lexicon.names(key):
                        if _capitals_allow(name.name, capitals):
                            matches.append(Match(name, key, rules, probability, declined))
                if following := beginnings.get(key + " "):
                    longer.append((key + " ", (*earlier, rule)))
                    letters += following
        if not matches and not longer:
            return _DEAD_END
        return self._ranked(matches), tuple(longer[:_MOST_PATHS]), letters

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
        if hit[0] >= free:
            free = hit[1]
            yield hit


def _capitals_allow(name: str, capitals: int) -> bool:
    if capitals & _SECOND_LOWER and len(name) <= _LONGEST_ABBREVIATION and name.isupper():
        return False
    return bool(capitals & _FIRST_UPPER) or not name[0].isupper()

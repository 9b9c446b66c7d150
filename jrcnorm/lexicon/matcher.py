"""Finds known names in tokens, word by word."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jrcnorm.language.declension import Declension
from jrcnorm.lexicon.names import Lexicon, Name
from jrcnorm.lexicon.suffix_rules import Rule, SuffixRules
from jrcnorm.lexicon.word_lookup import UNCHANGED, Lookup, WordLookup
from jrcnorm.text.alphabet import LOWER, UPPER
from jrcnorm.text.tokens import BASE, Ints, Tokens, hash_of

_GATE_LETTERS, _GATE_BITS = np.array([[3], [5], [7]]), 18
_SPREAD = np.uint64(BASE)
_MOST_PATHS, _LONGEST_WORD = 64, 60
_LONGEST_ABBREVIATION = 4
_REMEMBERED_STEPS = 120_000
# Bits that tell how a phrase is typed. A name's first capitals must be there: "ЕС" is not in "Если".
_FIRST_UPPER, _SECOND_LOWER = 1, 2
_ANY_CAPITALS = _FIRST_UPPER

Paths = Sequence[tuple[str, tuple[Rule, ...]]]
"""The first words of names' keys, each with the rules that led to them."""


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


Step = tuple[Sequence[Match], str, Paths, dict[str, "Step"]]
"""After some words: the names that end here; with which letters others go on, and those; the steps met so far."""
_DEAD_END: Step = ((), "", (), {})


Hit = tuple[int, int, Sequence[Match]]
"""A first token, the one after the last, and the names that those tokens may be, best first."""


class Matcher:
    def __init__(self, lexicon: Lexicon, rules: SuffixRules, declension: Declension, lookup: Lookup) -> None:
        self.lexicon, self.lookup = lexicon, lookup
        self._words = WordLookup(lexicon.words, rules, declension, lookup)
        self._forget()
        # A word with no capital is looked up only if some name starts with its first letters.
        self._gate = np.zeros(1 << _GATE_BITS, bool)
        lengths = _GATE_LETTERS.ravel().tolist()
        for word, stem in zip(lexicon.uncapitalised, self._words.stems(lexicon.uncapitalised), strict=True):
            length = max(length for length in lengths if length <= max(len(stem), lengths[0]))
            self._gate[hash_of(word[:length]) % len(self._gate)] = True

    def scan(self, tokens: Tokens, caseless: NDArray[np.bool_] | None = None) -> list[Hit]:
        """The known names in a text, in order. Of two that start at one word, the longer comes first.

        A name may start at a `caseless` token, whatever its capitals.
        """
        beginnings = tokens.hashes(tokens.starts, np.minimum(tokens.starts + _GATE_LETTERS, tokens.ends))
        in_gate = self._gate.take((beginnings & np.uint64(len(self._gate) - 1)).view(np.intp))
        upper = tokens.first_kinds & (UPPER if caseless is None else np.where(caseless, UPPER | LOWER, UPPER))
        firsts = (upper | np.logical_or.reduce(in_gate))[:-1].nonzero()[0]  # The last token is padding.
        starts, ends, folded = tokens.starts, tokens.ends, tokens.folded
        second_lower = tokens.kinds.take(starts.take(firsts) + 1) & LOWER
        if caseless is not None:
            second_lower[caseless.take(firsts)] = 0
        capitals = (_FIRST_UPPER * np.sign(upper.take(firsts)) + _SECOND_LOWER * second_lower).astype(
            np.uint8
        )
        keys, known = (tokens.word_hashes.take(firsts) * _SPREAD + capitals).tolist(), self._openings.get
        steps = [
            known(key) or self._open(key, folded[starts.item(first) : ends.item(first)], typing)
            for key, first, typing in zip(keys, firsts.tolist(), capitals.tolist(), strict=True)
        ]
        live = [at for at, step in enumerate(steps) if step is not _DEAD_END]
        firsts = firsts.take(live)
        hits: list[Hit] = []
        for at, first, next_start in zip(
            live, firsts.tolist(), starts.take(firsts + 1).tolist(), strict=True
        ):
            step, last = steps[at], first + 1
            place = len(hits)
            if step[0]:
                hits.append((first, last, step[0]))
            while folded[next_start] in step[1]:
                word = folded[next_start : ends.item(last)]
                step = step[3].get(word) or self._follow(step, word, capitals.item(at))
                last += 1
                next_start = starts.item(last)
                if step[0]:
                    hits.insert(place, (first, last, step[0]))
        return hits

    def spanning(self, tokens: Tokens, firsts: Ints, lasts: Ints) -> list[Sequence[Match]]:
        """`whole` for each run of tokens."""
        lengths = lasts - firsts
        ends = lengths.cumsum()
        own = np.arange(lengths.sum()) + (lasts - ends).repeat(lengths)
        words = tokens.slices(tokens.starts.take(own), tokens.ends.take(own), folded=True)
        return [self.whole(words[start:end]) for start, end in pairwise([0, *ends.tolist()])]

    def whole(self, words: Sequence[str]) -> Sequence[Match]:
        """The names that a whole phrase of folded words may be, whatever its capitals."""
        step = self._root
        for count, word in enumerate(words):
            if count and word[0] not in step[1]:
                return ()
            step = step[3].get(word) or self._follow(step, word, _ANY_CAPITALS)
        return step[0]

    def unfiltered(self, words: Sequence[str]) -> Sequence[Match]:
        """What `whole` would give without the suffix filter."""
        step = self._root
        for word in words:
            step = self._step(step[2], word, _ANY_CAPITALS, 0.0) if len(word) <= _LONGEST_WORD else _DEAD_END
        return step[0]

    def _forget(self) -> None:
        """The steps taken so far are kept in trees: one for whole phrases, and one for each first word as typed."""
        self._root: Step = ((), "", [("", ())], {})
        self._openings: dict[int, Step] = {}
        self._remembered = 0

    def _open(self, key: int, word: str, capitals: int) -> Step:
        if len(word) > _LONGEST_WORD:
            return _DEAD_END
        self._count_one()
        step = self._openings[key] = self._step(self._root[2], word, capitals, self.lookup.threshold)
        return step

    def _follow(self, step: Step, word: str, capitals: int) -> Step:
        if len(word) > _LONGEST_WORD:
            return _DEAD_END
        self._count_one()
        following = step[3][word] = self._step(step[2], word, capitals, self.lookup.threshold)
        return following

    def _count_one(self) -> None:
        self._remembered += 1
        if self._remembered > _REMEMBERED_STEPS:
            self._forget()

    def _step(self, paths: Paths, word: str, capitals: int, threshold: float) -> Step:
        rows, beginnings = self.lexicon.rows, self.lexicon.beginnings
        longer, matches, letters = [], [], ""
        for base in self._words.bases(word, threshold > 0):
            for beginning, earlier in paths:
                key = beginning + base
                following = beginnings.get(key + " ", "")
                # Most base words are in no name at this place, and their rules need not be worked out.
                if (
                    not (following or key in rows)
                    or (rule := self._words.rule(base, word)).probability < threshold
                ):
                    continue
                rules = (*earlier, rule)
                if key in rows:
                    probability = min([rule.probability for rule in rules]) if earlier else rule.probability
                    declined = all(rule.declined for rule in rules) if earlier else rule.declined
                    for name in self.lexicon.names(key):
                        if _capitals_allow(name.name, capitals):
                            matches.append(Match(name, key, rules, probability, declined))
                if following:
                    longer.append((key + " ", rules))
                    letters += following
        if not matches and not longer:
            return _DEAD_END
        return self._ranked(matches), letters, tuple(longer[:_MOST_PATHS]), {} if longer else _DEAD_END[3]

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

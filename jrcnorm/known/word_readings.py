"""Which words of known names a word of the text may be a form of: wildcard lookup, then the suffix filter."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

import ahocorasick

from jrcnorm.known.declension import Declension
from jrcnorm.known.presets import Lookup
from jrcnorm.known.suffix_rules import Rule, SuffixRules, replacements
from jrcnorm.text.endings import differing_tails

# Rare cases hardly show in news, so a form that a paradigm gives counts as at least this likely.
PARADIGM_PROBABILITY = 0.05
LONGEST_WORD = 60
UNCHANGED = Rule("", "", 1.0, declined=True)


def wildcard_stem(word: str) -> str:
    """The paper's stem: two letters less; one less for four letters; the whole of a shorter word."""
    return word[: max(len(word) - 2, 3)]


class WordReadings:
    def __init__(self, words: Iterable[str], rules: SuffixRules, declension: Declension, lookup: Lookup) -> None:
        self._rules, self._declension, self._lookup = rules, declension, lookup
        by_stem: dict[str, list[str]] = defaultdict(list)
        for word in words:
            by_stem[self.stem(word)].append(word)
        self._automaton = ahocorasick.Automaton()
        # The space ties a stem to the start of a word, and keeps the automaton from being empty.
        self._automaton.add_word(" ", ())
        for stem, bases in by_stem.items():
            self._automaton.add_word(" " + stem, sorted(bases))
        self._automaton.make_automaton()
        self._inflections = {differing_tails(*rule) for rule in rules} | declension.by_tails.keys()
        self.passing = lru_cache(maxsize=100_000)(self._passing)

    def stem(self, word: str) -> str:
        stem = wildcard_stem(word)
        return stem if self._lookup.as_published else word[: min(len(stem), self._declension.stable_length(word))]

    def unfiltered(self, word: str) -> dict[str, Rule]:
        """Every base word whose wildcard matches, with the likeliest rule that leads from it."""
        return {base: self._rule(base, word) for base in self._matching(word)}

    def _passing(self, word: str) -> dict[str, Rule]:
        threshold = self._lookup.threshold
        if not threshold:
            return self.unfiltered(word)
        passing = {}
        for base in self._matching(word):
            if base == word or differing_tails(base, word) in self._inflections:
                rule = self._rule(base, word)
                if rule.probability >= threshold:
                    passing[base] = rule
        return passing

    def _matching(self, word: str) -> list[str]:
        if len(word) > LONGEST_WORD:
            return []
        bases = [base for _, found in self._automaton.iter(" " + word) for base in found]
        if self._lookup.wildcards and word[0].isalpha():
            return [base for base in bases if len(base) > 1 or base == word]
        return [word] if word in bases else []

    def _rule(self, base: str, word: str) -> Rule:
        if base == word:
            return UNCHANGED
        probability, (ending, inflection) = max((self._rules.get(rule, 0.0), rule) for rule in replacements(base, word))
        if not self._lookup.as_published and self._declension.gives(base, word):
            return Rule(ending, inflection, max(probability, PARADIGM_PROBABILITY), declined=True)
        return Rule(ending, inflection, probability)

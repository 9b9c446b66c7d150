"""Which words of known names a word of the text may be a form of: wildcard lookup, then the suffix filter."""

from collections.abc import Collection
from functools import cache, lru_cache
from typing import NamedTuple

import ahocorasick

from jrcnorm.errors import JrcnormError
from jrcnorm.language.declension import Declension
from jrcnorm.lexicon.suffix_rules import LONGEST_CONTEXT, Rule, SuffixRules, in_contexts
from jrcnorm.text.endings import differing_tails


class Lookup(NamedTuple):
    wildcards: bool = True
    threshold: float = 0.01
    as_published: bool = False
    """No paradigms, no inflected places, and a match is believed without asking the networks."""


PRESETS = {
    "jrc-1": Lookup(wildcards=False, as_published=True),
    "jrc-2": Lookup(threshold=0.0, as_published=True),
    "jrc-3": Lookup(threshold=0.01, as_published=True),
    "jrc-4": Lookup(threshold=0.001, as_published=True),
}


def lookup_for(preset: str | None, threshold: float | None) -> Lookup:
    if preset is not None and preset not in PRESETS:
        raise JrcnormError(f"unknown preset {preset!r}; choose from {', '.join(PRESETS)}")
    if threshold is not None and not 0 <= threshold <= 1:
        raise JrcnormError(f"the threshold is a probability; give one from 0 to 1, not {threshold}")
    lookup = PRESETS[preset] if preset else Lookup()
    return lookup if threshold is None else lookup._replace(threshold=threshold)


# Rare cases hardly show in news, so a form that a paradigm gives counts as at least this likely.
PARADIGM_PROBABILITY = 0.05
_REMEMBERED_WORDS = 30_000
UNCHANGED = Rule("", "", 1.0, declined=True)


class WordLookup:
    def __init__(
        self, words: Collection[str], rules: SuffixRules, declension: Declension, lookup: Lookup
    ) -> None:
        self._rules, self._declension, self._lookup = rules, declension, lookup
        self._automaton = ahocorasick.Automaton()
        # The space ties a stem to the start of a word. The line end keeps the automaton from being empty.
        self._automaton.add_word("\n", None)
        by_stem: dict[str, tuple[str, ...]] = {}
        for word, stem in zip(words, self.stems(words), strict=True):
            by_stem[stem] = (*by_stem.get(stem, ()), word[len(stem) :])
        shared = cache(lambda endings: (sorted(endings), "".join({ending[:1] for ending in endings})))
        for stem, endings in by_stem.items():
            self._automaton.add_word(" " + stem, shared(endings))
        self._automaton.make_automaton()
        self._replaced_by: dict[str, set[str]] = {}
        """For the last letters of a form, those of a base word that some rule replaces by them."""
        for ending, inflection in {differing_tails(*rule) for rule in rules} | declension.by_tails.keys():
            self._replaced_by.setdefault(inflection, set()).add(ending)
        self._learned_rule = lru_cache(maxsize=_REMEMBERED_WORDS)(self._likeliest_rule)
        self.bases = lru_cache(maxsize=_REMEMBERED_WORDS)(self._bases)

    def stems(self, words: Collection[str]) -> list[str]:
        """The paper's: two letters less; one less for four letters; the whole of a shorter word. Paradigms cut more."""
        if self._lookup.as_published:
            return [word[:-2] if len(word) > 4 else word[:3] for word in words]
        stable, long_tails = self._declension.stable_length, self._declension.long_tails
        return [
            word[:-2]
            if len(word) > 4 and word[-3:] not in long_tails
            else word[: min(stable(word), max(len(word) - 2, 3))]
            for word in words
        ]

    def _bases(self, word: str, filtered: bool) -> tuple[str, ...]:
        """The base words whose wildcard matches. With `filtered`, only those from which some rule may lead here."""
        wildcards, replaced_by = self._lookup.wildcards and word[0].isalpha(), self._replaced_by.get
        bases = []
        for length, (endings, first_letters) in self._automaton.iter(" " + word):
            rest = word[length:]
            replaced, letter = replaced_by(rest, ()) if filtered else endings, rest[:1]
            if not replaced and letter not in first_letters:
                continue
            for ending in endings:
                passes = ending in replaced
                if not passes and ending[:1] == letter and ending != rest:
                    tail, inflection = differing_tails(ending, rest)
                    passes = tail in replaced_by(inflection, ())
                if ending == rest or (passes and wildcards and length + len(ending) > 1):
                    bases.append(word[:length] + ending)
        return tuple(bases)

    def rule(self, base: str, word: str) -> Rule:
        """The likeliest one that leads from the base word."""
        if base == word:
            return UNCHANGED
        tails = differing_tails(base, word)
        probability, ending, inflection = self._learned_rule(
            base[: len(base) - len(tails[0])][-LONGEST_CONTEXT:], tails
        )
        if not self._lookup.as_published and self._declension.changes(base, tails):
            return Rule(ending, inflection, max(probability, PARADIGM_PROBABILITY), True)
        return Rule(ending, inflection, probability)

    def _likeliest_rule(self, stem: str, tails: tuple[str, str]) -> tuple[float, str, str]:
        return max([(self._rules.get(rule, 0.0), *rule) for rule in in_contexts(stem, *tails)])

"""Suffix-replacement probabilities: how likely a known name's ending is to become another (JRC paper, 2.3)."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from jrcnorm.storage.arrays import loading
from jrcnorm.storage.tables import TableFormat
from jrcnorm.text.endings import differing_tails

SUFFIX_RULES = TableFormat("suffix rules", 1, ("ending", "inflection", "count", "probability"))

LONGEST_CONTEXT = 3  # Unchanged letters in a rule.

SuffixRules = dict[tuple[str, str], float]


class Rule(NamedTuple):
    """How one word of a known name became a word of the text."""

    ending: str
    inflection: str
    probability: float
    declined: bool = False
    """A declension paradigm gives this form too."""


def replacements(base: str, form: str) -> list[tuple[str, str]]:
    """The rules that turn one word into the other: y→a, by→ba, eby→eba; n→na, an→ana where the form only adds."""
    ending, inflection = differing_tails(base, form)
    return in_contexts(base[: len(base) - len(ending)], ending, inflection)


def in_contexts(stem: str, ending: str, inflection: str) -> list[tuple[str, str]]:
    contexts = ("", stem[-1:], stem[-2:]) if ending else (stem[-1:], stem[-2:], stem[-LONGEST_CONTEXT:])
    return [(context + ending, context + inflection) for context in contexts]


def read_suffix_rules(paths: Iterable[Path]) -> SuffixRules:
    """The rules of several tables; of two probabilities for one rule, the higher."""
    rules: SuffixRules = {}
    for path in paths:
        with loading(path, SUFFIX_RULES.kind):
            for row in SUFFIX_RULES.read(path):
                ending, inflection, _, probability = row.split("\t")
                rules[ending, inflection] = max(float(probability), rules.get((ending, inflection), 0.0))
    return rules

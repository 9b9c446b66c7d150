"""What the search for persons and that for other names share."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jrcnorm.lexicon.names import Name
from jrcnorm.model.word_table import CASING, FREQUENCY, WORD_CLASS, WordTable
from jrcnorm.spelling.matcher import PartMatch
from jrcnorm.text.alphabet import Alphabet
from jrcnorm.text.tokens import hash_of

HOPELESS = 0.1
"""A spelling that is less likely than this is no candidate."""
OTHER_BASE_FORM = 0.9
"""For a base form that the paradigms allow, but that the classifier did not give."""

UNDISPUTED, CHOSEN, REJECTED = range(3)

_ALWAYS_CAPITALISED, _ADJECTIVES = 5, 0b10101010
_PRIOR_ODDS = 1 / 3
_RARE, _DISTINCTIVE_LETTERS = 6, 6  # Twice the Zipf value: under one word in a million.


class Phrase(NamedTuple):
    """Words of a text, with what the other stages made of them, if anything."""

    typed: str
    lemma: str = ""
    type: str | None = None
    marked: bool = False
    """It stands in quotes."""
    known: bool = False
    """The lexicon has it, so its base form and type are not in doubt."""


class Candidate(NamedTuple):
    confidence: float
    name: Name
    parts: tuple[PartMatch, ...]
    dispute: int = UNDISPUTED

    def settled(self, score: float) -> "Candidate":
        """Where a man and a woman both fit the words, the classifier's score for its own reading decides."""
        share = {UNDISPUTED: 1.0, CHOSEN: score, REJECTED: (1 - score) / 2}[self.dispute]
        return self._replace(confidence=self.confidence * share)


def confidence(probability: float) -> float:
    """The matcher starts from even odds, but most names that sound like a listed one are not."""
    return probability * _PRIOR_ODDS / (probability * _PRIOR_ODDS + 1 - probability)


def entity_of(name: Name) -> str:
    return name.id or name.lemma or name.name


class Rarity:
    def __init__(self, words: WordTable, alphabet: Alphabet) -> None:
        self._words, self._alphabet = words, alphabet

    def _facts(self, forms: Sequence[str]) -> NDArray[np.uint16]:
        return self._words.facts(np.array([hash_of(self._alphabet.fold(form)) for form in forms], np.uint64))

    def is_distinctive(self, *forms: str) -> bool:
        """Whether a word, given in some of its forms, is long and rare enough to stand for a name by itself."""
        return len(forms[-1]) >= _DISTINCTIVE_LETTERS and bool(self._facts(forms)[:, FREQUENCY].max() < _RARE)

    def is_coined(self, *forms: str) -> bool:
        """Distinctive, and in no dictionary."""
        return self.is_distinctive(*forms) and not self._facts(forms)[:, WORD_CLASS].any()

    def is_common_noun(self, *forms: str) -> bool:
        """Whether news has the word often, not always with a capital, and it is no adjective."""
        facts = self._facts(forms)
        common = (facts[:, FREQUENCY] > _RARE) & (facts[:, CASING] < _ALWAYS_CAPITALISED)
        return bool(common.any() and not (facts[:, WORD_CLASS] & _ADJECTIVES).any())

"""What the search for persons and that for other names share."""

from typing import NamedTuple

from jrcnorm.lexicon.names import Name
from jrcnorm.model.word_table import FREQUENCY, WordTable
from jrcnorm.spelling.matcher import PartMatch
from jrcnorm.text.alphabet import Alphabet
from jrcnorm.text.tokens import hashes_of

HOPELESS = 0.1
"""A spelling that is less likely than this is no candidate."""
OTHER_BASE_FORM = 0.9
"""For a base form that the paradigms allow, but that the classifier did not give."""

_PRIOR_ODDS = 1 / 3
_RARE, _DISTINCTIVE_LETTERS = 6, 6  # Twice the Zipf value: under one word in a million.


class Phrase(NamedTuple):
    """Words of a text, with what the other stages made of them, if anything."""

    typed: str
    lemma: str = ""
    type: str | None = None
    marked: bool = False
    """It stands in quotes."""


class Candidate(NamedTuple):
    confidence: float
    name: Name
    parts: tuple[PartMatch, ...]
    rival: bool = False
    """The classifier read a person of the other gender, so its doubt is all the confidence that is left."""


def confidence(probability: float) -> float:
    """The matcher starts from even odds, but most names that sound like a listed one are not."""
    return probability * _PRIOR_ODDS / (probability * _PRIOR_ODDS + 1 - probability)


def entity_of(name: Name) -> str:
    return name.id or name.lemma or name.name


class Rarity:
    def __init__(self, words: WordTable, alphabet: Alphabet) -> None:
        self._words, self._alphabet = words, alphabet

    def is_distinctive(self, *forms: str) -> bool:
        """Whether a word, given in some of its forms, is long and rare enough to stand for a name by itself."""
        if len(forms[-1]) < _DISTINCTIVE_LETTERS:
            return False
        facts = self._words.facts(hashes_of([self._alphabet.fold(form) for form in forms]))
        return bool(facts[:, FREQUENCY].max() < _RARE)

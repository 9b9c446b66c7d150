"""A base form's score, from the network's probability and the signs of trouble."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from jrcnorm.lemmas.features import PhraseBatch
from jrcnorm.model import word_table as facts_of
from jrcnorm.model.layers import Floats
from jrcnorm.text.alphabet import CYRILLIC, LOWER
from jrcnorm.text.tokens import Ints

TROUBLES = (
    "invented word",
    "unknown word",
    "odd letters",
    "not the dictionary's",
    "declined start",
    "long",
)
_CERTAINTY, _HIGHEST_SCORE = 1e-6, 0.9999
_LONG = 4
_NO_WORD_OF_THE_LANGUAGE = 0.3
_NOMINATIVES = 0b11  # Of the word table's CASES.


def troubles(batch: PhraseBatch, choices: Ints, cyrillic: bool) -> Floats:
    """By phrase, 1 for each of the TROUBLES that its base form shows."""
    chosen = np.arange(len(choices)), choices
    facts, changed, listed = batch.facts[chosen], choices > 0, batch.in_dictionary[chosen]
    own_word = batch.kinds & (LOWER | CYRILLIC) == LOWER | CYRILLIC * cyrillic
    unknown = own_word & (facts[:, facts_of.FREQUENCY] + facts[:, facts_of.NAME_KINDS] == 0) > listed
    cases = facts[:, facts_of.CASES]
    by_token = [
        unknown & changed,
        unknown > changed,
        unknown & (batch.letters[chosen] == 0),
        changed & (batch.facts[:, 0, facts_of.NOMINATIVES] > 0) > listed,
    ]
    by_phrase = [
        ((cases > 0) & (cases & _NOMINATIVES == 0)).take(batch.firsts),
        batch.lengths >= _LONG,
    ]
    return np.array([*np.logical_or.reduceat(by_token, batch.firsts, axis=1), *by_phrase], np.float32).T


def log_odds(probabilities: Floats) -> Floats:
    bounded = np.minimum(np.maximum(probabilities, _CERTAINTY), 1 - _CERTAINTY)
    return np.log(bounded / (1 - bounded))  # type: ignore[no-any-return]


class Confidence:
    """Turns the network's likelihood into the chance that a base form is right."""

    def __init__(self, manifest: Mapping[str, Any], script: str) -> None:
        self._slope, self._shift = manifest["calibration"]
        self._weights = np.array([manifest.get("troubles", {}).get(name, 0) for name in TROUBLES], np.float64)
        self.cyrillic, self._latin = script == "Cyrillic", script == "Latin"

    def __call__(self, batch: PhraseBatch, choices: Ints, likelihoods: Floats) -> Floats:
        logits = self._slope * log_odds(likelihoods) + self._shift
        scores = 1 / (
            1 + np.exp(-logits - (troubles(batch, choices, self.cyrillic) * self._weights).sum(axis=1))
        )
        # No labelled span is mere letters, so the weights cannot know of those.
        as_typed = batch.facts[:, 0, facts_of.FREQUENCY] + batch.facts[:, 0, facts_of.NAME_KINDS]
        seen = np.logical_or.reduceat((as_typed + batch.letters[:, 0] + choices) > 0, batch.firsts)
        for number in (~seen).nonzero()[0].tolist():
            if batch.texts[number].isalpha() and batch.texts[number].islower():
                scores[number] *= _NO_WORD_OF_THE_LANGUAGE
        if self._latin:
            # Latin names are at home in Cyrillic text, but Cyrillic ones in Latin text mean a wrong language.
            scores[np.bitwise_or.reduceat(batch.kinds, batch.firsts) & CYRILLIC > 0] *= (
                _NO_WORD_OF_THE_LANGUAGE
            )
        return np.minimum(scores, _HIGHEST_SCORE)  # type: ignore[no-any-return]

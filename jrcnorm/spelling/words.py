"""The probability that two words are one, from the learned weights of their differences."""

import math
from collections.abc import Mapping
from functools import lru_cache

from jrcnorm.spelling.differences import Difference, Setting, compared, difference_features, pair_features
from jrcnorm.spelling.sounds import Letters
from jrcnorm.storage.tables import TableFormat

WEIGHTS = TableFormat("spelling weights", 1, ("feature", "weight"))

_LONGEST_WORD = 60
_SURE = 30.0
_WITHOUT_ACCENTS = 0.95  # A word typed with no accents has lost them all at once, not one by one.
_NO_ACCENTS = Letters({})


class WordMatcher:
    def __init__(self, weights: Mapping[str, float]) -> None:
        self._weights = weights
        self._of_pair = lru_cache(20_000)(self._pair_weight)
        self._of_difference = lru_cache(20_000)(self._difference_weight)

    def _pair_weight(self, setting: Setting, count: int, shorter: int) -> float:
        return sum(self._weights.get(feature, 0.0) for feature in pair_features(setting, count, shorter))

    def _difference_weight(self, setting: Setting, difference: Difference) -> float:
        weight = sum(
            [self._weights.get(feature, 0.0) for feature in difference_features(setting, difference)]
        )
        # No difference, however usual, makes up for another.
        return min(weight, 0.0)

    def __call__(self, first: str, second: str, first_lang: str = "", second_lang: str = "") -> float:
        if first.lower() == second.lower():
            return 1.0
        if max(len(first), len(second)) > _LONGEST_WORD:
            return 0.0
        setting, differences, shorter = compared(first, second, first_lang, second_lang)
        odds = self._of_pair(setting, len(differences), shorter)
        for difference in differences:
            odds += self._of_difference(setting, difference)
        probability = 1 / (1 + math.exp(min(-odds, _SURE)))
        if (
            probability < _WITHOUT_ACCENTS
            and first.isascii() != second.isascii()
            and _bare(first) == _bare(second)
        ):
            return _WITHOUT_ACCENTS
        return probability


def _bare(word: str) -> str:
    return word.lower().translate(_NO_ACCENTS)

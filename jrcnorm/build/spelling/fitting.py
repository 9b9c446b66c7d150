"""Logistic regression over the differences of word pairs."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from jrcnorm.build.spelling.pairs import Pair
from jrcnorm.spelling.differences import compared, difference_features, pair_features

_EPOCHS, _RATE, _DECAY = 200, 0.15, 0.7
_LEAST_SEEN, _LEAST_WEIGHT = 6, 0.1
_WEIGHT_OF_SAME = 2.0
"""Each true pair comes with up to two false ones, and 0.5 is to mean even odds."""


def fitted_weights(pairs: Iterable[Pair]) -> dict[str, float]:
    ids: dict[str, int] = defaultdict(count().__next__)
    # A term is a pair's own features or one difference's. Most recur, and are weighed once.
    terms: dict[object, int] = {}
    features, feature_terms, used, used_by = array("i"), array("i"), array("i"), array("i")
    labels: list[bool] = []
    capped = []
    for first, second, kind in pairs:
        setting, differences, shorter = compared(first.text, second.text, first.lang, second.lang)
        for difference in (None, *differences):
            term = setting, difference or (len(differences), shorter)
            if term not in terms:
                names = (
                    difference_features(setting, difference)
                    if difference
                    else pair_features(setting, len(differences), shorter)
                )
                features.extend([ids[name] for name in names])
                feature_terms.extend([len(terms)] * len(names))
                capped.append(difference is not None)
                terms[term] = len(terms)
            used.append(terms[term])
            used_by.append(len(labels))
        labels.append(kind == "same")
    del terms
    columns = features, feature_terms, used, used_by, labels, capped
    weights = _descend(*map(np.asarray, columns)).tolist()
    return {name: round(weights[at], 2) for name, at in ids.items() if abs(weights[at]) >= _LEAST_WEIGHT}


def _descend(
    features: np.ndarray,
    feature_terms: np.ndarray,
    used: np.ndarray,
    used_by: np.ndarray,
    labels: np.ndarray,
    capped: np.ndarray,
) -> np.ndarray:
    """Adam on all pairs at once."""
    size = features.max() + 1
    frequent = np.bincount(features, np.bincount(used)[feature_terms]) >= _LEAST_SEEN
    features, feature_terms = features[frequent[features]], feature_terms[frequent[features]]
    importance = np.where(labels, _WEIGHT_OF_SAME, 1.0)
    weights, mean, square = np.zeros((3, size))
    for step in range(1, _EPOCHS + 1):
        of_terms = np.bincount(feature_terms, weights[features], len(capped))
        over = capped & (of_terms > 0)
        odds = np.bincount(used_by, np.where(over, 0, of_terms)[used])
        errors = (1 / (1 + np.exp(-odds.clip(-30, 30))) - labels) * importance
        by_term = np.bincount(used, errors[used_by])
        by_term[over] = by_term[over].clip(min=0)
        gradient = np.bincount(features, by_term[feature_terms], size) + _DECAY * weights
        mean += 0.1 * (gradient - mean)
        square += 0.02 * (gradient**2 - square)
        rate = _RATE * min(1, 2 - 2 * step / _EPOCHS)
        weights -= rate * mean / (1 - 0.9**step) / (np.sqrt(square / (1 - 0.98**step)) + 1e-8)
    return np.asarray(weights)

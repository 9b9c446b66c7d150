"""A token's features, the same for both networks and for training and inference."""

import zlib
from functools import cache

import numpy as np
from numpy.typing import NDArray

from jrcnorm.model import word_table as facts_of
from jrcnorm.model.keys import MIXER, Keys, short_keys
from jrcnorm.text.tokens import Hashes, Ints, Tokens

# The columns: stretches of the word, the word table's facts, the shape, two that the caller fills, more facts.
_WHOLE = 1 << 30
_FROM_END = np.array([_WHOLE, _WHOLE, _WHOLE, 5, 4, 3, 2, 1])[:, None]
_FROM_START = np.array([_WHOLE, 5, 3, _WHOLE, _WHOLE, _WHOLE, _WHOLE, _WHOLE])[:, None]
IDENTITY, SHAPE, EXTRA, WIDTH = slice(0, 5), 14, 15, 19
_FIRST_FACTS, _LAST_FACTS = slice(8, SHAPE), slice(EXTRA + 2, WIDTH)
FACTS = np.r_[_FIRST_FACTS, _LAST_FACTS]
_SHARED_BY_LANGUAGES = [0, 1, 2, 3, 9, 10, SHAPE, EXTRA, EXTRA + 1, WIDTH - 2, WIDTH - 1]


@cache
def language_salt(lang: str) -> np.uint64:
    return np.uint64(zlib.crc32(lang.encode()) << 30)


@cache
def _salts(lang: str) -> Hashes:
    salts = np.full(WIDTH, language_salt(lang))
    salts[_SHARED_BY_LANGUAGES] = 0
    return (salts + np.arange(1, WIDTH + 1, dtype=np.uint64) * MIXER)[:, None]


def word_features(tokens: Tokens, chosen: Ints, facts: NDArray[np.uint16], lang: str, given: Ints) -> Keys:
    """`given` has a row of `Tokens.shapes`, and two of the caller's own."""
    starts, ends = tokens.starts.take(chosen), tokens.ends.take(chosen)
    features = np.empty((WIDTH, len(chosen)), np.uint64)
    features[: _FIRST_FACTS.start] = tokens.hashes(
        np.maximum(ends - _FROM_END, starts), np.minimum(starts + _FROM_START, ends)
    )
    features[_FIRST_FACTS] = facts.T[: facts_of.GRAMMAR + 1]
    features[SHAPE : _LAST_FACTS.start] = given
    features[_LAST_FACTS] = facts.T[facts_of.CASES : facts_of.WORD_CLASS + 1]
    features += _salts(lang)
    return short_keys(features).T

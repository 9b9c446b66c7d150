"""A token's features, the same for both networks and for training and inference."""

import zlib
from functools import cache

import numpy as np
from numpy.typing import NDArray

from jrcnorm.model import word_table as facts_of
from jrcnorm.model.keys import MIXER, Keys, short_keys
from jrcnorm.text.alphabet import SIGN, UPPER
from jrcnorm.text.tokens import Hashes, Ints, Tokens

# The columns: stretches of the word, the word table's facts, the shape, two that the caller fills, more facts.
_WHOLE = 1 << 30
_FROM_END = np.array([_WHOLE, _WHOLE, _WHOLE, 5, 4, 3, 2, 1])[:, None]
_FROM_START = np.array([_WHOLE, 5, 3, _WHOLE, _WHOLE, _WHOLE, _WHOLE, _WHOLE])[:, None]
IDENTITY, SHAPE, EXTRA, WIDTH = slice(0, 5), 14, 15, 19
_FIRST_FACTS, _LAST_FACTS = slice(8, SHAPE), slice(EXTRA + 2, WIDTH)
FACTS = np.r_[_FIRST_FACTS, _LAST_FACTS]
_SHARED_BY_LANGUAGES = [0, 1, 2, 3, 9, 10, SHAPE, EXTRA, EXTRA + 1, WIDTH - 2, WIDTH - 1]

# What each trait adds to a shape. One lookup is quicker than the arithmetic.
_KINDS = np.arange(2 * SIGN)
_BY_LENGTH, _BY_CAPITALS = np.arange(7) << 9, np.arange(3 * UPPER + 1) << 12
_BY_KIND_BEFORE, _BY_FIRST_KIND, _BY_LAST_KIND = (
    (_KINDS > 0) << 8,
    (_KINDS & UPPER) << 4,
    (_KINDS & UPPER) << 5,
)


@cache
def language_salt(lang: str) -> np.uint64:
    return np.uint64(zlib.crc32(lang.encode()) << 30)


@cache
def _salts(lang: str) -> Hashes:
    salts = np.full(WIDTH, language_salt(lang))
    salts[_SHARED_BY_LANGUAGES] = 0
    return (salts + np.arange(1, WIDTH + 1, dtype=np.uint64) * MIXER)[:, None]


def word_shapes(tokens: Tokens, chosen: Ints | slice) -> Ints:
    """Length, capitals, kinds of characters, and whether a space comes before."""
    kinds, starts, ends = tokens.kinds, tokens.starts[chosen], tokens.ends[chosen]
    capitals = np.add.reduceat(kinds & UPPER, tokens.starts, dtype=np.intp)[chosen]
    shapes: Ints = _BY_LENGTH.take(ends - starts, mode="clip")
    shapes += _BY_CAPITALS.take(capitals, mode="clip")
    shapes += _BY_KIND_BEFORE.take(kinds.take(starts - 1))
    shapes += _BY_FIRST_KIND.take(tokens.first_kinds[chosen])
    shapes += _BY_LAST_KIND.take(kinds.take(ends - 1))
    shapes += np.bitwise_or.reduceat(kinds, tokens.starts)[chosen]
    return shapes


def word_features(tokens: Tokens, chosen: Ints, facts: NDArray[np.uint16], lang: str, given: Ints) -> Keys:
    """`given` has a row of `word_shapes`, and two of the caller's own."""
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

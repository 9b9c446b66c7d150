"""A token's features, the same for both networks and for training and inference."""

import zlib
from functools import cache

import numpy as np
from numpy.typing import NDArray

from jrcnorm.neural import word_table as facts_of
from jrcnorm.neural.keys import MIXER, Keys, short_keys
from jrcnorm.text.alphabet import UPPER
from jrcnorm.text.tokens import Hashes, Ints, Tokens

# The columns: stretches of the word, the word table's facts, the shape, two that the caller fills, more facts.
_WHOLE = 1 << 30
_FROM_END = np.array([_WHOLE, _WHOLE, _WHOLE, 5, 4, 3, 2, 1])
_FROM_START = np.array([_WHOLE, 5, 3, _WHOLE, _WHOLE, _WHOLE, _WHOLE, _WHOLE])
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
    return salts + np.arange(1, WIDTH + 1, dtype=np.uint64) * MIXER


def word_features(
    tokens: Tokens, chosen: Ints, facts: NDArray[np.uint16], lang: str, extra: tuple[Ints, Ints]
) -> Keys:
    starts, ends = tokens.starts[chosen], tokens.ends[chosen]
    features = np.empty((len(chosen), WIDTH), np.uint64)
    lefts, rights = starts[:, None], ends[:, None]
    features[:, : _FIRST_FACTS.start] = tokens.hashes(
        np.maximum(rights - _FROM_END, lefts), np.minimum(lefts + _FROM_START, rights)
    )
    features[:, _FIRST_FACTS] = facts[:, : facts_of.GRAMMAR + 1]
    features[:, _LAST_FACTS] = facts[:, facts_of.CASES : facts_of.WORD_CLASS + 1]
    kinds = tokens.kinds
    features[:, SHAPE] = (
        np.minimum(ends - starts, 6) * 512
        + np.minimum(np.add.reduceat(kinds & UPPER, tokens.starts, dtype=np.intp)[chosen], 3 * UPPER) * 4096
        + (kinds[starts - 1] > 0) * 256
        + ((kinds[starts] & UPPER) << 4 | (kinds[ends - 1] & UPPER) << 5)
        + np.bitwise_or.reduceat(kinds, tokens.starts)[chosen]
    )
    features[:, EXTRA], features[:, EXTRA + 1] = extra
    return short_keys(features + _salts(lang))

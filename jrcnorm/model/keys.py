"""32-bit keys, and their rows in a stored table."""

import numpy as np
from numpy.typing import NDArray

from jrcnorm.text.tokens import Hashes, Ints

Keys = NDArray[np.uint32]

MIXER, _HALF = np.array(0xD6E8FEB86659FD93, np.uint64), np.array(32, np.uint64)
_LARGEST, _STEPS = 2**32 - 1, 2


def short_keys(hashes: Hashes) -> Keys:
    return (hashes * MIXER >> _HALF).astype(np.uint32)


class KeyIndex:
    """Finds keys by their first bits. A binary search would miss the cache at every step."""

    def __init__(self, sorted_keys: Keys) -> None:
        self.keys = sorted_keys
        self._padded = np.concatenate(
            [[0], sorted_keys, [_LARGEST] * _STEPS], dtype=np.uint32, casting="unsafe"
        )
        bits = len(sorted_keys).bit_length() + 1
        self._shift = np.array(32 - bits, np.uint32)
        # A key is the first candidate for its own first bits, and for all between those and the key before.
        beginnings: Ints = (sorted_keys >> self._shift).astype(np.intp)
        gaps = np.diff(beginnings, prepend=-1, append=1 << bits)
        self._firsts = np.arange(1, len(gaps) + 1, dtype=np.int32).repeat(gaps)

    def rows(self, keys: Keys) -> Ints:
        """Each key's place, counted from 1; 0 for a key that is not there."""
        places = self._firsts.take(keys >> self._shift).astype(np.intp)
        for _ in range(_STEPS):
            places += self._padded.take(places) < keys
        found = self._padded.take(places)
        crowded = found < keys
        if np.count_nonzero(crowded):
            places[crowded] = self.keys.searchsorted(keys[crowded]) + 1
            found = self._padded.take(places)
        places *= (found == keys) & (places <= len(self.keys))
        return places

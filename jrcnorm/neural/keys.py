"""32-bit keys, and their rows in a stored table."""

import numpy as np
from numpy.typing import NDArray

from jrcnorm.text.tokens import Hashes, Ints

Keys = NDArray[np.uint32]

MIXER = np.uint64(0xD6E8FEB86659FD93)


def short_keys(hashes: Hashes) -> Keys:
    return ((hashes * MIXER) >> np.uint64(32)).astype(np.uint32)


class KeyIndex:
    def __init__(self, sorted_keys: Keys) -> None:
        self.keys = sorted_keys
        self._padded = np.append(np.uint32(0), sorted_keys)

    def rows(self, keys: Keys) -> Ints:
        """Each key's place, counted from 1; 0 for a key that is not there."""
        places = self.keys.searchsorted(keys, "right")
        places *= self._padded.take(places) == keys
        return places

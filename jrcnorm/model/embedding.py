"""A token's vector is the sum of its features' vectors, in whole steps."""

import numpy as np
from numpy.typing import NDArray

from jrcnorm.model.keys import KeyIndex, Keys
from jrcnorm.model.layers import Floats
from jrcnorm.storage.arrays import Arrays
from jrcnorm.text.tokens import Ints

Sums = NDArray[np.int16]

EMBEDDING_STEP = 2.0**-6
_EMBEDDING_STEP = np.array(EMBEDDING_STEP, np.float32)


def sum_rows(table: NDArray[np.int8], rows: Ints | NDArray[np.uint16]) -> Sums:
    """Sums embeddings over the first axis of `rows`."""
    return np.add.reduce(table.take(rows, axis=0), axis=0, dtype=np.int16)  # type: ignore[no-any-return]


def as_floats(sums: Sums) -> Floats:
    vectors = sums.astype(np.float32)
    vectors *= _EMBEDDING_STEP
    return vectors


class FeatureTable:
    """A feature that training did not see adds nothing."""

    def __init__(self, arrays: Arrays) -> None:
        self._index, self._table = KeyIndex(arrays["feature_keys"]), arrays["features"]
        self.width: int = self._table.shape[1]

    def __call__(self, features: Keys) -> Sums:
        return sum_rows(self._table, self._index.rows(features.T))

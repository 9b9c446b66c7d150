"""Layers in NumPy.

Weights and activations lie on a binary grid, so float32 matrix products are exact. A result therefore does
not depend on the batch, the number of threads or the BLAS library.
"""

import numpy as np
from numpy.typing import NDArray

from jrcnorm.neural.keys import KeyIndex, Keys
from jrcnorm.stored import Arrays
from jrcnorm.text.tokens import Ints

Floats = NDArray[np.float32]

WEIGHT_STEP, EMBEDDING_STEP = 2.0**-9, 2.0**-6
# Adding this rounds a float32 to a multiple of 2 ** -7. NumPy takes an array more quickly than a number.
_SNAP = np.array(1.5 * 2**16, np.float32)
_EMBEDDING_STEP = np.array(EMBEDDING_STEP, np.float32)


def snap(values: Floats) -> Floats:
    values += _SNAP
    values -= _SNAP
    return values


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - np.maximum.reduce(logits, axis=-1, keepdims=True)
    shifted -= np.log(np.add.reduce(np.exp(shifted), axis=-1, keepdims=True))
    return shifted


def stored_weights(arrays: Arrays, name: str) -> Floats:
    return np.ascontiguousarray(arrays[name].T, np.float32) * np.float32(WEIGHT_STEP)


class Linear:
    def __init__(self, arrays: Arrays, name: str) -> None:
        self.weight = stored_weights(arrays, f"{name}.weight")
        self.bias = stored_weights(arrays, f"{name}.bias")
        self._floor = np.zeros_like(self.bias)

    def __call__(self, inputs: Floats) -> Floats:
        outputs: Floats = inputs.dot(self.weight)
        outputs += self.bias
        return outputs

    def rectified(self, inputs: Floats) -> Floats:
        """With a ReLU, and on the grid."""
        outputs = self(inputs)
        # NumPy vectorises the maximum of two arrays, but not that of an array and a number.
        np.maximum(outputs, self._floor, out=outputs)
        return snap(outputs)


def sum_rows(table: NDArray[np.int8], rows: Ints, rectified: bool = False) -> Floats:
    """Sums embeddings over the first axis of `rows`."""
    sums = np.add.reduce(table.take(rows, axis=0), axis=0, dtype=np.int16)
    if rectified:
        np.maximum(sums, np.zeros(sums.shape, np.int16), out=sums)
    return sums * _EMBEDDING_STEP  # type: ignore[no-any-return]


class Embedding:
    """The sum of a token's feature vectors. A feature that training did not see adds nothing."""

    def __init__(self, arrays: Arrays) -> None:
        self._index, self._table = KeyIndex(arrays["feature_keys"]), arrays["features"]

    def __call__(self, features: Keys) -> Floats:
        return sum_rows(self._table, self._index.rows(features.T))

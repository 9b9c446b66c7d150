"""Layers in NumPy.

Weights and activations lie on a binary grid, so float32 matrix products are exact. A result therefore does
not depend on the batch, the number of threads or the BLAS library.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import numpy  # noqa: F401  Loads the library that is looked for.
import numpy as np
from numpy.typing import NDArray
from threadpoolctl import LibController, ThreadpoolController

from jrcnorm.storage.arrays import Arrays

Floats = NDArray[np.float32]

WEIGHT_STEP = 2.0**-9
# Adding this rounds a float32 to a multiple of 2 ** -7. NumPy takes an array more quickly than a number.
_SNAP = np.array(1.5 * 2**16, np.float32)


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

    def __call__(self, inputs: Floats, out: Floats | None = None) -> Floats:
        outputs: Floats = inputs.dot(self.weight, out)
        outputs += self.bias
        return outputs

    def rectified(self, inputs: Floats, out: Floats | None = None) -> Floats:
        """With a ReLU, and on the grid."""
        outputs = self(inputs, out)
        # NumPy vectorises the maximum of two arrays, but not that of an array and a number.
        np.maximum(outputs, self._floor, out=outputs)
        return snap(outputs)


@cache
def _libraries() -> list[LibController]:
    return list(ThreadpoolController().select(user_api="blas").lib_controllers)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The networks' products are so small that more threads make them slower, and keep every core spinning."""
    # Only a caller that lowers a limit puts it back, so concurrent callers never leave it lowered.
    lowered = [(library, count) for library in _libraries() if (count := library.num_threads or 1) > 1]
    try:
        for library, _ in lowered:
            library.set_num_threads(1)
        yield
    finally:
        for library, count in lowered:
            library.set_num_threads(count)

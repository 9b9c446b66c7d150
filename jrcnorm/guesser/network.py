"""The guesser's network in NumPy. `training/guesser_network.py` is the same network in PyTorch.

Convolutions read each token's neighbours. Before the last one, each capitalised word is told what they made of
the same word elsewhere in its document, so that a name recognised once is recognised throughout.
"""

from pathlib import Path

import numpy as np

from jrcnorm.guesser.features import TokenBatch
from jrcnorm.neural.layers import Embedding, Floats, Linear, relu, snap
from jrcnorm.stored import Arrays, read_model, reading

KIND = "guesser"
DILATIONS = (1, 2, 3, 1)


class Convolution:
    def __init__(self, arrays: Arrays, layer: int) -> None:
        linear = Linear(arrays, f"convolutions.{layer}")
        self._before, self._here, self._after = np.split(linear.weight, 3)
        self._bias, self._reach = linear.bias, DILATIONS[layer]

    def __call__(self, inputs: Floats) -> Floats:
        outputs = inputs @ self._here
        outputs[self._reach :] += inputs[: -self._reach] @ self._before
        outputs[: -self._reach] += inputs[self._reach :] @ self._after
        outputs += self._bias
        return relu(outputs)


class GuesserNetwork:
    def __init__(self, folder: Path) -> None:
        _, arrays = read_model(folder, KIND)
        with reading(folder, "model"):
            self._embedding = Embedding(arrays)
            self._convolutions = [Convolution(arrays, layer) for layer in range(len(DILATIONS))]
            self._family, self._tags = Linear(arrays, "family"), Linear(arrays, "tags")

    def __call__(self, batch: TokenBatch) -> Floats:
        """Logits by token and tag."""
        first, *middle, last = self._convolutions
        hidden = first(self._embedding(batch.words))
        for convolution in middle:
            hidden += convolution(hidden)
        sizes = batch.family_sizes
        if len(sizes):
            sums = np.add.reduceat(hidden[batch.capitalised], sizes.cumsum() - sizes)
            means = snap(np.divide(sums, sizes[:, None], dtype=np.float32))
            hidden[batch.capitalised] += relu(self._family(means)).repeat(sizes, axis=0)
        hidden += last(hidden)
        return self._tags(hidden)

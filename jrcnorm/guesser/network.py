"""The guesser's network in NumPy. `training/guesser_network.py` is the same network in PyTorch.

One convolution reads each token's neighbours, and a gate picks the few tokens that may be in a name. Only those
go through the other convolutions. Before the last one, each capitalised word is told what they made of the same
word elsewhere in its document, so that a name recognised once is recognised throughout.
"""

from pathlib import Path

import numpy as np

from jrcnorm.guesser.features import TokenBatch
from jrcnorm.guesser.meanings import Meanings, meaning_rows
from jrcnorm.neural.layers import Embedding, Floats, Linear, snap
from jrcnorm.stored import reading
from jrcnorm.stored_networks import read_network
from jrcnorm.text.tokens import Ints

KIND = "guesser"
DILATIONS = (1, 2, 3, 1)
GATE = -4.0  # The least logit that lets a token through.
WINDOWS = np.array(DILATIONS)[:, None, None] * np.array([-1, 0, 1])


class GuesserNetwork:
    def __init__(self, folder: Path) -> None:
        _, arrays = read_network(folder, KIND)
        with reading(folder, "model"):
            self._embedding, self._meanings = Embedding(arrays), Meanings(arrays)
            self._convolutions = [Linear(arrays, f"convolutions.{layer}") for layer in range(len(DILATIONS))]
            self._gate, self._family = Linear(arrays, "gate"), Linear(arrays, "family")
            self._tags = Linear(arrays, "tags")

    def __call__(self, batch: TokenBatch) -> tuple[Ints, Floats]:
        """The tokens that may be in a name, and their logits by tag."""
        embedded = self._embedding(batch.forms.features)
        embedded += self._meanings(meaning_rows(self._meanings.index, batch.forms))
        hidden = self._convolved(0, embedded.take(batch.form_of, axis=0), np.arange(len(batch.form_of)))
        passes = self._gate(hidden)[:, 0] > GATE
        chosen = passes.nonzero()[0]
        for layer in range(1, len(DILATIONS) - 1):
            hidden[chosen] += self._convolved(layer, hidden, chosen)
        capitalised, sizes = batch.families_among(passes)
        if len(sizes):
            own = hidden.take(capitalised, axis=0)
            means = snap(
                np.divide(np.add.reduceat(own, sizes.cumsum() - sizes), sizes[:, None], dtype=np.float32)
            )
            hidden[capitalised] = own + self._family.rectified(means).repeat(sizes, axis=0)
        return chosen, self._tags(hidden.take(chosen, axis=0) + self._convolved(-1, hidden, chosen))

    def _convolved(self, layer: int, inputs: Floats, tokens: Ints) -> Floats:
        windows = inputs.take(tokens[:, None] + WINDOWS[layer], axis=0, mode="clip")
        return self._convolutions[layer].rectified(windows.reshape(len(tokens), 3 * inputs.shape[1]))

"""The guesser's network in NumPy. `build/guesser/network.py` is the same network in PyTorch.

One convolution reads each token's neighbours, and a gate picks the few tokens that may be in a name. Only those
go through the other convolutions. Before the last one, each capitalised word is told what they made of the same
word elsewhere in its document, so that a name recognised once is recognised throughout.
"""

from pathlib import Path

import numpy as np

from jrcnorm.model.embedding import FeatureTable, Sums, as_floats
from jrcnorm.model.layers import Floats, Linear, one_blas_thread, snap
from jrcnorm.recognition.features import Families, Forms, Words
from jrcnorm.recognition.vector_cache import VectorCache
from jrcnorm.recognition.word_vectors import WordVectors, vector_rows
from jrcnorm.storage.arrays import loading, read_model
from jrcnorm.text.tokens import Ints

KIND = "guesser"
DILATIONS = (1, 2, 3, 1)
GATE = -4.0  # The least logit that lets a token through.
WINDOWS = np.array(DILATIONS)[:, None, None] * np.array([-1, 0, 1])


class GuesserNetwork:
    def __init__(self, folder: Path) -> None:
        _, arrays = read_model(folder, KIND)
        with loading(folder, "model"):
            self._features, self._word_vectors = FeatureTable(arrays), WordVectors(arrays)
            self._convolutions = [Linear(arrays, f"convolutions.{layer}") for layer in range(len(DILATIONS))]
            self._gate, self._family = Linear(arrays, "gate"), Linear(arrays, "family")
            self._tags = Linear(arrays, "tags")
        self._sums = VectorCache(self._summed, self._features.width)

    @one_blas_thread()
    def __call__(self, words: Words, families: Families) -> tuple[Ints, Floats]:
        """The tokens that may be in a name, and their logits by tag."""
        embedded = as_floats(self._sums(words))
        hidden = self._convolved(0, embedded, np.arange(len(embedded)))
        passes = self._gate(hidden)[:, 0] > GATE
        chosen = passes.nonzero()[0]
        for layer in range(1, len(DILATIONS) - 1):
            hidden[chosen] += self._convolved(layer, hidden, chosen)
        capitalised, sizes = families.among(passes)
        if len(sizes):
            own = hidden.take(capitalised, axis=0)
            means = snap(
                np.divide(np.add.reduceat(own, sizes.cumsum() - sizes), sizes[:, None], dtype=np.float32)
            )
            hidden[capitalised] = own + self._family.rectified(means).repeat(sizes, axis=0)
        return chosen, self._tags(hidden.take(chosen, axis=0) + self._convolved(-1, hidden, chosen))

    def _summed(self, forms: Forms) -> Sums:
        return self._features(forms.features) + self._word_vectors(
            vector_rows(self._word_vectors.index, forms)
        )

    def _convolved(self, layer: int, inputs: Floats, tokens: Ints) -> Floats:
        windows = inputs.take(tokens[:, None] + WINDOWS[layer], axis=0, mode="clip")
        return self._convolutions[layer].rectified(windows.reshape(len(tokens), 3 * inputs.shape[1]))

"""The guesser's network in NumPy. `build/guesser/network.py` is the same network in PyTorch.

One convolution reads each token's neighbours, and a gate picks the few tokens that may be in a name. Only those
go through the other convolutions. The last capitalised word has a say in both, so that a long name sees its own
beginning. Before the last convolution, each capitalised word is told what they made of the same word elsewhere
in its document, so that a name recognised once is recognised throughout.
"""

from pathlib import Path

import numpy as np

from jrcnorm.model.embedding import FeatureTable, Sums, as_floats, sum_rows
from jrcnorm.model.layers import Floats, Linear, one_blas_thread, snap, stored_weights
from jrcnorm.recognition.capitals import REACH
from jrcnorm.recognition.features import CASE_ROWS, Families, Forms, Words
from jrcnorm.recognition.vector_cache import VectorCache
from jrcnorm.recognition.word_vectors import WordVectors, vector_rows
from jrcnorm.storage.arrays import Arrays, loading, read_model
from jrcnorm.text.tokens import Ints

KIND = "guesser"
DILATIONS = (1, 2, 3, 1)
GATE = -4.0  # The least logit that lets a token through.
_BLOCK = 1024  # Tokens at a time, so that their windows stay in the processor's cache.
WINDOWS = np.array(DILATIONS)[:, None, None] * np.array([-1, 0, 1])


def read_guesser(folder: Path) -> Arrays:
    """Format 2 knew nothing of letter case and beginnings. Weights of zero leave its answers as they were."""
    manifest, arrays = read_model(folder, KIND)
    if str(manifest["format_version"]) == "2":
        with loading(folder, "model"):
            word, hidden = arrays["features"].shape[1], arrays["tags.weight"].shape[1]
        arrays["letter_cases"] = np.zeros((CASE_ROWS, word), np.int8)
        for name, width in (("opening", 1), ("beginning", hidden)):
            shapes = {"weight": (width, hidden), "bias": (width,), "distances": (width, REACH + 1)}
            arrays |= {f"{name}.{part}": np.zeros(shape, np.int16) for part, shape in shapes.items()}
    return arrays


class _FromCapital(Linear):
    """What a capitalised word tells a token that follows it, by the distance between them."""

    def __init__(self, arrays: Arrays, name: str) -> None:
        super().__init__(arrays, name)
        self._distances = stored_weights(arrays, f"{name}.distances")

    def told(self, outputs: Floats, distances: Ints) -> Floats:
        outputs += self._distances.take(distances, axis=0)
        return snap(np.maximum(outputs, 0, out=outputs))


class GuesserNetwork:
    def __init__(self, folder: Path) -> None:
        arrays = read_guesser(folder)
        with loading(folder, "model"):
            self._features, self._word_vectors = FeatureTable(arrays), WordVectors(arrays)
            self._convolutions = [Linear(arrays, f"convolutions.{layer}") for layer in range(len(DILATIONS))]
            self._gate, self._family = Linear(arrays, "gate"), Linear(arrays, "family")
            self._tags, self._letter_cases = Linear(arrays, "tags"), arrays["letter_cases"]
            self._opening, self._beginning = (
                _FromCapital(arrays, "opening"),
                _FromCapital(arrays, "beginning"),
            )
        self.reads_lower_case = bool(self._letter_cases.any())
        self._sums = VectorCache(self._summed, self._features.width)

    @one_blas_thread()
    def __call__(self, words: Words, families: Families) -> tuple[Ints, Floats]:
        """The tokens that may be in a name, and their logits by tag."""
        embedded = as_floats(self._sums(words))
        hidden = self._convolved(0, embedded, np.arange(len(embedded)))
        gates, near = self._gate(hidden), words.distances.nonzero()[0]
        distances = words.distances.take(near)
        gates[near] += self._opening.told(self._opening(hidden).take(near - distances, axis=0), distances)
        passes = gates[:, 0] > GATE
        chosen, near = passes.nonzero()[0], near[passes.take(near)]
        distances = words.distances.take(near)
        hidden[near] += self._beginning.told(
            self._beginning(hidden.take(near - distances, axis=0)), distances
        )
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
        vectors = self._word_vectors(vector_rows(self._word_vectors.index, forms))
        return self._features(forms.features) + vectors + sum_rows(self._letter_cases, forms.case_rows.T)

    def _convolved(self, layer: int, inputs: Floats, tokens: Ints) -> Floats:
        convolution, around = self._convolutions[layer], tokens[:, None] + WINDOWS[layer]
        outputs = np.empty((len(tokens), len(convolution.bias)), np.float32)
        for first in range(0, len(tokens), _BLOCK):
            windows = inputs.take(around[first : first + _BLOCK], axis=0, mode="clip")
            convolution.rectified(windows.reshape(len(windows), -1), outputs[first : first + _BLOCK])
        return outputs

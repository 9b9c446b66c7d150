"""The guesser's network in PyTorch. `recognition/network.py` is the same network in NumPy."""

from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from jrcnorm.build.fitting import Table, dropout, take
from jrcnorm.build.guesser.examples import TokenBatch
from jrcnorm.build.teacher.conventions import CONVENTIONS
from jrcnorm.recognition.capitals import REACH
from jrcnorm.recognition.features import CASE_ROWS
from jrcnorm.recognition.network import DILATIONS, GATE, WINDOWS
from jrcnorm.recognition.tags import TAGS
from jrcnorm.storage.arrays import Arrays
from jrcnorm.text.tokens import Ints

_DROPOUT = 0.1


class Widths(NamedTuple):
    word: int
    hidden: int

    @classmethod
    def of(cls, arrays: Arrays) -> "Widths":
        return cls(arrays["features"].shape[1], arrays["tags.weight"].shape[1])


WIDTHS = Widths(word=64, hidden=96)


class _FromCapital(nn.Linear):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs)
        self.distances = nn.Parameter(torch.zeros(outputs, REACH + 1))

    def told(self, hidden: Tensor, tokens: Ints, distances: NDArray[np.int8]) -> Tensor:
        """For each of the tokens; nothing where no capital is near."""
        near = distances[tokens].nonzero()[0]
        own = distances[tokens[near]].astype(np.intp)
        capitals, places = np.unique(tokens[near] - own, return_inverse=True)
        told = (take(self(take(hidden, capitals)), places) + take(self.distances.T, own)).relu_()
        return torch.zeros(len(tokens), self.out_features).index_copy(0, torch.from_numpy(near), told)


class TorchGuesserNetwork(nn.Module):
    def __init__(self, features: int, widths: Widths) -> None:
        super().__init__()
        word, hidden = widths
        self.features = Table(features + 1, word, 0.02)
        self.letter_cases = Table(CASE_ROWS, word, 0.02)
        self.opening, self.beginning = _FromCapital(hidden, 1), _FromCapital(hidden, hidden)
        nn.init.ones_(self.opening.bias)  # Its one unit must not start dead.
        inputs = [word] + [hidden] * (len(DILATIONS) - 1)
        self.convolutions = nn.ModuleList(nn.Linear(3 * width, hidden) for width in inputs)
        self.gate, self.family = nn.Linear(hidden, 1), nn.Linear(hidden, hidden)
        self.tags = nn.Linear(hidden, TAGS)
        # Training only: takes up where other corpora draw the bounds of names differently.
        self.conventions = nn.Parameter(torch.zeros(CONVENTIONS - 1, hidden))

    def forward(
        self,
        batch: TokenBatch,
        word_vectors: Tensor,
        in_names: NDArray[np.bool_] | bool = False,
        conventions: Ints | None = None,
    ) -> tuple[Tensor, Ints, Tensor]:
        """Every token's gate logit, the tokens that pass or are `in_names`, and their logits by tag."""
        count = len(batch.forms.features)
        windows = (np.arange(count)[:, None] + WINDOWS).clip(0, count - 1)
        shallow = self._convolved(
            0,
            self._dropout(
                self.features(batch.forms.features) + self.letter_cases(batch.forms.case_rows) + word_vectors
            ),
            windows[0],
        )
        gates = (self.gate(shallow) + self.opening.told(shallow, np.arange(count), batch.distances))[:, 0]
        passes = (gates.detach().numpy() > GATE) | in_names
        chosen = passes.nonzero()[0]
        # The deep layers see only the chosen tokens and their neighbours, in this order.
        neighbours = np.setdiff1d(windows[:, chosen], chosen)
        places = np.zeros(count, np.intp)
        places[np.concatenate([chosen, neighbours])] = np.arange(len(chosen) + len(neighbours))
        hidden = take(shallow, chosen) + self.beginning.told(shallow, chosen, batch.distances)
        around = self._dropout(take(shallow, neighbours))
        for layer in range(1, len(DILATIONS)):
            if layer == len(DILATIONS) - 1:
                capitalised, sizes = batch.families.among(passes)
                hidden = self._told(hidden, places[capitalised], sizes)
                if conventions is not None:
                    hidden = hidden + take(
                        nn.functional.pad(self.conventions, (0, 0, 1, 0)), conventions[chosen]
                    )
            inputs = torch.cat([self._dropout(hidden), around])
            hidden = hidden + self._convolved(layer, inputs, places[windows[layer, chosen]])
        return gates, chosen, self.tags(hidden)

    def _convolved(self, layer: int, inputs: Tensor, windows: Ints) -> Tensor:
        joined = take(inputs, windows.ravel()).view(len(windows), 3 * inputs.shape[1])
        return self.convolutions[layer](joined).relu_()  # type: ignore[no-any-return]

    def _told(self, hidden: Tensor, capitalised: Ints, sizes: Ints) -> Tensor:
        family_of = np.repeat(np.arange(len(sizes)), sizes)
        sums = torch.zeros(len(sizes), hidden.shape[1])
        sums = sums.index_add(0, torch.from_numpy(family_of), take(hidden, capitalised))
        told = self.family(sums / torch.from_numpy(sizes)[:, None]).relu()
        return hidden.index_add(0, torch.from_numpy(capitalised), take(told, family_of))

    def _dropout(self, values: Tensor) -> Tensor:
        return dropout(values, _DROPOUT) if self.training else values

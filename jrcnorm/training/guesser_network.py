"""The guesser's network in PyTorch. `guesser/network.py` is the same network in NumPy."""

import numpy as np
import torch
from torch import Tensor, nn

from jrcnorm.guesser.network import DILATIONS
from jrcnorm.guesser.tags import TAGS
from jrcnorm.training.fitting import Rows, Table

_WORD, _HIDDEN = 64, 96
_DROPOUT = 0.15


class TorchGuesserNetwork(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.features = Table(features + 1, _WORD, 0.02)
        widths = [_WORD] + [_HIDDEN] * (len(DILATIONS) - 1)
        self.convolutions = nn.ModuleList(nn.Linear(3 * width, _HIDDEN) for width in widths)
        self.family = nn.Linear(_HIDDEN, _HIDDEN)
        self.tags = nn.Linear(_HIDDEN, TAGS)
        # Training only: takes up where another corpus draws the bounds of names differently.
        self.other_convention = nn.Parameter(torch.zeros(_HIDDEN))

    def forward(
        self, words: Rows, capitalised: Rows, family_sizes: Rows, other: Tensor | None = None
    ) -> Tensor:
        hidden = self._convolved(0, self._dropout(self.features(words)))
        for layer in range(1, len(DILATIONS) - 1):
            hidden = hidden + self._convolved(layer, self._dropout(hidden))
        places = torch.from_numpy(capitalised)
        family_of = torch.from_numpy(np.repeat(np.arange(len(family_sizes)), family_sizes))
        sums = torch.zeros(len(family_sizes), _HIDDEN).index_add(0, family_of, hidden.index_select(0, places))
        told = self.family(sums / torch.from_numpy(family_sizes)[:, None]).relu()
        hidden = hidden.index_add(0, places, told.index_select(0, family_of))
        if other is not None:
            hidden = hidden + other[:, None] * self.other_convention
        hidden = hidden + self._convolved(len(DILATIONS) - 1, self._dropout(hidden))
        return self.tags(hidden)  # type: ignore[no-any-return]

    def _convolved(self, layer: int, inputs: Tensor) -> Tensor:
        reach = DILATIONS[layer]
        window = torch.cat([inputs.roll(reach, 0), inputs, inputs.roll(-reach, 0)], dim=1)
        return self.convolutions[layer](window).relu_()  # type: ignore[no-any-return]

    def _dropout(self, values: Tensor) -> Tensor:
        """Draws a few masks and deals them out: a random number per value would cost more than the layer."""
        if not self.training:
            return values
        masks = (torch.rand(256, values.shape[1]) > _DROPOUT) / (1 - _DROPOUT)
        return values * masks.index_select(0, torch.randint(len(masks), (len(values),)))

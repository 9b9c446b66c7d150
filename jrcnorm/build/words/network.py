"""The lemmatizer's network in PyTorch. `words/network.py` is the same network in NumPy."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from jrcnorm.build.fitting import Rows, Table, dropout, take
from jrcnorm.text.tokens import Ints
from jrcnorm.words.network import NEIGHBOURS, TAGS, neighbours

_WIDTH, _HIDDEN, _VECTOR = 48, 112, 31
_DROPOUT = 0.12


class Scores(NamedTuple):
    in_context: Tensor
    """By candidate and tag, as is `alone`."""
    alone: Tensor
    vectors: Tensor
    """By candidate."""
    expected: Tensor
    """By token, from its neighbours only: scores by tag, and then a vector."""


class TorchWordNetwork(nn.Module):
    def __init__(self, features: int) -> None:
        super().__init__()
        self.features = Table(features + 1, _WIDTH, 0.03)
        self.around, self.joint = (
            nn.Linear(len(NEIGHBOURS) * _WIDTH, _HIDDEN),
            nn.Linear(_HIDDEN + _WIDTH, _HIDDEN),
        )
        self.expected, self.context = nn.Linear(_HIDDEN, TAGS + _VECTOR), nn.Linear(_HIDDEN, TAGS + _VECTOR)
        self.candidate = nn.Linear(_WIDTH, TAGS + _VECTOR)

    def forward(self, of_tokens: Rows, stretches: Ints, of_candidates: Rows, tokens: Ints) -> Scores:
        """`tokens` says whose candidate each is."""
        padding = ((0, 0), (0, of_candidates.shape[1] - of_tokens.shape[1]))
        embedded = self.features(np.concatenate([np.pad(of_tokens, padding), of_candidates]))
        words, own = torch.split(embedded, [len(of_tokens), len(of_candidates)])
        words = dropout(words, _DROPOUT)
        inputs = take(nn.functional.pad(words, (0, 0, 1, 0)), neighbours(stretches).ravel())
        around = self.around(inputs.view(len(words), -1)).relu_()
        joint = self.joint(dropout(torch.cat([around, words], dim=1), _DROPOUT)).relu_()
        expected = self.expected(around)
        tags, context = torch.split(take(expected + self.context(joint), tokens), [TAGS, _VECTOR], dim=1)
        alone, vectors = torch.split(self.candidate(own.relu()), [TAGS, _VECTOR], dim=1)
        return Scores(alone + tags + (vectors * context).sum(dim=1, keepdim=True), alone, vectors, expected)

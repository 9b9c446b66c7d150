"""The ending network in PyTorch. `lemmas/network.py` is the same network in NumPy."""

from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from jrcnorm.build.fitting import Rows, Table, dropout, take
from jrcnorm.lemmas.cues import CUE_ROWS
from jrcnorm.lemmas.edits import NO_EDIT
from jrcnorm.lemmas.features import EVIDENCE_OFFSETS, LEFT, RIGHT
from jrcnorm.lemmas.network import HYPOTHESES, IMPOSSIBLE, PHRASE_TYPES
from jrcnorm.model.gru import step_orders
from jrcnorm.storage.arrays import Arrays
from jrcnorm.text.tokens import Ints

_WORD, _CANDIDATE = 64, 32
_DROPOUT = 0.15


class Widths(NamedTuple):
    context: int
    hidden: int
    state: int

    @classmethod
    def of(cls, arrays: Arrays) -> "Widths":
        return cls(
            len(arrays["context.bias"]), len(arrays["hidden.bias"]), arrays["gru.weight_hh_l0"].shape[1]
        )


WIDTHS = Widths(context=64, hidden=96, state=64)


class TorchEndingNetwork(nn.Module):
    def __init__(self, features: int, edits: int, widths: Widths) -> None:
        super().__init__()
        context, hidden, state = widths
        self.features = Table(features + 1, _WORD, 0.02)
        self.evidence = Table(int(EVIDENCE_OFFSETS[-1]) + edits, _CANDIDATE, 0.05)
        self.cues = Table(CUE_ROWS, context, 0.0)
        self.context = nn.Linear((LEFT + RIGHT) * _WORD, context)
        self.entry = nn.Linear(_WORD + _CANDIDATE + context, hidden)
        self.gru = nn.GRU(hidden, state, bidirectional=True)
        self.hidden = nn.Linear(hidden + 2 * state, hidden)
        self.queries = nn.Linear(hidden, HYPOTHESES * _CANDIDATE)
        self.summary = nn.Linear(2 * state + context, _WORD)
        self.phrase = nn.Linear(_WORD, HYPOTHESES + len(PHRASE_TYPES) + 1)

    def forward(
        self, words: Rows, context: Rows, cues: Rows, evidence: Rows, lengths: Ints
    ) -> tuple[Tensor, ...]:
        """The fields of `PhraseScores`. `evidence` is by token, candidate and kind."""
        count, firsts = len(words), lengths.cumsum() - lengths
        embedded = self.features(np.concatenate([words, context.reshape(-1, words.shape[1])]))
        own, neighbours = embedded.tensor_split([count])
        around = self._dropout((self.context(neighbours.reshape(len(lengths), -1)) + self.cues(cues)).relu())
        padding = evidence[..., -1] == EVIDENCE_OFFSETS[-1] + NO_EDIT
        candidates = self.evidence(evidence * ~padding[..., None]).relu()
        phrase_of = np.arange(len(lengths)).repeat(lengths)
        parts = [self._dropout(own), candidates.max(dim=1).values, take(around, phrase_of)]
        inputs = self.entry(torch.cat(parts, dim=1)).relu()
        orders, running = step_orders(firsts, lengths)
        forward = self._one_way(inputs, orders[0], running, "")
        backward = self._one_way(inputs, orders[1], running, "_reverse")
        hidden = self._dropout(self.hidden(torch.cat([inputs, forward, backward], dim=1)).relu())
        logits = self.queries(hidden).view(count, HYPOTHESES, -1) @ candidates.mT
        ends = [take(forward, firsts + lengths - 1), take(backward, firsts)]
        phrase = self.phrase(self.summary(torch.cat([*ends, around], dim=1)).relu())
        edits = (logits + torch.from_numpy(padding)[:, None] * IMPOSSIBLE).log_softmax(dim=2)
        return edits, phrase[:, :HYPOTHESES].log_softmax(dim=1), phrase[:, HYPOTHESES:-1], phrase[:, -1]

    def _one_way(self, inputs: Tensor, order: Rows, running: list[int], way: str) -> Tensor:
        """`nn.GRU` gives the same on packed sequences, but its backward pass takes twice as long on a CPU."""
        weights = [
            getattr(self.gru, f"{part}_l0{way}") for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        ]
        state, states = torch.zeros(running[0], self.gru.hidden_size), []
        for step in take(inputs, order).split(running):  # type: ignore[no-untyped-call]
            state = torch.gru_cell(step, state[: len(step)], *weights)
            states.append(state)
        return take(torch.cat(states), order.argsort())

    def _dropout(self, values: Tensor) -> Tensor:
        return dropout(values, _DROPOUT) if self.training else values

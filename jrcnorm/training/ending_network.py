"""The ending network in PyTorch. `classifier/network.py` is the same network in NumPy."""

import numpy as np
import torch
from torch import Tensor, nn

from jrcnorm.classifier.edits import NO_EDIT
from jrcnorm.classifier.features import EVIDENCE_OFFSETS, LEFT, RIGHT
from jrcnorm.classifier.network import IMPOSSIBLE, PHRASE_TYPES, READINGS
from jrcnorm.training.fitting import Rows, Table

_WORD, _CANDIDATE, _HIDDEN = 64, 32, 128
_DROPOUT = 0.15


class TorchEndingNetwork(nn.Module):
    def __init__(self, features: int, edits: int) -> None:
        super().__init__()
        self.features = Table(features + 1, _WORD, 0.02)
        self.evidence = Table(int(EVIDENCE_OFFSETS[-1]) + edits, _CANDIDATE, 0.05)
        self.context = nn.Linear((LEFT + RIGHT) * _WORD, _HIDDEN)
        self.entry = nn.Linear(_WORD + _CANDIDATE + _HIDDEN, _HIDDEN)
        self.gru = nn.GRU(_HIDDEN, _HIDDEN, bidirectional=True)
        self.hidden = nn.Linear(3 * _HIDDEN, _HIDDEN)
        self.queries = nn.Linear(_HIDDEN, READINGS * _CANDIDATE)
        self.summary = nn.Linear(3 * _HIDDEN, _WORD)
        self.phrase = nn.Linear(_WORD, READINGS + len(PHRASE_TYPES) + 1)
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, words: Rows, context: Rows, evidence: Rows, lengths: Rows) -> tuple[Tensor, ...]:
        """The fields of `PhraseScores`. `evidence` is by token, candidate and kind."""
        count, ends = len(words), lengths.cumsum()
        phrase_of = torch.from_numpy(np.repeat(np.arange(len(lengths)), lengths))
        embedded = self.features(np.concatenate([words, context.reshape(-1, words.shape[1])]))
        around = self.dropout(self.context(embedded[count:].reshape(len(lengths), -1)).relu())
        padding = torch.from_numpy(evidence[..., -1] == EVIDENCE_OFFSETS[-1] + NO_EDIT)
        candidates = self.evidence(evidence).relu() * ~padding[..., None]
        own = [self.dropout(embedded[:count]), candidates.amax(dim=1), around.index_select(0, phrase_of)]
        inputs = self.entry(torch.cat(own, dim=1)).relu()
        steps = np.arange(count) - np.repeat(ends - lengths, lengths)
        spans = np.repeat(lengths, lengths)
        forward = np.lexsort((-spans, steps))
        backward = forward + (spans - 1 - 2 * steps)[forward]
        running = np.bincount(steps).tolist()
        ways = [
            self._one_way(inputs, forward, running, ""),
            self._one_way(inputs, backward, running, "_reverse"),
        ]
        states = torch.cat(ways, dim=1)
        hidden = self.dropout(self.hidden(torch.cat([inputs, states], dim=1)).relu())
        logits = torch.stack(
            [(candidates * query[:, None]).sum(dim=2) for query in self.queries(hidden).chunk(READINGS, 1)], 1
        )
        last, first = states[torch.from_numpy(ends - 1)], states[torch.from_numpy(ends - lengths)]
        phrase = self.phrase(
            self.summary(torch.cat([last[:, :_HIDDEN], first[:, _HIDDEN:], around], dim=1)).relu()
        )
        edits = (logits + padding[:, None] * IMPOSSIBLE).log_softmax(dim=2)
        return edits, phrase[:, :READINGS].log_softmax(dim=1), phrase[:, READINGS:-1], phrase[:, -1]

    def _one_way(self, inputs: Tensor, order: Rows, running: list[int], way: str) -> Tensor:
        """`nn.GRU` gives the same on packed sequences, but its backward pass takes twice as long on a CPU."""
        weights = [
            getattr(self.gru, f"{part}_l0{way}") for part in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        ]
        state, states = torch.zeros(running[0], _HIDDEN), []
        for step in inputs.index_select(0, torch.from_numpy(order)).split(running):  # type: ignore[no-untyped-call]
            state = torch.gru_cell(step, state[: len(step)], *weights)
            states.append(state)
        return torch.cat(states).index_select(0, torch.from_numpy(order.argsort()))

"""A pretrained encoder, an optional BiGRU, and a linear layer for each task."""

from collections.abc import Sequence

import torch
from torch import nn
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence
from transformers import PreTrainedModel

from jrcnorm.bert.encoding import Encoded, padded

_GRU_WIDTH = 256


class Head(nn.Module):
    def __init__(self, width: int, bigru: bool, endings: int, types: int) -> None:
        super().__init__()
        self.dropout = nn.Dropout(0.1)
        self.gru = nn.GRU(width, _GRU_WIDTH, batch_first=True, bidirectional=True) if bigru else None
        self.sizes = [endings, types]
        # The two tasks' linear layers, side by side.
        self.linear = nn.Linear(2 * _GRU_WIDTH if bigru else width, endings + types)

    def forward(self, states: torch.Tensor, lengths: list[int]) -> tuple[torch.Tensor, ...]:
        if self.gru is not None:
            packed = pack_padded_sequence(states, lengths, batch_first=True, enforce_sorted=False)
            states, _ = pad_packed_sequence(self.gru(packed)[0], batch_first=True)
        return torch.split(self.linear(self.dropout(states)), self.sizes, dim=-1)


class Network(nn.Module):
    def __init__(self, encoder: PreTrainedModel, bigru: bool, endings: int, types: int) -> None:
        super().__init__()
        self.encoder = encoder
        self.head = Head(encoder.config.hidden_size, bigru, endings, types)

    def forward(self, batch: Sequence[Encoded]) -> tuple[torch.Tensor, ...]:
        """Each piece's scores for the endings, and for the entity types."""
        device = self.head.linear.weight.device
        lengths = [len(example.pieces) for example in batch]
        pieces = padded([example.pieces for example in batch], self.encoder.config.pad_token_id or 0)
        mask = padded([[1] * length for length in lengths], 0)
        output = self.encoder(input_ids=pieces.to(device), attention_mask=mask.to(device))
        scores: tuple[torch.Tensor, ...] = self.head(output.last_hidden_state, lengths)
        return scores

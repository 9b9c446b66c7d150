"""The teacher: the lower layers of a pretrained encoder, and a tag for each word."""

import warnings
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import regex
import torch
from tokenizers import pre_tokenizers
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from jrcnorm.build.teacher.conventions import CONVENTIONS
from jrcnorm.recognition.tags import OUTSIDE, TAGS
from jrcnorm.text.tokens import Ints

_WORD = regex.compile(r"\w+|\S")


class Encoded(NamedTuple):
    """A sentence, as pieces of the encoder's vocabulary and as words. A sign is a word."""

    pieces: list[int]
    starts: Ints
    ends: Ints
    first_pieces: Ints


class Teacher(nn.Module):
    def __init__(self, encoder: str, layers: int, frozen: int) -> None:
        super().__init__()
        self.device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._tokenizer = AutoTokenizer.from_pretrained(encoder).backend_tokenizer
        steps = [self._tokenizer.pre_tokenizer, pre_tokenizers.Punctuation()]
        self._tokenizer.pre_tokenizer = pre_tokenizers.Sequence(steps)
        self.encoder = AutoModel.from_pretrained(encoder, num_hidden_layers=layers, add_pooling_layer=False)
        self.encoder.embeddings.requires_grad_(False)
        self.encoder.encoder.layer[:frozen].requires_grad_(False)
        width = self.encoder.config.hidden_size
        self.norm = nn.BatchNorm1d(width, affine=False)  # A few of the encoder's units dwarf the others.
        self.tags = nn.Linear(width, TAGS)
        self.conventions = nn.Linear(width, (CONVENTIONS - 1) * TAGS)
        with torch.no_grad():
            for values in (*self.tags.parameters(), *self.conventions.parameters()):
                values.zero_()
            self.tags.bias[OUTSIDE] = 4
        self.to(self.device).eval()

    def encoded(self, sentence: str) -> Encoded:
        encoding = self._tokenizer.encode(sentence)
        starts, ends = np.array([word.span() for word in _WORD.finditer(sentence)], np.intp).reshape(-1, 2).T
        piece_ends = np.array([end for _, end in encoding.offsets[1:-1]], np.intp)
        return Encoded(encoding.ids, starts, ends, piece_ends.searchsorted(starts, "right") + 1)

    def forward(self, sentences: Sequence[Encoded], conventions: Ints | None = None) -> Tensor:
        """Logits by word and tag. `conventions` has one for each word."""
        padding = self.encoder.config.pad_token_id
        rows = [torch.tensor(sentence.pieces) for sentence in sentences]
        pieces = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=padding).to(self.device)
        states = self.encoder(pieces, attention_mask=pieces != padding).last_hidden_state.flatten(0, 1)
        firsts = [sentence.first_pieces + row * pieces.shape[1] for row, sentence in enumerate(sentences)]
        words = self.norm(states.index_select(0, torch.from_numpy(np.concatenate(firsts)).to(self.device)))
        logits: Tensor = self.tags(words)
        if conventions is None:
            return logits
        shifts = nn.functional.pad(self.conventions(words), (TAGS, 0)).view(-1, CONVENTIONS, TAGS)
        return logits + shifts[range(len(words)), conventions]

    @torch.no_grad()
    def quicken(self, sample: Sequence[Encoded]) -> None:
        """On a CPU, the layers that do not learn go over to 8-bit integers, which doubles their speed."""
        if self.device.type != "cpu":
            return
        fixed = {
            name: module
            for name, module in self.encoder.named_modules()
            if isinstance(module, nn.Linear) and not module.weight.requires_grad
        }
        peaks: dict[nn.Module, Tensor] = {}
        hooks = [
            module.register_forward_pre_hook(
                lambda it, inputs: peaks.update({it: inputs[0].abs().amax((0, 1))})
            )
            for module in fixed.values()
        ]
        self(sample)
        for (name, module), hook in zip(fixed.items(), hooks, strict=True):
            hook.remove()
            self.encoder.set_submodule(name, _IntegerLinear(module, peaks[module]))


class _IntegerLinear(nn.Module):
    """Moves part of each input's scale into the weights, so that large inputs leave precision for the others."""

    def __init__(self, linear: nn.Linear, peaks: Tensor) -> None:
        super().__init__()
        scales = (peaks.clamp(min=peaks.median()) / peaks.median()) ** 0.7
        self._shrink = 1 / scales
        linear.weight.mul_(scales)
        if "onednn" in torch.backends.quantized.supported_engines:
            torch.backends.quantized.engine = "onednn"
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # PyTorch plans to move this to another package.
            by_row = {nn.Linear: torch.ao.quantization.per_channel_dynamic_qconfig}
            quantised = torch.ao.quantization.quantize_dynamic(nn.Sequential(linear), by_row)  # type: ignore[no-untyped-call]
        self._product: Callable[[Tensor], Tensor] = quantised.forward

    def forward(self, inputs: Tensor) -> Tensor:
        return self._product(inputs * self._shrink)


def batches_by_length(sentences: Sequence[Encoded], pieces: int) -> list[list[int]]:
    """The sentences' numbers, in groups of about so many pieces that need little padding."""
    batches: list[list[int]] = []
    for number in sorted(range(len(sentences)), key=lambda number: len(sentences[number].pieces)):
        if not batches or len(batches[-1]) * len(sentences[number].pieces) >= pieces:
            batches.append([])
        batches[-1].append(number)
    return batches

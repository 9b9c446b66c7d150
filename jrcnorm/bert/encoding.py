"""Phrases as the encoder's pieces, in batches that need almost no padding."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import torch
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedTokenizerBase

from jrcnorm.bert.words import clean, context, split_words
from jrcnorm.lemmas.protocol import Phrase

MAX_PIECES = 256
_MAX_CONTEXT_PIECES = 32
_MAX_STEM_PIECES = 32


class Encoded(NamedTuple):
    """`[CLS] words before [SEP] stem ending stem ending ... [SEP] words after`."""

    pieces: list[int]
    span: slice
    """Where the phrase's own pieces lie."""
    slots: list[int]
    """For each word that fits, the piece that carries its ending: the last one."""


def encode(phrase: Phrase, tokenizer: PreTrainedTokenizerBase, window: int) -> Encoded:
    text = phrase.text
    before, after = context(phrase.document, phrase.parts, window)
    halves = [
        clean(half)
        for word in split_words(text)
        for half in (text[word.start : word.cut], text[word.cut : word.end])
    ]
    # The leading space makes byte-level tokenizers see the start of a word; WordPiece ignores it.
    strings = [f" {string}" if string else "" for string in (" ".join(before), " ".join(after), *halves)]
    left, right, *pieces_of_halves = tokenizer(
        strings, add_special_tokens=False, split_special_tokens=True, verbose=False
    )["input_ids"]
    pieces = [tokenizer.cls_token_id, *left[-_MAX_CONTEXT_PIECES:], tokenizer.sep_token_id]
    closing = [tokenizer.sep_token_id, *right[:_MAX_CONTEXT_PIECES]]
    start, slots = len(pieces), []
    for stem, ending in zip(pieces_of_halves[::2], pieces_of_halves[1::2], strict=True):
        word_pieces = list(chain(stem[-_MAX_STEM_PIECES:], ending)) or [tokenizer.unk_token_id]
        if len(pieces) + len(word_pieces) + len(closing) > MAX_PIECES:
            break
        pieces += word_pieces
        slots.append(len(pieces) - 1)
    return Encoded(pieces + closing, slice(start, len(pieces)), slots)


def batches_by_length(examples: Sequence[Encoded], size: int) -> list[list[int]]:
    order = sorted(range(len(examples)), key=lambda index: len(examples[index].pieces))
    return [order[start : start + size] for start in range(0, len(order), size)]


def padded(rows: Sequence[Sequence[int]], filler: int) -> torch.Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=filler)

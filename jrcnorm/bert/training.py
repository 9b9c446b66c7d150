"""Fine-tunes an encoder to tag stems with `<NO>` and endings with the base form's ending."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import jrcnorm.bert.extra  # noqa: F401

# isort: split
import torch
from torch import nn
from tqdm import tqdm
from transformers import get_scheduler

from jrcnorm.bert.encoding import Encoded, batches_by_length, encode, padded
from jrcnorm.bert.folder import NO_ENDING, Model
from jrcnorm.bert.options import BertOptions
from jrcnorm.bert.words import LANGUAGE, base_endings
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.errors import JrcnormError
from jrcnorm.lemmas.protocol import Phrase

_UNLABELLED = -100
_HEAD_RATE_FACTOR = 20
_WARMUP_SHARE = 0.05


class _Span(NamedTuple):
    phrase: Phrase
    endings: list[str | None]


class _Example(NamedTuple):
    encoded: Encoded
    ending_tags: list[int]
    type_tags: list[int]


def train(documents: Sequence[LabelledDocument], output: Path, options: BertOptions) -> None:
    """Learns from the Russian spans that have a base form, and writes the model into `output`."""
    documents = [document for document in documents if document.lang == LANGUAGE]
    spans = _spans(documents)
    endings = sorted({ending for span in spans for ending in span.endings if ending is not None})
    if not endings:
        raise JrcnormError("--encoder learns Russian only: give Russian spans with their base forms")
    types = sorted({span.phrase.type for span in spans if span.phrase.type}) if options.ner else []
    if options.ner and not types:
        raise JrcnormError("no span has an entity type for the NER task: add types, or pass --no-ner")

    torch.manual_seed(options.seed)
    model = Model.on_encoder(options, [NO_ENDING, *endings], types)
    _choose_what_learns(model)
    try:
        output.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise JrcnormError(f"cannot make the folder {output} ({error.strerror}): choose another") from error
    _fit(model, [_example(span, model) for span in spans])
    model.save(output, sorted({document.corpus for document in documents}))


def _spans(documents: Sequence[LabelledDocument]) -> list[_Span]:
    spans = []
    for document in documents:
        for label in document.labels:
            if label.lemma is not None:
                phrase = Phrase(document.lang, document.text, label.parts, label.type)
                spans.append(_Span(phrase, base_endings(phrase.text, label.lemma)))
    return spans


def _example(span: _Span, model: Model) -> _Example:
    encoded = encode(span.phrase, model.tokenizer, model.options.context)
    ending_tags = [_UNLABELLED] * len(encoded.pieces)
    type_tags = ending_tags.copy()
    length = encoded.span.stop - encoded.span.start
    ending_tags[encoded.span] = [model.endings.index(NO_ENDING)] * length
    for slot, ending in zip(encoded.slots, span.endings, strict=False):
        ending_tags[slot] = _UNLABELLED if ending is None else model.endings.index(ending)
    if span.phrase.type in model.types:
        type_tags[encoded.span] = [model.types.index(span.phrase.type)] * length
    return _Example(encoded, ending_tags, type_tags)


def _choose_what_learns(model: Model) -> None:
    model.network.train()
    encoder, count = model.network.encoder, model.options.trained_layers
    if count is None:
        return
    depth = encoder.config.num_hidden_layers
    stacks = (module for module in encoder.modules() if isinstance(module, nn.ModuleList))
    layers = next((stack for stack in stacks if len(stack) == depth), nn.ModuleList())
    if count > len(layers):
        raise JrcnormError(
            f"--trained-layers is {count}, but {model.options.encoder!r} has {len(layers)} separate layers: "
            "give fewer, or leave it out"
        )
    # Frozen layers run without dropout, which costs a CPU much time.
    encoder.requires_grad_(False).train(False)
    for layer in layers[depth - count :]:
        layer.requires_grad_(True).train()


def _fit(model: Model, examples: list[_Example]) -> None:
    network, options = model.network, model.options
    shuffle = random.Random(options.seed).shuffle
    steps: list[list[_Example]] = []
    for _ in range(options.epochs):
        shuffle(examples)
        batches = batches_by_length([example.encoded for example in examples], options.batch_size)
        shuffle(batches)
        steps += [[examples[index] for index in batch] for batch in batches]

    optimizer = torch.optim.AdamW(
        [
            {"params": network.encoder.parameters(), "lr": options.learning_rate},
            {"params": network.head.parameters(), "lr": options.learning_rate * _HEAD_RATE_FACTOR},
        ],
        fused=True,
    )
    schedule = get_scheduler("linear", optimizer, int(len(steps) * _WARMUP_SHARE), len(steps))
    progress = tqdm(steps, desc="training", unit="batch", disable=None)
    for step in progress:
        ending_scores, type_scores = network([example.encoded for example in step])
        loss = _loss(ending_scores, [example.ending_tags for example in step])
        if model.types:
            loss = loss + _loss(type_scores, [example.type_tags for example in step])
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        schedule.step()
        optimizer.zero_grad()
        progress.set_postfix(loss=f"{loss.item():.3f}", refresh=False)


def _loss(scores: torch.Tensor, tags: list[list[int]]) -> torch.Tensor:
    targets = padded(tags, _UNLABELLED).flatten().to(scores.device)
    total = nn.functional.cross_entropy(
        scores.flatten(0, 1), targets, ignore_index=_UNLABELLED, reduction="sum"
    )
    # The mean of a batch without labels would be NaN.
    return total / (targets != _UNLABELLED).sum().clamp(min=1)

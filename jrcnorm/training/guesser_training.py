"""Trains the guesser."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.guesser.features import PADDING, TokenBatch, token_batch
from jrcnorm.guesser.network import KIND
from jrcnorm.guesser.tags import FIRST, INSIDE, LAST, ONLY, tag
from jrcnorm.known.matcher import Matcher
from jrcnorm.mention import TYPES
from jrcnorm.neural.word_features import EXTRA, FACTS, IDENTITY
from jrcnorm.neural.word_table import load_word_table
from jrcnorm.resources import Resources
from jrcnorm.stored import read_model, write_model
from jrcnorm.text.tokens import Ints, Tokens
from jrcnorm.training.fitting import drop_features, fit, restore, stored_arrays, vocabulary
from jrcnorm.training.guesser_network import TorchGuesserNetwork
from jrcnorm.training.lesson import Course, Lesson, cleaned_document, described
from jrcnorm.training.synthesis import GENERATED

_MOST_FEATURES = 130_000
_BATCH_TOKENS, _FEWEST_STEPS_PER_EPOCH = 3500, 20
_HIDDEN_WORD, _HIDDEN_NAME, _HIDDEN_FACTS, _HIDDEN_KNOWN = 0.1, 0.3, 0.1, 0.15
_OTHER_CONVENTIONS = {"nerel", GENERATED}


class Tagged(NamedTuple):
    batch: TokenBatch
    tags: Ints
    other_convention: bool


def train_guesser(lessons: Sequence[Lesson], output: Path, resources: Resources, course: Course) -> None:
    torch.manual_seed(course.seed)
    earlier = read_model(course.start_from, KIND)[1] if course.start_from else None
    data = [
        _tagged(document, lesson.matcher, resources) for lesson in lessons for document in lesson.documents
    ]
    index = vocabulary([np.unique(tagged.batch.words) for tagged in data], _MOST_FEATURES, earlier)
    for tagged in data:
        tagged.batch.words[:] = index.rows(tagged.batch.words)
    network = TorchGuesserNetwork(len(index.keys))
    if earlier:
        restore(network, earlier, index)
    tokens = sum(len(tagged.tags) for tagged in data)
    batches = min(max(tokens // _BATCH_TOKENS, _FEWEST_STEPS_PER_EPOCH), len(data))
    fit(
        network,
        _losses(network, data, batches, course),
        batches * course.epochs,
        earlier is not None,
        "guesser",
    )
    write_model(
        output, {"kind": KIND, **described(lessons, course), "tokens": tokens}, stored_arrays(network, index)
    )


def _tagged(document: LabelledDocument, matcher: Matcher, resources: Resources) -> Tagged:
    document = cleaned_document(document)
    tokens = Tokens([document.text], PADDING)
    tags = np.zeros(len(tokens.starts), np.intp)
    for label in document.labels:
        start, end = label.parts[0]
        first, last = (
            tokens.ends.searchsorted(start + PADDING, "right"),
            tokens.starts.searchsorted(end + PADDING),
        )
        if label.type in TYPES and first < last and not tags[first:last].any():
            places = [ONLY] if last - first == 1 else [FIRST, *[INSIDE] * int(last - first - 2), LAST]
            tags[first:last] = [tag(label.type, place) for place in places]
    batch = token_batch(
        tokens, matcher.scan(tokens), load_word_table(resources.words(document.lang)), document.lang
    )
    return Tagged(batch, tags, document.corpus in _OTHER_CONVENTIONS)


def _losses(
    network: TorchGuesserNetwork, data: Sequence[Tagged], batches: int, course: Course
) -> Iterator[Tensor]:
    random = np.random.default_rng(course.seed)
    for _ in range(course.epochs):
        for numbers in np.array_split(random.permutation(len(data)), batches):
            chosen = [data[number] for number in numbers]
            sizes = np.array([len(tagged.tags) for tagged in chosen])
            words = np.concatenate([tagged.batch.words for tagged in chosen])
            starts = sizes.cumsum() - sizes
            capitalised = np.concatenate(
                [t.batch.capitalised + start for t, start in zip(chosen, starts, strict=True)]
            )
            family_sizes = np.concatenate([tagged.batch.family_sizes for tagged in chosen])
            # A name is unknown throughout its document, or not at all.
            hidden = np.full(len(words), _HIDDEN_WORD)
            hidden[capitalised] = np.repeat(random.random(len(family_sizes)) < _HIDDEN_NAME, family_sizes)
            drop_features(words, IDENTITY, hidden, random)
            drop_features(words, FACTS, _HIDDEN_FACTS, random)
            drop_features(words, EXTRA, np.repeat(random.random(len(chosen)) < _HIDDEN_KNOWN, sizes), random)
            other = torch.from_numpy(np.repeat([tagged.other_convention for tagged in chosen], sizes))
            tags = torch.from_numpy(np.concatenate([tagged.tags for tagged in chosen]))
            logits = network(words, capitalised, family_sizes, other)
            yield torch.nn.functional.cross_entropy(logits, tags, reduction="sum") / (_BATCH_TOKENS / 5)

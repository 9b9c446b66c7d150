"""Trains the lemmatizer's network, and stores it with what the treebanks know."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from jrcnorm.build.fitting import drop_features, fit, restore, stored_arrays, take, vocabulary
from jrcnorm.build.training_set import Schedule
from jrcnorm.build.words.examples import Examples
from jrcnorm.build.words.network import TorchWordNetwork
from jrcnorm.model.keys import KeyIndex, Keys
from jrcnorm.storage.arrays import read_model, write_model
from jrcnorm.text.tokens import Ints
from jrcnorm.words.features import CANDIDATE_IDENTITY, WORD_IDENTITY
from jrcnorm.words.network import KIND, TAGS
from jrcnorm.words.tables import TAG_BITS, Source, expanded

_MOST_FEATURES, _BATCH_TOKENS, _FEWEST_STEPS_PER_EPOCH = 170_000, 2000, 20
_HIDDEN_WORD, _HIDDEN_CANDIDATE, _ALONE = 0.15, 0.3, 0.2
_HIDDEN_FEATURE, _GROUP, _MATCHING = 0.08, 32, 0.12
_UNLABELLED_PER_EPOCH = 0.5
_BIT_OF_TAG = 1 << np.arange(TAGS, dtype=np.int32)


class _Corpus:
    """All examples end to end, with their features as rows of the table."""

    def __init__(self, parts: Sequence[Examples], index: KeyIndex) -> None:
        self.of_words = np.concatenate([index.rows(part.word_features).astype(np.int32) for part in parts])
        self.of_candidates = np.concatenate(
            [index.rows(part.candidate_features).astype(np.int32) for part in parts]
        )
        earlier_words = np.cumsum([0] + [len(part.counts) for part in parts])
        self.words = np.concatenate([part.words + n for part, n in zip(parts, earlier_words, strict=False)])
        self.counts = np.concatenate([part.counts for part in parts])
        self.parts = np.arange(len(parts)).repeat([len(part.lengths) for part in parts])
        self.right_tags = np.concatenate([part.right_tags for part in parts])
        self.lengths = np.concatenate([part.lengths for part in parts])
        self.weights = np.concatenate([np.full(len(part.lengths), part.weight, np.float32) for part in parts])
        self.first_tokens, self.first_candidates, self.first_pairs = (
            sizes.cumsum() - sizes for sizes in (self.lengths, self.counts, self.counts[self.words])
        )

    def loss(self, network: TorchWordNetwork, chosen: Ints, random: np.random.Generator) -> Tensor:
        stretches, tokens = expanded(self.first_tokens[chosen], self.lengths[chosen])
        words = self.words[tokens]
        owners, candidates = expanded(self.first_candidates[words], self.counts[words])
        _, pairs = expanded(self.first_pairs[tokens], self.counts[words])
        of_tokens, of_candidates = self.of_words[words], self.of_candidates[candidates]
        drop_features(of_tokens, WORD_IDENTITY, _HIDDEN_WORD, random)
        hidden = random.random(len(tokens)) < _HIDDEN_CANDIDATE
        drop_features(of_candidates, CANDIDATE_IDENTITY, hidden[owners], random)
        for rows in (of_tokens, of_candidates):
            rows *= random.random(rows.shape, np.float32) > _HIDDEN_FEATURE
        weights, right_tags = self.weights[chosen][stretches], self.right_tags[pairs]
        scores, right = network(of_tokens, stretches, of_candidates, owners), _by_tag(right_tags)
        losses = _surprise(scores.in_context, right, owners) + _ALONE * _surprise(scores.alone, right, owners)
        is_right = right_tags > 0
        sure = (is_right & (right_tags != TAG_BITS) & (np.bincount(owners, is_right) == 1)[owners]).nonzero()[
            0
        ]
        sure = random.permutation(sure)
        sure = sure[self.parts[chosen][stretches][owners[sure]].argsort(kind="stable")]
        sure = sure[: len(sure) // _GROUP * _GROUP]
        tags = take(right, sure)
        readings = torch.cat([tags / tags.sum(dim=1, keepdim=True), take(scores.vectors, sure)], dim=1)
        matching = _mismatch(take(scores.expected, owners[sure]), readings)
        return ((losses * torch.from_numpy(weights)).sum() + _MATCHING * matching) / (_BATCH_TOKENS / 2)


def _mismatch(expected: Tensor, readings: Tensor) -> Tensor:
    """Each context is to pick its own reading from those of a group. So unambiguous words teach it too."""
    groups = (len(readings) // _GROUP, _GROUP, readings.shape[1])
    scores = expected.view(groups) @ readings.view(groups).transpose(1, 2)
    return -scores.log_softmax(dim=2).diagonal(dim1=1, dim2=2).sum()


def _by_tag(bits: NDArray[np.int32]) -> Tensor:
    return torch.from_numpy((bits[:, None] & _BIT_OF_TAG > 0).astype(np.float32))


def _surprise(scores: Tensor, right: Tensor, owners: Ints) -> Tensor:
    """For each token, minus the log of the probability of all its right answers together."""
    firsts = np.flatnonzero(np.diff(owners, prepend=-1))
    highest = torch.from_numpy(np.maximum.reduceat(scores.detach().amax(dim=1).numpy(), firsts))
    odds = (scores - take(highest, owners)[:, None]).clamp(min=-60).exp()
    every, rights = (
        torch.zeros(len(firsts)).index_add(0, torch.from_numpy(owners), own.sum(dim=1))
        for own in (odds, odds * right)
    )
    return every.log() - rights.log()


def train_words(
    parts: Sequence[Examples], treebanks: Mapping[str, Source], output: Path, schedule: Schedule
) -> None:
    torch.manual_seed(schedule.seed)
    random = np.random.default_rng(schedule.seed)
    earlier = read_model(schedule.start_from, KIND)[1] if schedule.start_from else None
    index = vocabulary([keys for part in parts for keys in _counted_features(part)], _MOST_FEATURES, earlier)
    network, corpus = TorchWordNetwork(len(index.keys)), _Corpus(parts, index)
    if earlier:
        restore(network, earlier, index)
    batches: list[Ints] = []
    for _ in range(schedule.epochs):
        is_drawn = (corpus.weights == 1) | (random.random(len(corpus.weights)) < _UNLABELLED_PER_EPOCH)
        drawn = random.permutation(is_drawn.nonzero()[0])
        steps = max(corpus.lengths[drawn].sum() // _BATCH_TOKENS, _FEWEST_STEPS_PER_EPOCH)
        batches += np.array_split(drawn, min(steps, len(drawn)))
    fit(
        network, (corpus.loss(network, batch, random) for batch in batches), len(batches), bool(earlier), KIND
    )
    arrays = stored_arrays(network, index)
    for lang, source in treebanks.items():
        arrays |= source.arrays(lang)
    manifest = {
        "kind": KIND,
        "languages": sorted(treebanks),
        "epochs": schedule.epochs,
        "seed": schedule.seed,
    }
    write_model(output, manifest, arrays)


def _counted_features(part: Examples) -> Iterator[Keys]:
    """A word's features count up to three times in a part. Of the candidates, only the right ones count."""
    counts = np.bincount(part.words).clip(max=3 if part.weight == 1 else 12) // (1 if part.weight == 1 else 4)
    yield part.word_features.repeat(counts, axis=0)
    _, pairs = expanded((part.counts.cumsum() - part.counts)[part.words], part.counts[part.words])
    is_right = (part.right_tags > 0) & (part.right_tags != TAG_BITS)
    counts = np.bincount(pairs, is_right, len(part.candidate_features)).clip(max=2).astype(np.intp)
    yield part.candidate_features[:, CANDIDATE_IDENTITY].repeat(counts * (part.weight == 1), axis=0)
    yield part.candidate_features[:, CANDIDATE_IDENTITY.stop :].repeat(counts, axis=0)
    yield part.candidate_features[::8, CANDIDATE_IDENTITY.stop :]

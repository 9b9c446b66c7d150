"""Trains one guesser."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from jrcnorm.build.fitting import drop_features, fit, restore, stored_arrays
from jrcnorm.build.guesser.examples import Tagged, indexed, joined, tagged_documents
from jrcnorm.build.guesser.network import WIDTHS, TorchGuesserNetwork, Widths
from jrcnorm.build.teacher.soft_labels import CERTAIN
from jrcnorm.build.training_set import Schedule, TrainingSet, described
from jrcnorm.model.embedding import as_floats
from jrcnorm.model.keys import KeyIndex
from jrcnorm.model.word_features import EXTRA, FACTS, IDENTITY
from jrcnorm.recognition.network import KIND, read_guesser
from jrcnorm.recognition.tags import OUTSIDE
from jrcnorm.recognition.word_vectors import ARRAYS, WordVectors, no_word_vectors, vector_rows
from jrcnorm.storage.arrays import write_model
from jrcnorm.storage.resources import Resources
from jrcnorm.text.tokens import Ints

_BATCH_TOKENS, _FEWEST_STEPS_PER_EPOCH = 3500, 20
_HIDDEN_WORD, _HIDDEN_NAME, _HIDDEN_FACTS, _HIDDEN_KNOWN = 0.1, 0.3, 0.1, 0.15
_HIDDEN_VECTOR, _HIDDEN_VECTOR_OF_NAME = 0.1, 0.5
_GATE_WEIGHT, _MAYBE_IN_NAME = 0.5, 0.1


class TrainableGuesser(nn.Module):
    """A network, with the index of the words that have a vector, and what gives the vectors of their rows."""

    def __init__(
        self, network: TorchGuesserNetwork, index: KeyIndex, word_vectors: Callable[[Ints], Tensor]
    ) -> None:
        super().__init__()
        self.network, self.index, self.word_vectors = network, index, word_vectors

    def learn(self, data: Sequence[Tagged], schedule: Schedule) -> None:
        tokens = sum(len(tagged.shares) for tagged in data)
        batches = min(max(tokens // _BATCH_TOKENS, _FEWEST_STEPS_PER_EPOCH), len(data))
        losses = self._losses(data, batches, schedule)
        fit(self, losses, batches * schedule.epochs, schedule.start_from is not None, KIND)

    def _losses(self, data: Sequence[Tagged], batches: int, schedule: Schedule) -> Iterator[Tensor]:
        random = np.random.default_rng(schedule.seed)
        for _ in range(schedule.epochs):
            for numbers in np.array_split(random.permutation(len(data)), batches):
                yield self._loss([data[number] for number in numbers], random)

    def _loss(self, documents: Sequence[Tagged], random: np.random.Generator) -> Tensor:
        batch = joined([tagged.batch for tagged in documents])
        sizes = [len(tagged.shares) for tagged in documents]
        features = batch.forms.features
        # A name is unknown throughout its document, or not at all.
        hidden = np.full(len(features), _HIDDEN_WORD)
        hidden[batch.families.members] = (random.random(len(hidden)) < _HIDDEN_NAME)[batch.families.numbers]
        drop_features(features, IDENTITY, hidden, random)
        factless = random.random(len(features)) < _HIDDEN_FACTS
        drop_features(features, FACTS, factless, random)
        drop_features(batch.forms.case_rows, 1, factless, random)
        drop_features(features, EXTRA, (random.random(len(documents)) < _HIDDEN_KNOWN).repeat(sizes), random)
        rows = vector_rows(self.index, batch.forms)
        rows *= random.random(len(rows)) >= np.where(hidden == 1, _HIDDEN_VECTOR_OF_NAME, _HIDDEN_VECTOR)

        shares = np.concatenate([tagged.shares for tagged in documents])
        in_name = 1 - shares[:, OUTSIDE] / np.float32(CERTAIN)
        conventions = np.repeat([tagged.convention for tagged in documents], sizes)
        gates, chosen, logits = self.network(
            batch, self.word_vectors(rows), in_name > _MAYBE_IN_NAME, conventions
        )
        targets = torch.from_numpy(shares[chosen] / np.float32(CERTAIN))
        # Where the labels allow several tags, the network's own belief shares the target between them.
        several = (targets.sum(dim=1) > 1.5)[:, None]
        targets = logits.detach().masked_fill(targets == 0, -1e4).softmax(dim=1).where(several, targets)
        in_name[chosen] = 1 - targets[:, OUTSIDE].numpy()
        gating = nn.functional.binary_cross_entropy_with_logits(
            gates, torch.from_numpy(in_name), reduction="sum"
        )
        tagging: Tensor = -(targets * logits.log_softmax(dim=1)).sum()
        return (tagging + _GATE_WEIGHT * gating) / (_BATCH_TOKENS / 5)


def train_guesser(
    sets: Sequence[TrainingSet], output: Path, resources: Resources, schedule: Schedule
) -> None:
    torch.manual_seed(schedule.seed)
    earlier = read_guesser(schedule.start_from) if schedule.start_from else None
    data = [tagged for training_set in sets for tagged in tagged_documents(training_set, resources, {})]
    index = indexed(data, earlier)
    network = TorchGuesserNetwork(len(index.keys), Widths.of(earlier) if earlier else WIDTHS)
    if earlier:
        restore(network, earlier, index)
    codes = {name: earlier[name] for name in ARRAYS} if earlier else no_word_vectors(WIDTHS.word)
    word_vectors = WordVectors(codes)
    trainable = TrainableGuesser(
        network, word_vectors.index, lambda rows: torch.from_numpy(as_floats(word_vectors(rows)))
    )
    trainable.learn(data, schedule)
    write_model(output, {"kind": KIND, **described(sets, schedule)}, stored_arrays(network, index) | codes)

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from jrcnorm.build.fitting import stored_arrays
from jrcnorm.build.guesser.examples import OTHER, UNTYPED, USUAL, Tagged, guesser_examples
from jrcnorm.build.guesser.network import WIDTHS, TorchGuesserNetwork, Widths
from jrcnorm.build.guesser.training import TrainableGuesser
from jrcnorm.build.guesser.word_vectors import PretrainedVectors, ProjectedVectors
from jrcnorm.build.training_set import Schedule, TrainingSet, described
from jrcnorm.recognition.network import KIND
from jrcnorm.recognition.tags import OUTSIDE, TAGS
from jrcnorm.recognition.word_vectors import vector_rows
from jrcnorm.storage.arrays import write_model
from jrcnorm.storage.resources import Resources

_TEACHERS, _TEACHER_WIDTHS = 3, Widths(word=64, hidden=144)
_TAUGHT_SHARE = 0.5


def distil_guesser(
    sets: Sequence[TrainingSet],
    vectors: PretrainedVectors,
    output: Path,
    resources: Resources,
    schedule: Schedule,
) -> None:
    torch.manual_seed(schedule.seed)
    data, index = guesser_examples(sets, resources, None)

    def trainable(widths: Widths) -> tuple[TrainableGuesser, ProjectedVectors]:
        word_vectors = ProjectedVectors(vectors, widths.word)
        return TrainableGuesser(
            TorchGuesserNetwork(len(index.keys), widths), vectors.index, word_vectors
        ), word_vectors

    teachers = [trainable(_TEACHER_WIDTHS)[0] for _ in range(_TEACHERS)]
    for number, teacher in enumerate(teachers, 1):
        half = Schedule((schedule.epochs + 1) // 2, schedule.seed + number)
        teacher.learn([tagged for tagged in data if tagged.labelled], half, f"teacher {number}")
    student, word_vectors = trainable(WIDTHS)
    student.learn([_taught(tagged, teachers) for tagged in data], schedule, KIND)
    first_layer = student.network.convolutions[0].get_parameter("weight").view(-1, WIDTHS.word)
    arrays = stored_arrays(student.network, index) | word_vectors.stored(first_layer)
    write_model(output, {"kind": KIND, **described(sets, schedule)}, arrays)


@torch.no_grad()
def _taught(tagged: Tagged, teachers: Sequence[TrainableGuesser]) -> Tagged:
    if tagged.convention == OTHER:
        return tagged
    rows = vector_rows(teachers[0].index, tagged.batch.forms)
    probabilities = np.zeros((len(rows), TAGS), np.float32)
    for teacher in teachers:
        _, chosen, logits = teacher.network(tagged.batch, teacher.word_vectors(rows))
        probabilities[chosen] += logits.softmax(dim=1).numpy() / len(teachers)
    probabilities[:, OUTSIDE] = 1 - probabilities[:, 1:].sum(axis=1)
    share = _TAUGHT_SHARE if tagged.labelled and tagged.convention != UNTYPED else 1.0
    return tagged._replace(convention=USUAL, taught=probabilities.astype(np.float16), taught_share=share)

"""Trains the shipped guesser: wider networks learn from the labels, and then teach it, on unlabelled news too."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch

from jrcnorm.guesser.meanings import meaning_rows
from jrcnorm.guesser.network import KIND
from jrcnorm.guesser.tags import OUTSIDE, TAGS
from jrcnorm.resources import Resources
from jrcnorm.stored import write_model
from jrcnorm.training.fitting import stored_arrays
from jrcnorm.training.guesser_examples import OTHER, UNTYPED, USUAL, Tagged, guesser_examples
from jrcnorm.training.guesser_network import WIDTHS, TorchGuesserNetwork, Widths
from jrcnorm.training.guesser_training import Pupil
from jrcnorm.training.lesson import Course, Lesson, described
from jrcnorm.training.word_vectors import ProjectedVectors, WordVectors

_TEACHERS, _TEACHER_WIDTHS = 3, Widths(word=64, hidden=144)
_TAUGHT_SHARE = 0.5


def distil_guesser(
    lessons: Sequence[Lesson], vectors: WordVectors, output: Path, resources: Resources, course: Course
) -> None:
    torch.manual_seed(course.seed)
    data, index = guesser_examples(lessons, resources, None)

    def pupil(widths: Widths) -> tuple[Pupil, ProjectedVectors]:
        meanings = ProjectedVectors(vectors, widths.word)
        return Pupil(TorchGuesserNetwork(len(index.keys), widths), vectors.index, meanings), meanings

    teachers = [pupil(_TEACHER_WIDTHS)[0] for _ in range(_TEACHERS)]
    for number, teacher in enumerate(teachers, 1):
        half = Course((course.epochs + 1) // 2, course.seed + number)
        teacher.learn([tagged for tagged in data if tagged.labelled], half, f"teacher {number}")
    student, meanings = pupil(WIDTHS)
    student.learn([_taught(tagged, teachers) for tagged in data], course, KIND)
    first_layer = student.network.convolutions[0].get_parameter("weight").view(-1, WIDTHS.word)
    arrays = stored_arrays(student.network, index) | meanings.stored(first_layer)
    write_model(output, {"kind": KIND, **described(lessons, course)}, arrays)


@torch.no_grad()
def _taught(tagged: Tagged, teachers: Sequence[Pupil]) -> Tagged:
    if tagged.convention == OTHER:
        return tagged
    rows = meaning_rows(teachers[0].index, tagged.batch.forms)
    probabilities = np.zeros((len(rows), TAGS), np.float32)
    for teacher in teachers:
        _, chosen, logits = teacher.network(tagged.batch, teacher.meanings(rows))
        probabilities[chosen] += logits.softmax(dim=1).numpy() / len(teachers)
    probabilities[:, OUTSIDE] = 1 - probabilities[:, 1:].sum(axis=1)
    share = _TAUGHT_SHARE if tagged.labelled and tagged.convention != UNTYPED else 1.0
    return tagged._replace(convention=USUAL, taught=probabilities.astype(np.float16), taught_share=share)

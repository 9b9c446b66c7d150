"""The step `guesser` of a rebuild: it learns from the corpora, and from what the teacher has labelled."""

from collections.abc import Iterable, Iterator
from pathlib import Path

import torch
from tqdm import tqdm

from jrcnorm.build.examples.curriculum import Curriculum
from jrcnorm.build.fitting import stored_arrays
from jrcnorm.build.guesser.curriculum import GuesserCurriculum
from jrcnorm.build.guesser.examples import Lessons, Tagged, indexed, tagged_documents
from jrcnorm.build.guesser.network import WIDTHS, TorchGuesserNetwork
from jrcnorm.build.guesser.training import TrainableGuesser
from jrcnorm.build.guesser.word_vectors import (
    PretrainedVectors,
    ProjectedVectors,
    common_words,
    pretrained_vectors,
)
from jrcnorm.build.sources import Sources
from jrcnorm.build.teacher.corpora import Corpora
from jrcnorm.build.training_set import Schedule, described
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.errors import JrcnormError
from jrcnorm.language import TABLE_LANGUAGES
from jrcnorm.recognition.network import KIND
from jrcnorm.storage.arrays import write_model
from jrcnorm.storage.resources import Resources


def distil_guesser(
    lessons: Iterable[Lessons],
    vectors: PretrainedVectors,
    output: Path,
    resources: Resources,
    schedule: Schedule,
) -> None:
    torch.manual_seed(schedule.seed)
    data: list[Tagged] = []
    kinds: dict[tuple[str, str], LabelledDocument] = {}
    for sets, taught in lessons:  # One language's lexicons at a time, as they are large.
        for training_set in sets:
            data += tagged_documents(training_set, resources, taught)
            kinds |= {(document.lang, document.corpus): document for document in training_set.documents}
    sample = training_set._replace(documents=list(kinds.values()))
    index = indexed(data, None)
    network = TorchGuesserNetwork(len(index.keys), WIDTHS)
    word_vectors = ProjectedVectors(vectors, WIDTHS.word)
    TrainableGuesser(network, vectors.index, word_vectors).learn(data, schedule)
    first_layer = network.convolutions[0].get_parameter("weight").view(-1, WIDTHS.word)
    arrays = stored_arrays(network, index) | word_vectors.stored(first_layer)
    write_model(output, {"kind": KIND, **described([sample], schedule)}, arrays)


def build_guesser(
    sources: Sources, teacher: Path, output: Resources, schedule: Schedule, scale: float
) -> None:
    """`teacher` is the folder of its labels."""
    if not any(teacher.glob("*.npz")):
        raise JrcnormError(f"{teacher} has no labels; run the step teacher first, with the same --work")
    corpora = Corpora(sources)

    def lessons() -> Iterator[Lessons]:
        for lang in tqdm(TABLE_LANGUAGES, desc="examples"):
            shared = Curriculum(lang, sources, output, schedule.seed, scale)
            own = GuesserCurriculum(lang, corpora, schedule.seed, scale)
            yield own.from_corpora(shared)
            yield own.from_teacher(teacher, shared.matcher_without(""))

    words = [word for lang in TABLE_LANGUAGES for word in common_words(sources.frequencies(lang))]
    distil_guesser(lessons(), PretrainedVectors(words, pretrained_vectors), output.guesser, output, schedule)

"""What the trainers are given."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.known.matcher import Matcher
from jrcnorm.stored import read_manifest
from jrcnorm.text.cleaning import clean

UNLABELLED = "unlabelled"
"""The corpus of documents that have no labels, though they have names."""


class Lesson(NamedTuple):
    """Documents of one language, and the lookup that the networks see them through.

    Its lexicon should not come from these documents, or the networks learn to trust it blindly.
    """

    documents: Sequence[LabelledDocument]
    matcher: Matcher


class Course(NamedTuple):
    epochs: int
    seed: int = 0
    start_from: Path | None = None
    """A model to go on training."""


def cleaned_document(document: LabelledDocument) -> LabelledDocument:
    cleaned = clean(document.text)
    labels = tuple(
        Label(cleaned.clean_parts(parts), lemma and clean(lemma).text, *rest)
        for parts, lemma, *rest in document.labels
    )
    return document._replace(text=cleaned.text, labels=labels)


def described(lessons: Sequence[Lesson], course: Course) -> dict[str, object]:
    """For a model's manifest."""
    documents = [document for lesson in lessons for document in lesson.documents]
    earlier = read_manifest(course.start_from) if course.start_from else {}
    return {
        "languages": sorted({document.lang for document in documents}.union(earlier.get("languages", ()))),
        "sources": sorted({document.corpus for document in documents}.union(earlier.get("sources", ()))),
        "epochs": course.epochs,
        "seed": course.seed,
    }

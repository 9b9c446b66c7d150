"""What the trainers are given."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.language import TABLE_LANGUAGES, load_language
from jrcnorm.lexicon.matcher import Matcher
from jrcnorm.storage.arrays import WITH_TABLES, read_manifest
from jrcnorm.text.cleaning import clean


class TrainingSet(NamedTuple):
    """Documents of one language, and the lookup that the networks see them through.

    Its lexicon should not come from these documents, or the networks learn to trust it blindly.
    """

    documents: Sequence[LabelledDocument]
    matcher: Matcher


class Schedule(NamedTuple):
    epochs: int
    seed: int = 0
    start_from: Path | None = None
    """A model to go on training."""


def cleaned_document(document: LabelledDocument) -> LabelledDocument:
    alphabet = load_language(document.lang).alphabet
    cleaned = clean(document.text, alphabet)
    labels = tuple(
        label._replace(
            parts=cleaned.clean_parts(label.parts), lemma=label.lemma and clean(label.lemma, alphabet).text
        )
        for label in document.labels
    )
    return document._replace(text=cleaned.text, labels=labels)


def described(sets: Sequence[TrainingSet], schedule: Schedule) -> dict[str, object]:
    """For a model's manifest."""
    documents = [document for training_set in sets for document in training_set.documents]
    earlier = read_manifest(schedule.start_from) if schedule.start_from else {}
    languages = sorted({document.lang for document in documents}.union(earlier.get("languages", ())))
    return {
        "languages": languages,
        WITH_TABLES: [lang for lang in languages if lang in TABLE_LANGUAGES],
        "sources": sorted({document.corpus for document in documents}.union(earlier.get("sources", ()))),
        "epochs": schedule.epochs,
        "seed": schedule.seed,
    }

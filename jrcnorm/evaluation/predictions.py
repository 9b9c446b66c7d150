"""What a system answered, in the one shape that all scoring takes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from jrcnorm.datasets.bsnlp import Annotations
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.mention import NO_NAME, Mention, join_parts

Answers = Sequence[Sequence[Mention]]
"""Mentions for each document, in the documents' order."""


class Predictions(NamedTuple):
    """None stands for a task that the system was not given."""

    signature: str
    on_spans: Answers | None = None
    """One mention for each label."""
    found: Answers | None = None
    bare: Mapping[tuple[str, str], str] | None = None
    """The base form of each (language, name), given without context."""
    response: Annotations | None = None
    """BSNLP rows, which have no offsets."""
    missing: Sequence[str] = ()
    """The ids of the documents that got no answer."""


def gold_mentions(document: LabelledDocument) -> list[Mention]:
    """The labels as mentions. An unlabelled lemma or id is empty."""
    return [
        Mention(
            min(start for start, _ in label.parts),
            max(end for _, end in label.parts),
            join_parts(document.text, label.parts),
            label.lemma or "",
            None if label.type == NO_NAME else label.type,
            label.entity_id or "",
            1.0,
            "given",
        )
        for label in document.labels
    ]


def labels_all_names(documents: Sequence[LabelledDocument]) -> bool:
    """Whether recognition can be scored: a corpus that types every span is taken to list every name."""
    types = {label.type for document in documents for label in document.labels}
    return bool(types - {NO_NAME}) and None not in types

"""The one shape that every labelled corpus is read into."""

from typing import NamedTuple

from jrcnorm.mention import Parts


class Label(NamedTuple):
    """A labelled span. None stands for what the corpus does not say."""

    parts: Parts
    lemma: str | None
    type: str | None = None
    """One of `mention.TYPES`, or `mention.NO_NAME`."""
    entity_id: str | None = None
    gender: str = ""
    """"m" or "f", for a generated person."""


class LabelledDocument(NamedTuple):
    id: str
    lang: str
    text: str
    labels: tuple[Label, ...]
    corpus: str
    topic: str = ""

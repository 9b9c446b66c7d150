"""The result types."""

from typing import NamedTuple

TYPES = ("PER", "ORG", "LOC", "PRO", "EVT")
NO_NAME = "NONE"
"""In a label or a hint, where None would mean that the type is not known."""

# Stored tables and weights depend on the order.
# fmt: off
UPOS = (
    "NOUN", "PROPN", "ADJ", "VERB", "ADV", "AUX", "PRON", "DET", "NUM", "ADP", "CCONJ", "SCONJ", "PART", "INTJ",
    "PUNCT", "SYM", "X",
)
# fmt: on

MAX_DOCUMENT_CHARS = 20_000_000

Parts = tuple[tuple[int, int], ...]


class Mention(NamedTuple):
    """A name or phrase in a text, with its base form.

    For a span in several parts, `start` and `end` enclose them all and `text` joins them with spaces.
    """

    start: int
    end: int
    text: str
    lemma: str
    type: str | None
    entity_id: str
    score: float
    source: str


class Token(NamedTuple):
    """A token, with its own dictionary form and its tag as Universal Dependencies has them."""

    start: int
    end: int
    text: str
    lemma: str
    pos: str
    mention: Mention | None
    """The name that it is part of."""


def join_parts(text: str, parts: Parts) -> str:
    if len(parts) == 1:
        return text[parts[0][0] : parts[0][1]]
    return " ".join(text[start:end] for start, end in parts)

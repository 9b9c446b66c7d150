"""What passes between the stages of the pipeline."""

from collections.abc import Sequence
from typing import NamedTuple

from jrcnorm.lexicon.matcher import Match
from jrcnorm.mention import Parts

PIECE_CHARS = 50_000  # The networks read a longer text in pieces, to bound their memory.


class Span(NamedTuple):
    """A span of a cleaned text, with the known names that it may be."""

    parts: Parts
    type: str | None
    matches: Sequence[Match]


class Answer(NamedTuple):
    parts: Parts
    lemma: str
    type: str | None
    score: float
    source: str
    match: Match | None = None
    """The known name that the span turned out to be."""

    @property
    def listed(self) -> bool:
        return self.match is not None and self.match.name.listed

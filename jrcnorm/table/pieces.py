"""A long text is read in pieces, to bound the networks' memory."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

PIECE_CHARS = 50_000
_MARGIN_CHARS = 1_000  # More than any name: one that starts in a piece is whole in it, with its context.


class Piece(NamedTuple):
    """It answers for the spans of a document that start from `start` up to `end`."""

    document: int
    start: int
    end: int

    @property
    def origin(self) -> int:
        """Where its text starts."""
        return max(self.start - _MARGIN_CHARS, 0)

    def text(self, documents: Sequence[str], reach: int = 0) -> str:
        """`reach` is the end of its longest span."""
        return documents[self.document][self.origin : max(self.end, reach) + _MARGIN_CHARS]


def pieces_by_table(documents: Sequence[str]) -> Iterator[list[Piece]]:
    """The short documents share one table. Each piece of a long one has its own."""
    if short := [Piece(at, 0, len(text) + 1) for at, text in enumerate(documents) if len(text) < PIECE_CHARS]:
        yield short
    for at, text in enumerate(documents):
        if len(text) >= PIECE_CHARS:
            for start in range(0, len(text) + 1, PIECE_CHARS):
                yield [Piece(at, start, start + PIECE_CHARS)]

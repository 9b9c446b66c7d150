"""The table of a batch's spans. Recognition makes its rows, and the base forms fill its last columns."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise, repeat
from typing import Any, NamedTuple, TypeVar

import numpy as np

from jrcnorm.lexicon.matcher import Match
from jrcnorm.mention import Parts, join_parts
from jrcnorm.text.alphabet import Alphabet
from jrcnorm.text.endings import tidy
from jrcnorm.text.tokens import PADDING, Ints, Tokens

GivenSpan = tuple[Parts, str | None]
"""With the type that its label hints at."""
Row = TypeVar("Row", bound=tuple[Any, ...])

_SCORE_STEPS = 10_000
_BETWEEN_TOKENS = frozenset(' \n\r\t\xa0.,:;!?()[]/"«»„“”')


class Answer(NamedTuple):
    """A finished row, with offsets into its cleaned document."""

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


@dataclass
class SpanTable:
    """The spans of one text lie together, in the order of the texts."""

    tokens: Tokens
    owners: Ints
    """Each span's text among those of `tokens`."""
    starts: Ints
    """In `tokens.text`. With `ends`, they enclose all of a span's parts."""
    ends: Ints
    firsts: Ints
    """The span's words are the tokens from here up to `lasts`."""
    lasts: Ints
    parts: list[Parts]
    """In the span's own text."""
    phrases: list[str]
    """The text of those tokens."""
    types: list[str | None]
    matches: list[Sequence[Match]]
    """The known names that the span may be, best first."""
    genders: list[str] = field(default_factory=list)
    """The caller's hints: "m", "f" or "". Empty if there are none."""
    lemmas: list[str] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)
    known: list[Match | None] = field(default_factory=list)
    """The one of `matches` that the span turned out to be."""

    @classmethod
    def of_tokens(
        cls,
        tokens: Tokens,
        firsts: Ints,
        lasts: Ints,
        types: list[str | None],
        matches: list[Sequence[Match]],
    ) -> "SpanTable":
        owners, starts, ends = (
            tokens.owners.take(firsts),
            tokens.starts.take(firsts),
            tokens.ends.take(lasts - 1),
        )
        origins = tokens.offsets.take(owners)
        parts: list[Parts] = list(
            zip(zip((starts - origins).tolist(), (ends - origins).tolist(), strict=True), strict=True)
        )
        return cls(
            tokens, owners, starts, ends, firsts, lasts, parts, tokens.slices(starts, ends), types, matches
        )

    @classmethod
    def given(
        cls, texts: Sequence[str], spans: Sequence[Sequence[GivenSpan]], alphabet: Alphabet
    ) -> "SpanTable":
        """With no matches yet. A span that is not a plain run of tokens has its words copied behind the texts."""
        copies: list[str] = []
        places: list[int] = []
        for owner, (text, own) in enumerate(zip(texts, spans, strict=True)):
            for parts, _ in own:
                start, end = enclosing(parts)
                typed = join_parts(text, parts)
                around = text[start - 1 : start] + text[end : end + 1]
                if len(parts) == 1 and _BETWEEN_TOKENS.issuperset(around) and tidy(typed) == typed:
                    places += owner, start, end, owner, start, end
                else:
                    copies.append(tidy(typed))
                    places += owner, start, end, len(texts) + len(copies) - 1, 0, len(copies[-1])
        tokens = Tokens([*texts, *copies], alphabet, PADDING)
        columns = np.array(places, np.intp).reshape(-1, 2, 3).transpose(1, 2, 0)
        (starts, ends), words = columns[:, 1:] + tokens.offsets.take(columns[:, :1])
        firsts, lasts = tokens.starts.searchsorted(words)
        return cls(
            tokens,
            columns[0, 0],
            starts,
            ends,
            firsts,
            lasts,
            [parts for own in spans for parts, _ in own],
            tokens.slices(*words),
            [kind for own in spans for _, kind in own],
            [()] * len(starts),
        )

    def __len__(self) -> int:
        return len(self.parts)

    def only(self, rows: Sequence[int]) -> "SpanTable":
        """Those rows, without their base forms."""
        chosen = np.array(rows, np.intp)
        arrays = self.owners, self.starts, self.ends, self.firsts, self.lasts
        lists: tuple[list[Any], ...] = self.parts, self.phrases, self.types, self.matches
        columns: list[Any] = [column.take(chosen) for column in arrays]
        lists += (self.genders,) * bool(self.genders)
        return SpanTable(self.tokens, *columns, *[list(map(column.__getitem__, rows)) for column in lists])

    def answers(self, texts: int) -> list[list[Answer]]:
        """The rows of each of the first texts."""
        scores = (np.rint(np.array(self.scores) * _SCORE_STEPS) / _SCORE_STEPS).tolist()
        rows = rows_of(Answer, self.parts, self.lemmas, self.types, scores, self.sources, self.known)
        return [
            rows[first:last] for first, last in pairwise(self.owners.searchsorted(range(texts + 1)).tolist())
        ]


def enclosing(parts: Parts) -> tuple[int, int]:
    return parts[0] if len(parts) == 1 else (min(parts)[0], max(end for _, end in parts))


def rows_of(kind: type[Row], *columns: Iterable[Any]) -> list[Row]:
    """Named tuples, made without the Python call that their own constructor costs."""
    return list(map(tuple.__new__, repeat(kind), zip(*columns, strict=True)))

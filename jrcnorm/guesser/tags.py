"""Token tags, and the best sequence of them that makes whole names."""

from typing import NamedTuple

import numpy as np

from jrcnorm.mention import TYPES
from jrcnorm.neural.layers import Floats, log_softmax
from jrcnorm.text.tokens import Ints

OUTSIDE = 0
ONLY, FIRST, INSIDE, LAST = range(4)
TAGS = 1 + 4 * len(TYPES)
_SURELY_OUTSIDE = 4.0  # A lead in logits past which no neighbour makes a token part of a name.
_LONGEST_RUN = 64


class Guess(NamedTuple):
    """The tokens from `first` up to `last`."""

    first: int
    last: int
    type: str


def tag(kind: str, place: int) -> int:
    return 1 + 4 * TYPES.index(kind) + place


def _transitions() -> tuple[Floats, Floats, Floats]:
    opening = [OUTSIDE, *(tag(kind, place) for kind in TYPES for place in (ONLY, FIRST))]
    closing = [OUTSIDE, *(tag(kind, place) for kind in TYPES for place in (ONLY, LAST))]
    into = np.full((TAGS, TAGS), -np.inf, np.float32)
    into[np.ix_(opening, closing)] = 0
    for kind in TYPES:
        into[np.ix_([tag(kind, INSIDE), tag(kind, LAST)], [tag(kind, FIRST), tag(kind, INSIDE)])] = 0
    return into, into[:, OUTSIDE], into[OUTSIDE]


_INTO, _OPENING, _CLOSING = _transitions()


def decode(logits: Floats, line_ends: Ints) -> list[Guess]:
    """Viterbi decoding, needed only in the runs of doubtful tokens where the best tags do not fit together."""
    logits[line_ends, 1:] = -np.inf
    tags = logits.argmax(axis=1)
    misfits = np.isinf(_INTO[tags[1:], tags[:-1]]).nonzero()[0].tolist()
    done = 0
    for misfit in misfits:
        start = end = misfit + (tags[misfit] == OUTSIDE)
        if start < done:
            continue
        while start > done and _doubtful(logits[start - 1]):
            start -= 1
        while end < len(tags) and end - misfit < _LONGEST_RUN and _doubtful(logits[end]):
            end += 1
        done = max(end, start + 1)
        tags[start:done] = _viterbi(log_softmax(logits[start:done]))
    guesses, first = [], 0
    inside = tags.nonzero()[0]
    for token, number in zip(inside.tolist(), (tags[inside] - 1).tolist(), strict=True):
        kind, place = divmod(number, 4)
        if place <= FIRST:
            first = token
        if place in (ONLY, LAST):
            guesses.append(Guess(first, token + 1, TYPES[kind]))
    return guesses


def _doubtful(logits: Floats) -> bool:
    return bool(logits[OUTSIDE] - logits[1:].max() < _SURELY_OUTSIDE)


def _viterbi(scores: Floats) -> list[int]:
    best, pointers = scores[0] + _OPENING, []
    for row in scores[1:]:
        paths = _INTO + best
        pointers.append(paths.argmax(axis=1))
        best = paths.max(axis=1) + row
    path = [int((best + _CLOSING).argmax())]
    for pointer in reversed(pointers):
        path.append(int(pointer[path[-1]]))
    return path[::-1]

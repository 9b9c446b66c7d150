"""Token tags, and the best sequence of them that makes whole names."""

import numpy as np
from numpy.typing import NDArray

from jrcnorm.mention import TYPES
from jrcnorm.model.layers import Floats
from jrcnorm.text.tokens import Ints

OUTSIDE = 0
ONLY, FIRST, INSIDE, LAST = range(4)
TAGS = 1 + 4 * len(TYPES)
_SURELY_OUTSIDE = 4.0  # A lead in logits past which no neighbour makes a token part of a name.


Guesses = Ints
"""Three rows: each name's first token, the one after its last, and the place of its type in `TYPES`."""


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
_OPENS, _CLOSES = ((scores == 0) & (np.arange(TAGS) != OUTSIDE) for scores in (_OPENING, _CLOSING))
_GAP = np.array([[0] + [-np.inf] * (TAGS - 1)], np.float32)


def decode(tokens: Ints, token_logits: Floats, at_line_end: NDArray[np.bool_]) -> Guesses:
    """`tokens` are in order; all others are outside names."""
    if not len(tokens):
        return np.zeros((3, 0), np.intp)
    # A row that is surely outside stands for each gap between the tokens.
    rows = np.arange(1, len(tokens) + 1)
    rows[1:] += (tokens[1:] - tokens[:-1] > 1).cumsum()
    logits = _GAP.repeat(rows.item(-1) + 2, axis=0)
    logits[rows] = token_logits
    logits[rows[at_line_end]] = _GAP
    tags = _best_tags(logits).take(rows)
    firsts, lasts = _OPENS.take(tags), _CLOSES.take(tags)
    return np.array([tokens[firsts], tokens[lasts] + 1, (tags[lasts] - 1) // 4])


def _best_tags(logits: Floats) -> Ints:
    """Viterbi decoding, needed only in the runs of doubtful tokens where the best tags do not fit together."""
    tags: Ints = logits.argmax(axis=1)
    if misfits := _INTO[tags[1:], tags[:-1]].nonzero()[0].tolist():
        doubtful = (logits[:, OUTSIDE] - logits[:, 1:].max(axis=1) < _SURELY_OUTSIDE).tolist()
        end = 0
        for misfit in misfits:
            if misfit >= end:
                start = end = misfit + (not doubtful[misfit])
                while doubtful[start - 1]:
                    start -= 1
                while doubtful[end]:
                    end += 1
                tags[start:end] = _viterbi(logits[start:end])
    return tags


def _viterbi(scores: Floats) -> list[int]:
    bests = [scores[0] + _OPENING]
    for row in scores[1:]:
        bests.append(np.maximum.reduce(_INTO + bests[-1], axis=1) + row)
    path = [OUTSIDE]
    for best in reversed(bests):
        path.append(int((best + _INTO[path[-1]]).argmax()))
    return path[:0:-1]

"""The verbs, titles and pronouns around a phrase that show its gender or case."""

import numpy as np

from jrcnorm.model.word_table import CUES, LETTER_LEVELS, WordTable
from jrcnorm.text.tokens import Ints, Tokens

_EACH_SIDE = 4
_STEPS = np.array([-1 - np.arange(_EACH_SIDE), np.arange(_EACH_SIDE)])[:, :, None]
_DISTANCES = np.array([0, 0, 1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 4, 4, 4, 4, 5])
_FAR = 2  # In sentence ends. A line end is that far, so no cue comes from another document.
_BORDERS = np.array([{"stop": 1, "line": _FAR}.get(kind, 0) for kind in CUES])
_SHAPE = 2, _FAR, _DISTANCES[-1] + 1, len(CUES)
CUE_ROWS = 1 + int(np.prod(_SHAPE))


def cue_rows(tokens: Tokens, before: Ints, after: Ints, word_table: WordTable) -> Ints:
    """Rows of the cue table, by cue and phrase. `before` and `after` are the tokens next to each phrase."""
    marks = word_table.marks(tokens.word_hashes)
    places = (marks >= LETTER_LEVELS).nonzero()[0]
    if not len(places):
        return np.zeros((2 * _EACH_SIDE, len(before)), np.intp)
    edges = np.array([before + 1, after])[:, None]
    near = places.take(places.searchsorted(edges) + _STEPS, mode="clip")
    kinds = marks.take(near) // LETTER_LEVELS
    borders = _BORDERS.take(kinds)
    crossed = borders.cumsum(axis=1) - borders
    distances = _DISTANCES.take(np.abs(near - edges) + (_STEPS >= 0), mode="clip")
    rows = 1 + (((_STEPS >= 0) * _FAR + crossed) * _SHAPE[2] + distances) * len(CUES) + kinds
    return (rows * (crossed < _FAR)).reshape(2 * _EACH_SIDE, -1)  # type: ignore[no-any-return]

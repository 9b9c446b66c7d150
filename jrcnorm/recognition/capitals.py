"""What the capitals around a token say: whether they can be trusted, and where a name may have begun."""

import numpy as np
from numpy.typing import NDArray

from jrcnorm.text.alphabet import LOWER, UPPER
from jrcnorm.text.tokens import Ints, Tokens

ORDINARY, NO_CAPITALS, ONLY_CAPITALS = range(3)
LETTER_CASES = 3
REACH = 12  # The most tokens by which a name's last word follows its last capital.
_WORDS_PER_STRAY_CAPITAL = 70


def without_capitals(tokens: Tokens) -> NDArray[np.bool_] | None:
    """By token: whether its text is typed in lower case. None if no text is."""
    upper, lower = (
        np.bincount(tokens.owners[(tokens.first_kinds & kind) > 0], minlength=len(tokens.offsets))
        for kind in (UPPER, LOWER)
    )
    texts = upper * _WORDS_PER_STRAY_CAPITAL < lower
    return texts.take(tokens.owners) if texts.any() else None


def letter_cases(tokens: Tokens, line_ends: NDArray[np.bool_]) -> Ints:
    """A whole text goes without capitals, but a single line, such as a headline, may have nothing else."""
    lines = line_ends.cumsum()
    has_lower = np.zeros(len(lines) + 1, bool)
    has_lower[lines[(tokens.shapes & LOWER) > 0]] = True
    cases = np.full(len(lines), ORDINARY)
    if (caseless := without_capitals(tokens)) is not None:
        cases[caseless & ~line_ends] = NO_CAPITALS
    cases[~(has_lower.take(lines) | line_ends)] = ONLY_CAPITALS
    return cases


def distances_from_capitals(upper: NDArray[np.bool_], line_ends: NDArray[np.bool_]) -> Ints:
    """How far back the last capitalised token of the same line is; 0 if there is none within `REACH`."""
    places = np.arange(len(upper))
    latest = np.maximum.accumulate(places * (upper | line_ends))[:-1]
    distances = np.zeros(len(upper), np.intp)
    distances[1:] = (places[1:] - latest) * upper.take(latest)
    distances[line_ends | (distances > REACH)] = 0
    return distances

"""Joins the token table's pieces into the tokens that a linguist expects: "кто-то", "3,5", "т.е.", an address."""

from collections.abc import Collection, Iterator

import numpy as np
import regex
from numpy.typing import NDArray

from jrcnorm.text.alphabet import DIGIT, IN_WORD, LOWER, SIGN, UPPER, code_points
from jrcnorm.text.tokens import Ints, Tokens

_DOMAINS = "com|org|net|info|edu|gov|io|eu|tv|ru|рф|ua|by|pl|cz|sk|si|hr|rs|ba|me|mk|bg|de|uk"
_PATH = r"(?:[^\s<>\"«»“”„]{0,2000}[\w/=#])"
ADDRESS = regex.compile(
    rf"(?:https?://|ftp://|www\.){_PATH}"
    r"|\w[\w.+-]{0,63}@\w[\w-]{0,62}(?:\.[\w-]{1,63}){1,8}"
    rf"|\w[\w-]{{0,62}}(?:\.[\w-]{{1,63}}){{0,4}}\.(?:{_DOMAINS})(?![\w-])(?:/{_PATH}?)?"
    r"|[@#]\p{L}\w{1,100}"
)
_ADDRESS_AT_A_WORD = regex.compile(rf"(?<!\w)(?:{ADDRESS.pattern})")
_INITIALISM = regex.compile(r"(?<!\w)(?:\p{Ll}{1,2}\.){2,6}(?!\p{Ll})")
_EMOJI = regex.compile(r"\X")
_LONGEST_ABBREVIATION, _LONGEST_ORDINAL = 6, 4


def token_spans(
    table: Tokens, joined: Collection[str], abbreviations: Collection[str], bounds: Ints
) -> tuple[Ints, Ints]:
    """The starts and ends, line ends included. A compound is cut where a name starts or ends: at the `bounds`."""
    starts, ends, kinds = table.starts, table.ends, table.kinds
    codes = code_points(table.text)
    signs = codes.take(starts)
    touches = np.zeros(len(starts) + 1, bool)
    touches[1:-1] = starts[1:] == ends[:-1]
    before, after = kinds.take(starts - 1), kinds.take(ends, mode="clip")
    inner = (before & IN_WORD > 0) & (after & IN_WORD > 0)
    numeric = (before & after & DIGIT > 0) & _among(signs, ",.:/")
    hyphens = _among(signs, "-‐‑") & inner & ~(before & after & DIGIT > 0)
    if "compounds" not in joined:
        # An ending, as in "5-letý", or a letter, as in "e-mail", is no word of its own.
        hyphens &= (before & DIGIT > 0) | (np.roll(ends - starts, 1) == 1)
    if len(bounds):
        is_bound = np.zeros(len(codes) + 1, bool)
        is_bound[bounds] = True
        hyphens &= ~(is_bound.take(starts) | is_bound.take(ends))
    # Whether each piece continues the token before it.
    continues = np.zeros(len(starts) + 1, bool)
    continues[:-1] = numeric | hyphens
    continues[1:] |= numeric | hyphens
    continues[1:-1] |= (touches[:-1] & _among(signs, ".!?-"))[1:] & (signs[1:] == signs[:-1])

    dots = ((signs == ord(".")) & (before & IN_WORD > 0) & ~continues[1:]).nonzero()[0]
    continues[_own_dots(table, dots, joined, abbreviations)] = True
    clues = (
        _among(signs, ".@:")
        & (before & IN_WORD > 0)
        & ((after & LOWER > 0) | (signs == ord(":")) & touches[1:])
    )
    clues |= _among(signs, "@#") & (after & IN_WORD > 0)
    pictures = (signs > 0x2000) & (table.first_kinds == SIGN) & touches[1:] & (after == SIGN)
    for start, end in _patterns(table, clues.nonzero()[0], pictures.nonzero()[0], touches):
        continues[starts.searchsorted(start) + 1 : starts.searchsorted(end)] = True
    return starts[~continues[:-1]], ends[~continues[1:]]


def _among(codes: NDArray[np.uint32], characters: str) -> NDArray[np.bool_]:
    found: NDArray[np.bool_] = (codes == code_points(characters)[:, None]).any(axis=0)
    return found


def _own_dots(table: Tokens, dots: Ints, joined: Collection[str], abbreviations: Collection[str]) -> Ints:
    """The full stops that belong to the word before them."""
    lengths, kinds = table.ends.take(dots - 1) - table.starts.take(dots - 1), table.first_kinds.take(dots - 1)
    own = np.zeros(len(dots), bool)
    if "ordinals" in joined:
        goes_on = table.first_kinds.take(dots + 1) & (LOWER | DIGIT) > 0
        own |= (kinds == DIGIT) & (lengths <= _LONGEST_ORDINAL) & goes_on
    if "abbreviations" in joined:
        own |= (lengths == 1) & (kinds & UPPER > 0)
        short = (lengths <= _LONGEST_ABBREVIATION).nonzero()[0]
        stops, folded = table.starts.take(dots.take(short)), table.folded
        spans = zip((stops - lengths.take(short)).tolist(), stops.tolist(), strict=True)
        own[short] |= np.array([folded[start:end] in abbreviations for start, end in spans], bool)
    return dots[own]


def _patterns(
    table: Tokens, clues: Ints, pictures: Ints, touches: NDArray[np.bool_]
) -> Iterator[tuple[int, int]]:
    """Addresses, initialisms and emoji. Only the runs without a space that hold a clue are searched."""
    text, runs = table.text, (~touches).nonzero()[0]
    for run in np.unique(runs.searchsorted(clues, "right")).tolist():
        start, end = table.starts.item(runs[run - 1]), table.ends.item(runs[run] - 1)
        for pattern in (_INITIALISM, _ADDRESS_AT_A_WORD):
            yield from (found.span() for found in pattern.finditer(text, start, end))
    end = 0
    for start in table.starts.take(pictures).tolist():
        if start >= end and (emoji := _EMOJI.match(text, start)):
            yield start, (end := emoji.end())

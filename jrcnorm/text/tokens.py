"""Tokens as arrays of offsets, with a hash for any stretch of text: no string is made per token."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate

import numpy as np
import regex
from numpy.typing import NDArray

from jrcnorm.text.alphabet import AS_TYPED, IN_WORD, KINDS, LOWER, SIGN, UPPER, Alphabet, code_points

Ints = NDArray[np.intp]
Hashes = NDArray[np.uint64]

# Stored models and word tables depend on this hash: the sum of code point × BASE ** position, modulo 2 ** 64.
BASE = 0x9E3779B97F4A7C15
MODULUS = 2**64
_INVERSE = pow(BASE, -1, MODULUS)

# Part of the word: an apostrophe between letters, and a hyphen before an ending ("PiS-owi", "Brexit-u").
_JOINER = regex.compile(
    r"([-'’ʼ‘`´])(?:(?<=\w[^-])(?=\w)|(?<=\w-)(?=\p{Ll}{1,2}(?![\w-]))|(?<=[\p{Lu}\d]-)(?=\p{Ll}{1,4}(?![\w-])))"
)
_SMALLEST_TABLE_BITS = 18
PADDING = 8  # Line ends between documents: more than any network can see across.

NO_SPACE_BEFORE = 1 << 8
# What each trait adds to a shape. One lookup is quicker than the arithmetic.
_KINDS = np.arange(2 * SIGN)
_BY_LENGTH, _BY_CAPITALS = np.arange(7) << 9, np.arange(3 * UPPER + 1) << 12
_BY_KIND_BEFORE, _BY_FIRST_KIND, _BY_LAST_KIND = (
    (_KINDS > 0) * NO_SPACE_BEFORE,
    (_KINDS & UPPER) << 4,
    (_KINDS & UPPER) << 5,
)


@lru_cache(maxsize=2)
def _powers(bits: int) -> tuple[Hashes, Hashes]:
    factors = np.full((2, 1 << bits), [[BASE], [_INVERSE]], np.uint64)
    factors[:, 0] = 1
    powers = factors.cumprod(axis=1)
    return powers[0], powers[1]


def hash_of(folded: str) -> int:
    """The hash that `Tokens` gives to the same text."""
    value = 0
    for character in reversed(folded):
        value = (value * BASE + ord(character)) % MODULUS
    return value


class Tokens:
    """The tokens of several texts, joined with `padding` line ends around each. A line end is a token."""

    def __init__(self, texts: Sequence[str], alphabet: Alphabet, padding: int = 1) -> None:
        gap = "\n" * padding
        self.texts = texts
        self.text = gap + gap.join(texts) + gap
        self.offsets: Ints = np.array(
            list(accumulate([len(text) + padding for text in texts], initial=padding))
        )
        """Where each text starts in `text`, and then the length of `text`."""
        codes = code_points(self.text)
        kinds = KINDS.take(codes, mode="clip")
        self._codes = alphabet.folded.take(codes, mode="clip")
        signs = ((self._codes == ord("-")) | (self._codes == ord("'"))).nonzero()[0]
        for at in signs[kinds.take(signs + 1) > 0].tolist():
            if _JOINER.match(self.text, at):
                kinds[at] = LOWER
        in_word = (kinds & IN_WORD).astype(bool)
        continues = np.zeros(len(codes) + 1, bool)
        continues[1:-1] = in_word[1:] & in_word[:-1]
        visible = kinds.astype(bool)
        self.starts: Ints = (visible > continues[:-1]).nonzero()[0]
        self.ends: Ints = (visible > continues[1:]).nonzero()[0] + 1
        self.kinds, self.first_kinds = kinds, kinds.take(self.starts)
        self.owners: Ints = self.offsets[1:].searchsorted(self.starts, "right")
        """For each token, the index of its text. Padding belongs to the text before it."""
        self.powers, self._inverse_powers = _powers(max(len(codes).bit_length(), _SMALLEST_TABLE_BITS))
        self._sums = np.zeros(len(codes) + 1, np.uint64)
        self._sums[1:] = self._codes
        self._sums[1:] *= self.powers[: len(codes)]
        np.add.accumulate(self._sums, out=self._sums)
        self.word_hashes = self.hashes(self.starts, self.ends)

    @cached_property
    def folded(self) -> str:
        return self._codes.tobytes().decode("utf-32-le")

    @cached_property
    def shapes(self) -> Ints:
        """Length, capitals, kinds of characters, and whether a space comes before."""
        kinds, starts, ends = self.kinds, self.starts, self.ends
        shapes: Ints = _BY_LENGTH.take(ends - starts, mode="clip")
        shapes += _BY_CAPITALS.take(np.add.reduceat(kinds & UPPER, starts, dtype=np.intp), mode="clip")
        shapes += _BY_KIND_BEFORE.take(kinds.take(starts - 1))
        shapes += _BY_FIRST_KIND.take(self.first_kinds)
        shapes += _BY_LAST_KIND.take(kinds.take(ends - 1))
        shapes += np.bitwise_or.reduceat(kinds, starts)
        return shapes

    def slices(self, starts: Ints, ends: Ints, folded: bool = False) -> list[str]:
        text = self.folded if folded else self.text
        return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]

    def are_line_ends(self, tokens: Ints) -> NDArray[np.bool_]:
        return self._codes.take(self.starts.take(tokens)) == ord("\n")  # type: ignore[no-any-return]

    def hashes(self, starts: Ints, ends: Ints) -> Hashes:
        return (self._sums.take(ends) - self._sums.take(starts)) * self._inverse_powers.take(starts)


def hashes_of(words: Sequence[str]) -> Hashes:
    """As `hash_of` for each folded word."""
    tokens = Tokens(words, AS_TYPED)
    starts = tokens.offsets
    return tokens.hashes(starts[:-1], starts[1:] - 1)


def folded_words(phrase: str, alphabet: Alphabet) -> list[str]:
    """The tokens of one phrase as folded strings, line ends left out. Arrays would not pay for so few."""
    pieces = _JOINER.split(phrase)
    if len(pieces) == 1:
        return phrase.translate(alphabet.spacing).split()
    pieces[::2] = [piece.translate(alphabet.spacing) for piece in pieces[::2]]
    pieces[1::2] = map(alphabet.fold, pieces[1::2])
    return "".join(pieces).split()

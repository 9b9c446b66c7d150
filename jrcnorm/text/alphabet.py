"""A code point's kind, and how a language folds it. Folding never changes a text's length."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

LOWER, UPPER, DIGIT, CYRILLIC, SIGN = 1, 2, 4, 8, 16
IN_WORD = LOWER | UPPER | DIGIT

_SAME = {"'": "’ʼ‘`´", '"': "«»„“”‟″", "-": "‐‑‒–—−"}
_TABLE_SIZE = 0x10000  # Later planes share the last entry: a sign.


def _tables() -> tuple[NDArray[np.uint8], NDArray[np.uint32]]:
    folded = np.arange(_TABLE_SIZE, dtype=np.uint32)
    characters = folded.view("U1")
    upper = np.strings.isupper(characters)
    kinds = np.full(_TABLE_SIZE, SIGN, np.uint8)
    kinds[np.strings.isalpha(characters)] = LOWER
    kinds[upper] = UPPER
    kinds[np.strings.isdecimal(characters)] = DIGIT
    kinds[0x400:0x482] |= CYRILLIC
    kinds[np.strings.isspace(characters)] = 0
    kinds[ord("\n")] = SIGN
    folded[upper] = [ord(character.lower()[0]) for character in characters[upper].tolist()]
    folded[0xD800:0xE000] = 0xFFFD
    for plain, variants in _SAME.items():
        folded[[ord(variant) for variant in variants]] = ord(plain)
    kinds[ord("ʼ")] = SIGN
    return kinds, folded


KINDS, _FOLDED = _tables()


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


class _Spacing(dict[int, str]):
    """For `str.translate`: folds each character, and puts spaces around a sign."""

    def __init__(self, folded: NDArray[np.uint32]) -> None:
        self._folded = folded

    def __missing__(self, code: int) -> str:
        known = min(code, len(KINDS) - 1)
        folded = chr(self._folded[known])
        self[known] = folded if KINDS[known] & IN_WORD else f" {folded} "
        return self[known]


class Alphabet:
    """How a language is typed: the `[spelling]` table of its `language.toml`."""

    def __init__(
        self,
        same_letters: Mapping[str, str] = {},
        stress_marks: str = "",
        lookalikes: Mapping[str, str] = {},
        typed_letters: str = "",
        read_as: str = "",
    ) -> None:
        self.same_letters, self.stress_marks, self.lookalikes = same_letters, stress_marks, lookalikes
        self.transliteration = dict(zip(typed_letters.split(), read_as.split(), strict=True))

    @cached_property
    def folded(self) -> NDArray[np.uint32]:
        """By code point."""
        folded = _FOLDED.copy()
        for letter, plain in self.same_letters.items():
            folded[[ord(letter), ord(letter.upper())]] = ord(plain)
        return folded

    @cached_property
    def spacing(self) -> dict[int, str]:
        return _Spacing(self.folded)

    @cached_property
    def _folds(self) -> list[int]:
        return self.folded.tolist()  # type: ignore[no-any-return]

    def fold(self, text: str) -> str:
        """Lower case, with one kind of apostrophe, quote and dash, and one of the letters that count as the same."""
        return text.translate(self._folds)


ANY_LANGUAGE = Alphabet(same_letters={"ё": "е"}, stress_marks="\u0301")
"""For what is compared across languages, for the keys of stored lists, and for a language with no folder."""
AS_TYPED = Alphabet()

fold = ANY_LANGUAGE.fold

"""Tables from a code point to its kind and to its folded form. Folding never changes a text's length."""

import numpy as np
from numpy.typing import NDArray

LOWER, UPPER, DIGIT, CYRILLIC, SIGN = 1, 2, 4, 8, 16
IN_WORD = LOWER | UPPER | DIGIT

_SAME = {"е": "ёЁ", "'": "’ʼ‘`´", '"': "«»„“”‟″", "-": "‐‑‒–—−"}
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


KINDS, FOLDED = _tables()
_FOLDS = FOLDED.tolist()


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def fold(text: str) -> str:
    """Lower case, with one kind of apostrophe, quote and dash, and ё as е."""
    return text.translate(_FOLDS)

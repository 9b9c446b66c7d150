"""What dictionaries, frequency lists and name lists say about each word of a language, found by its hash."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jrcnorm.model.keys import MIXER, KeyIndex, short_keys
from jrcnorm.storage.arrays import Arrays, check_format, loading, read_arrays
from jrcnorm.text.tokens import Hashes, Ints

WORD_TABLE_FORMAT = 3

# The columns. All are 0 for an unknown word.
FREQUENCY = 0  # Twice the Zipf value.
CASING = 1  # How often news capitalises the word inside a sentence.
NAME_KINDS = 2  # Bits: a given name, surname or place, in base form or declined.
APPENDED, REPLACED = (
    3,
    4,
)  # Bits: common endings that make another word, added or in place of the last letter.
GRAMMAR = 5  # A digest of the dictionary's tags.
NOMINATIVES = 6  # A row of `WordTable.nominatives`.
CASES = 7  # Bits: each case and number that the dictionary allows.
WORD_CLASS = 8  # Bits: a noun or an adjective of each gender; something else.
AS_BASE_FORM = 9  # Bits: a noun or an adjective in the nominative of each gender and number; an infinitive.
COLUMNS = 10

GRAMMAR_CLASSES, BASE_FORM_CLASSES = 4096, 2048
MOST_NOMINATIVES = 4

# A mark is a number of CUES times LETTER_LEVELS, plus how many base forms end in some last letters (log 3).
CUES = ("", "stop", "line", "he", "she", "man", "woman", "he_did", "she_did", "gives")
LAST_LETTERS, LETTER_LEVELS = (3, 5), 8
_MARK_BITS = 22
_MARK_SHIFT = np.array(64 - _MARK_BITS, np.uint64)


class WordTable:
    def __init__(self, arrays: Arrays) -> None:
        self._index = KeyIndex(arrays["key_steps"].cumsum(dtype=np.uint32))
        self._facts = np.zeros((len(arrays["key_steps"]) + 1, COLUMNS), np.uint16)
        self._facts[1:] = arrays["columns"].T
        self.nominatives: Hashes = arrays["nominatives"]
        """The edits that give a word's dictionary nominatives, as `edit_hash` has them, padded with 1."""
        self._marks = np.zeros(1 << _MARK_BITS, np.uint8)
        if "marks" in arrays:
            self._marks[arrays["mark_steps"].cumsum()] = arrays["marks"]

    def facts(self, words: Hashes) -> NDArray[np.uint16]:
        return self._facts.take(self._index.rows(short_keys(words)), axis=0)

    def marks(self, hashes: Hashes) -> NDArray[np.uint8]:
        """For words, or for last letters plus their place in LAST_LETTERS from 1. One in 100 is another's."""
        return self._marks.take(mark_places(hashes))


def mark_places(hashes: Hashes) -> Ints:
    return (hashes * MIXER >> _MARK_SHIFT).view(np.intp)


@lru_cache(maxsize=16)
def load_word_table(path: Path | None) -> WordTable:
    """A language's table; an empty one for a language that has none."""
    if path is None or not path.parent.exists():
        nominatives = np.ones((1, MOST_NOMINATIVES), np.uint64)
        return WordTable(
            {"key_steps": np.zeros(0), "columns": np.zeros((COLUMNS, 0)), "nominatives": nominatives}
        )
    with loading(path, "word table"):
        arrays = read_arrays(path)
        check_format(path, arrays["format_version"], WORD_TABLE_FORMAT, oldest=2)
        if arrays["format_version"] > 2:
            arrays |= {name: _from_byte_planes(arrays[name]) for name in ("key_steps", "columns")}
        return WordTable(arrays)


def byte_planes(numbers: NDArray[Any]) -> NDArray[np.uint8]:
    """The lowest byte of every number, then the next. That compresses a fifth better."""
    return np.array([numbers >> 8 * place for place in range(numbers.itemsize)]).astype(np.uint8)


def _from_byte_planes(planes: NDArray[np.uint8]) -> NDArray[Any]:
    return np.stack(list(planes), axis=-1).view(f"<u{len(planes)}")[..., 0]

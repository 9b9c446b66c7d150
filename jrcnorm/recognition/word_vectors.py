"""What a pretrained encoder knows of common words, boiled down to a few codes each.

A word's vector is the sum of one row from each codebook. It has one vector with a capital and one without.
"""

import numpy as np

from jrcnorm.model.embedding import Sums, sum_rows
from jrcnorm.model.keys import KeyIndex
from jrcnorm.recognition.features import Forms
from jrcnorm.storage.arrays import Arrays
from jrcnorm.text.tokens import Ints

CODES = 256  # In a codebook. The first is a row of zeros.
ARRAYS = ("meaning_key_steps", "meaning_codes", "meaning_codebooks")


def no_word_vectors(width: int) -> Arrays:
    empty = np.zeros(0, np.uint32), np.zeros((1, 2), np.uint8), np.zeros((CODES, width), np.int8)
    return dict(zip(ARRAYS, empty, strict=True))


def vector_rows(index: KeyIndex, forms: Forms) -> Ints:
    """Two rows for each word of the index, after two for the unknown ones."""
    return index.rows(forms.spellings) * 2 + forms.upper


class WordVectors:
    def __init__(self, arrays: Arrays) -> None:
        key_steps, codes, self._codebooks = (arrays[name] for name in ARRAYS)
        self.index = KeyIndex(key_steps.cumsum(dtype=np.uint32))
        self._codes = codes.T.copy()
        self._first_rows = np.arange(len(codes))[:, None] * CODES

    def __call__(self, rows: Ints) -> Sums:
        return sum_rows(self._codebooks, self._codes.take(rows, axis=0).T + self._first_rows)

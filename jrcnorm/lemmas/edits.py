"""The classes of the ending classifier: edits that strip a suffix and add one, offered by a word's ending."""

import numpy as np
from numpy.typing import NDArray

from jrcnorm.model.keys import KeyIndex, short_keys
from jrcnorm.model.word_features import language_salt
from jrcnorm.model.word_table import LAST_LETTERS, WordTable
from jrcnorm.storage.arrays import Arrays
from jrcnorm.text.tokens import BASE, MODULUS, Hashes, Ints, Tokens, hash_of, hashes_of

Edit = tuple[str, str]

KEEP, NO_EDIT = 0, 1  # The first two classes. NO_EDIT pads a short list of candidates.
CANDIDATES = 14
SUFFIX_LENGTHS = (0, 1, 2, 3, 4, 5, 6, 7, 14)  # The last is for words that decline inside: Rzeczypospolitej.
LONGEST_SUFFIX = SUFFIX_LENGTHS[-1]
PRIOR_LEVELS = 16
_LETTER_SALTS = np.arange(1, len(LAST_LETTERS) + 1, dtype=np.uint64)[:, None, None]
_SUFFIX_LENGTHS = np.array(SUFFIX_LENGTHS[::-1])


def edit_hash(edit: Edit) -> int:
    """Times BASE ** len(word), this is what the edit adds to a word's hash."""
    strip, add = edit
    return (hash_of(add) - hash_of(strip)) * pow(BASE, -len(strip), MODULUS) % MODULUS


class EditTable:
    def __init__(self, arrays: Arrays, lang: str, word_table: WordTable) -> None:
        self.lang, self.word_table = lang, word_table
        self.edits: list[Edit] = [(strip, add) for strip, add in arrays["edits"].tolist()]
        self.hashes: Hashes = arrays["edit_hashes"]
        self._index = KeyIndex(arrays["suffix_keys"])
        self._candidates, self._priors = arrays["suffix_edits"], arrays["suffix_priors"]
        self._offers_nominatives = bool(arrays["offers_nominatives"])
        distinct, numbers = np.unique(self.hashes, return_index=True)
        places = distinct.searchsorted(word_table.nominatives).clip(max=len(distinct) - 1)
        self._nominatives = np.where(distinct[places] == word_table.nominatives, numbers[places], -1).T
        self._stripped, added = np.strings.str_len(arrays["edits"]).T
        self._from_stem = np.maximum(np.array(LAST_LETTERS)[:, None] - added, 0)
        self._added = np.array([hashes_of([add[-n:] for _, add in self.edits]) for n in LAST_LETTERS])

    def add_nominatives(
        self, edits: Ints, priors: Ints, nominatives: NDArray[np.uint16]
    ) -> NDArray[np.bool_]:
        """Which candidates are the dictionary's. Those not on offer take the places of the least usual."""
        wanted = self._nominatives.take(nominatives, axis=1)
        same = wanted[..., None] == edits
        listed: NDArray[np.bool_] = same.any(axis=0)
        if self._offers_nominatives:
            ranks, words = ((wanted >= 0) > same.any(axis=2)).nonzero()
            places = words, CANDIDATES - 1 - ranks
            edits[places], priors[places], listed[places] = wanted[ranks, words], PRIOR_LEVELS - 1, True
        return listed

    def last_letters(self, tokens: Tokens, starts: Ints, ends: Ints, edits: Ints) -> Hashes:
        """Of the words that the edits make, as `WordTable.marks` takes them: by length, token and candidate."""
        stem_ends = np.maximum(ends[:, None] - self._stripped.take(edits), starts[:, None])
        stem_starts = np.maximum(stem_ends - self._from_stem.take(edits, axis=1), starts[:, None])
        added = self._added.take(edits, axis=1) * tokens.powers.take(stem_ends - stem_starts)
        return tokens.hashes(stem_starts, stem_ends) + added + _LETTER_SALTS  # type: ignore[no-any-return]

    def candidates(self, tokens: Tokens, chosen: Ints) -> tuple[Ints, Ints]:
        """For each token, the edits of its longest listed suffix, KEEP first, and how usual each is there."""
        ends = tokens.ends[chosen, None]
        suffixes = tokens.hashes(np.maximum(ends - _SUFFIX_LENGTHS, tokens.starts[chosen, None]), ends)
        rows = self._index.rows(short_keys(suffixes + language_salt(self.lang)))
        longest = rows[np.arange(len(rows)), (rows > 0).argmax(axis=1)]
        return self._candidates[longest], self._priors[longest]

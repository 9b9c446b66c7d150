import numpy as np

from jrcnorm.model.keys import KeyIndex, short_keys
from jrcnorm.model.word_features import language_salt
from jrcnorm.storage.arrays import Arrays
from jrcnorm.text.tokens import BASE, MODULUS, Hashes, Ints, Tokens, hash_of

Edit = tuple[str, str]

KEEP, NO_EDIT = 0, 1  # The first two classes. NO_EDIT pads a short list of candidates.
CANDIDATES = 14
SUFFIX_LENGTHS = (0, 1, 2, 3, 4, 5, 6, 7, 14)  # The last is for words that decline inside: Rzeczypospolitej.
LONGEST_SUFFIX = SUFFIX_LENGTHS[-1]
PRIOR_LEVELS = 16
_SUFFIX_LENGTHS = np.array(SUFFIX_LENGTHS[::-1])


def edit_hash(edit: Edit) -> int:
    """Times BASE ** len(word), this is what the edit adds to a word's hash."""
    strip, add = edit
    return (hash_of(add) - hash_of(strip)) * pow(BASE, -len(strip), MODULUS) % MODULUS


class EditTable:
    def __init__(self, arrays: Arrays) -> None:
        self.edits: list[Edit] = [(strip, add) for strip, add in arrays["edits"].tolist()]
        self.hashes: Hashes = arrays["edit_hashes"]
        self._index = KeyIndex(arrays["suffix_keys"])
        self._candidates, self._priors = arrays["suffix_edits"], arrays["suffix_priors"]

    def candidates(self, tokens: Tokens, chosen: Ints, lang: str) -> tuple[Ints, Ints]:
        """For each token, the edits of its longest listed suffix, KEEP first, and how usual each is there."""
        ends = tokens.ends[chosen, None]
        suffixes = tokens.hashes(np.maximum(ends - _SUFFIX_LENGTHS, tokens.starts[chosen, None]), ends)
        rows = self._index.rows(short_keys(suffixes + language_salt(lang)))
        longest = rows[np.arange(len(rows)), (rows > 0).argmax(axis=1)]
        return self._candidates[longest], self._priors[longest]

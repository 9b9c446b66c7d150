"""The features of words and of their candidates, the same for training and inference.

Those without the language's salt are shared, so that a language with no treebank profits from the others'.
"""

import numpy as np
from numpy.typing import NDArray

from jrcnorm.model.keys import MIXER, Keys, short_keys
from jrcnorm.model.word_features import language_salt
from jrcnorm.text.alphabet import SIGN, UPPER
from jrcnorm.text.tokens import BASE, Hashes, Ints
from jrcnorm.words.candidates import Candidates, Words
from jrcnorm.words.tables import LEVEL_SHIFT, SUPPORT_LEVELS, TAG_BITS

WORD_IDENTITY, CANDIDATE_IDENTITY = slice(0, 3), slice(0, 2)

_BASE, _ROTATION = np.uint64(BASE), np.uint64(29)
_SUFFIX_LENGTHS = np.arange(1, 5)[:, None]
_STEM_LENGTH, _LONG_WORD, _WIDEST_GAP = 5, 5, 6

Numbers = Hashes | Ints | NDArray[np.bool_] | np.uint64


def features(words: Words, candidates: Candidates, lang: str, standard: str) -> tuple[Keys, Keys]:
    """A row for each word, and one for each candidate. `standard` is as `standard_of` gives it."""
    salt, table, starts, ends = language_salt(lang), words.table, words.starts, words.ends
    last_1, last_2, last_3, last_4 = table.hashes(np.maximum(ends - _SUFFIX_LENGTHS, starts), ends)
    shapes = _shapes(words)
    tags, levels = candidates.evidence & TAG_BITS, candidates.evidence >> LEVEL_SHIFT
    listed, seen, listed_suffix, seen_suffix, listed_lemma, seen_lemma = tags
    listed_level, seen_level, listed_prior, seen_prior, lemma_level, seen_lemma_level = levels

    def by_word(values: Ints) -> Ints:
        return np.bitwise_or.reduceat(values, candidates.firsts)

    def of_best(priors: Ints, values: Ints) -> Ints:
        return np.maximum.reduceat(priors << LEVEL_SHIFT | values, candidates.firsts) & TAG_BITS

    listed_tags, known = by_word(listed), by_word(listed_level) * 2 + (by_word(seen_level) > 0)
    of_words = _keys(
        (words.hashes, salt),
        (words.hashes,),
        (table.hashes(starts, np.minimum(starts + _STEM_LENGTH, ends)), salt),
        (last_1, salt),
        (last_2, salt),
        (last_3, salt),
        (last_4, salt),
        (last_3,),
        (shapes,),
        (known, salt),
        (listed_tags,),
        (listed_tags, last_2, salt),
        (by_word(seen),),
        (of_best(listed_prior, listed_suffix), of_best(seen_prior, seen_suffix)),
    )

    own = candidates.words
    is_cut = candidates.cuts > 0
    edits = candidates.edit_hashes + is_cut + salt
    change = (candidates.edit_hashes != 0) + 2 * is_cut
    known, capitals = known.take(own), shapes.take(own) & (UPPER | UPPER << 5)
    frequency, support = np.divmod(lemma_level, SUPPORT_LEVELS)
    has_reading = (listed_level > 0) + 2 * (seen_level > 0)
    rival = np.maximum.reduceat(frequency * ((has_reading > 0) | (known == 0)), candidates.firsts).take(own)
    best_support = np.maximum.reduceat(support >> 1, candidates.firsts).take(own)
    return of_words, _keys(
        (words.hashes.take(own), edits),
        (candidates.lemma_hashes, language_salt(standard)),
        (edits, language_salt(standard)),
        (edits, last_3.take(own)),
        (edits, listed_lemma, capitals),
        (listed, listed_level, known >> 1),
        (listed_level, known, change, seen_level > 0, salt),
        (seen, seen_level),
        (listed_prior >> 2, seen_prior >> 2, known > 0),
        (listed_suffix, listed_lemma, is_cut),
        (seen_suffix, seen_lemma, is_cut),
        (support, best_support - (support >> 1), change, known > 1),
        ((rival - frequency).clip(-1, _WIDEST_GAP), has_reading, known > 0),
        (shapes.take(own), change, listed_lemma > 0),
        (listed_prior, seen_lemma_level > 0),
        (edits, last_1.take(own), seen_lemma),
    )


def _shapes(words: Words) -> Ints:
    """The kinds of the first, the last and all characters, and the length."""
    kinds = words.table.kinds.astype(np.intp)
    kinds[words.ends] = 0
    first, last, anywhere = (
        kinds[words.starts],
        kinds[words.ends - 1],
        np.bitwise_or.reduceat(kinds, words.starts),
    )
    lengths = np.minimum(words.ends - words.starts, _LONG_WORD)
    shapes: Ints = first & (UPPER | SIGN) | (last & (UPPER | SIGN)) << 5 | anywhere << 10 | lengths << 15
    return shapes


def _keys(*crossed: tuple[Numbers, ...]) -> Keys:
    """A column for each tuple, whose values are hashed together."""
    hashes = np.empty((len(crossed), np.size(crossed[0][0])), np.uint64)
    for column, (row, parts) in enumerate(zip(hashes, crossed, strict=True)):
        row[:] = (column + 1) * int(MIXER) % 2**64
        for part in parts:
            row += part.view(np.uint64) if part.itemsize == _BASE.itemsize else part
            row *= _BASE
            row ^= row >> _ROTATION
    return short_keys(hashes).T

"""Turns documents into the guesser's input, for training and inference alike."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jrcnorm.known.matcher import Hit, outermost
from jrcnorm.known.name import ATTESTED
from jrcnorm.mention import TYPES
from jrcnorm.neural.keys import MIXER, Keys, short_keys
from jrcnorm.neural.word_features import word_features
from jrcnorm.neural.word_table import WordTable
from jrcnorm.text.alphabet import LOWER, SIGN, UPPER
from jrcnorm.text.tokens import Ints, Tokens

PADDING = 8  # Line ends between documents: more than the network can see across.
_STEM_LETTERS = 5
_TYPE_NUMBERS = {kind: number for number, kind in enumerate(TYPES, 1)}


class TokenBatch(NamedTuple):
    words: Keys
    """Features by token."""
    spellings: Keys
    """Of the folded words."""
    capitalised: Ints
    """The tokens that start with a capital, ordered so that each family's lie together."""
    families: Ints
    """Of those tokens. A family is a document's capitalised words with the same first letters."""

    def families_among(self, wanted: NDArray[np.bool_]) -> tuple[Ints, Ints]:
        """The capitalised tokens that are wanted, and how many of them each family has."""
        kept = wanted.take(self.capitalised)
        sizes = np.bincount(self.families[kept])
        return self.capitalised[kept], sizes[sizes > 0]


def token_batch(tokens: Tokens, hits: Iterable[Hit], word_table: WordTable, lang: str) -> TokenBatch:
    everything, first_kinds = np.arange(len(tokens.starts)), tokens.first_kinds
    stems = tokens.hashes(tokens.starts, np.minimum(tokens.starts + _STEM_LETTERS, tokens.ends))
    stems += tokens.owners.view(np.uint64) * MIXER
    order = stems.argsort()
    ordered = stems.take(order)
    family = np.zeros(len(order), np.intp)
    family[order[1:]] = (ordered[1:] != ordered[:-1]).cumsum()
    # How the document writes this word elsewhere: in lower case, or with a capital that no sentence start explains.
    upper, lower = (first_kinds & UPPER) > 0, (first_kinds & LOWER) > 0
    proper = upper & (first_kinds.take(everything - 1) != SIGN)
    in_lower, as_proper = (
        np.minimum(np.bincount(family[flags], minlength=len(family)).take(family) - flags, 2)
        for flags in (lower, proper)
    )
    extra = (_known_name_tags(len(everything), hits), in_lower * 2 + as_proper * 6 + upper)
    words = word_features(tokens, everything, word_table.facts(tokens.word_hashes), lang, extra)
    capitalised = order[upper.take(order)]
    return TokenBatch(words, short_keys(tokens.word_hashes), capitalised, family.take(capitalised))


def _known_name_tags(count: int, hits: Iterable[Hit]) -> Ints:
    tags = np.zeros(count, np.intp)
    for first, last, matches in outermost(hits):
        match = matches[0]
        reliability = match.name.reliability
        quality = match.declined + 2 * ((reliability > 0) + (reliability > ATTESTED))
        tag = (_TYPE_NUMBERS.get(match.name.type, 6) * 6 + quality) * 4
        if last - first == 1:
            tags[first] = tag
        else:
            tags[first], tags[first + 1 : last - 1], tags[last - 1] = tag + 1, tag + 2, tag + 3
    return tags

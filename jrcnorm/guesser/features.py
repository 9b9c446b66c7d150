"""Turns documents into the guesser's input, for training and inference alike."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from jrcnorm.known.matcher import Hit, outermost
from jrcnorm.known.name import ATTESTED
from jrcnorm.mention import TYPES
from jrcnorm.neural.keys import MIXER, Keys
from jrcnorm.neural.word_features import word_facts, word_features
from jrcnorm.neural.word_table import WordTable
from jrcnorm.text.alphabet import LOWER, SIGN, UPPER
from jrcnorm.text.tokens import Ints, Tokens

PADDING = 8  # Line ends between documents: more than the network can see across.
_STEM_LETTERS = 5
_TYPE_NUMBERS = {kind: number for number, kind in enumerate(TYPES, 1)}


class TokenBatch(NamedTuple):
    words: Keys
    capitalised: Ints
    """The tokens that start with a capital, ordered so that each family's lie together."""
    family_sizes: Ints
    """A family is a document's capitalised words with the same first letters."""


def token_batch(tokens: Tokens, hits: Iterable[Hit], word_table: WordTable, lang: str) -> TokenBatch:
    everything = np.arange(len(tokens.starts))
    first_kinds = tokens.kinds[tokens.starts]
    upper = (first_kinds & UPPER).astype(bool)
    stems = tokens.hashes(tokens.starts, np.minimum(tokens.starts + _STEM_LETTERS, tokens.ends))
    stems += tokens.owners.astype(np.uint64) * MIXER
    order = stems.argsort(kind="stable")
    ordered = stems[order]
    family = np.empty_like(order)
    family[order] = np.concatenate([[0], (ordered[1:] != ordered[:-1]).cumsum()])
    # How the document writes this word elsewhere: in lower case, or with a capital that no sentence start explains.
    lower = (first_kinds & LOWER).astype(bool)
    proper = upper & (np.roll(first_kinds, 1) != SIGN)
    elsewhere = sum(
        np.minimum(np.bincount(family, flags)[family] - flags, 2).astype(np.intp) * weight
        for flags, weight in ((lower, 1), (proper, 3))
    )
    extra = (_known_name_tags(len(everything), hits), elsewhere * 2 + upper)
    words = word_features(tokens, everything, word_facts(tokens, everything, word_table), lang, extra)
    capitalised = order[upper[order]]
    sizes = np.bincount(family[capitalised])
    return TokenBatch(words, capitalised, sizes[sizes > 0])


def _known_name_tags(count: int, hits: Iterable[Hit]) -> Ints:
    places: list[int] = []
    values: list[int] = []
    for first, last, matches in outermost(hits):
        match = matches[0]
        reliability = match.name.reliability
        quality = match.declined + 2 * ((reliability > 0) + (reliability > ATTESTED))
        tag = (_TYPE_NUMBERS.get(match.name.type, 6) * 6 + quality) * 4
        places += range(first, last)
        values += [tag] if last - first == 1 else [tag + 1, *[tag + 2] * (last - first - 2), tag + 3]
    tags = np.zeros(count, np.intp)
    tags[places] = values
    return tags

"""Turns documents into the guesser's input, for training and inference alike."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jrcnorm.known.matcher import Hit, outermost
from jrcnorm.known.name import ATTESTED
from jrcnorm.mention import TYPES
from jrcnorm.neural.keys import MIXER, Keys, short_keys
from jrcnorm.neural.word_features import word_features, word_shapes
from jrcnorm.neural.word_table import WordTable
from jrcnorm.text.alphabet import LOWER, SIGN, UPPER
from jrcnorm.text.tokens import Hashes, Ints, Tokens

PADDING = 8  # Line ends between documents: more than the network can see across.
_STEM_LETTERS = 5
_PACKING = np.array([1, 1 << 20, 1 << 40])
_TYPE_NUMBERS = {kind: number for number, kind in enumerate(TYPES, 1)}


class Forms(NamedTuple):
    """Tokens with the same features share a form."""

    features: Keys
    spellings: Keys
    """Of the folded words."""
    upper: NDArray[np.bool_]

    def taken(self, rows: Ints) -> "Forms":
        return Forms(self.features[rows], self.spellings[rows], self.upper[rows])


class TokenBatch(NamedTuple):
    forms: Forms
    form_of: Ints
    """By token."""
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
    order, family, _ = _groups(stems)
    # How the document writes this word elsewhere: in lower case, or with a capital that no sentence start explains.
    upper, lower = (first_kinds & UPPER) > 0, (first_kinds & LOWER) > 0
    proper = upper & (first_kinds.take(everything - 1) != SIGN)
    in_lower, as_proper = (
        np.minimum(np.bincount(family[flags], minlength=len(family)).take(family) - flags, 2)
        for flags in (lower, proper)
    )
    known = _known_name_tags(len(everything), hits)
    given = np.array([word_shapes(tokens, slice(None)), known, in_lower * 2 + as_proper * 6 + upper])
    _, form_of, examples = _groups(tokens.word_hashes + _PACKING.dot(given).view(np.uint64) * MIXER)
    words = tokens.word_hashes.take(examples)
    features = word_features(tokens, examples, word_table.facts(words), lang, given.take(examples, axis=1))
    capitalised = order[upper.take(order)]
    forms = Forms(features, short_keys(words), upper.take(examples))
    return TokenBatch(forms, form_of, capitalised, family.take(capitalised))


def _groups(values: Hashes) -> tuple[Ints, Ints, Ints]:
    """The order that puts equal values together, each value's group, and a member of each. Quicker than np.unique."""
    order = values.argsort()
    ordered = values.take(order)
    opens = np.ones(len(order), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=opens[1:])
    groups = np.empty_like(order)
    groups[order] = opens.cumsum() - 1
    return order, groups, order[opens]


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

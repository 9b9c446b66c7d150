"""Turns documents into the guesser's input, for training and inference alike."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jrcnorm.lexicon.matcher import Hit, outermost
from jrcnorm.lexicon.names import ATTESTED
from jrcnorm.mention import TYPES
from jrcnorm.model.keys import MIXER, Keys, short_keys
from jrcnorm.model.word_features import word_features
from jrcnorm.model.word_table import CASING, NAME_KINDS, WordTable
from jrcnorm.recognition.capitals import LETTER_CASES, distances_from_capitals, letter_cases
from jrcnorm.text.alphabet import LOWER, SIGN, UPPER
from jrcnorm.text.tokens import Hashes, Ints, Tokens

_STEM_LETTERS = 5
_PACKING = np.array([1, 1 << 20, 1 << 40, 1 << 50])
_HABITS = 1021
CASE_ROWS = 1 + LETTER_CASES * (1 + _HABITS)
_TYPE_NUMBERS = {kind: number for number, kind in enumerate(TYPES, 1)}


class Forms(NamedTuple):
    """What the network reads of each token."""

    features: Keys
    spellings: Keys
    """Of the folded words."""
    upper: NDArray[np.bool_]
    case_rows: NDArray[np.uint16]
    """Two for each token: how its text uses capitals, and that with how other texts write the word."""


class Words(NamedTuple):
    """Tokens, with all else that their forms depend on."""

    tokens: Tokens
    given: Ints
    """The three rows that `word_features` takes, and the letter cases."""
    distances: Ints
    """From the last capital."""
    table: WordTable
    lang: str

    def identities(self) -> Hashes:
        """Equal where the forms are."""
        packed: Hashes = _PACKING.dot(self.given).view(np.uint64)
        return self.tokens.word_hashes + packed * MIXER

    def forms(self, chosen: Ints | None = None) -> Forms:
        tokens, given, _, table, lang = self
        chosen = np.arange(len(tokens.starts)) if chosen is None else chosen
        words = tokens.word_hashes.take(chosen)
        facts, given = table.facts(words), given.take(chosen, axis=1)
        case_rows = np.empty((len(chosen), 2), np.uint16)
        case_rows[:, 0] = 1 + given[-1] * (1 + _HABITS)
        case_rows[:, 1] = case_rows[:, 0] + 1 + (facts[:, NAME_KINDS] * 7 + facts[:, CASING]) % _HABITS
        features = word_features(tokens, chosen, facts, lang, given[:-1])
        return Forms(features, short_keys(words), (tokens.first_kinds.take(chosen) & UPPER) > 0, case_rows)


class Families(NamedTuple):
    """A family is a document's capitalised words with the same first letters."""

    members: Ints
    """The tokens that start with a capital, ordered so that each family's lie together."""
    numbers: Ints
    """Of those tokens' families."""

    def among(self, wanted: NDArray[np.bool_]) -> tuple[Ints, Ints]:
        """The members that are wanted, and how many of them each family has."""
        kept = wanted.take(self.members)
        sizes = np.bincount(self.numbers[kept])
        return self.members[kept], sizes[sizes.nonzero()]


def guesser_input(
    tokens: Tokens, hits: Iterable[Hit], word_table: WordTable, lang: str
) -> tuple[Words, Families]:
    everything, first_kinds = np.arange(len(tokens.starts)), tokens.first_kinds
    stems = tokens.hashes(tokens.starts, np.minimum(tokens.starts + _STEM_LETTERS, tokens.ends))
    stems += tokens.owners.view(np.uint64) * MIXER
    order, family = _groups(stems)
    # How the document writes this word elsewhere: in lower case, or with a capital that no sentence start explains.
    upper, lower = (first_kinds & UPPER) > 0, (first_kinds & LOWER) > 0
    proper = upper & (first_kinds.take(everything - 1) != SIGN)
    in_lower, as_proper = (
        np.minimum(np.bincount(family[flags], minlength=len(family)).take(family) - flags, 2)
        for flags in (lower, proper)
    )
    known = _known_name_tags(len(everything), hits)
    line_ends = tokens.are_line_ends(everything)
    elsewhere = in_lower * 2 + as_proper * 6 + upper
    given = np.array([tokens.shapes, known, elsewhere, letter_cases(tokens, line_ends)])
    words = Words(tokens, given, distances_from_capitals(upper, line_ends), word_table, lang)
    capitalised = order[upper.take(order)]
    return words, Families(capitalised, family.take(capitalised))


def _groups(values: Hashes) -> tuple[Ints, Ints]:
    """The order that puts equal values together, and each value's group. Quicker than np.unique."""
    order = values.argsort()
    ordered = values.take(order)
    groups = np.zeros(len(order), np.intp)
    groups[order[1:]] = (ordered[1:] != ordered[:-1]).cumsum()
    return order, groups


def _known_name_tags(count: int, hits: Iterable[Hit]) -> NDArray[np.uint8]:
    tags = bytearray(count)
    for first, last, matches in outermost(hits):
        name, _, _, _, declined = matches[0]
        quality = declined + 2 * ((name.reliability > 0) + (name.reliability > ATTESTED))
        tag = (_TYPE_NUMBERS.get(name.type, 6) * 6 + quality) * 4
        if last - first == 1:
            tags[first] = tag
        else:
            tags[first:last] = tag + 1, *[tag + 2] * (last - first - 2), tag + 3
    return np.frombuffer(tags, np.uint8)

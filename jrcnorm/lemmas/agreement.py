"""Whether a phrase's adjectives and noun agree, as far as the dictionaries know them."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jrcnorm.text.tokens import Ints

Bits = NDArray[np.uint16]
"""A bit for each gender of the singular and of the plural, as the word table's AS_BASE_FORM has them for nouns."""

_GENDERS, _SINGULAR, _PLURAL = (np.uint16(bits) for bits in (0x155, 0x015, 0x140))
_SINGULAR_CASES, _PLURAL_CASES = np.uint16(0x555), np.uint16(0xAAA)
GENDER_BITS = np.array([1, 4, 16, 64, 256], np.uint16)
AGREEMENTS = 3 * 3


class Agreement(NamedTuple):
    genders: Bits
    """By token and candidate: of a candidate that is one of the token's nominatives."""
    with_next: Bits
    """By token: those that it may share with the next word of its phrase."""
    binding: Bits
    """The same, for a word that can only be an adjective of what follows."""

    @classmethod
    def of(cls, base_forms: Bits, cases: Bits, lasts: Ints) -> "Agreement":
        """`base_forms` is AS_BASE_FORM for the nominatives. `lasts` has each phrase's last token."""
        either = np.bitwise_or.reduce(base_forms, axis=1)
        nouns, adjectives = either & _GENDERS, either >> 1 & _GENDERS
        shared = cases[:-1] & cases[1:]
        numbers = (shared & _SINGULAR_CASES > 0) * _SINGULAR | (shared & _PLURAL_CASES > 0) * _PLURAL
        pairs = np.zeros((2, len(cases)), np.uint16)
        leading = adjectives[:-1] & (nouns | adjectives)[1:] & numbers
        pairs[:, :-1] = leading | nouns[:-1] & adjectives[1:] & numbers, leading * (nouns[:-1] == 0)
        pairs[:, lasts] = 0
        return cls(((base_forms | base_forms >> 1) & _GENDERS).view(np.uint16), *pairs)

    def evidence(self) -> Ints:
        """By token and candidate, for either neighbour: 0 if they cannot agree, else 1, or 2 if they then do."""
        sides = np.array([self.with_next, np.roll(self.with_next, 1)])[..., None]
        following, preceding = (sides > 0).view(np.uint8) + (sides & self.genders > 0)
        return following * 3 + preceding  # type: ignore[no-any-return]

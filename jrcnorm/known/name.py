"""A row of a lexicon or of a user's name list."""

from typing import NamedTuple

ATTESTED = 0.5
"""The reliability of a name that a corpus has, but too seldom for the lookup to answer alone."""


class Name(NamedTuple):
    """Empty strings stand for what the list does not say."""

    name: str
    """The base form."""
    id: str = ""
    type: str = ""
    gender: str = ""
    """"m" or "f", for a person."""
    lang: str = ""
    lemma: str = ""
    """A pinned base form, given in place of `name`."""
    blocked: bool = False
    reliability: float = 0.0
    """How often the lookup alone was right in training: 0, ATTESTED, or the measured share."""
    listed: bool = False
    """On a user's list, and so ahead of all other names."""

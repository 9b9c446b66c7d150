"""The default lookup and the JRC paper's four systems, as settings of the one pipeline."""

from typing import NamedTuple


class Lookup(NamedTuple):
    wildcards: bool = True
    threshold: float = 0.01
    as_published: bool = False
    """No paradigms, no inflected places, and a match is believed without asking the networks."""


PRESETS = {
    "jrc-1": Lookup(wildcards=False, as_published=True),
    "jrc-2": Lookup(threshold=0.0, as_published=True),
    "jrc-3": Lookup(threshold=0.01, as_published=True),
    "jrc-4": Lookup(threshold=0.001, as_published=True),
}

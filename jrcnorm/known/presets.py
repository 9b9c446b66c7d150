"""The default lookup and the JRC paper's four systems, as settings of the one pipeline."""

from typing import NamedTuple

from jrcnorm.errors import JrcnormError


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


def lookup_for(preset: str | None, threshold: float | None) -> Lookup:
    if preset is not None and preset not in PRESETS:
        raise JrcnormError(f"unknown preset {preset!r}; choose from {', '.join(PRESETS)}")
    if threshold is not None and not 0 <= threshold <= 1:
        raise JrcnormError(f"the threshold is a probability; give one from 0 to 1, not {threshold}")
    lookup = PRESETS[preset] if preset else Lookup()
    return lookup if threshold is None else lookup._replace(threshold=threshold)

"""Why a mention got its base form."""

from typing import NamedTuple

from jrcnorm.lemmas.protocol import Reading
from jrcnorm.lexicon.matcher import Match
from jrcnorm.mention import Mention


class KnownMatch(NamedTuple):
    """A known name that the mention's words may be a form of."""

    name: str
    entity_id: str
    rule: str
    """The suffix replacements from the name to the text, such as "ej→ejem, iš→išem"."""
    probability: float
    """That of the least likely of them."""

    @classmethod
    def of(cls, match: Match) -> "KnownMatch":
        changes = [
            f"{rule.ending}→{rule.inflection}" for rule in match.rules if rule.ending != rule.inflection
        ]
        return cls(match.name.name, match.name.id, ", ".join(changes) or "unchanged", match.probability)


class Explanation(NamedTuple):
    mention: Mention
    stage: str
    """"list", "lexicon" or "classifier": the same as the mention's `source`."""
    known: KnownMatch | None
    """The known name that the mention is, if any."""
    outvoted: tuple[KnownMatch, ...]
    """Known names that passed the suffix filter, but were not chosen."""
    rejected: tuple[KnownMatch, ...]
    """Known names whose wildcards matched, but whose rule is below the threshold."""
    alternatives: tuple[Reading, ...]
    """The classifier's readings, best first."""

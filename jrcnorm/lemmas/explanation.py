"""Why a mention got its base form."""

from collections.abc import Sequence
from typing import NamedTuple

from jrcnorm.lemmas.protocol import Reading
from jrcnorm.lexicon.matcher import Match, Matcher
from jrcnorm.mention import Mention
from jrcnorm.spelling.matcher import PartMatch
from jrcnorm.table.spans import Answer
from jrcnorm.text.tokens import folded_words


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
        rule = (", ".join(changes) or "unchanged") if match.rules else "by its parts"
        return cls(match.name.name, match.name.id, rule, match.probability)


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
    """The answer, and then the classifier's other readings, best first."""
    parts: tuple[PartMatch, ...] = ()
    """Of a listed name: each part as the list has it and as the text does, and how likely they are one."""


def explanation(
    mention: Mention,
    answer: Answer,
    phrase: str,
    matcher: Matcher,
    readings: Sequence[Reading],
    parts: tuple[PartMatch, ...],
) -> Explanation:
    words = folded_words(phrase, matcher.lexicon.alphabet)
    matches = matcher.whole(words)
    return Explanation(
        mention,
        answer.source,
        KnownMatch.of(answer.match) if answer.match else None,
        tuple(KnownMatch.of(match) for match in matches if match != answer.match),
        tuple(KnownMatch.of(match) for match in matcher.unfiltered(words) if match not in matches),
        (
            Reading(mention.lemma, mention.score, mention.type),
            *(reading for reading in readings if reading.lemma.lower() != mention.lemma.lower()),
        ),
        parts,
    )

"""In a sentence about sport, a town's name stands for its club, unless a preposition makes it a place."""

import re
from collections.abc import Collection
from functools import cache

from jrcnorm.language.rule_files import name_part
from jrcnorm.linking.identities import Identities, Identity
from jrcnorm.linking.institutions import Mentions, sentence_around
from jrcnorm.linking.table import Kind

_TOWN = Kind.TOWN.value


@cache
def _sport() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{name_part('sport').pattern})")


def clubs_among_towns(
    text: str, mentions: Mentions, distinct: Collection[Identity], identities: Identities
) -> dict[int, str]:
    """The id of each such club, by its place among the mentions."""
    towns = [one for one in distinct if one.kind == _TOWN and len(one.words) == 1 and not one.listed]
    clubs = {town: club for town in towns if (club := identities.club(town.words[0]))}
    found = {}
    for at, (answer, identity) in enumerate(mentions if clubs else ()):
        if identity in clubs:
            before, after = (part.lower() for part in sentence_around(text, answer))
            is_place = name_part("whereabouts").fullmatch("".join(before.split()[-1:]))
            if not is_place and _sport().search(f"{before} {after}"):
                found[at] = clubs[identity]
    return found

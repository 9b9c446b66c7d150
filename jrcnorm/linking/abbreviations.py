"""Joins an abbreviation to the name that it stands for."""

from collections import defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from typing import TypeVar

from jrcnorm.linking.identities import Identity
from jrcnorm.linking.institutions import Mentions

Owner = TypeVar("Owner", bound=Hashable)


def expansions(
    abbreviations: Collection[str], names: Iterable[tuple[Owner, Sequence[str]]]
) -> dict[str, set[Owner]]:
    """For each folded abbreviation, the owners of the names whose words have it as their initials."""
    found = defaultdict(set)
    for owner, words in names:
        if len(words) > 1:
            for least in (0, 2):
                if (initials := "".join([word[0] for word in words if len(word) > least])) in abbreviations:
                    found[initials].add(owner)
    return found


def join_abbreviations(
    text: str, mentions: Mentions, ids: dict[Identity, str], placed: dict[int, str]
) -> None:
    """An abbreviation joins the name that it follows in brackets, or the only name with its initials."""
    short = {identity.words[0] for identity in ids if identity.short}
    if not short:
        return
    own_ids = {mentions[at][1]: entity_id for at, entity_id in placed.items()}
    spelled = expansions(short, ((one, one.words) for one in ids if one.type not in ("PER", None)))
    pairs = {}
    for at, (answer, identity) in enumerate(mentions):
        if identity.short and at and text.endswith(" (", 0, start := answer.parts[0][0]):
            before, full = mentions[at - 1]
            adjoining = not text[before.parts[-1][1] : start - 2][:3].strip('"»“”')
            if adjoining and len(full.words) > 1 and full.type == identity.type:
                pairs[identity] = full
    for identity in ids:
        if not identity.short:
            continue
        fitting = spelled.get(identity.words[0], set())
        full_name = pairs.get(identity)
        if full_name is None and len({own_ids.get(one, ids[one]) for one in fitting}) == 1:
            full_name = next(one for one in ids if one in fitting)
        if full_name is not None:
            _join(identity, full_name, identity in pairs, full_name in fitting, ids, own_ids)


def _join(
    short: Identity,
    full: Identity,
    in_brackets: bool,
    has_initials: bool,
    ids: dict[Identity, str],
    own_ids: dict[Identity, str],
) -> None:
    if short.listed or (short.sure and in_brackets and not full.known and not full.phrase.national):
        if in_brackets and not full.listed:
            ids[full] = ids[short]
    elif has_initials:
        if in_brackets or not short.sure:
            ids[short] = own_ids.get(full, ids[full])
    elif full.known or full.phrase.national:
        if not short.sure:
            ids[short] = own_ids.get(full, ids[full])
    elif len(short.words[0]) > 2:
        # The name is translated and its abbreviation is not, so that alone is the same in each language.
        ids[full] = ids[short]
    else:
        ids[short] = ids[full]

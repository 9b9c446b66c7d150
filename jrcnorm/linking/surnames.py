"""In a document, a surname, a given name or a name with initials joins the full name that it is part of."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher

from jrcnorm.linking.identities import Identity
from jrcnorm.linking.keys import KeyMaker

_MOST_NAMESAKES = 20
_SLIP = 0.8


def join_surnames(counts: Mapping[Identity, int], ids: dict[Identity, str], keys: KeyMaker) -> None:
    """`counts` is in the order of first mention."""
    bearers: dict[str, list[Identity]] = defaultdict(list)
    for identity in counts:
        if identity.person.is_full:
            for part in {*identity.person.parts, *identity.words}:
                bearers[part].append(identity)
    if not bearers:
        return
    places = {identity: at for at, identity in enumerate(counts)}
    # The longer names first, so that each shorter one finds their final ids.
    for identity in sorted([one for one in counts if _may_be_short(one)], key=lambda one: -len(one.words)):
        last = identity.person.parts[-1] if identity.person.parts else identity.phrase.key
        namesakes = bearers.get(identity.words[-1]) or bearers.get(last, [])
        if not namesakes or len(namesakes) > _MOST_NAMESAKES:
            continue
        if len(identity.words) > 1:
            # The list's own matching has already found that this is someone else.
            namesakes = [other for other in namesakes if not other.listed]
        if identity.person.is_full:
            if len(namesakes) > 1:
                _join_full_name(identity, namesakes, counts, ids, keys)
        elif fuller := [other for other in namesakes if _abbreviates(identity, other)]:
            found = {ids[other] for other in fuller}
            if len(found) > 1 and ids[identity] not in found:
                # It is the one whom the text had named before first using the short name.
                found = {ids[other] for other in fuller if places[other] < places[identity]}
            if len(found) == 1:
                ids[identity] = found.pop()
            elif ids[identity] not in found:
                ids[identity] = identity.unknown_id or identity.id


def _may_be_short(identity: Identity) -> bool:
    """A surname alone is now and then taken for a firm or a place."""
    if identity.listed:
        return False
    return bool(identity.person.parts) or (
        len(identity.words) == 1 and not identity.known and bool(identity.type)
    )


def _abbreviates(short: Identity, full: Identity) -> bool:
    parts, whole = short.person.parts, full.person.parts
    if not parts:
        return short.words[0] == full.words[-1] and not short.short
    if len(parts) == 1:
        return len(parts[0]) > 1
    initials = {whole[0][0], full.words[0][0], full.words[1][0] if full.person.patronymic else ""}
    return parts[0] in initials or short.words[0] in initials


def _join_full_name(
    identity: Identity,
    namesakes: Sequence[Identity],
    counts: Mapping[Identity, int],
    ids: dict[Identity, str],
    keys: KeyMaker,
) -> None:
    person = identity.person
    others = [other for other in namesakes if ids[other] != ids[identity]]
    fuller = [other for other in others if _is_within(identity, other)]
    if len({ids[other] for other in fuller}) == 1:
        other = fuller[0]
        # A middle name does not make a known person unknown, as another patronymic does.
        if identity.known and not other.known and not other.person.patronymic:
            ids[other] = ids[identity]
        elif not (identity.known and other.known):
            ids[identity] = ids[other]
    elif not fuller and not identity.known:
        for other in others:
            commoner = other.known or counts[other] > counts[identity]
            if commoner and person.parts[1:] == other.person.parts[1:] and _is_slip(identity, other, keys):
                ids[identity] = ids[other]


def _is_within(short: Identity, full: Identity) -> bool:
    parts, whole = short.person.parts, full.person.parts
    if short.person.patronymic:
        return False
    if full.person.patronymic:
        return parts == whole or list(short.words) == list(full.words[:2])
    same_ends = len(parts) == 2 and parts == (whole[0], whole[-1])
    return len(parts) < len(whole) and (same_ends or parts == whole[-len(parts) :])


def _is_slip(identity: Identity, other: Identity, keys: KeyMaker) -> bool:
    """A mistyped given name, which is nobody's. Petr and Petra are both names."""
    first, second = identity.words[0], other.words[0]
    if keys.is_given_name(first) or identity.person.patronymic != other.person.patronymic:
        return False
    return sorted(first) == sorted(second) or SequenceMatcher(None, first, second).ratio() >= _SLIP

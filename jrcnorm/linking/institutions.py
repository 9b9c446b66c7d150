"""Whose ministry, court or party is meant: its own phrase says so, or strong evidence in the document."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from jrcnorm.language.rule_files import name_part
from jrcnorm.linking.glossary import concepts_of
from jrcnorm.linking.identities import Identities, Identity, chosen
from jrcnorm.linking.keys import Phrase, name_words
from jrcnorm.linking.table import Kind
from jrcnorm.table.spans import Answer

Mentions = Sequence[tuple[Answer, Identity]]

_NEARBY_CHARS, _SENTENCE_CHARS = 40, 200
_PLACE_WORD = re.compile(r"\b(?:[A-ZÀ-ŽЀ-ЯҐ]\w+|\w{2,}[сцшчscšzč]ь?[кk]\w{1,3}\b)")
_WORDS_AFTER = re.compile(r"[\"»“”]?( [\w ]*)")
_SENTENCE_END = re.compile(r"[.!?]\s|\n")
_MOST_CANDIDATES = 50
_MAJORITY, _SHARE_ABROAD, _FEWEST_ABROAD = 0.5, 0.7, 3


def place_institutions(
    text: str,
    mentions: Mentions,
    counts: Mapping[Identity, int],
    ids: Mapping[Identity, str],
    identities: Identities,
) -> dict[int, str]:
    """The id of each national institution whose country is found, by its place among the mentions."""
    if not any(identity.phrase.national for identity in counts):
        return {}
    placed: dict[int, str] = {}
    # For each concept, the names so far that have it and say whose they are.
    named: dict[str, dict[str, frozenset[str]]] = {}
    votes: Counter[str] = Counter()
    for identity, count in counts.items():
        if identity.country:
            votes[identity.country] += count
    for at, (answer, identity) in enumerate(mentions):
        concepts, entity_id = identity.phrase.concepts, ids[identity]
        if identity.phrase.national:
            whose = _own_phrase(text, mentions, at, identities)
            if not whose and not identity.known:
                earlier = named.get(min(concepts), {})
                fuller = [other for other, own in earlier.items() if concepts < own]
                if len(fuller) == 1:
                    placed[at] = fuller[0]
                    continue
                whose = _own_sentence(text, answer, identities) or _usual_country(
                    votes, identity.phrase, identities
                )
                if whose:
                    placed[at] = _id(identities.institution(whose, identity.phrase), identities)
                continue
            if whose and whose != identity.country:
                own = identities.institution(whose, identity.phrase)
                # The Verkhovna Rada is Ukraine's, whether or not the table says so.
                if own.known or identity.country or not identity.known or not whose.isupper():
                    concepts, entity_id = own.phrase.concepts, _id(own, identities)
                    placed[at] = entity_id
        if identity.type == "ORG":
            for concept in concepts:
                if len(earlier := named.setdefault(concept, {})) < _MOST_CANDIDATES:
                    earlier[entity_id] = concepts
    return placed


def _id(identity: Identity, identities: Identities) -> str:
    row = chosen(identity.candidates, ())
    return identity.id if row is None else identities.table.id(row)


def _own_phrase(text: str, mentions: Mentions, at: int, identities: Identities) -> str:
    """A country's code or a place's stem, from "МИД Польши" or "polského ministerstva"."""
    parts = mentions[at][0].parts
    start, end = parts[0][0], parts[-1][1]
    following = _WORDS_AFTER.match(text, end, end + _NEARBY_CHARS)
    after = name_words(following[1]) if following else []
    joined = bool(after) and name_part("belonging").fullmatch(after[0]) is not None
    place = None
    if at + 1 < len(mentions):
        answer, other = mentions[at + 1]
        gap = text[end : answer.parts[0][0]] if answer.parts[0][0] - end < _NEARBY_CHARS else "."
        if gap.split() == (after[:1] if joined else []) and "\n" not in gap:
            place = other if other.type == "LOC" or other.kind == Kind.COUNTRY else None
    if place and place.kind == Kind.COUNTRY and not joined:
        return place.country
    before = text[max(0, start - _NEARBY_CHARS) : start].rstrip('"«„“')
    for word in reversed(before.split()[-2:] if before[-1:].isspace() else []):
        words = name_words(word) if word[-1].isalpha() else []
        if len(words) == 1 and (country := identities.adjective_country(words[0])):
            return country
        # An adjective such as "supreme" may stand between.
        if len(words) != 1 or not name_part("place_adjective").fullmatch(words[0]):
            break
    if place:
        # A court in Warsaw is Poland's. The court of Pennsylvania is its own.
        if place.kind == Kind.COUNTRY or (joined and place.kind == Kind.TOWN and len(after[0]) == 1):
            return place.country
        return "-".join(map(identities.keys.stem, place.words[-2:]))
    for word in after[joined : joined + 2]:
        if identities.keys.concept(word) not in concepts_of("state_form"):
            capital = text[end : end + _NEARBY_CHARS].split()[joined][0].isupper()
            return identities.word_country(word) if capital else ""
    return ""


def sentence_around(text: str, answer: Answer) -> tuple[str, str]:
    """What stands before and after a name in its sentence."""
    start, end = answer.parts[0][0], answer.parts[-1][1]
    before = _SENTENCE_END.split(text[max(0, start - _SENTENCE_CHARS) : start])[-1]
    return before, _SENTENCE_END.split(text[end : end + _SENTENCE_CHARS], 1)[0]


def _own_sentence(text: str, answer: Answer, identities: Identities) -> str:
    """The one country that the sentence names. A foreign one must be named twice, as it may be the object."""
    words = _PLACE_WORD.findall(" ".join(sentence_around(text, answer)))
    countries = [country for word in words if (country := identities.place_country(word.lower()))]
    enough = len(set(countries)) == 1 and (len(countries) > 1 or countries[0] == identities.home)
    return countries[0] if enough else ""


def _usual_country(votes: Counter[str], phrase: Phrase, identities: Identities) -> str:
    """The country of most of the document's places, people and organisations."""
    if not votes:
        return ""
    [(country, count)], home = votes.most_common(1), identities.home
    if count <= _MAJORITY * votes.total() or (country != home and count < _FEWEST_ABROAD):
        return ""
    if country == home or count >= _SHARE_ABROAD * votes.total():
        return country
    # Less will do where that country is known to have one of this name, and the language's own is not.
    there, here = (identities.institution(whose, phrase).known for whose in (country, home))
    return country if there and not here and not votes[home] else ""

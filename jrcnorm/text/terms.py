"""A lemmatized text as the terms of an index or a topic model."""

import re
from collections.abc import Collection, Iterable

from jrcnorm.errors import JrcnormError
from jrcnorm.mention import UPOS, Token

_WORDS = frozenset(UPOS) - {"PUNCT", "SYM"}
_BETWEEN_WORDS = re.compile(r'[\s"«»„“”,()]+')


def checked_tags(pos: Collection[str] | None) -> frozenset[str]:
    """In any letter case, and also as one string with commas or spaces. None is all but signs."""
    if pos is None:
        return _WORDS
    tags = frozenset((pos if isinstance(pos, str) else " ".join(pos)).upper().replace(",", " ").split())
    if unknown := tags.difference(UPOS):
        raise JrcnormError(f"no part of speech {min(unknown)!r}; choose from {', '.join(UPOS)}")
    return tags


def terms(tokens: Iterable[Token], pos: Collection[str] | None = None, ids: bool = False) -> list[str]:
    """The lemmas, with each name as one term that counts as PROPN: "Нижний_Новгород", or with `ids` its id.

    `pos` are the parts of speech to keep (default: all but PUNCT and SYM). No term holds a space.
    """
    kept = checked_tags(pos)
    found, latest = [], None
    for _, _, _, lemma, tag, mention in tokens:
        if mention is None:
            if tag in kept:
                found.append("_".join(lemma.split()))
        elif mention != latest and "PROPN" in kept:
            latest = mention
            name = mention.entity_id if ids else _BETWEEN_WORDS.sub(" ", mention.lemma)
            found.append("_".join(name.split()))
    return list(filter(None, found))

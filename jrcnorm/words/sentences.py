"""Splits a lemmatized text into sentences. Its tags and names tell an abbreviation's full stop from an end."""

from collections.abc import Callable, Sequence
from itertools import pairwise

from jrcnorm.mention import Token

_STOPS = tuple(".!?…")
_OPENING = ("«", "„", "“", "»", '"', "(", "[", "—", "–", "-")


def split_sentences(
    tokens: Sequence[Token], lines: Sequence[int], is_abbreviation: Callable[[str], bool]
) -> list[list[Token]]:
    """`lines` has the number of each token's line."""
    starts, stop = [0], None
    for at, (before, token) in enumerate(pairwise(tokens), 1):
        if before.text.endswith(_STOPS):
            stop = at - 1
        elif before.pos not in ("PUNCT", "SYM") or starts[-1] == at - 1:
            stop = None
        if before.end == token.start or (token.mention and token.mention == before.mention):
            continue
        first = tokens[at + 1] if token.text in _OPENING and at + 1 < len(tokens) else token
        if first is not token and at + 2 < len(tokens) and tokens[at + 2].text.endswith(("?", "!")):
            # A quoted call or question is speech, whatever else its word may name.
            first = first._replace(mention=None, pos="X")
        if lines[at] > lines[at - 1] or (stop is not None and _ends_at(tokens, stop, first, is_abbreviation)):
            starts.append(at)
            stop = None
    return [list(tokens[first:last]) for first, last in pairwise([*starts, len(tokens)]) if first < last]


def _ends_at(
    tokens: Sequence[Token], stop: int, following: Token, is_abbreviation: Callable[[str], bool]
) -> bool:
    letter, sign = following.text[0], tokens[stop].text
    if not (letter.isupper() or letter.isdecimal()):
        return False
    if not sign.endswith(".") or sign.endswith(".."):
        return True
    word = sign[:-1] or (tokens[stop - 1].text if stop else "")
    if word.isdecimal() and len(word) <= 2:
        # An ordinal, or a number in a list.
        return stop > 1 and letter.isupper() and following.mention is None and following.pos != "NOUN"
    if (len(word) == 1 and word.isupper()) or "." in word or is_abbreviation(word):
        return (
            letter.isupper()
            and len(following.text.rstrip(".")) + len(word) > 2
            and following.mention is None
            and following.pos != "PROPN"
        )
    return True

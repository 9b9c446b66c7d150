"""Undoes what hides a name from the eye of a program: decomposed accents, stress marks, look-alike letters."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from typing import NamedTuple

import regex

from jrcnorm.mention import Parts

_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff"
_MARKS = "\u0300-\u036f"
# `re` skips ahead quickly to a set of characters, but not to a repeated one.
_HIDDEN = re.compile(f"[{_MARKS}{_INVISIBLE}][{_MARKS}{_INVISIBLE}]*")
_STRESS = "\u0301"
_LATIN_TWINS, _CYRILLIC_TWINS = "ABCEHIÏKMOPTXYaceiïopxyËë", "АВСЕНІЇКМОРТХУасеіїорхуЁё"
_TO_CYRILLIC = str.maketrans(_LATIN_TWINS + "áéóý", _CYRILLIC_TWINS + "аеоу")
_TO_LATIN = str.maketrans(_CYRILLIC_TWINS, _LATIN_TWINS)
_LATIN, _CYRILLIC = "A-Za-zÀ-ÖØ-öø-ž", "Ѐ-ӿ"
_HAS_LATIN, _HAS_CYRILLIC = re.compile(f"[{_LATIN}]"), re.compile(f"[{_CYRILLIC}]")
_SCRIPT_CHANGE = re.compile(f"[{_LATIN}](?:(?=[{_CYRILLIC}])|(?<=[{_CYRILLIC}].))")
_WORD = regex.compile(r"\p{L}+")


class Cleaned(NamedTuple):
    """A cleaned text, and the way between its offsets and the original's."""

    text: str
    removed: list[int]
    """Offsets in the original of the characters that are gone."""
    gaps: list[int]
    """The same places as offsets in `text`."""

    def original_parts(self, parts: Parts) -> Parts:
        gaps = self.gaps
        return (
            tuple((a + bisect_right(gaps, a), b + bisect_right(gaps, b)) for a, b in parts) if gaps else parts
        )

    def clean_parts(self, parts: Parts) -> Parts:
        gone = self.removed
        return (
            tuple((a - bisect_left(gone, a), b - bisect_left(gone, b)) for a, b in parts) if gone else parts
        )


def clean(text: str) -> Cleaned:
    pieces, position = [], 0
    removed: list[int] = []
    for hidden in _HIDDEN.finditer(text):
        before = text[position : hidden.start()]
        if before:
            marks = hidden[0].replace(_STRESS, "") if _HAS_CYRILLIC.match(before[-1]) else hidden[0]
            pieces.append(before[:-1] + unicodedata.normalize("NFC", before[-1] + marks[:3])[0])
        removed.extend(range(*hidden.span()))
        position = hidden.end()
    text = "".join(pieces) + text[position:]
    if _HAS_CYRILLIC.search(text) and _SCRIPT_CHANGE.search(text):
        text = _WORD.sub(_in_one_script, text)
    return Cleaned(text, removed, [offset - count for count, offset in enumerate(removed)])


def _in_one_script(match: regex.Match[str]) -> str:
    word = match[0]
    if not _SCRIPT_CHANGE.search(word):
        return word
    cyrillic = word.translate(_TO_CYRILLIC)
    if not _HAS_LATIN.search(cyrillic):
        return cyrillic
    latin = word.translate(_TO_LATIN)
    # A last Cyrillic letter on a Latin word is an ending ("Brexitа"), not a slip.
    return word if _HAS_CYRILLIC.search(latin) or _HAS_CYRILLIC.match(word[-1]) else latin

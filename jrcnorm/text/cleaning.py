"""Undoes what hides a name from a program: markup, decomposed accents, look-alike letters, another script."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import regex
from numpy.typing import NDArray

from jrcnorm.mention import Parts
from jrcnorm.text import markup
from jrcnorm.text.alphabet import ANY_LANGUAGE, Alphabet
from jrcnorm.text.transliteration import transliteration

Replacement = tuple[int, int, str]
"""A start, an end, and what is read in place of that stretch."""

_INVISIBLE = "\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff"
_MARKS = "\u0300-\u036f"
# `re` skips ahead quickly to a set of characters, but not to a repeated one.
_HIDDEN = re.compile(f"[{_MARKS}{_INVISIBLE}][{_MARKS}{_INVISIBLE}]*(?:(?<=\u00ad)\r?\n[ \t]*)?")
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
    origins: NDArray[np.int32] | None = None
    """A row of where each character starts in the original, and one of where it ends. None if nothing moved."""

    def original_parts(self, parts: Parts) -> Parts:
        """The parts are not empty."""
        if self.origins is None:
            return parts
        return tuple([(self.origins.item(0, start), self.origins.item(1, end - 1)) for start, end in parts])

    def clean_parts(self, parts: Parts) -> Parts:
        if self.origins is None:
            return parts
        return tuple(map(tuple, self.origins[0].searchsorted(np.array(parts, np.int32)).tolist()))

    def replaced(self, replacements: Iterable[Replacement]) -> "Cleaned":
        """The stretches are in order, and neither empty nor overlapping."""
        pieces, position, moving = [], 0, []
        for start, end, new in replacements:
            pieces += [self.text[position:start], new]
            position = end
            if not end - start == len(new) == 1:
                moving.append((start, end, len(new)))
        text = "".join(pieces) + self.text[position:]
        if not moving:
            return Cleaned(text, self.origins)
        if self.origins is None:
            origins = np.arange(len(self.text), dtype=np.int32) + np.array([[0], [1]], np.int32)
        else:
            origins = self.origins.copy()
        copies = np.ones(len(self.text), np.intp)
        for start, end, length in moving:
            copies[start:end], copies[start] = 0, length
            origins[1, start] = origins[1, end - 1]
        return Cleaned(text, origins.repeat(copies, axis=1))


def clean(text: str, alphabet: Alphabet = ANY_LANGUAGE) -> Cleaned:
    return _in_own_script(_with_plain_letters(_without_markup(text), alphabet), alphabet)


def _without_markup(text: str) -> Cleaned:
    cleaned = Cleaned(text).replaced(markup.tags(text)) if "<" in text else Cleaned(text)
    if "&" not in cleaned.text:
        return cleaned
    cleaned = cleaned.replaced(markup.references(cleaned.text))
    # Feeds escape their markup.
    return cleaned.replaced(markup.tags(cleaned.text)) if "&lt;" in text else cleaned


def _with_plain_letters(cleaned: Cleaned, alphabet: Alphabet) -> Cleaned:
    text, origins = cleaned.replaced(_composed(cleaned.text, alphabet.stress_marks))
    if _HAS_CYRILLIC.search(text) and _SCRIPT_CHANGE.search(text):
        text = _WORD.sub(partial(_in_one_script, _to_cyrillic(alphabet)), text)
    return Cleaned(text, origins)


def _in_own_script(cleaned: Cleaned, alphabet: Alphabet) -> Cleaned:
    """For a language with two scripts, the text in that of its tables."""
    if not alphabet.transliteration:
        return cleaned
    scripts = transliteration(alphabet)
    text, origins = cleaned.replaced(scripts.digraphs(cleaned.text))
    return Cleaned(scripts.single_letters(text), origins)


def _composed(text: str, stress_marks: str) -> Iterator[Replacement]:
    for hidden in _HIDDEN.finditer(text):
        start, end = hidden.span()
        letter, marks = text[start - 1 : start], hidden[0]
        if _HAS_CYRILLIC.match(letter):
            marks = marks.translate(dict.fromkeys(map(ord, stress_marks)))
        yield (start - 1, end, unicodedata.normalize("NFC", letter + marks[:3])[0]) if start else (0, end, "")


@cache
def _to_cyrillic(alphabet: Alphabet) -> dict[int, int]:
    return _TO_CYRILLIC | {ord(latin): ord(own) for latin, own in alphabet.lookalikes.items()}


def _in_one_script(to_cyrillic: dict[int, int], match: regex.Match[str]) -> str:
    word = match[0]
    if not _SCRIPT_CHANGE.search(word):
        return word
    cyrillic = word.translate(to_cyrillic)
    if not _HAS_LATIN.search(cyrillic):
        return cyrillic
    latin = word.translate(_TO_LATIN)
    # A last Cyrillic letter on a Latin word is an ending ("Brexitа"), not a slip.
    return word if _HAS_CYRILLIC.search(latin) or _HAS_CYRILLIC.match(word[-1]) else latin

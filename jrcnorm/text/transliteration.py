"""A language with two scripts is read in that of its tables, and answered in the one that was typed."""

import re
from collections.abc import Iterator, Mapping
from functools import cache

import regex

from jrcnorm.text.alphabet import Alphabet

_WORD = regex.compile(r"\p{L}+")


class Transliteration:
    def __init__(self, read_as: Mapping[str, str]) -> None:
        self._read_as = dict(read_as) | {typed.upper(): read.capitalize() for typed, read in read_as.items()}
        self._typed_as = {read: typed for typed, read in read_as.items()}
        self._table = str.maketrans(self._read_as)
        self._typed = re.compile(f"[{''.join(self._read_as)}]")
        self._digraph = re.compile(
            "|".join(typed for typed, read in self._read_as.items() if len(read) > 1) or "(?!)"
        )
        self._read = re.compile("|".join(sorted(self._typed_as, key=len, reverse=True)), re.IGNORECASE)

    def digraphs(self, text: str) -> Iterator[tuple[int, int, str]]:
        """The letters that become two: Љ is Lj, but LJ among capitals."""
        for letter in self._digraph.finditer(text):
            start, end = letter.span()
            read = self._read_as[letter[0]]
            in_capitals = text[start : end + 1].isupper() and (
                text[end : end + 1].isupper() or text[start - 1 : start].isupper()
            )
            yield start, end, read.upper() if in_capitals else read

    def single_letters(self, text: str) -> str:
        return text.translate(self._table) if self._typed.search(text) else text

    def as_typed(self, lemma: str, typed: str) -> str:
        """Each word of a base form in the script of the word that it came from."""
        if not self._typed.search(typed):
            return lemma
        words = _WORD.findall(typed)

        def retyped(word: regex.Match[str]) -> str:
            # The nearest spelling, since a listed name may have its words in another order.
            stem, rest, source = max(
                (self._shared_stem(word[0], source) for source in words), key=lambda found: len(found[0])
            )
            return stem + (self._read.sub(self._typed_letter, rest) if self._typed.search(source) else rest)

        return _WORD.sub(retyped, lemma)

    def _shared_stem(self, word: str, source: str) -> tuple[str, str, str]:
        """The letters that `source` has too are kept from it, for "nj" may have been њ or нј."""
        stem = ""
        for letter in source:
            read = self._read_as.get(letter, letter).lower()
            if not word.lower().startswith(read):
                break
            stem, word = stem + (letter.upper() if word[0].isupper() else letter.lower()), word[len(read) :]
        return stem, word, source

    def _typed_letter(self, read: re.Match[str]) -> str:
        letter = self._typed_as.get(read[0].lower(), read[0])
        return letter.upper() if read[0][0].isupper() else letter


@cache
def transliteration(alphabet: Alphabet) -> Transliteration:
    return Transliteration(alphabet.transliteration)

"""A word of any script as a string of sounds, by the tables of `rules/matcher/`."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache

from jrcnorm.language.rule_files import rule_rows
from jrcnorm.text.caching import text_cache


@cache
def letter_table(name: str) -> dict[str, str]:
    rows = [row[1] for row in rule_rows("matcher/letters.tsv") if row[0] == name]
    return {read: result for row in rows for read, _, result in (p.rpartition(":") for p in row.split())}


@cache
def word_pattern(kind: str) -> re.Pattern[str]:
    return re.compile({row[0]: row[1] for row in rule_rows("matcher/parts.tsv")}[kind])


class Letters(dict[int, str]):
    """For `str.translate`: a letter that the table lacks loses its accents, and a capital stays one."""

    def __init__(self, table: Mapping[str, str]) -> None:
        self._table = table

    def __missing__(self, code: int) -> str:
        small = chr(code).lower()
        bare = [sign for sign in unicodedata.normalize("NFKD", small) if not unicodedata.combining(sign)]
        read = self._table.get(small, "".join(self._table.get(sign, sign) for sign in bare))
        self[code] = read if small == chr(code) else read.capitalize()
        return self[code]


_SOUNDS = letter_table("sounds")
_SINGLE = Letters(_SOUNDS)
_GROUP = re.compile(f"({'|'.join(sorted((g for g in _SOUNDS if len(g) > 1), key=len, reverse=True))})")
_DOUBLED = re.compile(r"(\D)(?=\1)|(?<=[iy])[ijy]$")
_GLIDE = re.compile("(?<=.)[ijy]+(?=[aeou])")
_CYRILLIC = re.compile("[\u0400-\u04ff]")
CLASSES = str.maketrans(letter_table("classes"))


def _sounds(word: str) -> str:
    pieces = _GROUP.split(word.lower() if word.isascii() else unicodedata.normalize("NFC", word.lower()))
    read = pieces[0].translate(_SINGLE)
    for at in range(1, len(pieces), 2):
        read += _SOUNDS[pieces[at]] + pieces[at + 1].translate(_SINGLE)
    return _GLIDE.sub("j", _DOUBLED.sub("", read))


sounds = text_cache(_sounds, 20_000)


def script_of(word: str) -> str:
    """A for ASCII, which may have lost its accents; C for Cyrillic; L for the rest."""
    return "A" if word.isascii() else "C" if _CYRILLIC.search(word) else "L"

"""A name in plain Latin letters, for ids and labels that people read."""

import re
from functools import cache

from jrcnorm.spelling.sounds import Letters, letter_table

_WORD = re.compile(r"\w+")


@cache
def _letters(lang: str) -> Letters:
    return Letters(letter_table("latin") | letter_table(f"latin {lang}"))


def romanised(name: str, lang: str = "") -> str:
    """Cyrillic is transliterated and accents are dropped. Letter case, signs and other scripts stay."""
    if name.isascii():
        return name
    letters = _letters(lang)

    def in_capitals(word: re.Match[str]) -> str:
        return word[0].translate(letters).upper() if len(word[0]) > 1 and word[0].isupper() else word[0]

    return (name if name[1:].islower() else _WORD.sub(in_capitals, name)).translate(letters)

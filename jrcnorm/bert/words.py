"""The paper's preprocessing: a phrase's words as stems and endings, and the words around it."""

from functools import lru_cache
from os.path import commonprefix
from typing import NamedTuple

import regex
from nltk.stem.snowball import RussianStemmer

from jrcnorm.mention import Parts

LANGUAGE = "ru"
"""The only Slavic language that NLTK's Snowball stems."""

_ENCLOSING_MARKS = regex.compile(r"""["«»„“”‹›()\[\]{}]""")
_WORD = regex.compile(r"[\p{L}\p{N}](?:\S*[\p{L}\p{M}\p{N}])?")
# Snowball works on a transliteration and would turn the Latin half of "Telegram-канале" into Cyrillic.
_CYRILLIC_TAIL = regex.compile(r"(?r)[а-яёА-ЯЁ-]*$")
_CONTEXT_CHARS_PER_WORD = 40
_STEMMER = RussianStemmer()


class Word(NamedTuple):
    """A word of a phrase. Its ending, which may be empty, is `text[cut:end]`."""

    start: int
    cut: int
    end: int


def clean(text: str) -> str:
    """Without quotation marks and brackets, and with е for ё."""
    return _ENCLOSING_MARKS.sub("", text).replace("ё", "е").replace("Ё", "Е")


def fold(text: str) -> str:
    return clean(text).lower()


def shared_length(one: str, other: str) -> int:
    return len(commonprefix([one, other]))  # noqa: RUF071 (words, not paths)


def split_words(text: str) -> list[Word]:
    return [
        Word(match.start(), match.end() - _ending_length(match[0]), match.end())
        for match in _WORD.finditer(text)
    ]


@lru_cache(maxsize=1 << 16)
def _ending_length(word: str) -> int:
    match = _CYRILLIC_TAIL.search(word)
    tail = fold(match[0]) if match else ""
    stem_length = shared_length(tail, _STEMMER.stem(tail))
    return len(tail) - stem_length if stem_length else 0


def base_endings(text: str, lemma: str) -> list[str | None]:
    """For each word, what follows its stem in the lemma; None where the lemma does not hold that stem."""
    words = split_words(text)
    base_words = [fold(word) for word in _WORD.findall(lemma)]
    if len(words) != len(base_words):
        return [None] * len(words)
    stems = [fold(text[word.start : word.cut]) for word in words]
    return [
        base.removeprefix(stem) if base.startswith(stem) else None
        for stem, base in zip(stems, base_words, strict=True)
    ]


def context(document: str, parts: Parts, window: int) -> tuple[list[str], list[str]]:
    """Up to `window` words before the span, and as many after it."""
    start, end = min(part[0] for part in parts), max(part[1] for part in parts)
    reach = window * _CONTEXT_CHARS_PER_WORD
    before = clean(document[max(0, start - reach) : start]).split()
    after = clean(document[end : end + reach]).split()
    return before[-window:], after[:window]

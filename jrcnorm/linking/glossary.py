"""Translates the common words of names into concepts: "министерство" and "ministerstwo" are both ministry."""

from functools import cache

from jrcnorm.language import TABLE_LANGUAGES, load_language
from jrcnorm.language.rule_files import name_part, table_rows
from jrcnorm.storage.resources import RULES
from jrcnorm.text.alphabet import fold

COUNTRY = "country-"
_VOWELS = frozenset("aeiouyąęаеиоуыіїюя")
_LONGEST_ENDING, _SHORTEST_STEM = 3, 4


@cache
def _shared() -> tuple[list[list[str]], dict[str, str]]:
    words, alike = map(table_rows, (RULES / "concepts.tsv").read_text(encoding="utf-8").split("\n\n"))
    return words[1:], {row[0]: row[1] for row in alike}


def _bases(rows: list[list[str]]) -> list[tuple[str, str]]:
    alike = _shared()[1]
    return [(alike.get(concept, concept), w) for concept, cell in rows for w in fold(cell).split("/") if w]


@cache
def _english() -> dict[str, str]:
    # Every glossary has the same concepts.
    concepts = [concept for concept, _ in load_language(TABLE_LANGUAGES[0]).glossary]
    cells = {concept: concept for concept in concepts if concept.isalpha()}
    cells.update((concept, cell) for concept, cell in _shared()[0])
    return {word: concept for concept, word in _bases([list(cell) for cell in cells.items()])}


@cache
def concepts_of(kind: str) -> frozenset[str]:
    """Those that `rules/name_parts.tsv` lists under this heading."""
    return frozenset(name_part(kind).pattern.split("|"))


@cache
def compounds() -> list[tuple[frozenset[str], str]]:
    return [(frozenset(old.split("+")), new) for old, new in _shared()[1].items() if "+" in old]


class Glossary:
    def __init__(self, lang: str) -> None:
        bases = _bases(load_language(lang).glossary)
        self._stems = {w[:-cut]: concept for cut in (2, 1) for concept, w in bases if len(w) > cut + 3}
        # A short word's stem would begin too many others, so it counts only before a vowel: unia, unii.
        vowels = _VOWELS.intersection(load_language(lang).letters)
        short = [(concept, w[:-1]) for concept, w in bases if len(w) == _SHORTEST_STEM and w[-1] in vowels]
        self._short_words = {stem + vowel: concept for concept, stem in short for vowel in vowels}
        self._stems |= {word: concept for concept, word in bases}
        self._english = _english()

    def concept(self, word: str) -> str:
        """For a folded word in any case, or nothing. An abbreviation has several, with spaces."""
        stems = self._stems
        if concept := stems.get(word) or self._english.get(word) or self._short_words.get(word):
            return concept
        for length in range(len(word) - 1, max(len(word) - _LONGEST_ENDING, _SHORTEST_STEM) - 1, -1):
            if word[:length] in stems:
                return stems[word[:length]]
        return ""

    def in_english(self, word: str) -> str:
        return self._english.get(word, "")


def country_of(concept: str) -> str:
    """The ISO code, if the concept is a country."""
    return concept.partition(COUNTRY)[2].upper()

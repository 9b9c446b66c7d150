"""Declension paradigms, read from `rules/<lang>/declension.tsv`.

A row has a word class, a regular expression for the end of the stem, the base form's ending, and then one
column per case with what replaces that ending: `0` for nothing, `=` for no change, `a/u` for alternatives
(the usual one first), an empty cell where the form does not exist. Everything is in lower case.
"""

from collections import defaultdict
from functools import cache
from os.path import commonprefix
from typing import NamedTuple

import regex

from jrcnorm.languages import RULES

NOMINATIVE = "nom"


class Paradigm(NamedTuple):
    word_class: str
    stem: str
    ending: str
    endings: dict[str, list[str]]

    def fits(self, word: str) -> bool:
        stem = word[: len(word) - len(self.ending)]
        return word.endswith(self.ending) and _stem_pattern(self.stem).search(stem) is not None


@cache
def _stem_pattern(stem: str) -> regex.Pattern[str]:
    return regex.compile(f"(?:{stem})$")


def differing_tails(base: str, form: str) -> tuple[str, str]:
    """What is left of two words after their common beginning."""
    shared = len(commonprefix((base, form)))
    return base[shared:], form[shared:]


class Declension:
    def __init__(self, table: str) -> None:
        rows = [line.split("\t") for line in table.splitlines() if line.strip() and line[0] != "#"]
        self.cases = rows[0][3:] if rows else []
        self.classes: dict[str, list[Paradigm]] = defaultdict(list)
        for word_class, stem, ending, *cells in rows[1:]:
            ending = ending.replace("0", "")
            endings = {
                case: [ending if form == "=" else form.replace("0", "") for form in cell.split("/")]
                for case, cell in zip(self.cases, cells, strict=False)
                if cell
            }
            self.classes[word_class].append(Paradigm(word_class, stem, ending, endings))

    def inflect(self, word: str, word_class: str, case: str) -> list[str]:
        """The forms of a word in one case, by the first row of its class that fits; none if no row does."""
        if case == NOMINATIVE:
            return [word]
        for paradigm in self.classes.get(word_class, ()):
            if paradigm.fits(word.lower()):
                stem = word[: len(word) - len(paradigm.ending)]
                forms = [stem + ending for ending in paradigm.endings.get(case, ())]
                return [word[:1] + form[1:] if form[:1] == word[:1].lower() else form for form in forms]
        return []


@cache
def load_declension(lang: str) -> Declension:
    """A language's paradigms; none for a language that has no table."""
    path = RULES / lang / "declension.tsv"
    return Declension(path.read_text(encoding="utf-8") if path.exists() else "")

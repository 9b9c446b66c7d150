"""Declension paradigms, read from `rules/<lang>/declension.tsv`. CONTRIBUTING.md has the format."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import regex

from jrcnorm.text.alphabet import AS_TYPED, Alphabet
from jrcnorm.text.endings import differing_tails

NOMINATIVE = "nom"


class Paradigm(NamedTuple):
    word_class: str
    stem: str
    ending: str
    endings: dict[str, list[str]]

    def fits(self, word: str) -> bool:
        if not word.endswith(self.ending):
            return False
        return _stem_pattern(self.stem).match(word.removesuffix(self.ending)) is not None

    def inflect(self, word: str, case: str) -> list[str]:
        forms = [word[: len(word) - len(self.ending)] + ending for ending in self.endings.get(case, ())]
        return [word[:1] + form[1:] if form[:1] == word[:1].lower() else form for form in forms]


@cache
def _stem_pattern(stem: str) -> regex.Pattern[str]:
    return regex.compile(stem, regex.REVERSE)  # `match` then starts from the end.


class Declension:
    def __init__(self, table: str, alphabet: Alphabet = AS_TYPED) -> None:
        self._same_letters = str.maketrans(dict(alphabet.same_letters))
        rows = [line.split("\t") for line in table.splitlines() if line.strip() and line[0] != "#"]
        self.cases = rows[0][3:] if rows else []
        self._paradigm = lru_cache(maxsize=50_000)(self._first_paradigm)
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
        paradigm = self._paradigm(word, word_class)
        return paradigm.inflect(word, case) if paradigm else []

    def forms(self, word: str, *word_classes: str) -> set[str]:
        """A word in every case, in any of the classes."""
        rows = filter(None, (self._paradigm(word, word_class) for word_class in word_classes))
        return {word, *(form for row in rows for case in row.endings for form in row.inflect(word, case))}

    def _first_paradigm(self, word: str, word_class: str) -> Paradigm | None:
        lower = word.lower()
        return next((row for row in self.classes.get(word_class, ()) if row.fits(lower)), None)

    @cached_property
    def by_tails(self) -> dict[tuple[str, str], list[Paradigm]]:
        """The paradigms that change a word's last letters in a given way, folded, the most general first."""
        same = self._same_letters
        index: dict[tuple[str, str], dict[tuple[str, str], Paradigm]] = defaultdict(dict)
        for paradigms in self.classes.values():
            for row in paradigms:
                row = row._replace(stem=row.stem.translate(same), ending=row.ending.translate(same))
                for form in {form.translate(same) for forms in row.endings.values() for form in forms}:
                    index[differing_tails(row.ending, form)][row.stem, row.ending] = row
        return {tails: sorted(rows.values(), key=lambda row: len(row.stem)) for tails, rows in index.items()}

    def gives(self, base: str, form: str) -> bool:
        """Whether any row of any class makes the form from the base. Both are folded."""
        return self.changes(base, differing_tails(base, form))

    def is_case_form(self, base: Sequence[str], form: Sequence[str]) -> bool:
        """Whether the paradigms make one phrase from the other. Both are lists of folded words."""
        return len(base) == len(form) and all(
            a == b or self.gives(a, b) for a, b in zip(base, form, strict=True)
        )

    def changes(self, base: str, tails: tuple[str, str]) -> bool:
        return any(paradigm.fits(base) for paradigm in self.by_tails.get(tails, ()))

    @cached_property
    def _by_last_letters(self) -> dict[str, list[tuple[int, Paradigm]]]:
        """The paradigms that change two letters or more, with that number, the largest first."""
        index: dict[str, dict[tuple[int, str, str], Paradigm]] = defaultdict(dict)
        for (tail, _), paradigms in self.by_tails.items():
            for paradigm in paradigms if len(tail) > 1 else ():
                index[tail[-2:]][len(tail), paradigm.stem, paradigm.ending] = paradigm
        return {
            letters: [(key[0], rows[key]) for key in sorted(rows, reverse=True)]
            for letters, rows in index.items()
        }

    @cached_property
    def long_tails(self) -> set[str]:
        """The last three letters of the words in which a case may change three or more."""
        return {tail[-3:] for tail, _ in self.by_tails if len(tail) > 2}

    def stable_length(self, word: str) -> int:
        """How many first letters of a folded word no case changes, as far as that may cut its wildcard stem."""
        for length, paradigm in self._by_last_letters.get(word[-2:], ()):
            if length == 2 and len(word) > 4:
                break
            if paradigm.fits(word):
                return max(len(word) - length, 1)
        return len(word) - 1 if len(word) > 2 else len(word)


def base_spellings(keys: Sequence[str], declensions: Sequence[Declension]) -> list[str]:
    """The keys that are left when case forms are dropped.

    Two forms often give each other ("Петр", "Петра"), so the base is the one that gives the most others.
    """
    if len(keys) == 1:
        return list(keys)
    by_initials = defaultdict(list)
    for key in keys:
        words = key.split()
        by_initials["".join([word[0] for word in words])].append((key, words))
    forms = {
        key: {
            other
            for other, other_words in group
            if other != key and any(each.is_case_form(words, other_words) for each in declensions)
        }
        for group in by_initials.values()
        for key, words in group
    }
    bases = []
    explained: set[str] = set()
    for key in sorted(keys, key=lambda key: (-len(forms[key]), len(key))):
        if key not in explained:
            bases.append(key)
            explained |= forms[key]
    return bases

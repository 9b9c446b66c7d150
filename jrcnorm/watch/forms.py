"""The base forms that a word may have, for where the classifier's is wrong or missing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product

from jrcnorm.language.declension import Declension, Paradigm
from jrcnorm.spelling.keys import word_keys
from jrcnorm.text.caching import text_cache

_PERSONAL = ("given", "surname", "patronymic")
_SHORTEST_BASE, _MOST_READINGS = 2, 8


def stem_keys(word: str) -> set[str]:
    """The keys that its base form may have: an ending adds two consonants at most, or softens the last."""
    keys = word_keys(word)
    return {stem for key in keys for stem in (key, key[:-1], key[:-2], key[:-1] + "k", key[:-1] + "t")}


class Forms:
    def __init__(self, declension: Declension) -> None:
        self._cases = declension.cases
        cases: dict[tuple[str, str, str, str], tuple[Paradigm, set[str]]] = {}
        for row in (row for rows in declension.classes.values() for row in rows):
            role = row.word_class if row.word_class.startswith(_PERSONAL) else "other"
            for case, endings in row.endings.items():
                for ending in endings:
                    cases.setdefault((role, ending, row.stem, row.ending), (row, set()))[1].add(case)
        self._rows: dict[tuple[str, str], list[tuple[Paradigm, set[str]]]] = defaultdict(list)
        for (role, ending, _, _), found in cases.items():
            self._rows[role, ending].append(found)
        self._longest = max((len(ending) for _, ending in self._rows), default=0)
        self.bases = text_cache(self._bases, 20_000)

    def _bases(self, word: str, role: str) -> dict[str, set[str]]:
        """Each with the cases in which it gives the word. The role is a person's word class, or "other"."""
        lower = word.lower()
        bases: dict[str, set[str]] = {}
        for cut in range(max(len(word) - self._longest, 1), len(word) + 1):
            for row, cases in self._rows.get((role, lower[cut:]), ()):
                if cut + len(row.ending) >= _SHORTEST_BASE and row.fits(lower[:cut] + row.ending):
                    base = word[:cut] + row.ending
                    bases.setdefault(base.upper() if word.isupper() else base, set()).update(cases)
        return bases

    def persons(self, given: Sequence[str], surname: str) -> Iterator[tuple[tuple[str, ...], str]]:
        """The names, surname last, whose words are all in one case here, each with its gender."""
        for gender in "mf":
            roles = [[f"given_{gender}"]] + [[f"given_{gender}", f"surname_{gender}", "patronymic"]] * len(
                given
            )
            words = [*zip(given, roles, strict=False), (surname, [f"surname_{gender}"])]
            readings = [
                [pair for role in own for pair in self.bases(word, role).items()] for word, own in words
            ]
            found: dict[tuple[str, ...], None] = {}
            for case in self._cases:
                choices = [
                    # An initial or a particle does not decline.
                    [base for base, cases in pairs if case in cases]
                    if word[-1] != "." and word[0].isupper()
                    else [word]
                    for (word, _), pairs in zip(words, readings, strict=True)
                ]
                found.update(dict.fromkeys(islice(product(*choices), _MOST_READINGS)))
            yield from ((name, gender) for name in found)

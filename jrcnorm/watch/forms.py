"""The base forms that a word may have, for where the classifier's is wrong or missing."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product

from jrcnorm.language.declension import Declension, Paradigm
from jrcnorm.spelling.sounds import word_pattern
from jrcnorm.text.caching import text_cache

_PERSONAL = ("given", "surname", "patronymic")
_VOWELS = word_pattern("vowels").pattern
_SHORTEST_BASE, _MOST_READINGS = 2, 48


def stem(word: str) -> str:
    """Of a word in lower case."""
    return word.rstrip(_VOWELS) or word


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
        self._changing_stem: dict[str, list[tuple[str, Paradigm]]] = defaultdict(list)
        for (ending, _, _), row in {key[1:]: row for key, (row, _) in cases.items()}.items():
            if len(ending) > 1 and ending.rstrip(_VOWELS) != row.ending.rstrip(_VOWELS):
                self._changing_stem[ending[-2:]].append((ending, row))
        self.bases = text_cache(self._bases, 20_000)

    def stems(self, word: str) -> set[str]:
        """Of all the base forms that a word in lower case may have."""
        stems = {stem(word)}
        for ending, row in self._changing_stem.get(word[-2:], ()):
            if (
                word.endswith(ending)
                and len(base := word[: -len(ending)] + row.ending) > 2
                and row.fits(base)
            ):
                stems.add(stem(base))
        # Merkelovou.
        return stems | {
            bare for own in stems if (bare := word_pattern("added_feminine").sub("", own + "a")) != own + "a"
        }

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

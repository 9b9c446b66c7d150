from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from jrcnorm.spelling.keys import word_keys
from jrcnorm.spelling.sounds import sounds
from jrcnorm.spelling.words import WordMatcher
from jrcnorm.storage.tables import TableFormat
from jrcnorm.text.caching import text_cache

GIVEN_NAMES = TableFormat("given names", 1, ("sounds", "spelling", "gender", "groups"))

_RESPELLED = 0.8


class GivenNames:
    def __init__(self, rows: Iterable[str], words: WordMatcher) -> None:
        self._rows = dict(row.split("\t", 1) for row in rows)
        self._words = words
        self._nearest = text_cache(self._find_nearest, 5_000)

    def __contains__(self, word: str) -> bool:
        return sounds(word) in self._rows

    def gender(self, word: str) -> str:
        row = self._rows.get(sounds(word))
        return row.split("\t")[1] if row else ""

    def groups(self, word: str) -> list[str]:
        """Two names that share one are variants."""
        row = self._rows.get(sounds(word))
        return row.split("\t")[2].split() if row else []

    def are_variants(self, first: str, second: str, first_lang: str, second_lang: str) -> bool:
        return not self._nearest(first, first_lang).isdisjoint(self._nearest(second, second_lang))

    @cached_property
    def _by_key(self) -> dict[str, list[str]]:
        by_key = defaultdict(list)
        for row in self._rows.values():
            spelling, _, groups = row.split("\t")
            for key in word_keys(spelling) if groups else ():
                by_key[key].append(row)
        return by_key

    def _find_nearest(self, word: str, lang: str) -> frozenset[str]:
        """The groups of the name, or else of the known spelling that it most likely transcribes."""
        if word in self:
            return frozenset(self.groups(word))
        rows = [row.split("\t") for key in word_keys(word) for row in self._by_key.get(key, ())]
        scored = [(self._words(word, spelling, lang), groups) for spelling, _, groups in rows]
        probability, groups = max(scored, default=(0.0, ""))
        return frozenset(groups.split() if probability >= _RESPELLED else ())

"""Given names and patronymics that languages translate rather than transcribe: Николай, Микола, Мікалай."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from jrcnorm.spelling.sounds import sounds
from jrcnorm.spelling.words import WordMatcher
from jrcnorm.storage.tables import TableFormat
from jrcnorm.text.caching import text_cache

GIVEN_NAMES = TableFormat("given names", 1, ("sounds", "spelling", "gender", "groups"))

_RESPELLED, _TRIED = 0.8, 3


class GivenNames:
    def __init__(self, rows: Iterable[str], words: WordMatcher) -> None:
        self._rows = dict(row.split("\t", 1) for row in rows)
        self._words = words
        self._respells = text_cache(self._respells_variant, 5_000)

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
        if first in self and second in self:
            return not set(self.groups(first)).isdisjoint(self.groups(second))
        return self._respells(first, first_lang, second) or self._respells(second, second_lang, first)

    @cached_property
    def _members(self) -> dict[str, list[str]]:
        members = defaultdict(list)
        for row in self._rows.values():
            spelling, _, groups = row.split("\t")
            for group in groups.split():
                members[group].append(spelling)
        return members

    def _respells_variant(self, word: str, lang: str, known: str) -> bool:
        """Whether a spelling that the table lacks transcribes a variant of a known name."""
        variants = {variant for group in self.groups(known) for variant in self._members[group]}
        nearest = process.extract(
            sounds(word),
            {variant: sounds(variant) for variant in sorted(variants)},
            scorer=Levenshtein.distance,
            limit=_TRIED,
            score_cutoff=len(word) // 3,
        )
        return any(self._words(word, variant, lang) >= _RESPELLED for _, _, variant in nearest)

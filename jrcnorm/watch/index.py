"""Finds the listed words that a word of the text may spell."""

from collections import defaultdict
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from jrcnorm.spelling.keys import word_keys
from jrcnorm.spelling.sounds import letter_table, sounds
from jrcnorm.text.caching import text_cache
from jrcnorm.watch.forms import Forms, stem

_ROUGH = str.maketrans(letter_table("rough"))
_LETTERS_PER_EDIT, _MOST_EDITS = 4, 3


def rough(word: str) -> str:
    """The stem's sounds, without the differences that most transcriptions make."""
    return sounds(stem(word.lower())).translate(_ROUGH).removeprefix("i")


class WordIndex:
    """The listed words that a word of the text may be a form of. The matcher is too slow to ask about each."""

    def __init__(self, words: Iterable[str], forms: Forms) -> None:
        self._forms = forms
        self._words: dict[str, dict[str, str]] = defaultdict(dict)
        for word in words:
            for key in word_keys(stem(word)):
                self._words[key][word] = rough(word)
        self.near_base = text_cache(self._near_base, 30_000)
        self.near = text_cache(self._near, 30_000)

    def _near_base(self, base: str) -> list[str]:
        """For a word in lower case."""
        found = []
        for key in word_keys(stem(base)):
            if words := self._words.get(key):
                own = rough(base)
                edits = min(len(own) // _LETTERS_PER_EDIT, _MOST_EDITS)
                near = process.extract_iter(own, words, scorer=Levenshtein.distance, score_cutoff=edits)
                found += [word for _, _, word in near]
        return found

    def _near(self, typed: str, base: str) -> list[str]:
        """`base` is the classifier's, which may be wrong."""
        stems = {stem(base.lower()), *self._forms.stems(typed.lower())}
        return [word for own in stems for word in self.near_base(own)]

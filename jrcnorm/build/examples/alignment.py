"""Reads a labelled base form as one edit for each token."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from jrcnorm.lemmas.edits import LONGEST_SUFFIX, Edit
from jrcnorm.text.alphabet import Alphabet
from jrcnorm.text.cleaning import clean
from jrcnorm.text.endings import differing_tails, tidy
from jrcnorm.text.tokens import folded_words


class Alignment(NamedTuple):
    words: list[str]
    edits: list[Edit]

    @property
    def form(self) -> str:
        return " ".join(self.words)

    @property
    def lemma(self) -> str:
        return " ".join(word.removesuffix(strip) + add for word, (strip, add) in zip(*self, strict=True))


def align(pairs: Sequence[tuple[str, str]], alphabet: Alphabet) -> list[Alignment | None]:
    """For each form and base form. None where the label does more than change endings; signs always stay."""
    words = {
        text: folded_words(tidy(clean(text, alphabet).text), alphabet)
        for text in set(chain.from_iterable(pairs))
    }
    aligned = {pair: _align(words[pair[0]], words[pair[1]]) for pair in set(pairs)}
    return [aligned[pair] for pair in pairs]


def word_edit(word: str, base: str) -> Edit | None:
    strip, add = differing_tails(word, base)
    too_long = max(len(strip), len(add)) > LONGEST_SUFFIX
    return None if too_long or strip == word or any(map(str.isdigit, strip + add)) else (strip, add)


def _align(words: list[str], lemma: list[str]) -> Alignment | None:
    bases = [word for word in lemma if word[0].isalnum()]
    if not words or len(bases) != sum(word[0].isalnum() for word in words):
        return None
    remaining = iter(bases)
    edits = [word_edit(word, next(remaining)) if word[0].isalnum() else ("", "") for word in words]
    return None if None in edits else Alignment(words, [edit for edit in edits if edit])

"""How common each word is, and how often it has a capital."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import regex

from jrcnorm.language import Language

_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
_INSIDE_SENTENCE = regex.compile(r"[\p{Ll},] (?=(\p{L}+))")
_FEWEST_SIGHTINGS, _FEWEST_FOR_RARE_WORD = 3, 2
_DISCOUNT = 0.7  # Taken from each count: a word seen once is mostly rarer than that.
_LONG_LIST = 200_000


class Usage(NamedTuple):
    """By folded word."""

    frequencies: dict[str, float]
    """Zipf values, commonest first."""
    capitals: dict[str, float]
    """How often the word has a capital inside a sentence."""


def usage(language: Language, texts: Sequence[str]) -> Usage:
    return Usage(_frequencies(language, texts), _capital_shares(language, texts))


def _capital_shares(language: Language, texts: Sequence[str]) -> dict[str, float]:
    typed: Counter[str] = Counter()
    for text in texts:
        typed.update(set(_INSIDE_SENTENCE.findall(text)))
    counts: dict[str, list[int]] = defaultdict(lambda: [0, 0])
    for word, count in typed.items():
        counts[language.alphabet.fold(word)][word[0].isupper()] += count
    return {
        word: upper / (lower + upper)
        for word, (lower, upper) in counts.items()
        if lower + upper >= _FEWEST_SIGHTINGS
    }


def _frequencies(language: Language, texts: Sequence[str]) -> dict[str, float]:
    """wordfreq's list, and below its rarest word, those that only the texts have."""
    from wordfreq import available_languages, get_frequency_dict

    code, fold = language.sources.get("wordfreq", language.code), language.alphabet.fold
    shares = get_frequency_dict(code) if code in available_languages() else {}
    frequencies: dict[str, float] = {}
    for word, share in zip(fold("\n".join(shares)).split("\n"), shares.values(), strict=False):
        frequencies.setdefault(word, math.log10(share) + 9)
    counts: Counter[str] = Counter()
    for text in texts:
        counts.update(_WORD.findall(text))
    folded: Counter[str] = Counter()
    for word, count in counts.items():
        folded[fold(word)] += count
    ceiling, total = min(frequencies.values(), default=9) - 0.1, folded.total()
    fewest = _FEWEST_FOR_RARE_WORD if len(frequencies) > _LONG_LIST else 1
    for word, count in folded.most_common():
        if count >= fewest and word not in frequencies:
            frequencies[word] = min(math.log10((count - _DISCOUNT) / total) + 9, ceiling)
    return frequencies

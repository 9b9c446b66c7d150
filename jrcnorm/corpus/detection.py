"""Tells a text's language: py3langid's probabilities, weighed by the alphabets of our languages."""

import re
import unicodedata
from collections import Counter
from functools import cache
from itertools import takewhile
from typing import Any

import regex

from jrcnorm.language import LANGUAGES, load_language

# The detector is slower than the whole pipeline, so it sees more of a text only when in doubt.
_GLIMPSES = (150, 600, 4000)
_SURE, _LIKELY = 0.9, 0.55
_CONCEIVABLE = 0.002
# A letter that a language lacks counts against it: much in a headline, little in an article, which has foreign names.
_STRAY_LETTER, _HEADLINE_CHARS, _MOST_STRAY = 0.05, 40, 3
# So many of them show a neighbour that the detector does not know, such as Sorbian.
_NEIGHBOUR_SHARE, _NEIGHBOUR_LETTERS = 0.02, 8
# To read a foreign text as ours gives wrong names, while a reject can be mended.
_FOREIGN_WEIGHT = 2
_NOT_PROSE = re.compile(r"<[^<>]*>|&#?\w+;|https?://\S+")


def detect_language(text: str) -> str:
    """Its code, which may be none of ours, or "" if that is unclear."""
    for size in _GLIMPSES:
        glimpse = _NOT_PROSE.sub(" ", text[: 8 * size])[:size]
        lang, share = _likeliest(glimpse)
        if len(text) <= size or (share >= _SURE and lang in LANGUAGES and 2 * len(glimpse.strip()) > size):
            break
    return lang if share >= _LIKELY else ""


def _likeliest(text: str) -> tuple[str, float]:
    """Languages that share their tables count as one, under the likeliest of them."""
    ranked = list(takewhile(lambda pair: pair[1] >= _CONCEIVABLE, _detector().rank(text)))
    lower = unicodedata.normalize("NFC", text.lower())
    weights: dict[str, float] = {}
    leaders: dict[str, str] = {}
    stray: Counter[str] = Counter()
    for lang, probability in ranked:
        if lang in LANGUAGES:
            leader = leaders.setdefault(load_language(lang).tables, lang)
            stray[lang] = len(_stray_letter(lang).findall(lower))
            against = min(_MOST_STRAY, stray[lang] * _HEADLINE_CHARS / max(_HEADLINE_CHARS, len(text)))
            weights[leader] = weights.get(leader, 0) + probability * _STRAY_LETTER**against
    foreign, probability = next((pair for pair in ranked if pair[0] not in LANGUAGES), ("", 0))
    weights[foreign] = _FOREIGN_WEIGHT * probability
    best = max(weights, key=weights.__getitem__)
    if best == foreign:
        return best, probability
    is_neighbour = stray[best] >= max(_NEIGHBOUR_LETTERS, _NEIGHBOUR_SHARE * len(text))
    return best, 0 if is_neighbour else weights[best] / sum(weights.values())


@cache
def _stray_letter(lang: str) -> regex.Pattern[str]:
    """Of a script that the language is written in. Any text may quote a word in another."""
    language = load_language(lang)
    letters = language.letters + "".join(language.alphabet.transliteration)
    scripts = "".join({rf"\p{{{unicodedata.name(letter).split()[0]}}}" for letter in letters})
    return regex.compile(rf"(?V1)[[{scripts}]--[{letters}]]")


@cache
def _detector() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)

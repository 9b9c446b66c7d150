"""A language's lemma table, from its dictionaries and from how the words of running text bear each other out."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from heapq import nlargest
from itertools import accumulate
from pathlib import Path
from random import Random

import numpy as np
import regex

from jrcnorm.build.words.dictionaries import CURATED, NOISY, TAUGHT
from jrcnorm.build.words.sources import Pair, make_source
from jrcnorm.datasets.raw_text import read_raw_texts
from jrcnorm.language import Language, load_language
from jrcnorm.model.keys import short_keys
from jrcnorm.storage.arrays import write_arrays
from jrcnorm.text.cleaning import clean
from jrcnorm.words.candidates import LISTED, LISTED_LEMMA, LISTED_SUFFIX, SEEN_SUFFIX, Proposer, Words
from jrcnorm.words.conventions import conventions_of, folding
from jrcnorm.words.tables import (
    LEMMA_TABLE_FORMAT,
    LEVEL_SHIFT,
    SUPPORT_LEVELS,
    TAG_BITS,
    Dictionary,
    Source,
    Table,
    packed_words,
)

_MOST_WORDS, _MOST_READINGS, _MOST_CHARACTERS = 450_000, 330_000, 9_000_000
_UNATTESTED = 0.003  # How frequent a form that no text has is taken to be, beside its lemma.
_WORD = regex.compile(r"\p{L}{1,30}(?:['-]\p{L}{1,30}){0,2}")
_SHORT_WORD = regex.compile(r"(?<![\w.'-])(\p{L}{1,6})(?![\w'-])(?=(\.(?: ?[\p{Ll}\d,)]|(?!\.)))?)")
_ROUNDS, _WORDS_AT_ONCE = 8, 20_000
_LONE_LEMMA, _FOR_LISTED, _FOR_ATTESTED = 0.15, 5.0, 3.0


def running_text(data: Path, language: Language, holds_test: Callable[[str], bool]) -> list[str]:
    """Cleaned paragraphs, in a random order."""
    codes = conventions_of(language).sources.get("texts", [language.code])
    texts = [text for code in codes for text in read_raw_texts(data, code).values()]
    Random(0).shuffle(texts)
    sizes = accumulate(len(text.text) for text in texts)
    paragraphs = dict.fromkeys(
        paragraph
        for (code, _, text), size in zip(texts, sizes, strict=True)
        if size < _MOST_CHARACTERS
        for paragraph in clean(text, load_language(code).alphabet).text.splitlines()
    )
    kept = [paragraph for paragraph in paragraphs if paragraph.strip() and not holds_test(paragraph)]
    Random(0).shuffle(kept)
    return kept


def word_frequencies(paragraphs: Sequence[str], language: Language) -> dict[str, float]:
    """Of the commonest folded words, in the text and in wordfreq."""
    from wordfreq import available_languages, get_frequency_dict

    fold, frequencies = folding(language), defaultdict[str, float](float)
    counts = Counter(_WORD.findall(language.alphabet.fold("\n".join(paragraphs))))
    total = counts.total()
    for word, count in counts.items():
        frequencies[fold(word)] += count / total / 2
    code = language.sources.get("wordfreq", language.code)
    for word, frequency in get_frequency_dict(code).items() if code in available_languages() else ():
        frequencies[fold(word)] += frequency / 2
    letters = set(fold(language.letters) + "'-")
    own = (word for word in frequencies if letters.issuperset(word) or word.isascii() == ("a" in letters))
    return {
        word: frequencies[word]
        for word in nlargest(_MOST_WORDS, own, frequencies.__getitem__)
        if _WORD.fullmatch(word)
    }


def abbreviations(paragraphs: Sequence[str], language: Language) -> list[str]:
    """The words that nearly always have a full stop, and after which a sentence often goes on."""
    counts, stopped, going_on = Counter[str](), Counter[str](), Counter[str]()
    for (word, stop), count in Counter(_SHORT_WORD.findall("\n".join(paragraphs))).items():
        if len(word) > 1 or word.islower():
            word = language.alphabet.fold(word)
            counts[word] += count
            stopped[word] += count * bool(stop)
            going_on[word] += count * (len(stop) > 1)
    return sorted(
        word
        for word, count in stopped.items()
        if (count >= 4 and count > 0.6 * counts[word] and going_on[word] > 0.2 * count)
        or (count >= 8 and count > 0.85 * counts[word] and len(word) <= 4)
    )


def dictionary_source(
    rows: Iterable[tuple[str, str, int, int]],
    frequencies: Mapping[str, float],
    language: Language,
    treebanks: Source,
) -> Source:
    values: dict[Pair, int] = defaultdict(int)
    lemmas: dict[str, int] = defaultdict(int)
    for form, lemma, tags, kind in rows:
        if kind != TAUGHT:
            # Any level marks it as listed, even with no tag.
            lemmas[lemma] |= tags | 1 << LEVEL_SHIFT
        if form in frequencies or (form and lemma in frequencies):
            values[form, lemma] |= tags | kind << LEVEL_SHIFT

    def frequency(pair: Pair) -> float:
        return frequencies.get(pair[0]) or frequencies[pair[1]] * _UNATTESTED

    readings = {pair: values[pair] for pair in nlargest(_MOST_READINGS, values, frequency)}
    source = make_source(
        readings, _examples(readings, frequencies), lemmas, conventions_of(language).prefixes
    )
    return source._replace(lemmas=_supported_lemmas(source, treebanks, frequencies, language))


def _examples(
    readings: Mapping[Pair, int], frequencies: Mapping[str, float]
) -> Iterator[tuple[Pair, int, float]]:
    for pair, value in readings.items():
        weight = 1.0 if value >> LEVEL_SHIFT & (CURATED | NOISY) else 0.3
        yield pair, value & TAG_BITS, weight if pair[0] in frequencies else weight / 4


def _supported_lemmas(
    source: Source, treebanks: Source, frequencies: Mapping[str, float], language: Language
) -> Table:
    """Each word shares one vote among its candidates, and favours those that other words vote for."""
    propose, typed = Proposer(language, source, treebanks), list(frequencies)
    parts = []
    for first in range(0, len(typed), _WORDS_AT_ONCE):
        words = Words(typed[first : first + _WORDS_AT_ONCE], language)
        found = propose(words)
        parts.append(
            (found.words + first, short_keys(found.lemma_hashes), found.evidence.T, short_keys(words.hashes))
        )
    owners, keys, evidence, attested = map(np.concatenate, zip(*parts, strict=True))
    levels = evidence.T >> LEVEL_SHIFT
    guessed = np.maximum(levels[LISTED_SUFFIX], levels[SEEN_SUFFIX]) >> 2
    priors = 1 / (1 + np.exp(5.0 - guessed)) + np.array([0, 0.5, 10, 30, 30, 30, 60, 60])[levels[LISTED]]
    priors *= np.where(levels[LISTED_LEMMA] > 0, _FOR_LISTED, 1) * np.where(
        np.isin(keys, attested), _FOR_ATTESTED, 1
    )
    lemmas, numbers = np.unique(np.concatenate([keys, source.lemmas.keys]), return_inverse=True)
    numbers, listed = np.split(numbers, [len(keys)])
    scores = priors
    for _ in range(_ROUNDS):
        votes = scores / np.bincount(owners, scores)[owners]
        support = np.bincount(numbers, votes, len(lemmas))
        scores = priors * ((support[numbers] - votes).clip(0) + _LONE_LEMMA)
    mass = np.bincount(numbers, votes * np.array(list(frequencies.values()))[owners], len(lemmas))
    is_attested = np.isin(lemmas, attested)
    support_levels = np.digitize(support, [0.5, 1.3, 2.3, 3.5, 5.5, 9]) * 2 + is_attested
    frequency_levels = (np.log(mass * 1e8 + 1) / 1.2).astype(np.intp)
    values = (frequency_levels * SUPPORT_LEVELS + support_levels) << LEVEL_SHIFT
    # A lemma that is listed with no tag has every tag's bit.
    values[listed] |= np.where(source.lemmas.values & TAG_BITS, source.lemmas.values & TAG_BITS, TAG_BITS)
    kept = (values & TAG_BITS > 0) | (support > 1.3)
    return Table(lemmas[kept], np.zeros(kept.sum(), np.int32), values[kept].astype(np.int32))


def write_dictionary(path: Path, dictionary: Dictionary) -> None:
    arrays = {
        "format_version": np.array(LEMMA_TABLE_FORMAT),
        "abbreviations": packed_words(sorted(dictionary.abbreviations)),
    }
    write_arrays(path, arrays | dictionary.source.arrays("dictionary"))

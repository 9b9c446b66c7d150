"""The lemmatizer as a step of `jrcnorm rebuild`, and as `jrcnorm train` teaches it a user's treebank."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, chain
from pathlib import Path

from jrcnorm.build.training_set import Schedule
from jrcnorm.build.words.dictionaries import dictionary_rows
from jrcnorm.build.words.examples import Examples, labelled_examples, unlabelled_examples
from jrcnorm.build.words.lemma_tables import (
    abbreviations,
    dictionary_source,
    running_text,
    word_frequencies,
    write_dictionary,
)
from jrcnorm.build.words.training import train_words
from jrcnorm.build.words.treebanks import Sentence, labelled_sentences, training_sentences, treebank_source
from jrcnorm.datasets.treebank_phrases import Word
from jrcnorm.language import Language, load_language
from jrcnorm.storage.arrays import read_model
from jrcnorm.storage.resources import Resources
from jrcnorm.words.network import KIND
from jrcnorm.words.tables import Dictionary, Source, load_dictionary

_LEAST_CHARACTERS, _MOST_CHARACTERS, _CHARACTERS_PER_WORD = 1_200_000, 2_000_000, 20
_UNLABELLED_WEIGHT = 0.4


def build_words(data: Path, languages: Iterable[str], output: Resources, schedule: Schedule) -> None:
    parts: list[Examples] = []
    treebanks = {}
    for language in map(load_language, languages):
        sentences, holds_test = training_sentences(data, language)
        paragraphs = running_text(data, language, holds_test)
        frequencies = word_frequencies(paragraphs, language)
        seen = treebanks[language.code] = treebank_source(chain(*sentences.values()), language)
        source = dictionary_source(
            dictionary_rows(data, language, list(frequencies)), frequencies, language, seen
        )
        dictionary = Dictionary(source, frozenset(abbreviations(paragraphs, language)))
        write_dictionary(output.lemmas(language.code), dictionary)
        parts += language_examples(language, sentences, paragraphs, dictionary, seen, schedule.seed)
    train_words(parts, treebanks, output.lemmatizer, schedule)


def language_examples(
    language: Language,
    sentences: Mapping[str, Sequence[Sentence]],
    paragraphs: Sequence[str],
    dictionary: Dictionary,
    seen: Source,
    seed: int,
) -> Iterator[Examples]:
    """The smaller the treebanks, the more running text."""
    yield from labelled_examples(sentences, language, dictionary.source, None, seed)
    room = max(
        _MOST_CHARACTERS - _CHARACTERS_PER_WORD * sum(map(len, chain(*sentences.values()))), _LEAST_CHARACTERS
    )
    sample = paragraphs[: sum(size < room for size in accumulate(map(len, paragraphs)))]
    yield unlabelled_examples(sample, language, dictionary, seen, _UNLABELLED_WEIGHT, seed)


def train_on_treebank(
    sentences: Iterable[Sequence[Word]],
    language: Language,
    output: Path,
    resources: Resources,
    schedule: Schedule,
) -> None:
    """The model knows only this language, and those that share its tables."""
    manifest, arrays = (
        read_model(schedule.start_from, KIND) if schedule.start_from else ({"languages": ()}, {})
    )
    earlier = Source.of(arrays, language.tables) if language.tables in manifest["languages"] else None
    labelled = list(labelled_sentences(sentences, language))
    dictionary = load_dictionary(resources.lemmas(language.tables)).source
    parts = list(labelled_examples({language.code: labelled}, language, dictionary, earlier, schedule.seed))
    train_words(parts, {language.tables: treebank_source(labelled, language, earlier)}, output, schedule)

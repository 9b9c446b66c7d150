"""Sentences with lemmas and tags: which are for training and which are tests, and the `Source` that they make."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import ahocorasick
import numpy as np
import regex

from jrcnorm.build.words.dictionaries import allowed_tags
from jrcnorm.build.words.sources import Pair, make_source
from jrcnorm.datasets.archives import corpus_text
from jrcnorm.datasets.conllu import read_sentences
from jrcnorm.datasets.treebank_phrases import Word
from jrcnorm.language import Language
from jrcnorm.mention import UPOS
from jrcnorm.text.cleaning import clean
from jrcnorm.words.conventions import conventions_of, folding
from jrcnorm.words.tables import LEVEL_SHIFT, TAG_BITS, Source, Table, tag_bits

Sentence = list[tuple[str, str, int]]
"""Each word as cleaned, its folded lemma or "" if it has none, and the bits of the tags that are right."""

_BLOCK, _BLOCKS_PER_TEST = 20, 5
_LONG_SENTENCE, _LONGEST_WORD = 30, 40
_NO_LETTERS = regex.compile(r"\P{L}+")
_BITS = {tag: tag_bits(tag) for tag in UPOS}
_USUAL_TAG = 0.1


def split_treebanks(data: Path, language: Language) -> tuple[list[list[Word]], dict[str, list[list[Word]]]]:
    """The sentences for training, and the tests by name: the `dev` files, or else a fifth of each file."""
    patterns = conventions_of(language).sources.get("treebanks", [f"{language.code}_*.conllu"])
    paths = [
        path for own in patterns for top in ("treebanks", "morphology") for path in (data / top).rglob(own)
    ]
    files = {path.stem: list(read_sentences(path)) for path in sorted(paths)}
    tests = {name: files.pop(name) for name in list(files) if name.endswith("dev")}
    if tests:
        return list(chain.from_iterable(files.values())), tests
    training: list[list[Word]] = []
    for name, sentences in files.items():
        for number, sentence in enumerate(sentences):
            is_test = number // _BLOCK % _BLOCKS_PER_TEST == 0
            (tests.setdefault(f"{name} (a fifth)", []) if is_test else training).append(sentence)
    return training, tests


def training_sentences(
    data: Path, language: Language
) -> tuple[dict[str, list[Sentence]], Callable[[str], bool]]:
    """By language, each sentence once and none of a test; and what tells whether a text holds a test's sentence."""
    training, tests = split_treebanks(data, language)

    def letters(text: str) -> str:
        return _NO_LETTERS.sub("", language.alphabet.fold(text))

    tested = {letters("".join(word.form for word in words)) for test in tests.values() for words in test}
    long_ones = ahocorasick.Automaton()
    # The line end matches nothing, and keeps the automaton from being empty, which it refuses.
    for sentence in ["\n", *(text for text in tested if len(text) >= _LONG_SENTENCE)]:
        long_ones.add_word(sentence, True)
    long_ones.make_automaton()

    def holds_test(text: str) -> bool:
        return (key := letters(text)) in tested or next(long_ones.iter(key), None) is not None

    sentences = [(language.code, words) for words in labelled_sentences(training, language)]
    sentences += _multext_sentences(data, language)
    by_language = defaultdict(list)
    for text, (code, words) in {
        letters("".join(word[0] for word in own[1])): own for own in sentences
    }.items():
        if not holds_test(text):
            by_language[code].append(words)
    return by_language, holds_test


def labelled_sentences(sentences: Iterable[Sequence[Word]], language: Language) -> Iterator[Sentence]:
    for words in sentences:
        yield [_labelled(word.form, word.lemma, _BITS.get(word.pos, 0), language) for word in words]


def _labelled(form: str, lemma: str, tags: int, language: Language) -> tuple[str, str, int]:
    form, lemma = (clean(text, language.alphabet).text[-_LONGEST_WORD:] for text in (form, lemma))
    # A lemma that spells out an abbreviation in several words is no edit.
    return form or "_", "" if "_" in lemma else folding(language)(lemma), tags or TAG_BITS


def _multext_sentences(data: Path, language: Language) -> Iterator[tuple[str, Sentence]]:
    for corpus in conventions_of(language).sources.get("multext", ()):
        unusual = tag_bits(corpus.get("unusual", ""))
        for path in sorted((data / "morphology").glob(corpus["files"])):
            for block in corpus_text(path).split("\n\n"):
                if rows := [line.split("\t") for line in block.splitlines() if line[:1].isdecimal()]:
                    tagged = (
                        (row[1], row[2], allowed_tags("multext", row[corpus["column"]])) for row in rows
                    )
                    yield (
                        corpus["lang"],
                        [
                            _labelled(form, "" if tags == unusual else lemma, tags, language)
                            for form, lemma, tags in tagged
                        ],
                    )


def treebank_source(
    sentences: Iterable[Sentence], language: Language, earlier: Source | None = None
) -> Source:
    """A reading's level says how often its form was seen, and how often with this lemma."""
    tags: dict[Pair, Counter[int]] = defaultdict(Counter)
    forms = Counter[str]()
    for (typed, lemma, bits), count in Counter(chain.from_iterable(sentences)).items():
        if lemma and bits != _BITS["X"] and any(map(str.isalpha, typed)):
            form = folding(language)(typed)
            tags[form, lemma][bits] += count
            forms[form] += count
    readings, lemmas = {}, defaultdict[str, int](int)
    for (form, lemma), counts in tags.items():
        total, usual = counts.total(), 0
        for bits, count in counts.items():
            usual |= bits * (count >= _USUAL_TAG * total)
        level = 4 * min(forms[form].bit_length() // 2, 3) + sum(
            total / forms[form] > s for s in (0.1, 0.5, 0.9)
        )
        readings[form, lemma] = level << LEVEL_SHIFT | usual
        lemmas[lemma] |= 1 << LEVEL_SHIFT | usual
    examples = ((pair, counts.most_common(1)[0][0], 1.0) for pair, counts in tags.items())
    source = make_source(readings, examples, lemmas, conventions_of(language).prefixes)
    return source if earlier is None else _merged(source, earlier)


def _merged(new: Source, earlier: Source) -> Source:
    """The new readings of a form replace the earlier ones. The earlier suffixes had more words to learn from."""

    def moved(table: Table) -> Table:
        return Table(table.keys, table.edits + np.int32(len(new.endings)), table.values)

    def over(first: Table, second: Table) -> Table:
        rest = ~np.isin(second.keys, first.keys)
        keys = np.concatenate([first.keys, second.keys[rest]])
        order = keys.argsort(kind="stable")
        edits, values = (
            np.append(first.edits, second.edits[rest]),
            np.append(first.values, second.values[rest]),
        )
        return Table(keys[order], edits[order], values[order])

    return Source(
        over(new.forms, moved(earlier.forms)),
        over(moved(earlier.suffixes), new.suffixes),
        over(new.lemmas, earlier.lemmas),
        np.append(new.cuts, earlier.cuts),
        np.append(new.strips, earlier.strips),
        new.endings + earlier.endings,
        np.append(new.edit_hashes, earlier.edit_hashes),
    )

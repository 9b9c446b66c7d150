"""Gives tokens their lemmas and tags. Each distinct word is looked up once, and each distinct answer spelt once."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import regex

from jrcnorm.errors import JrcnormError
from jrcnorm.language import Language
from jrcnorm.mention import UPOS
from jrcnorm.storage.arrays import loading, read_manifest, read_model
from jrcnorm.storage.resources import Resources
from jrcnorm.text.endings import replace_ending
from jrcnorm.text.tokens import Ints
from jrcnorm.words.candidates import LISTED, Proposer, Words
from jrcnorm.words.conventions import conventions_of, standard_of
from jrcnorm.words.features import features
from jrcnorm.words.network import KIND, REACH, TAGS, WordNetwork
from jrcnorm.words.tables import Source, load_dictionary, tag_bits
from jrcnorm.words.tokenization import ADDRESS

_TOKENS_AT_ONCE = 20_000
_LONGEST_WORD, _LONGEST_ACRONYM = 60, 5
_AS_TYPED = {"PROPN", "X", "SYM", "PUNCT"}
_COMMON_WORD = tag_bits("NOUN ADJ VERB ADV")
_LETTER, _LETTER_OR_DIGIT = regex.compile(r"\p{L}"), regex.compile(r"[\p{L}\p{N}]")
_ROMAN_NUMERAL = regex.compile(r"[IVXLC]+\.?")
_SYMBOLS = "%‰&§#/*@"  # Unicode counts these as punctuation.


def model_for(language: Language, classifier: object, resources: Resources) -> Path:
    """A classifier's folder may bring its own lemmatizer, for the languages that it was trained on."""
    own = classifier / KIND if isinstance(classifier, Path) else None
    return (
        own
        if own and own.is_dir() and language.tables in read_manifest(own).get("languages", ())
        else resources.lemmatizer
    )


class Lemmatizer:
    def __init__(self, language: Language, model: Path, resources: Resources) -> None:
        manifest, arrays = read_model(model, KIND)
        if language.tables not in manifest["languages"]:
            raise JrcnormError(
                f"the model at {model} has no word lemmas for {language.code}; train it on a CoNLL-U file"
            )
        self._language = language
        self._suppletive = conventions_of(language).own_lemmas.get(language.code, {})
        dictionary, self.abbreviations = load_dictionary(resources.lemmas(language.tables))
        with loading(model, "model"):
            self._proposer = Proposer(language, dictionary, Source.of(arrays, language.tables))
            self._network = WordNetwork(arrays)

    def __call__(self, tokens: Sequence[str], stretches: Ints) -> tuple[list[str], list[str]]:
        """The lemmas and tags of cleaned tokens. A token's context ends where its number in `stretches` does."""
        lemmas: list[str] = []
        tags: list[str] = []
        for start in range(0, len(tokens), _TOKENS_AT_ONCE):
            read = slice(max(start - REACH, 0), start + _TOKENS_AT_ONCE + REACH)
            kept = slice(start - read.start, start - read.start + _TOKENS_AT_ONCE)
            answers = self._answers(tokens[read], stretches[read])[:, kept]
            lemmas += answers[0].tolist()
            tags += answers[1].tolist()
        return lemmas, tags

    def _answers(
        self, tokens: Sequence[str], stretches: Ints
    ) -> np.ndarray[tuple[int, ...], np.dtype[np.object_]]:
        typed, numbers = distinct(tokens)
        words = Words([word[-_LONGEST_WORD:] for word in typed], self._language)
        candidates = self._proposer(words)
        chosen, tags = self._network(
            features(words, candidates, self._language.tables, standard_of(self._language)),
            candidates,
            numbers,
            stretches,
        )
        answers, by_token = np.unique(chosen * TAGS + tags, return_inverse=True)
        chosen, tags = np.divmod(answers, TAGS)
        edits, endings, folded = candidates.edits.take(chosen), self._proposer.endings, words.folded
        columns = (
            candidates.words.take(chosen),
            candidates.cuts.take(chosen),
            self._proposer.strips.take(edits),
            edits,
            candidates.evidence[LISTED].take(chosen) & _COMMON_WORD,
        )
        lemmas, names = [], [UPOS[tag] for tag in tags.tolist()]
        for place, (number, cut, strip, edit, is_common) in enumerate(np.array(columns).T.tolist()):
            word, plain = typed[number], folded[number]
            if word == plain and word.isalpha():
                lemma = word[cut : len(word) - strip] + endings[edit]
            elif (fixed := _tag_of_no_word(word, names[place])) is not None:
                lemma, names[place] = word, fixed
            elif _keeps_capitals(word, names[place], is_common):
                lemma = _name(word[cut:], strip, endings[edit])
            else:
                lemma = plain[cut : len(plain) - strip] + endings[edit]
            lemmas.append((self._suppletive.get(lemma, lemma) if strip == len(word) else lemma) or word)
        return np.array([lemmas, names], object).take(by_token, axis=1)


def distinct(tokens: Sequence[str]) -> tuple[list[str], Ints]:
    """The distinct words, and which of them each token is."""
    words = list(dict.fromkeys(tokens))
    numbers = dict(zip(words, range(len(words)), strict=True))
    return words, np.fromiter(map(numbers.__getitem__, tokens), np.intp, len(tokens))


def _tag_of_no_word(token: str, guessed: str) -> str | None:
    """The tag of what is its own lemma: a sign, a number, an address."""
    if len(token) > _LONGEST_WORD:
        return "SYM" if ADDRESS.fullmatch(token) else "X"
    if token.isalpha():
        return None
    if not _LETTER_OR_DIGIT.search(token):
        is_punctuation = unicodedata.category(token[0])[0] == "P" and token[0] not in _SYMBOLS
        return "PUNCT" if is_punctuation or (token in "/*" and guessed == "PUNCT") else "SYM"
    if not _LETTER.search(token):
        return guessed if guessed == "ADJ" else "NUM"
    return "SYM" if ADDRESS.fullmatch(token) else None


def _keeps_capitals(word: str, tag: str, is_common: int) -> bool:
    if tag in _AS_TYPED or (tag in ("ADJ", "NUM") and _ROMAN_NUMERAL.fullmatch(word)):
        return True
    stem = word.partition("-")[0]
    return tag == "NOUN" and not is_common and 1 < len(stem) <= _LONGEST_ACRONYM and stem.isupper()


def _name(word: str, strip: int, ending: str) -> str:
    lemma = replace_ending(word, strip, ending)
    # An acronym has no endings in capitals, so this is a name in a headline.
    return lemma.title() if word.isupper() and lemma != word else lemma

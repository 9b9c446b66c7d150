"""Pairs of words that are one name, and pairs that only look so."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from jrcnorm.build.spelling.known_names import (
    Known,
    Word,
    aligned_parts,
    likeness,
    russian_names,
    transliterated_pairs,
)
from jrcnorm.build.spelling.transcriptions import transcriptions
from jrcnorm.language import load_language
from jrcnorm.spelling.keys import word_keys
from jrcnorm.spelling.sounds import CLASSES, sounds, word_pattern

_HELD_OUT_ONE_IN = 10
_LEAST_LIKENESS = 0.6
_PAIRS_OF_AN_ENTITY = 6
_TRANSCRIBED = 220_000
_EDGE, _NEAREST = 4, 4
_LETTERS, _OF_ITS_CLASS = 32, 0.35
_DOTS_IN_SUFFIX, _DOTS_ELSEWHERE = 0.5, 0.06
_VOICED = str.maketrans("bdvm", "ptfn")


class Pair(NamedTuple):
    first: Word
    second: Word
    kind: str
    """same; or neighbour, for another real name; or changed, for one with a letter changed."""

    @property
    def held_out(self) -> bool:
        """By the key, so that a name's other spellings are held out with it."""
        return zlib.crc32(word_keys(self.first.text)[0].encode()) % _HELD_OUT_ONE_IN == 0


def _is_transcription(part: str, a: str, b: str) -> bool:
    """Not a translation (Lipsko, Leipzig), nor a form with another ending (Merkelová, Londýn and Londra)."""
    x, y = (sounds(word).translate(CLASSES) for word in (a, b))
    if a == b or not (a + b).replace("'", "").isalpha() or likeness(a, b) < _LEAST_LIKENESS:
        return False
    if a.endswith("ová") != b.endswith("ová") and abs(len(x) - len(y)) > 1:
        return False
    if sounds(a).endswith("a") != sounds(b).endswith("a") and (part != "surname" or x[-1] != y[-1]):
        return False
    return part == "surname" or (x[-1] == y[-1] and not set(word_keys(a)).isdisjoint(word_keys(b)))


class Neighbours:
    """The words of one language that are most like a given one."""

    def __init__(self, words: Iterable[Word]) -> None:
        self._buckets: dict[tuple[str, str], list[str]] = defaultdict(list)
        for word in words:
            for bucket in self._buckets_of(word):
                self._buckets[bucket].append(word.text)

    def _buckets_of(self, word: Word) -> list[tuple[str, str]]:
        return [(word.lang, mark) for mark in (word_keys(word.text)[0].upper(), word.text[:_EDGE])]

    def of(self, word: Word, random: Random) -> str:
        bucket = self._buckets[random.choice(self._buckets_of(word))]
        nearest = process.extract(word.text, bucket, scorer=Levenshtein.distance, limit=_NEAREST)
        return random.choice([text for text, _, _ in nearest if text != word.text] or [""])


class PairMaker:
    def __init__(self, data: Path, entities: list[Known], seed: int) -> None:
        self._random = Random(seed)
        self._same: list[tuple[Word, Word]] = []
        self._partners: dict[str, set[str]] = defaultdict(set)
        self._native: dict[str, set[str]] = defaultdict(set)
        for entity in entities:
            aligned = list(aligned_parts(entity))
            self._add(self._random.sample(aligned, min(len(aligned), _PAIRS_OF_AN_ENTITY)))
            for _, *words in aligned:
                for word in words:
                    if entity.country and load_language(word.lang).country == entity.country:
                        self._native[word.lang].add(word.text)
        self._add(("surname", *pair) for pair in transliterated_pairs(data) if self._random.random() < 0.3)
        self._same = sorted(set(self._same))
        self._native["ru"].update(word for _, word, _ in russian_names(data) if word.isalpha())
        native = {Word(text, lang) for lang, texts in self._native.items() for text in texts}
        words = sorted(native.union(*self._same))
        self._neighbours = Neighbours(words)
        self._texts: dict[str, list[str]] = defaultdict(list)
        for word in words:
            self._texts[word.lang].append(word.text)
        self._letters = {
            lang: [sign for sign, _ in Counter("".join(texts)).most_common(_LETTERS)]
            for lang, texts in self._texts.items()
        }

    def _add(self, aligned: Iterable[tuple[str, Word, Word]]) -> None:
        for part, a, b in aligned:
            self._partners[sounds(a.text)].add(sounds(b.text))
            self._partners[sounds(b.text)].add(sounds(a.text))
            if _is_transcription(part, a.text, b.text):
                self._same.append((a, b))

    def _changed(self, word: Word) -> str:
        """With a letter replaced, added or dropped, or another ending: a name that the data happens to lack."""
        text, random = word.text, self._random
        letter = random.choice(random.choice(self._texts[word.lang]))
        at = random.randrange(len(text))
        alike = [sign for sign in self._letters[word.lang] if _class_of(sign) == _class_of(text[at])]
        if alike and random.random() < _OF_ITS_CLASS:
            return text[:at] + random.choice(alike) + text[at + 1 :]
        return random.choice(
            [text[:at] + letter + text[at + 1 :]] * 4
            + [text[:at] + letter + text[at:], text[:at] + text[at + 1 :], text + letter, text[:-1]]
        )

    def _others(self, word: Word) -> Iterator[tuple[str, str]]:
        """Other names of the word's language. What only differs as spellings of one name do is left out."""
        own = sounds(word.text)
        for kind, other in (
            ("neighbour", self._neighbours.of(word, self._random)),
            ("changed", self._changed(word)),
        ):
            read = sounds(other)
            known = read in self._partners.get(own, ()) or self._partners.get(
                own, set()
            ) & self._partners.get(read, set())
            if len(other) > 1 and not known and _plain(read) != _plain(own):
                yield kind, other

    def real(self) -> Iterator[Pair]:
        for pair in self._same:
            # English spells one name in too many ways for its neighbours to be other names.
            kept, varied = sorted(self._random.sample(pair, 2), key=lambda word: word.lang != "en")
            shown = kept._replace(lang="") if self._random.random() < 0.5 else kept
            yield Pair(shown, varied, "same")
            for kind, other in self._others(varied):
                if sounds(other) != sounds(kept.text):
                    yield Pair(shown, Word(other, varied.lang), kind)
                    if self._random.random() < 0.15:
                        yield Pair(varied, Word(other, varied.lang), kind)

    def _with_dots(self, text: str, lang: str) -> str:
        """The data mostly types е for ё, which other languages transcribe as it is spoken."""
        for letter, plain in load_language(lang).alphabet.same_letters.items():
            before, found, after = text.rpartition(plain)
            if found and self._random.random() < (
                _DOTS_IN_SUFFIX if after in ("в", "ва") else _DOTS_ELSEWHERE
            ):
                return before + letter + after
        return text

    def transcribed(self) -> Iterator[Pair]:
        random, schemes = self._random, transcriptions()
        native = {lang: sorted(words) for lang, words in self._native.items() if lang in schemes and words}
        weights = [len(words) ** 0.5 for words in native.values()]
        for lang in random.choices(list(native), weights, k=_TRANSCRIBED if native else 0):
            word = Word(self._with_dots(random.choice(native[lang]), lang), lang)
            listed = [scheme for scheme in schemes[lang] if scheme.targets == [""]]
            # A language's first way into a passport is its usual one.
            one = random.choice(random.choice([listed[:1], listed, schemes[lang]]))
            first = Word(one(word.text, random), random.choice(one.targets))
            scheme = random.choice([None, None, *schemes[lang]])
            target = random.choice(scheme.targets) if scheme else lang
            same = scheme(word.text, random) if scheme else word.text
            if not first.text or not same or (target and target == first.lang):
                continue
            if same != first.text:
                yield Pair(first, Word(same, target), "same")
            for kind, other in self._others(word):
                written = scheme(other, random) if scheme else other
                if _plain(sounds(written)) not in (_plain(sounds(same)), _plain(sounds(first.text))):
                    yield Pair(first, Word(written, target), kind)


def _class_of(letter: str) -> str:
    return sounds(letter).translate(CLASSES).translate(_VOICED)


def _plain(read: str) -> str:
    return word_pattern("glide").sub("i", read)

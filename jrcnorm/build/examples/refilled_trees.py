"""Treebank sentences with other nouns and adjectives of the same case, number and gender.

The treebanks are small, but the dictionaries are not: this shows every kind of word in every kind of phrase.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate
from random import Random

from jrcnorm.build.tables.dictionaries import Entry
from jrcnorm.build.tables.grammar_tags import Slot, slots
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.treebank_phrases import Nominatives, Word, labelled_sentence
from jrcnorm.text.alphabet import fold

# The dictionaries' marks of proper names. A name is replaced by one of its own kind.
_NAME_KIND = re.compile("Name|Surn|Patr|Geox|Orgn|PROPN|imię|nazwisko|geograficzna")

_RAREST_ZIPF = 2.0
_KEPT_SHARE, _CAPITALISED_SHARE = 0.15, 0.2


class TreeRefiller:
    def __init__(
        self,
        sentences: Sequence[Sequence[Word]],
        dictionary: Mapping[str, Entry],
        frequencies: Mapping[str, float],
        random: Random,
    ) -> None:
        self._sentences, self._nominatives, self._random = sentences, Nominatives(sentences), random
        self._dictionary = dictionary
        fillers: dict[Slot, dict[tuple[str, str], float]] = defaultdict(dict)
        for slot, form, base in (*self._seen_fillers(), *_dictionary_fillers(dictionary, frequencies)):
            fillers[slot][form, base] = 10 ** (frequencies.get(form, _RAREST_ZIPF) / 2)
        self._fillers = {slot: (list(own), list(accumulate(own.values()))) for slot, own in fillers.items()}

    def documents(self, count: int, lang: str) -> Iterator[LabelledDocument]:
        for number in range(count if self._sentences else 0):
            words = self._refilled(self._sentences[number % len(self._sentences)])
            text, labels = labelled_sentence(words, self._nominatives)
            if labels:
                yield LabelledDocument(f"refilled-{number}", lang, text, labels, "conllu")

    def _seen_fillers(self) -> Iterator[tuple[Slot, str, str]]:
        for sentence in self._sentences:
            for word in sentence:
                slot = _slot_of(word, sentence)
                if slot and word.form.islower() and (base := self._nominatives.of(word)):
                    yield slot, word.form, base

    def _refilled(self, sentence: Sequence[Word]) -> list[Word]:
        capitalise = self._random.random() < _CAPITALISED_SHARE
        words = []
        for word in sentence:
            slot = _slot_of(word, sentence)
            if slot and word.pos == "PROPN":
                entry = self._dictionary.get(fold(word.form))
                kinds = _NAME_KIND.findall(entry.tags) if entry else []
                slot = slot._replace(pos=self._random.choice(kinds)) if kinds else None
            if slot in self._fillers and self._random.random() > _KEPT_SHARE:
                pairs, weights = self._fillers[slot]
                [(form, base)] = self._random.choices(pairs, cum_weights=weights)
                if word.form[0].isupper() or capitalise:
                    form, base = form.capitalize(), base.capitalize()
                word = word._replace(form=form, nominative=base)
            words.append(word)
        return words


def _slot_of(word: Word, sentence: Sequence[Word]) -> Slot | None:
    """An adjective takes its noun's gender, which its own plural does not always show."""
    noun = sentence[word.parent] if word.pos == "ADJ" and word.relation.startswith("amod") else word
    own, features = word.features, noun.features
    if noun.pos not in ("NOUN", "PROPN") or not word.form.isalpha() or "Abbr" in own or "Case" not in own:
        return None
    gender = features.get("Gender", "") + features.get("Animacy", "Inan")
    return Slot(word.pos, own["Case"], own.get("Number", ""), gender)


def _dictionary_fillers(
    dictionary: Mapping[str, Entry], frequencies: Mapping[str, float]
) -> Iterator[tuple[Slot, str, str]]:
    for form, entry in dictionary.items():
        if frequencies.get(form, 0) >= _RAREST_ZIPF and len(form) > 2:
            for tag, base in entry.analyses:
                # With no gender in the tag, nothing tells which of several nominatives a noun would take.
                if (
                    tag.endswith("/")
                    and len({own for other, own in entry.analyses if other.startswith(tag)}) > 1
                ):
                    continue
                # A Polish plural adjective has two nominatives; the base form's own tags tell which is meant.
                tags = [other for other, _ in dictionary[base].analyses] if base in dictionary else []
                for slot in slots(tag):
                    if any(slot._replace(case="Nom") in slots(other) for other in tags):
                        kind = _NAME_KIND.search(tag)
                        yield slot._replace(pos=kind[0]) if kind else slot, form, base

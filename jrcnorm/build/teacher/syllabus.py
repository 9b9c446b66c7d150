"""Chooses the labelled sentences that the teacher has time for."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator
from random import Random

from jrcnorm.build.teacher.sentences import sentences_of, wording
from jrcnorm.datasets.document import LabelledDocument

# Of the teacher's words. SlavicNER has five topics, so the others bring most of the variety.
_SHARES = {
    "slavicner": 0.44,
    "nerel": 0.15,
    "senticoref": 0.13,
    "uner-hr": 0.08,
    "uner-sr": 0.03,
    "uner-sk": 0.01,
    "wikigoldsk": 0.07,
    "generated": 0.09,
}
_LONGEST = 300
_STEM_LETTERS = 5
_NAMELESS_SHARE, _UPPER_SHARE = 0.04, 0.02


def chosen_sentences(
    documents: Iterable[LabelledDocument], tests: Container[str], words: int, random: Random
) -> list[LabelledDocument]:
    """About so many words, shared between the corpora and then their languages. `tests` holds wordings."""
    groups: dict[str, dict[str, list[LabelledDocument]]] = defaultdict(lambda: defaultdict(list))
    for document in documents:
        groups[document.corpus][document.lang] += sentences_of(document)
    chosen = []
    for corpus, languages in groups.items():
        for sentences in languages.values():
            left = words * _SHARES.get(corpus, 0) / len(languages)
            random.shuffle(sentences)
            for sentence in _new_names_first(sentences, random):
                if left > 0 and wording(sentence.text) not in tests:
                    left -= len(sentence.text.split())
                    upper = sentence.text.upper()
                    shouted = random.random() < _UPPER_SHARE and len(upper) == len(sentence.text)
                    chosen.append(sentence._replace(text=upper) if shouted else sentence)
    return chosen


def _new_names_first(sentences: list[LabelledDocument], random: Random) -> Iterator[LabelledDocument]:
    seen: Counter[tuple[str, ...]] = Counter()
    left = [sentence for sentence in sentences if len(sentence.text) <= _LONGEST]
    for most in (0, 1, 3):
        later = []
        for sentence in left:
            names = [
                tuple(word[:_STEM_LETTERS] for word in sentence.text[slice(*label.parts[0])].split())
                for label in sentence.labels
            ]
            if any(seen[name] <= most for name in names) or (not names and random.random() < _NAMELESS_SHARE):
                seen.update(names)
                yield sentence
            else:
                later.append(sentence)
        left = later

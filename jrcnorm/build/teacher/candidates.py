"""Chooses the raw sentences that are most worth the teacher's time."""

import heapq
from collections import Counter
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import regex

from jrcnorm.build.teacher.sentences import sentence_bounds, wording
from jrcnorm.datasets.raw_text import RawText

_SHORTEST, _LONGEST = 25, 260
_SENTENCE_COST = 70  # In characters. Without it, fragments and lists would come first.
_MOST_NAMES = 3
_STEM_LETTERS = 5
_SAMPLE, _FUNCTION_WORDS = 20_000, 150
_WORTH_OF_GENRE = {"sport": 1.15, "business": 1.15, "news": 1.2, "wikipedia": 0.7, "parliament": 0.8}
_CAPITALISED = regex.compile(r"(?<=\w[,:]? [\"„“«(]?)\p{Lu}[\w-]*(?: \p{Lu}[\w-]*)*")
_COMMON = regex.compile(r"\b\p{Ll}{2}")


class Sentence(NamedTuple):
    place: str
    start: int
    end: int
    text: str


def raw_sentences(texts: Mapping[str, RawText], unwanted: Container[str]) -> Iterator[Sentence]:
    """Each one once. `unwanted` holds wordings."""
    seen = set()
    for place, (_, _, text) in texts.items():
        for start, end in sentence_bounds(text):
            if _SHORTEST <= end - start <= _LONGEST:
                words = wording(text[start:end])
                if words not in unwanted and words not in seen:
                    seen.add(words)
                    yield Sentence(place, start, end, text[start:end])


def capitalised_stems(sentence: str) -> list[str]:
    """One for each run of capitalised words inside the sentence."""
    return [" ".join(word[:_STEM_LETTERS] for word in run.split()) for run in _CAPITALISED.findall(sentence)]


def prose(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Without lists, fragments, and headlines that run into the next sentence."""
    counts = Counter(
        word for sentence in sentences[:: len(sentences) // _SAMPLE + 1] for word in sentence.text.split()
    )
    openers = {word.capitalize() for word, _ in counts.most_common(_FUNCTION_WORDS) if word.islower()}

    def is_prose(text: str) -> bool:
        words = text.split()
        enough_common = len(_COMMON.findall(text)) >= max(3, 0.45 * len(words))
        return enough_common and not text[0].islower() and openers.isdisjoint(words[1:])

    return [sentence for sentence in sentences if is_prose(sentence.text)]


def best_first(
    sentences: Sequence[Sentence], doubts: Sequence[float], texts: Mapping[str, RawText], known: Iterable[str]
) -> Iterator[Sentence]:
    """By a guesser's doubt, and by names that neither the `known` sentences nor the better ones have."""
    seen = Counter(stem for sentence in known for stem in capitalised_stems(sentence))
    stems = [capitalised_stems(sentence.text) for sentence in sentences]
    counts = Counter(stem for own in stems for stem in own)

    def worth(number: int) -> float:
        place, start, end, _ = sentences[number]
        # A name that recurs in the archive will recur in users' text.
        news = [(1.4 if counts[stem] > 2 else 1) / (1 + 2 * seen[stem]) for stem in set(stems[number])]
        gain = min(sum(news), _MOST_NAMES) + 2 * min(doubts[number], _MOST_NAMES)
        return gain * _WORTH_OF_GENRE.get(texts[place].genre, 1) / (end - start + _SENTENCE_COST)

    heap = [(-worth(number), number) for number in range(len(sentences))]
    heapq.heapify(heap)
    while heap:
        _, number = heapq.heappop(heap)
        if heap and (now := -worth(number)) > heap[0][0]:
            heapq.heappush(heap, (now, number))
        else:
            seen.update(stems[number])
            yield sentences[number]

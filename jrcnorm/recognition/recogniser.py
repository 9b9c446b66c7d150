"""Finds the spans of names: the known names, and the guesser, which is told of them."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from jrcnorm.lexicon.matcher import Hit, Matcher
from jrcnorm.lexicon.spans import PIECE_CHARS, Answer, Span
from jrcnorm.model.word_table import load_word_table
from jrcnorm.recognition.features import PADDING, guesser_input
from jrcnorm.recognition.network import GuesserNetwork
from jrcnorm.recognition.repairs import with_one_type_per_name, with_paired_signs
from jrcnorm.recognition.tags import Guess, bounds, decode
from jrcnorm.storage.resources import Resources
from jrcnorm.text.tokens import Tokens


class Candidates(NamedTuple):
    guessed: list[Span]
    """In order, not overlapping."""
    forced: list[Span]
    """Known names that do not need the guesser's consent. In order, the longer first; they may overlap."""


class Recogniser:
    def __init__(self, lang: str, matcher: Matcher, guesser: Path, resources: Resources) -> None:
        self._lang, self._matcher = lang, matcher
        self._network = GuesserNetwork(guesser)
        self._word_table = load_word_table(resources.words(lang))

    def candidates(self, texts: Sequence[str]) -> list[Candidates]:
        found = [Candidates([], []) for _ in texts]
        short = [number for number, text in enumerate(texts) if len(text) <= PIECE_CHARS]
        self._add([texts[number] for number in short], [(found[number], 0) for number in short])
        for text, candidates in zip(texts, found, strict=True):
            if len(text) > PIECE_CHARS:
                for start, end in _pieces(text):
                    self._add([text[start:end]], [(candidates, start)])
        return found

    def _add(self, texts: Sequence[str], targets: Sequence[tuple[Candidates, int]]) -> None:
        tokens = Tokens(texts, self._matcher.lexicon.alphabet, PADDING)
        hits = self._matcher.scan(tokens)
        chosen, logits = self._network(*guesser_input(tokens, hits, self._word_table, self._lang))
        guesses = decode(chosen, logits, tokens.are_line_ends(chosen))
        guesses = with_one_type_per_name(with_paired_signs(guesses, tokens), tokens)
        matches_at = {hit[:2]: hit.matches for hit in hits}

        shifts = np.array([start for _, start in targets], np.intp) - tokens.offsets[:-1]

        def places(names: Sequence[Guess | Hit]) -> Iterator[tuple[int, int, int]]:
            """Each name's text, and its start and end there."""
            firsts, lasts = bounds(names)
            owners = tokens.owners.take(firsts)
            shift = shifts.take(owners)
            starts, ends = tokens.starts.take(firsts) + shift, tokens.ends.take(lasts - 1) + shift
            return zip(owners.tolist(), starts.tolist(), ends.tolist(), strict=True)

        for (first, last, kind), (owner, start, end) in zip(guesses, places(guesses), strict=True):
            targets[owner][0].guessed.append(Span(((start, end),), kind, matches_at.get((first, last), ())))
        blind = self._matcher.lookup.as_published
        forced = [
            hit
            for hit in hits
            if ((name := hit.matches[0].name).listed or (blind and name.type)) and not name.blocked
        ]
        if forced:
            for (_, _, matches), (owner, start, end) in zip(forced, places(forced), strict=True):
                targets[owner][0].forced.append(Span(((start, end),), matches[0].name.type or None, matches))


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    while len(text) - start > PIECE_CHARS:
        limit = start + PIECE_CHARS
        cuts = (text.rfind(gap, limit - PIECE_CHARS // 2, limit) + 1 for gap in ("\n", ". ", ", ", " "))
        end = next(filter(None, cuts), limit)
        yield start, end
        start = end
    yield start, len(text)


def overlay(guessed: list[Answer], known: list[Answer]) -> list[Answer]:
    """Known names replace the guesses that they overlap, unless they are only a part of a longer name."""
    ends = [answer.parts[0][1] for answer in guessed]
    kept: list[Answer] = []
    replaced: set[int] = set()
    for answer in known:
        start, end = answer.parts[0]
        if kept and start < kept[-1].parts[0][1]:
            continue
        first = last = bisect_right(ends, start)
        while last < len(guessed) and guessed[last].parts[0][0] < end:
            last += 1
        guess = guessed[first] if last > first else None
        inside = guess and guess.parts != answer.parts and guess.parts[0][0] <= start and end <= ends[first]
        # A listed name is wanted even inside a longer one, but the town Martin is not in "Martin Novák".
        if guess and inside and (not answer.listed or (guess.type == "PER" and answer.type == "LOC")):
            continue
        replaced.update(range(first, last))
        kept.append(answer if answer.type else answer._replace(type=guess.type if guess else "PRO"))
    kept += [guess for index, guess in enumerate(guessed) if index not in replaced]
    return sorted(kept, key=lambda answer: answer.parts)

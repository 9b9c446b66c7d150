"""Finds the spans of names: the known names, and the guesser, which is told of them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from jrcnorm.answer import Span
from jrcnorm.guesser.features import PADDING, guesser_input
from jrcnorm.guesser.network import GuesserNetwork
from jrcnorm.guesser.repairs import with_one_type_per_name, with_paired_signs
from jrcnorm.guesser.tags import Guess, bounds, decode
from jrcnorm.known.matcher import Hit, Matcher
from jrcnorm.neural.word_table import load_word_table
from jrcnorm.resources import Resources
from jrcnorm.text.tokens import Tokens

PIECE_CHARS = 50_000  # The networks read a longer text in pieces, to bound their memory.


class Candidates(NamedTuple):
    guessed: list[Span]
    """In order, not overlapping."""
    insisting: list[Span]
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
        tokens = Tokens(texts, PADDING)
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
        insisting = [
            hit
            for hit in hits
            if ((name := hit.matches[0].name).listed or (blind and name.type)) and not name.blocked
        ]
        if insisting:
            for (_, _, matches), (owner, start, end) in zip(insisting, places(insisting), strict=True):
                targets[owner][0].insisting.append(
                    Span(((start, end),), matches[0].name.type or None, matches)
                )


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    while len(text) - start > PIECE_CHARS:
        limit = start + PIECE_CHARS
        cuts = (text.rfind(gap, limit - PIECE_CHARS // 2, limit) + 1 for gap in ("\n", ". ", ", ", " "))
        end = next(filter(None, cuts), limit)
        yield start, end
        start = end
    yield start, len(text)

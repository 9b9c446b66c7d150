"""Finds the spans of names: the known names, and the guesser, which is told of them."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from jrcnorm.answer import Span
from jrcnorm.guesser.features import PADDING, token_batch
from jrcnorm.guesser.network import GuesserNetwork
from jrcnorm.guesser.repairs import with_one_type_per_name, with_paired_signs
from jrcnorm.guesser.tags import decode
from jrcnorm.known.matcher import Matcher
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
        chosen, logits = self._network(token_batch(tokens, hits, self._word_table, self._lang))
        guesses = decode(chosen, logits, tokens.are_line_ends(chosen))
        guesses = with_one_type_per_name(with_paired_signs(guesses, tokens), tokens)
        matches_at = {hit[:2]: hit.matches for hit in hits}

        def place(first: int, last: int) -> tuple[Candidates, tuple[tuple[int, int]]]:
            owner = tokens.owners.item(first)
            candidates, start = targets[owner]
            shift = start - tokens.offsets[owner]
            return candidates, ((tokens.starts.item(first) + shift, tokens.ends.item(last - 1) + shift),)

        for first, last, kind in guesses:
            candidates, parts = place(first, last)
            candidates.guessed.append(Span(parts, kind, matches_at.get((first, last), ())))
        blind = self._matcher.lookup.as_published
        for first, last, matches in hits:
            name = matches[0].name
            if not name.blocked and (name.listed or (blind and name.type)):
                candidates, parts = place(first, last)
                candidates.insisting.append(Span(parts, name.type or None, matches))


def _pieces(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    while len(text) - start > PIECE_CHARS:
        limit = start + PIECE_CHARS
        cuts = (text.rfind(gap, limit - PIECE_CHARS // 2, limit) + 1 for gap in ("\n", ". ", ", ", " "))
        end = next(filter(None, cuts), limit)
        yield start, end
        start = end
    yield start, len(text)

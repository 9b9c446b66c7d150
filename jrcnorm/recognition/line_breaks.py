"""Tells the line breaks of hard-wrapped text, which stand for a space, from those that end a headline or a row.

A text is wrapped if many of its lines go on in lower case. Those lines show its width, and any break is soft where
the next word would not have fitted. Elsewhere a break is soft only if the words on both sides belong together.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from jrcnorm.lexicon.matcher import Matcher
from jrcnorm.model.word_table import FREQUENCY, NAME_KINDS, WORD_CLASS, WordTable
from jrcnorm.text.cleaning import Replacement
from jrcnorm.text.tokens import folded_words, hashes_of

_NARROWEST, _WIDEST = 15, 200
_WRAPPED_SHARE = 0.25
_RAGGED = 0.92  # The lines of a proportional font differ in their number of letters.
_NAME_WORDS = 3  # Looked up on each side of a break.
_GIVEN_NAME, _PLAIN_GIVEN_NAME, _SURNAME_OR_PLACE, _ADJECTIVE = 0b110011, 0b11, 0b11001100, 0b10101010
_INDENT = " \t>"  # E-mail quotes its lines.
_BEFORE_HYPHEN, _WORD_PART = re.compile(r"[^\W_]+(?=[-‐‑]$)"), re.compile(r"(-?)([^\W_]+)(-?)")


class _Break(NamedTuple):
    start: int
    end: int
    line: str
    following: str

    @property
    def reach(self) -> int:
        """The line's length with the next word."""
        return len(self.line) + 1 + len(self.following.partition(" ")[0])

    @property
    def runs_on(self) -> bool:
        return self.following[0].islower() and self.line[-1] not in ".!?:;" and len(self.line) >= _NARROWEST


class LineBreaks:
    def __init__(self, matcher: Matcher, word_table: WordTable) -> None:
        self._matcher, self._word_table, self._alphabet = matcher, word_table, matcher.lexicon.alphabet

    def soft(self, text: str) -> Iterator[Replacement]:
        """The breaks that only wrap a line, each with what is read in its place."""
        breaks = list(_breaks(text))
        full = _least_reach(breaks)
        for each in breaks:
            if hyphenated := self._hyphenated(each):
                yield hyphenated
                continue
            # The first line may be a headline that happens to be full.
            is_first = (
                each.start <= len(each.line) + _NARROWEST and not text[: each.start - len(each.line)].strip()
            )
            if (full and (each.runs_on or (each.reach >= full and not is_first))) or self._belong_together(
                each, bool(full)
            ):
                yield each.start, each.end, " "

    def _hyphenated(self, each: _Break) -> Replacement | None:
        """A hyphen at a line's end parts syllables and goes, or is the word's own: "Ростове-", "на-Дону"."""
        left = each.line[-1] in "-‐‑" and _BEFORE_HYPHEN.search(each.line)
        if not left or not (right := _WORD_PART.match(each.following)):
            return None
        repeated, rest, goes_on = right.groups()
        if repeated:  # Polish and Czech write the word's own hyphen on both lines.
            return each.start, each.end + 1, ""
        words = [self._alphabet.fold(word) for word in (left[0] + rest, left[0], rest)]
        whole, *halves = self._word_table.facts(hashes_of(words))[:, FREQUENCY].tolist()
        same_case = rest.islower() and left[0][-1].islower()
        if same_case:
            own = not whole and (min(halves) > 0 and (bool(goes_on) or min(map(len, words)) > 3))
        else:
            own = not (whole and words[0].isalpha() and (left[0] + rest).isupper())
        return each.start - (not own), each.end, ""

    def _belong_together(self, each: _Break, wrapped: bool) -> bool:
        if wrapped and each.line[-1] == ",":
            return True
        if not (each.line[-1].isalpha() and each.following[0].isalpha()):
            return False
        before = folded_words(each.line, self._alphabet)[-_NAME_WORDS:]
        after = folded_words(each.following, self._alphabet)[:_NAME_WORDS]
        phrases = (
            before[first:] + after[: last + 1] for first in range(len(before)) for last in range(len(after))
        )
        if any(map(self._matcher.whole, phrases)):
            return True
        if not wrapped and (each.line.istitle() or len(each.line) < _NARROWEST):
            return False  # A row of a list.
        last = each.line.split()[-1]
        if last.islower() and len(last) <= 2:
            return True
        left, right = self._word_table.facts(hashes_of([before[-1], after[0]])).tolist()
        opens_name = left[NAME_KINDS] & _GIVEN_NAME or (
            left[WORD_CLASS] & _ADJECTIVE and not left[NAME_KINDS] & _SURNAME_OR_PLACE
        )
        return bool(opens_name) and last[0].isupper() and not right[NAME_KINDS] & _PLAIN_GIVEN_NAME


def _breaks(text: str) -> Iterator[_Break]:
    """Those between two lines that are neither blank nor too long to be wrapped."""
    position = 0
    for whole, following in pairwise(text.split("\n")):
        start, position = position, position + len(whole) + 1
        if len(whole) <= _WIDEST and len(following) <= _WIDEST:
            line, indent = whole.rstrip(), len(following) - len(following.lstrip(_INDENT))
            if line.strip(_INDENT) and (words := following[indent:].rstrip()):
                yield _Break(start + len(line), position + indent, line, words)


def _least_reach(breaks: list[_Break]) -> float:
    """What a line and the next word must come to for the line to be full; 0 if the text is not wrapped."""
    running = [each for each in breaks if each.runs_on]
    if len(running) < max(_WRAPPED_SHARE * len(breaks), 1):
        return 0
    width = sorted(len(each.line) for each in running)[len(running) * 9 // 10]
    reaches = sorted(each.reach for each in running)
    if reaches[len(running) // 2] < _RAGGED * width:
        return 0  # Rows that start in lower case.
    shortest = reaches[len(running) // 10]
    return width + 1 if shortest > width else shortest * _RAGGED

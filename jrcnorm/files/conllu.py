"""Reads CoNLL-U, and keeps every line so that it can be written again."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

COLUMNS = 10
ID, FORM, LEMMA, TAG, MISC = 0, 1, 2, 3, 9
NO_SPACE = "SpaceAfter=No"


class Sentence(NamedTuple):
    line: int
    """Where it starts, or where its fault is."""
    comments: list[str]
    rows: list[list[str]]
    """Those of contractions ("1-2") and of empty nodes ("1.1") too."""
    fault: str = ""

    @property
    def words(self) -> list[list[str]]:
        return [row for row in self.rows if row[ID].isdecimal()]

    @property
    def lines(self) -> list[str]:
        return [*self.comments, *map("\t".join, self.rows)]

    def comment(self, key: str) -> str | None:
        """The value of "# key = value"; "newdoc" also finds "# newdoc id = value"."""
        pairs = (comment[1:].partition("=") for comment in self.comments)
        return next((value.strip() for name, _, value in pairs if name.split()[:1] == [key]), None)


def conllu_sentences(lines: Iterable[str]) -> Iterator[Sentence]:
    sentence = Sentence(0, [], [])
    for number, typed in enumerate(lines, 1):
        # Files that were joined have a byte order mark in the middle, and may lack the blank line.
        line = typed.lstrip("\ufeff").rstrip("\r\n")
        if sentence.rows and (not line.strip() or line.startswith(("#", "1-")) or _restarts(line, sentence)):
            yield sentence
            sentence = Sentence(0, [], [])
        if not line.strip():
            continue
        if not sentence.line:
            sentence = sentence._replace(line=number)
        if line.startswith("#"):
            sentence.comments.append(line.rstrip())
            continue
        row = line.split("\t")
        sentence.rows.append(row[:COLUMNS] if not any(row[COLUMNS:]) else row)
        if not sentence.fault and (
            len(row) < COLUMNS or not row[ID][:1].isdecimal() or not row[FORM].strip()
        ):
            fault = (
                f"CoNLL-U needs {COLUMNS} columns separated by tabs, the first a number and the second a word"
            )
            sentence = sentence._replace(line=number, fault=fault)
    if sentence.rows:
        yield sentence


def _restarts(line: str, sentence: Sentence) -> bool:
    return line.startswith("1\t") and bool(sentence.words)


def written_out(sentences: Iterable[Sequence[tuple[str, bool]]]) -> tuple[str, list[tuple[int, int]]]:
    """Words, each with whether a space follows, as a text with a sentence on each line; and the words' spans."""
    pieces, spans, at = [], [], 0
    for words in sentences:
        for number, (word, space_after) in enumerate(words, 1):
            pieces.append(word + ("\n" if number == len(words) else " " * space_after))
            spans.append((at, at + len(word)))
            at += len(pieces[-1])
    return "".join(pieces).removesuffix("\n"), spans


def text_of(sentences: Iterable[Sentence]) -> tuple[str, list[tuple[int, int]]]:
    """A contraction is written as its words."""
    return written_out([(row[FORM], NO_SPACE not in row[MISC]) for row in own.words] for own in sentences)

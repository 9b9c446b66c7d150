"""Streams the values of JSON Lines, of a JSON array, or of pretty-printed objects one after another."""

import io
import json
import math
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any, TextIO

from jrcnorm.files.opening import undecodable
from jrcnorm.files.records import Reject
from jrcnorm.mention import MAX_DOCUMENT_CHARS

# A character written as \uXXXX takes six, and the record has other fields.
LONGEST_RECORD = 8 * MAX_DOCUMENT_CHARS

_TOO_LARGE = f"a record of more than {LONGEST_RECORD:,} characters; split it"
_BLOCK = 1 << 20
_BETWEEN_VALUES = re.compile(r"[\s,\[\]\ufeff]*")
# pandas writes a missing value as NaN, which would turn a column of whole numbers into floats.
_CONSTANTS = {"NaN": None, "Infinity": math.inf, "-Infinity": -math.inf}
_decode = json.JSONDecoder(parse_constant=_CONSTANTS.get).raw_decode
_decode_line = json.JSONDecoder(parse_constant=_CONSTANTS.get, strict=False).decode

_Values = Iterator[tuple[str, Any] | Reject]


def json_values(head: str, stream: TextIO, name: str, encoding: str | None) -> _Values:
    """Each value with its place. `head` is what was read of the stream, through its first line with text."""
    start = head.strip()
    if start.startswith("[") or (start.endswith(("{", "[", ",")) and not start.endswith("},")):
        return _spread_values(_Window(head, stream), name, encoding)
    lines = chain(io.StringIO(head, newline=""), iter(lambda: stream.readline(LONGEST_RECORD), ""))
    return _line_values(lines, name, encoding)


def _broken(error: Exception) -> str:
    return f"broken JSON ({getattr(error, 'msg', error)})"


def _line_values(lines: Iterator[str], name: str, encoding: str | None) -> _Values:
    for number, line in enumerate(lines, 1):
        place = f"{name}, line {number}"
        if _is_cut(line):
            next((piece for piece in lines if not _is_cut(piece)), None)
            yield Reject(place, _TOO_LARGE)
        elif reason := undecodable(line, encoding):
            yield Reject(place, reason)
        # Files joined with cat have byte-order marks in the middle.
        elif line := line.lstrip("\ufeff").strip():
            try:
                yield place, _decode_line(line.removesuffix(","))
            except (ValueError, RecursionError) as error:
                yield Reject(place, _broken(error), line)


def _is_cut(line: str) -> bool:
    return len(line) == LONGEST_RECORD and not line.endswith(("\n", "\r"))


class _Window:
    """The unread part of a stream, as far as it has been loaded."""

    def __init__(self, head: str, stream: TextIO) -> None:
        self.text, self.at, self.line = head, 0, 1
        self._stream = stream

    def load_more(self) -> bool:
        size = max(_BLOCK, len(self.text) - self.at)
        more = self._stream.read(size) if self._stream.seekable() else "".join(self._object_lines(size))
        self.text, self.at = self.text[self.at :] + more, 0
        return bool(more)

    def _object_lines(self, size: int) -> Iterator[str]:
        """A pipe may pause where a pretty-printed object ends."""
        while size > 0 and (line := self._stream.readline(size)):
            yield line
            size = 0 if line.startswith("}") else size - len(line)

    def take(self, end: int) -> str:
        taken = self.text[self.at : end]
        self.at, self.line = end, self.line + taken.count("\n")
        return taken

    def skip(self, pattern: re.Pattern[str]) -> str:
        skipped = ""
        while match := pattern.match(self.text, self.at):
            skipped += self.take(match.end())
            if self.at < len(self.text) or not self.load_more():
                break
        return skipped

    def skip_to(self, marker: str) -> bool:
        while (found := self.text.find(marker, self.at)) < 0:
            self.take(max(self.at, len(self.text) - len(marker)))
            if not self.load_more():
                self.take(len(self.text))
                return False
        self.take(found)
        return True

    def decode(self) -> tuple[Any, str]:
        """The next value, and its source."""
        while True:
            try:
                value, end = _decode(self.text, self.at)
                return value, self.take(end)
            except json.JSONDecodeError as error:
                # No token runs over a line's end, so only a fault in the last line may be mere shortage.
                certain = self.text.find("\n", error.pos) >= 0
                if certain or len(self.text) - self.at > LONGEST_RECORD or not self.load_more():
                    raise


def _spread_values(window: _Window, name: str, encoding: str | None) -> _Values:
    number = depth = 0
    while True:
        gap = window.skip(_BETWEEN_VALUES)
        depth += gap.count("[") - gap.count("]")
        if window.at == len(window.text):
            break
        number += 1
        place = f"{name}, line {window.line}, record {number}"
        try:
            value, source = window.decode()
        except (ValueError, RecursionError) as error:
            # In pretty-printed JSON, the next record opens a line with the same indentation.
            indentation = gap.rpartition("\n")[2] if "\n" in gap else ""
            if not window.skip_to(f"\n{indentation}{{"):
                yield Reject(f"{place} and all after it", _broken(error))
                return
            yield Reject(place, _broken(error))
        else:
            reason = undecodable(source, encoding)
            yield Reject(place, reason) if reason else (place, value)
    if depth > 0:
        yield Reject(f"{name}, line {window.line}", "the JSON array is cut short; get the file again")

"""All that the commands say on standard error goes through here, since it may quote a user's file."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from jrcnorm.errors import NOTICES


def say(message: str) -> None:
    print("jrcnorm:", printable(" ".join(message.splitlines())), file=sys.stderr)


def printable(line: str) -> str:
    """Line breaks and control codes are shown as escapes, not obeyed by the terminal."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in line)


class _Notices(logging.Handler):
    """Says each once, though a file may be read twice, or once for each language."""

    def __init__(self) -> None:
        super().__init__()
        self._said: set[str] = set()

    def emit(self, record: logging.LogRecord) -> None:
        if (notice := record.getMessage()) not in self._said:
            self._said.add(notice)
            say(notice)


@contextmanager
def notices_said() -> Iterator[None]:
    NOTICES.addHandler(handler := _Notices())
    try:
        yield
    finally:
        NOTICES.removeHandler(handler)

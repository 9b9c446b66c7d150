"""Reports the records that a command passes over."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

from jrcnorm.cli.reporter import SOME_REJECTED
from jrcnorm.errors import JrcnormError
from jrcnorm.files.records import Reject

Item = TypeVar("Item")

_MOST_LISTED = 20


class Rejects:
    def __init__(self) -> None:
        self.accepted = self._rejected = 0
        self._listed: list[Reject] = []

    def without(self, items: Iterable[Item | Reject]) -> Iterator[Item]:
        for item in items:
            if isinstance(item, Reject):
                self._rejected += 1
                self._listed += [item] * (self._rejected <= _MOST_LISTED)
            else:
                self.accepted += 1
                yield item

    def require_some_records(self) -> None:
        if not self.accepted:
            raise JrcnormError(str(self._listed[0]) if self._listed else "the input has no records; check it")

    def conclude(self, summary: str | None) -> int:
        """The exit status."""
        count = f"records rejected: {self._rejected:,}" if self._rejected else None
        for line in filter(None, [*map(str, self._listed), count, summary]):
            print("jrcnorm:", *line.splitlines(), file=sys.stderr)
        return SOME_REJECTED if self._rejected else 0

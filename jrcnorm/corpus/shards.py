"""Cuts a corpus into shards, the units of work. The cuts in a file depend on its records alone."""

import threading
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from queue import Empty, Queue
from typing import NamedTuple

from jrcnorm.corpus.reader import Reading, read_records
from jrcnorm.corpus.sources import Source
from jrcnorm.files.records import Record, Reject

# Enough to fill the models' batches, and little enough to share a few megabytes evenly among workers.
_SHARD_CHARS = 128_000
_ENTRIES_AHEAD = 128
_PATIENCE_SECONDS, _LEAST_PAUSE_SECONDS = 0.1, 0.02


class Position(NamedTuple):
    source: int = 0
    entries: int = 0
    """How many records and rejects of that source lie behind."""
    bytes_read: int = 0
    """Of all sources, roughly."""


class Shard(NamedTuple):
    entries: list[Record | Reject]
    end: Position


def cut_shards(
    sources: Sequence[Source], reading: Reading, start: Position, live: bool = False
) -> Iterator[Shard | None]:
    """If `live`, a pause in a stream ends the shard, and None follows: someone awaits the answers so far."""
    entries: list[Record | Reject] = []
    weight = 0
    bytes_before = sum(source.size or 0 for source in sources[: start.source])
    for index in range(start.source, len(sources)):
        file = sources[index].file()
        count = start.entries if index == start.source else 0
        unread = islice(read_records(file, reading), count, None)
        for entry in _with_pauses(unread) if live and sources[index].size is None else unread:
            if entry is not None:
                entries.append(entry)
                count, weight = count + 1, weight + _weight(entry)
            if entries and (entry is None or weight >= _SHARD_CHARS):
                yield Shard(entries, Position(index, count, bytes_before + file.bytes_read()))
                entries, weight = [], 0
            if entry is None:
                yield None
        bytes_before += sources[index].size or 0
    if entries:
        yield Shard(entries, Position(len(sources), 0, bytes_before))


def _with_pauses(entries: Iterator[Record | Reject]) -> Iterator[Record | Reject | None]:
    """Reads in a thread, and yields None when the next entry keeps those before it waiting."""
    queue: Queue[Record | Reject | Exception] = Queue(_ENTRIES_AHEAD)

    def read() -> None:
        try:
            while True:
                queue.put(next(entries))
        except Exception as end:
            queue.put(end)

    threading.Thread(target=read, daemon=True).start()
    due = None
    while True:
        try:
            entry = queue.get(timeout=due and max(_LEAST_PAUSE_SECONDS, due - time.monotonic()))
        except Empty:
            due = None
            yield None
            continue
        if isinstance(entry, StopIteration):
            return
        if isinstance(entry, Exception):
            raise entry
        due = due or time.monotonic() + _PATIENCE_SECONDS
        yield entry


def _weight(entry: Record | Reject) -> int:
    """The text is the work; the other terms bound the memory of a shard with little text."""
    if isinstance(entry, Reject):
        return 1000
    carried = sum(len(value) for value in entry.fields.values() if isinstance(value, str))
    return len(entry.text) + 40 + carried // 32

"""Cuts a corpus into shards, the units of work. The cuts depend on the records alone."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from jrcnorm.corpus.reader import Reading, read_records
from jrcnorm.corpus.sources import Source
from jrcnorm.files.records import Record, Reject

# Enough to fill the models' batches, and little enough to share a few megabytes evenly among workers.
SHARD_CHARS = 128_000


class Position(NamedTuple):
    source: int = 0
    entries: int = 0
    """How many records and rejects of that source lie behind."""
    bytes_read: int = 0
    """Of all sources, roughly."""


class Shard(NamedTuple):
    entries: list[Record | Reject]
    end: Position


def cut_shards(sources: Sequence[Source], reading: Reading, start: Position, size: int) -> Iterator[Shard]:
    entries: list[Record | Reject] = []
    weight = 0
    bytes_before = sum(source.size or 0 for source in sources[: start.source])
    for index in range(start.source, len(sources)):
        file = sources[index].file()
        done = start.entries if index == start.source else 0
        for count, entry in enumerate(islice(read_records(file, reading), done, None), done + 1):
            entries.append(entry)
            weight += _weight(entry)
            if weight >= size:
                yield Shard(entries, Position(index, count, bytes_before + file.bytes_read()))
                entries, weight = [], 0
        bytes_before += sources[index].size or 0
    if entries:
        yield Shard(entries, Position(len(sources), 0, bytes_before))


def _weight(entry: Record | Reject) -> int:
    """The text is the work; the other terms bound the memory of a shard with little text."""
    if isinstance(entry, Reject):
        return 1000
    carried = sum(len(value) for value in entry.fields.values() if isinstance(value, str))
    return len(entry.text) + 40 + carried // 32

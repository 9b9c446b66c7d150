"""What a source knows about a language: the readings of its forms, the usual edits by suffix, and its lemmas.

There are two sources of the same shape. The dictionaries' is a file of `lexicons/`; the treebanks' is in the model.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jrcnorm.mention import UPOS
from jrcnorm.model.keys import KeyIndex, Keys, short_keys
from jrcnorm.storage.arrays import Arrays, check_format, loading, read_arrays
from jrcnorm.text.tokens import Hashes, Ints

LEMMA_TABLE_FORMAT = 1

# A row's value has a bit for each possible tag, and above them a level, whose meaning the table gives.
LEVEL_SHIFT = len(UPOS)
TAG_BITS = (1 << LEVEL_SHIFT) - 1
SUPPORT_LEVELS = 16
"""A dictionary lemma's level is its frequency times this, plus its support among the forms of running text."""
LONGEST_SUFFIX = 6


def tag_bits(tags: str) -> int:
    return sum(1 << UPOS.index(tag) for tag in set(tags.split()))


class Rows(NamedTuple):
    queries: Ints
    """For each row that was found, the place of the hash that found it."""
    edits: Ints
    values: Ints


class Table:
    """Rows of an edit and a value, any number for one key."""

    def __init__(self, keys: Keys, edits: NDArray[np.int32], values: NDArray[np.int32]) -> None:
        """The keys are sorted."""
        self.keys, self.edits, self.values = keys, edits, values
        is_first = np.ones(len(keys), bool)
        is_first[1:] = keys[1:] != keys[:-1]
        self._index = KeyIndex(keys[is_first])
        self._bounds = np.concatenate([[0], is_first.nonzero()[0], [len(keys)]], dtype=np.int32)

    @classmethod
    def of(cls, arrays: Arrays, name: str) -> "Table":
        steps, kinds = (
            np.ascontiguousarray(arrays[f"{name}.{part}"].T).view("<u4")[:, 0] for part in ("steps", "rows")
        )
        return cls(steps.cumsum(dtype=np.uint32), *arrays[f"{name}.kinds"].take(kinds, axis=1))

    def arrays(self, name: str) -> Arrays:
        """Numbers are stored byte by byte, which compresses best."""
        pairs = self.edits.astype(np.int64) << 32 | self.values
        distinct, rows, counts = np.unique(pairs, return_inverse=True, return_counts=True)
        order = np.argsort(-counts, kind="stable")
        numbers = {"steps": np.diff(self.keys, prepend=np.uint32(0)), "rows": order.argsort()[rows]}
        return {
            f"{name}.{part}": values.astype("<u4").view(np.uint8).reshape(-1, 4).T.copy()
            for part, values in numbers.items()
        } | {f"{name}.kinds": np.array(np.divmod(distinct[order], 1 << 32), np.int32)}

    def places(self, hashes: Hashes) -> Ints:
        """0 for what is not there."""
        return self._index.rows(short_keys(hashes))

    def rows(self, places: Ints) -> Rows:
        firsts = self._bounds.take(places)
        queries, rows = expanded(firsts, self._bounds.take(places + 1) - firsts)
        return Rows(queries, self.edits.take(rows).astype(np.intp), self.values.take(rows).astype(np.intp))

    def first_values(self, hashes: Hashes) -> Ints:
        places = self.places(hashes)
        if not len(self.keys):
            return places
        return np.where(places, self.values.take(self._bounds.take(places)), 0).astype(np.intp)


def expanded(firsts: NDArray[np.integer], counts: NDArray[np.integer]) -> tuple[Ints, Ints]:
    """For ranges laid end to end: each member's range, and the member."""
    owners = np.arange(len(counts)).repeat(counts)
    return owners, np.arange(len(owners)) + (firsts + counts - counts.cumsum()).take(owners)


class Source(NamedTuple):
    forms: Table
    suffixes: Table
    lemmas: Table
    cuts: NDArray[np.uint8]
    """By edit, as are the rest: the letters that it takes from a word's front. The first edit changes nothing."""
    strips: NDArray[np.uint8]
    endings: list[str]
    edit_hashes: Hashes

    @classmethod
    def of(cls, arrays: Arrays, name: str) -> "Source":
        return cls(
            Table.of(arrays, f"{name}.forms"),
            Table.of(arrays, f"{name}.suffixes"),
            Table.of(arrays, f"{name}.lemmas"),
            arrays[f"{name}.cuts"],
            arrays[f"{name}.strips"],
            unpacked_words(arrays[f"{name}.endings"]),
            arrays[f"{name}.edit_hashes"],
        )

    def arrays(self, name: str) -> Arrays:
        return {
            **self.forms.arrays(f"{name}.forms"),
            **self.suffixes.arrays(f"{name}.suffixes"),
            **self.lemmas.arrays(f"{name}.lemmas"),
            f"{name}.cuts": self.cuts,
            f"{name}.strips": self.strips,
            f"{name}.endings": packed_words(self.endings),
            f"{name}.edit_hashes": self.edit_hashes,
        }


def packed_words(words: list[str]) -> NDArray[np.uint8]:
    return np.frombuffer("".join(f"{word}\n" for word in words).encode(), np.uint8)


def unpacked_words(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


class Dictionary(NamedTuple):
    source: Source
    abbreviations: frozenset[str]
    """Folded, without their full stop."""


def load_dictionary(path: Path) -> Dictionary:
    """A language's table; an empty one for a language that has none."""
    if not path.parent.exists():
        empty = Table(np.zeros(0, np.uint32), np.zeros(0, np.int32), np.zeros(0, np.int32))
        keep = np.zeros(1, np.uint8)
        return Dictionary(Source(empty, empty, empty, keep, keep, [""], np.zeros(1, np.uint64)), frozenset())
    with loading(path, "lemma table"):
        arrays = read_arrays(path)
        check_format(path, arrays["format_version"], LEMMA_TABLE_FORMAT)
        return Dictionary(Source.of(arrays, "dictionary"), frozenset(unpacked_words(arrays["abbreviations"])))

"""The known entities, and the usual spelling of the words in names: arrays that are searched by hash."""

from bisect import bisect_left
from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from jrcnorm.storage.arrays import Arrays, check_format, loading, read_arrays
from jrcnorm.storage.resources import Resources

ENTITY_TABLE_FORMAT = 1
INDEX, DETAILS = "index.npz", "details.npz"
STEPS_A_DEGREE = 10_000
_HASH_BYTES = 5  # With four, one unknown name in 5,000 would get some entity's id.
LAST_HASH = 256**_HASH_BYTES
_SHIFT = 24


class Kind(IntEnum):
    PERSON = 0
    PERSON_WITH_PATRONYMIC = 1
    ORGANISATION = 2
    PRODUCT = 3
    EVENT = 4
    CLUB = 5
    PLACE = 6
    TOWN = 7
    COUNTRY = 8

    @property
    def type(self) -> str:
        return ("PER", "PER", "ORG", "PRO", "EVT", "ORG", "LOC", "LOC", "LOC")[self]


class Details(NamedTuple):
    label: str
    geonames: int | None
    latitude: float | None
    longitude: float | None


def key_hash(key: str) -> int:
    data = key.encode("utf-8", "replace")
    return crc32(data) << 8 | crc32(data[::-1]) & 0xFF


def packed(numbers: Sequence[int] | NDArray[Any]) -> NDArray[np.uint8]:
    """A row for each byte of the numbers, which compresses far better than they do."""
    rows = np.array(numbers, "<u8").reshape(-1, 1).view(np.uint8).T
    return np.ascontiguousarray(rows[: max(1, (int(np.max(numbers, initial=0)).bit_length() + 7) // 8)])


def _unpacked(rows: NDArray[np.uint8], width: int = 4, summed: bool = False) -> Sequence[int]:
    """As a view, whose items are read far more quickly than an array's."""
    columns = np.zeros((rows.shape[1], width), np.uint8)
    for at, row in enumerate(rows):
        columns[:, at] = row
    numbers = columns.view(f"u{width}").ravel()
    return (np.add.accumulate(numbers, out=numbers, dtype=numbers.dtype) if summed else numbers).data


class _Strings:
    def __init__(self, arrays: Arrays, name: str) -> None:
        self._bytes, self._starts = arrays[name].tobytes(), _unpacked(arrays[f"{name}_sizes"], summed=True)

    def __getitem__(self, at: int) -> str:
        return self._bytes[self._starts[at] : self._starts[at + 1]].decode()


class _Hashes:
    """Sorted, and found by their first bits."""

    def __init__(self, steps: NDArray[np.uint8]) -> None:
        self._hashes = _unpacked(steps, 8, summed=True)
        bounds = np.arange(0, LAST_HASH + 1, 1 << _SHIFT, dtype=np.uint64)
        self._starts = np.asarray(self._hashes).searchsorted(bounds).data

    def places(self, key: str) -> range:
        wanted, hashes, starts = key_hash(key), self._hashes, self._starts
        first = end = bisect_left(hashes, wanted, starts[wanted >> _SHIFT], starts[(wanted >> _SHIFT) + 1])
        # They end with one that no key has.
        while hashes[end] == wanted:
            end += 1
        return range(first, end)


class Words:
    """The usual spelling of each sound. A given name's has a capital."""

    def __init__(self, arrays: Arrays) -> None:
        self._hashes = _Hashes(arrays["word_steps"])
        self._spellings = _Strings(arrays, "words")

    def get(self, sound: str, /) -> str | None:
        places = self._hashes.places(sound)
        return (self._spellings[places[0]] or sound) if places else None


class EntityTable:
    """Entities are known by their row. Those with a Wikidata id come first, in its order."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        with loading(folder, "entity table"):
            arrays = read_arrays(folder / INDEX)
            check_format(folder, arrays["format_version"], ENTITY_TABLE_FORMAT)
            self.words = Words(arrays)
            self.languages: list[str] = arrays["languages"].tolist()
            self.kinds: Sequence[int] = arrays["kinds"].data
            self._codes: list[str] = arrays["country_codes"].tolist()
            self._countries = _unpacked(arrays["countries"], 2)
            self._items = _unpacked(arrays["item_steps"], summed=True)
            self._other_ids: list[str] = arrays["other_ids"].tobytes().decode().splitlines()
            # A key's entries each have an entity's row, how likely it is meant, and the languages that call it so.
            self.entries = _Hashes(arrays["key_steps"]).places
            self.rows, self.scores = _unpacked(arrays["rows"]), arrays["scores"].data
            self.language_bits = _unpacked(arrays["language_bits"])

    def id(self, row: int) -> str:
        return f"Q{self._items[row]}" if row < len(self._items) else self._other_ids[row - len(self._items)]

    def country(self, row: int) -> str:
        return self._codes[self._countries[row]]

    def row(self, entity_id: str) -> int | None:
        if not is_wikidata_id(entity_id):
            return self._other_rows.get(entity_id)
        at = bisect_left(self._items, int(entity_id[1:]))
        return at if at < len(self._items) and self.id(at) == entity_id else None

    def details(self, row: int) -> Details:
        labels, geonames, latitudes, longitudes = self._details
        if not latitudes[row]:
            return Details(labels[row], geonames[row] or None, None, None)
        north, east = (round(steps[row] / STEPS_A_DEGREE - 180, 4) for steps in (latitudes, longitudes))
        return Details(labels[row], geonames[row] or None, north, east)

    @cached_property
    def _other_rows(self) -> dict[str, int]:
        return {entity_id: row for row, entity_id in enumerate(self._other_ids, len(self._items))}

    @cached_property
    def _details(self) -> tuple[_Strings, Sequence[int], Sequence[int], Sequence[int]]:
        with loading(self._folder, "entity table"):
            arrays = read_arrays(self._folder / DETAILS)
            geonames, north, east = (_unpacked(arrays[n]) for n in ("geonames", "latitudes", "longitudes"))
            return _Strings(arrays, "labels"), geonames, north, east


def is_wikidata_id(entity_id: str) -> bool:
    number = entity_id[1:]
    return entity_id.startswith("Q") and number.isascii() and number.isdigit() and len(number) < 12


def load_entity_table(resources: Resources) -> EntityTable:
    return _load(resources.entities)


_load = lru_cache(maxsize=2)(EntityTable)

"""Writes the entity table."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np

from jrcnorm.build.entities.index import Index
from jrcnorm.build.entities.records import LABEL, Record
from jrcnorm.linking.keys import is_abbreviation
from jrcnorm.linking.table import (
    DETAILS,
    ENTITY_TABLE_FORMAT,
    INDEX,
    LAST_HASH,
    STEPS_A_DEGREE,
    is_wikidata_id,
    key_hash,
    packed,
)
from jrcnorm.spelling.latin import romanised
from jrcnorm.storage.arrays import Arrays, write_arrays


def _strings(name: str, strings: Iterable[str]) -> Arrays:
    encoded = [string.encode() for string in strings]
    return {
        name: np.frombuffer(b"".join(encoded), np.uint8),
        f"{name}_sizes": packed([0, *map(len, encoded)]),
    }


def write_table(folder: Path, index: Index, spellings: Mapping[str, str], languages: Sequence[str]) -> None:
    found = {record for candidates in index.values() for record in candidates}
    items = sorted((record for record in found if is_wikidata_id(record.id)), key=lambda r: int(r.id[1:]))
    others = sorted(found.difference(items), key=lambda record: record.id)
    rows = {record: row for row, record in enumerate([*items, *others])}
    entries = np.array(
        sorted((key_hash(key), rows[r], *entry) for key, own in index.items() for r, entry in own.items())
    )
    words = sorted((key_hash(key), "" if word == key else word) for key, word in spellings.items())
    codes = {code: at for at, code in enumerate(sorted({record.country for record in rows} | {""}))}
    arrays = {
        "format_version": np.array(ENTITY_TABLE_FORMAT),
        "languages": np.array(languages),
        "kinds": np.array([record.kind for record in rows], np.uint8),
        "country_codes": np.array(list(codes)),
        "countries": packed([codes[record.country] for record in rows]),
        "item_steps": packed(np.diff([int(record.id[1:]) for record in items], prepend=0)),
        "other_ids": np.frombuffer("\n".join(record.id for record in others).encode(), np.uint8),
        "key_steps": packed(np.diff(entries[:, 0], prepend=0, append=LAST_HASH)),
        "rows": packed(entries[:, 1]),
        "scores": entries[:, 2].astype(np.uint8),
        "language_bits": packed(entries[:, 3]),
        "word_steps": packed(np.diff([key for key, _ in words], prepend=0, append=LAST_HASH)),
    }
    write_arrays(folder / INDEX, arrays | _strings("words", [word for _, word in words]), compressed=False)
    write_arrays(folder / DETAILS, _details(list(rows)), compressed=False)


def _label(record: Record) -> str:
    """With no English name, its fullest own one, which is the same for all its mentions."""
    if record.label:
        return record.label
    lang, name = max(
        record.names, key=lambda name: (min(record.names[name], LABEL), not is_abbreviation(name[1]))
    )
    return romanised(name, lang)


def _details(records: Sequence[Record]) -> Arrays:
    degrees = np.array([record.position or (-180, -180) for record in records]) + 180
    latitudes, longitudes = np.rint(degrees * STEPS_A_DEGREE).astype(np.int64).T
    return {
        "geonames": packed([record.geonames for record in records]),
        "latitudes": packed(latitudes),
        "longitudes": packed(longitudes),
        **_strings("labels", map(_label, records)),
    }

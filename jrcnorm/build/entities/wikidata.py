"""Entities from the Wikidata extract."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from math import log2
from pathlib import Path

from jrcnorm.build.entities.records import ALIAS, ENGLISH, LABEL, Record, words_of
from jrcnorm.datasets.archives import corpus_lines
from jrcnorm.errors import JrcnormError
from jrcnorm.language import TABLE_LANGUAGES
from jrcnorm.language.rule_files import name_part
from jrcnorm.linking.table import Kind

_KINDS = {"PER": Kind.PERSON, "ORG": Kind.ORGANISATION, "LOC": Kind.PLACE}
# The least score, by source: most rows have no popularity, and these sources chose notable entities.
_NOTABLE = {
    "nerel": 38,
    "xfactr": 28,
    "codex": 30,
    "mpararel": 28,
    "litwd": 22,
    "scrapers": 20,
    "parties": 20,
}
_DOUBTFUL_LABEL = 2  # Letters.
_ANY_SOURCE, _FURTHER_SOURCE, _DOUBLED_POPULARITY, _BRAND = 14, 4, 7, 22


def _rows(path: Path) -> Iterator[list[str]]:
    return (line.split("\t") for line in corpus_lines(path)[1:])


def wikidata_records(folder: Path) -> dict[str, Record]:
    records = {}
    for item, kind, gender, country, popularity, label, listed in _rows(folder / "entities.tsv"):
        sources = listed.split(",")
        least = max(_NOTABLE.get(source, _ANY_SOURCE) for source in sources)
        score = max(least, _DOUBLED_POPULARITY * log2(1 + int(popularity or 0)))
        records[item] = Record(
            item, _KINDS[kind], label, score + _FURTHER_SOURCE * (len(sources) - 1), country
        )
        records[item].female = gender == "f"
    for item, lang, name, is_label in _rows(folder / "names.tsv"):
        record = records[item]
        surname, comma, rest = name.partition(", ")
        if comma and record.kind == Kind.PERSON and lang != ENGLISH:
            name = f"{rest} {surname}"
        record.add(lang, name, LABEL if is_label == "1" else ALIAS)
        if is_label == "1" and not lang:
            record.label = record.label or name
    is_club = re.compile(rf"\b(?:{name_part('club').pattern})\b").search
    for record in records.values():
        record.label = record.label.partition(" - ")[0] if record.kind == Kind.PERSON else record.label
        # A name that is its language's only one is as good as a label.
        counts = Counter(lang for lang, _ in record.names)
        record.names |= {
            name: LABEL for name in record.names if counts[name[0]] == 1 and name[0] not in ("", ENGLISH)
        }
        if len(record.label) <= _DOUBTFUL_LABEL:
            _mend_label(record)
        if record.kind == Kind.ORGANISATION and any(is_club(" ".join(words_of(n))) for _, n in record.names):
            record.kind = Kind.CLUB
    return records


def _mend_label(record: Record) -> None:
    """Some rows have no English label, or a stray alias for one: Kraków's is "It"."""
    others = Counter(
        name for (lang, name), points in record.names.items() if lang != ENGLISH and points == LABEL
    )
    english = [name for lang, name in record.names if lang == ENGLISH]
    best = max(english, key=others.__getitem__, default="")
    if others[best] > others[record.label] or not record.label:
        record.names.pop((ENGLISH, record.label), None)
        record.label = best


def add_brands(records: dict[str, Record], package: Path) -> None:
    path = package / "dist" / "json" / "nsi.min.json"
    if not path.exists():
        raise JrcnormError(f"{path} is missing; run npm install name-suggestion-index, or give --brands")
    countries: dict[Record, Counter[str]] = {}
    for category, group in json.loads(path.read_bytes())["nsi"].items():
        role = {"brands": "brand", "operators": "operator"}.get(category.partition("/")[0])
        for entry in group["items"] if role else ():
            tags = entry["tags"]
            item, name = tags.get(f"{role}:wikidata", ""), tags.get(role)
            if not (name and item[1:].isdigit()):
                continue
            if item not in records:
                records[item] = Record(item, Kind.ORGANISATION, tags.get(f"{role}:en", name), _BRAND)
            record = records[item]
            if record.kind == Kind.ORGANISATION:
                for lang in ("", ENGLISH, *TABLE_LANGUAGES):
                    if own := tags.get(f"{role}:{lang}" if lang else role):
                        record.add(lang, own, LABEL)
                if short := tags.get(f"{role}:short"):
                    record.add("", short, ALIAS)
                places = map(str, entry["locationSet"]["include"])
                countries.setdefault(record, Counter()).update(place.partition("-")[0] for place in places)
    for record, places_seen in countries.items():
        record.score = max(record.score, _BRAND) + min(8, 2 * (len(places_seen) - 1))
        if len(places_seen) == 1 and len(code := next(iter(places_seen))) == 2 and code.isalpha():
            record.country = record.country or code.upper()

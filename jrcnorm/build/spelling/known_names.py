"""The names that the data has in several languages, and their words side by side."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from jrcnorm.spelling.persons import is_initial, parse_person
from jrcnorm.spelling.sounds import CLASSES, sounds


class Word(NamedTuple):
    text: str
    lang: str


class Known(NamedTuple):
    type: str
    gender: str
    country: str
    labels: dict[str, str]


def _rows(path: Path) -> Iterator[list[str]]:
    with path.open(encoding="utf-8") as lines:
        next(lines)
        yield from (line.rstrip("\n").split("\t") for line in lines)


def known_entities(data: Path) -> list[Known]:
    labels: dict[str, dict[str, str]] = defaultdict(dict)
    for qid, _, lang, label, *_ in _rows(data / "names" / "politicians" / "wikidata_labels.tsv"):
        labels[qid][lang] = label
    for qid, lang, name, is_label in _rows(data / "wikidata" / "names.tsv"):
        if lang and is_label == "1":
            labels[qid][lang] = name
    entities = _rows(data / "wikidata" / "entities.tsv")
    return [Known(kind, gender, country, labels[qid]) for qid, kind, gender, country, *_ in entities]


def likeness(first: str, second: str) -> float:
    return Levenshtein.normalized_similarity(
        sounds(first).translate(CLASSES), sounds(second).translate(CLASSES)
    )


def aligned_parts(entity: Known) -> Iterator[tuple[str, Word, Word]]:
    """A person's surnames, given names and patronymics in two languages, or another entity's one-word names."""
    if entity.type != "PER":
        words = [
            Word(name.lower(), lang)
            for lang, name in entity.labels.items()
            if name.isalpha() and name.istitle()
        ]
        yield from (("name", *pair) for pair in combinations(words, 2))
        return
    persons = [(parse_person(name), lang) for lang, name in entity.labels.items()]
    for (a, lang), (b, other_lang) in combinations(persons, 2):
        if len(a.surname) != 1 or len(b.surname) != 1 or len(a.given) != 1 or len(b.given) != 1:
            continue
        if a.generation or b.generation or likeness(a.surname[0], b.surname[0]) < 0.5:
            continue
        parts = (
            ("surname", *a.surname, *b.surname),
            ("given", *a.given, *b.given),
            ("given", a.patronymic, b.patronymic),
        )
        for part, x, y in parts:
            if x and y and not is_initial(x) and not is_initial(y):
                yield part, Word(x, lang), Word(y, other_lang)


def transliterated_pairs(data: Path) -> Iterator[tuple[Word, Word]]:
    for path in sorted((data / "names" / "wd-translit-ru").glob("wd_russian_*")):
        for line in path.read_text(encoding="utf-8").splitlines():
            english, russian, _ = line.split("\t")
            yield Word(english, "en"), Word(russian.replace(" ", ""), "ru")


def russian_names(data: Path) -> Iterator[tuple[str, str, str]]:
    """The kind, the word and its gender."""
    for kind in ("surnames", "firstnames", "midnames"):
        for word, gender in _rows(data / "names" / "petrovich-eval" / f"{kind}.gender.tsv"):
            yield kind, word.lower(), {"мр": "m", "жр": "f"}.get(gender, "")

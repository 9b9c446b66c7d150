"""NEREL: Russian news with nested entities, reduced to the flat names that jrcnorm finds."""

import re
from pathlib import Path

from jrcnorm.datasets.archives import corpus_lines, corpus_text
from jrcnorm.datasets.document import Label, LabelledDocument

_PLACES = ("CITY", "COUNTRY", "DISTRICT", "FACILITY", "LOCATION", "STATE_OR_PROVINCE")
_PRODUCTS = ("AWARD", "LAW", "PRODUCT", "WORK_OF_ART")
_TYPES = {
    "PERSON": "PER",
    "FAMILY": "PER",
    "ORGANIZATION": "ORG",
    "EVENT": "EVT",
    **dict.fromkeys(_PLACES, "LOC"),
    **dict.fromkeys(_PRODUCTS, "PRO"),
}
# Mostly common phrases ("resigned", "the royal family"), so a sentence's first capital proves nothing.
_MOSTLY_COMMON = {"AWARD", "EVENT", "FAMILY", "LAW", "LOCATION"}

_ENTITY = re.compile(r"(T\d+)\t(\w+) (\d+) (\d+)\t(.*)")
_LINK = re.compile(r"N\d+\tReference (T\d+) Wikidata:(Q\d+)")
_PLACE_ADJECTIVE = re.compile(r"\S+[сц]к(ий|ая|ое|ие|ого|ой|ому|им|ую|их|ими|ом)", re.IGNORECASE)
_COMMON_START = re.compile(r"[а-яё]")
_QUOTES = "'\"«»„“” "


def read_nerel(folder: Path) -> list[LabelledDocument]:
    """Every brat document under `folder`. Labels have a type, often a Wikidata id, and no lemma."""
    documents = []
    for path in sorted(folder.rglob("*.ann")):
        text = corpus_text(path.with_suffix(".txt"))
        labels = _outermost(_names(text, corpus_lines(path)))
        documents.append(LabelledDocument(f"{path.parent.name}/{path.stem}", "ru", text, labels, "nerel"))
    return documents


def _names(text: str, lines: list[str]) -> list[Label]:
    links = {link[1]: link[2] for link in map(_LINK.match, lines) if link}
    labels = []
    for entity in filter(None, map(_ENTITY.match, lines)):
        key, kind, start, end = entity[1], entity[2], int(entity[3]), int(entity[4])
        form = text[start:end]
        bare = form.strip(_QUOTES)
        if bare and not set(bare) & set(_QUOTES.strip()):
            start += form.index(bare)
            form = bare
        if kind in _TYPES and _is_name(form, kind, text[max(start - 4, 0) : start]):
            labels.append(Label(((start, start + len(form)),), None, _TYPES[kind], links.get(key)))
    return labels


def _is_name(form: str, kind: str, before: str) -> bool:
    if not form or _COMMON_START.match(form):
        return False
    if kind in _PLACES and kind != "FACILITY" and _PLACE_ADJECTIVE.fullmatch(form):
        return False
    if kind in _MOSTLY_COMMON and form[0].isdigit():
        return False
    return kind not in _MOSTLY_COMMON or before.rstrip(" ")[-1:] not in ("", "\n", ".", "!", "?")


def _outermost(labels: list[Label]) -> tuple[Label, ...]:
    kept: list[Label] = []
    for label in sorted(labels, key=lambda label: (label.parts[0][0], -label.parts[0][1])):
        if not kept or label.parts[0][0] >= kept[-1].parts[0][1]:
            kept.append(label)
    return tuple(kept)

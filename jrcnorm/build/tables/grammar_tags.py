"""Reads the dictionaries' tags in the terms of Universal Dependencies.

OpenCorpora and Morfeusz keep their own tags. Any other source's are written as `tag_of` does.
"""

import zlib
from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

from jrcnorm.model.word_table import GRAMMAR_CLASSES

CASE_ORDER = ("Nom", "Gen", "Dat", "Acc", "Ins", "Loc")

_NOUNS, _ADJECTIVES = {"NOUN", "PROPN", "subst", "ger"}, {"ADJ", "ADJF", "adj", "PRTF", "ppas", "pact"}
_CASES = dict(zip(("nomn", "gent", "datv", "accs", "ablt", "loct"), CASE_ORDER, strict=True))
_CASES |= dict(zip(("nom", "gen", "dat", "acc", "inst", "loc"), CASE_ORDER, strict=True))
_NUMBERS = {"sing": "Sing", "plur": "Plur", "sg": "Sing", "pl": "Plur"}
_GENDERS = {"masc": "Masc", "femn": "Fem", "neut": "Neut"}
_POLISH_GENDERS = {"m1": "MascHum", "m2": "MascNhum", "m3": "MascInan", "f": "FemInan", "n": "NeutInan"}
_INFINITIVES = {"INFN", "inf"}


class Slot(NamedTuple):
    pos: str
    case: str
    number: str
    gender: str
    """With the animacy, where the language marks it."""


def tag_of(pos: str, case: str = "", number: str = "", gender: str = "", *, treebank: bool = False) -> str:
    """A gender without its animacy stands for either, and no gender for all."""
    return f"{pos}:{case}{'|' if treebank else '/'}{number}/{gender}"


@cache
def slots(tag: str) -> tuple[Slot, ...]:
    """The places in a noun phrase that a word with this tag can fill."""
    kind, *parts = tag.replace(".", ":").split(":")
    if kind not in _NOUNS | _ADJECTIVES:
        return ()
    pos = "NOUN" if kind in _NOUNS else "ADJ"
    if "/" in tag:
        case, number, gender = parts[0].replace("|", "/").split("/")
        every = [a + b for a, b in product(_GENDERS.values(), ("Anim", "Inan"))]
        fitting = [own for own in every if own.startswith(gender)]
        return tuple(
            Slot(pos, case, number, own) for own in fitting if case in CASE_ORDER and number != "Dual"
        )
    cases, numbers, genders, polish_genders = (
        [table[part] for part in parts if part in table]
        for table in (_CASES, _NUMBERS, _GENDERS, _POLISH_GENDERS)
    )
    marks_animacy = kind == "NOUN" or "accs" in parts
    animacies = ["Anim" if "anim" in parts else "Inan"] if marks_animacy else ["Anim", "Inan"]
    genders = polish_genders or [a + b for a, b in product(genders or _GENDERS.values(), animacies)]
    return tuple(Slot(pos, *values) for values in product(cases, numbers, genders))


@cache
def grammar_class(tags: str) -> int:
    """The word table's GRAMMAR. Of a `tag_of`, stored models know only a treebank's part of speech and case."""
    if "/" in tags:
        tags = " ".join(sorted({own for tag in tags.split() if "/" not in (own := tag.partition("|")[0])}))
    return 1 + zlib.crc32(tags.encode()) % (GRAMMAR_CLASSES - 1) if tags else 0


@cache
def grammar_bits(tags: str) -> tuple[int, int, int]:
    """The word table's CASES, WORD_CLASS and AS_BASE_FORM for a word's tags, which are joined by spaces."""
    own = [slot for tag in tags.split() for slot in slots(tag)]
    others = [tag.partition(":")[0] for tag in tags.split() if not slots(tag) and ":Voc" not in tag]
    return (
        _bits(CASE_ORDER.index(slot.case) * 2 + (slot.number == "Plur") for slot in own),
        _bits(_gender(slot) * 2 + (slot.pos == "ADJ") for slot in own) | bool(others) << 8,
        _bits(_agreement(slot) * 2 + (slot.pos == "ADJ") for slot in own if slot.case == "Nom")
        | bool(_INFINITIVES.intersection(others)) << 10,
    )


def _bits(places: Iterable[int]) -> int:
    return sum(1 << place for place in set(places))


def _gender(slot: Slot) -> int:
    return 3 if slot.gender in ("MascHum", "MascAnim") else "MFN".index(slot.gender[0])


def _agreement(slot: Slot) -> int:
    return 3 + (slot.gender == "MascHum") if slot.number == "Plur" else "MFN".index(slot.gender[0])

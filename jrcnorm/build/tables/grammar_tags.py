from collections.abc import Iterable
from functools import cache
from itertools import product
from typing import NamedTuple

_NOUNS, _ADJECTIVES = {"NOUN", "subst", "ger"}, {"ADJF", "adj", "PRTF", "ppas", "pact"}
_CASE_ORDER = ("Nom", "Gen", "Dat", "Acc", "Ins", "Loc")
_CASES = dict(zip(("nomn", "gent", "datv", "accs", "ablt", "loct"), _CASE_ORDER, strict=True))
_CASES |= dict(zip(("nom", "gen", "dat", "acc", "inst", "loc"), _CASE_ORDER, strict=True))
_NUMBERS = {"sing": "Sing", "plur": "Plur", "sg": "Sing", "pl": "Plur"}
_GENDERS = {"masc": "Masc", "femn": "Fem", "neut": "Neut"}
_POLISH_GENDERS = {"m1": "MascHum", "m2": "MascNhum", "m3": "MascInan", "f": "Fem", "n": "Neut"}
_INFINITIVES = {"INFN", "inf"}


class Slot(NamedTuple):
    pos: str
    case: str
    number: str
    gender: str
    """With the animacy, where the language marks it."""


@cache
def slots(tag: str) -> tuple[Slot, ...]:
    """The places in a noun phrase that a word with this tag can fill."""
    kind, *parts = tag.replace(".", ":").split(":")
    if kind not in _NOUNS | _ADJECTIVES:
        return ()
    cases, numbers, genders, polish_genders = (
        [table[part] for part in parts if part in table]
        for table in (_CASES, _NUMBERS, _GENDERS, _POLISH_GENDERS)
    )
    marks_animacy = kind == "NOUN" or "accs" in parts
    animacies = ["Anim" if "anim" in parts else "Inan"] if marks_animacy else ["Anim", "Inan"]
    genders = polish_genders or [a + b for a, b in product(genders or _GENDERS.values(), animacies)]
    pos = "NOUN" if kind in _NOUNS else "ADJ"
    return tuple(Slot(pos, *values) for values in product(cases, numbers, genders))


@cache
def grammar_bits(tags: str) -> tuple[int, int, int]:
    """The word table's CASES, WORD_CLASS and AS_BASE_FORM for a word's tags, which are joined by spaces."""
    own = [slot for tag in tags.split() for slot in slots(tag)]
    others = [tag.partition(":")[0] for tag in tags.split() if not slots(tag)]
    return (
        _bits(_CASE_ORDER.index(slot.case) * 2 + (slot.number == "Plur") for slot in own),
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

"""The parts of a person's name, in whatever order a text or a list gives them."""

import re
from typing import NamedTuple

from jrcnorm.spelling.legal_forms import WORD
from jrcnorm.spelling.sounds import sounds, word_pattern
from jrcnorm.text.caching import text_cache

_PART = re.compile(r"[^\s,.]+\.?|,")
_LONGEST_INITIAL = 4  # Shch.


class Person(NamedTuple):
    """All in lower case. An initial ends in a full stop."""

    surname: tuple[str, ...] = ()
    given: tuple[str, ...] = ()
    """With any middle names."""
    patronymic: str = ""
    gender: str = ""
    """As far as the endings tell: m, f or nothing."""
    generation: str = ""
    """Junior, or a monarch's number."""
    ordered: bool = True
    """False if only custom says which word is the surname."""

    @property
    def words(self) -> tuple[str, ...]:
        return (*self.given, *filter(None, [self.patronymic]), *self.surname)


def is_initial(word: str) -> bool:
    return word.endswith(".")


def is_patronymic(part: str) -> bool:
    return word_pattern("patronymic").search(sounds(part)) is not None


def _words(parts: list[str]) -> tuple[str, ...]:
    words = [
        word + "." if len(word) == 1 or (is_initial(part) and len(word) <= _LONGEST_INITIAL) else word
        for part in parts
        for word in WORD.findall(part.lower())
    ]
    particle = word_pattern("particle").fullmatch
    return tuple([word for word in words if not particle(word)] or words)


def _split(parts: list[str]) -> tuple[list[str], list[str], bool]:
    """The surname, the other parts, and whether the name itself shows which is which."""
    if "," in parts[1:-1]:
        comma = parts.index(",", 1)
        return parts[:comma], [part for part in parts[comma:] if part != ","], True
    parts = [part for part in parts if part != ","]
    full = [part for part in parts if len(part) > 1 and not is_initial(part)]
    capitals = [part for part in full if part.isupper()]
    if 0 < len(capitals) < len(full):
        return capitals, [part for part in parts if part not in capitals], True
    if len(full) == 1:
        return full, [part for part in parts if part not in full], True
    if len(parts) == 3 and is_patronymic(parts[1]):
        return parts[2:], parts[:2], True
    if len(parts) == 3 and is_patronymic(parts[2]):
        return parts[:1], parts[1:], False
    return parts[-1:], parts[:-1], len(parts) < 2


def assembled(surname: tuple[str, ...], given: tuple[str, ...], generation: str, ordered: bool) -> Person:
    patronymic = gender = ""
    if len(given) > 1 and is_patronymic(given[-1]):
        given, patronymic = given[:-1], given[-1]
        gender = "f" if word_pattern("feminine_patronymic").search(sounds(patronymic)) else "m"
    elif surname and word_pattern("feminine").search(sounds(surname[-1])):
        gender = "f"
    elif surname and word_pattern("masculine").search(sounds(surname[-1])):
        gender = "m"
    return Person(surname, given, patronymic, gender, generation, ordered)


def _parse_person(name: str) -> Person:
    parts, generation = [], ""
    for at, part in enumerate(_PART.findall(name)):
        bare = part.lower().rstrip(".")
        stem, _, last = bare.rpartition("-")
        if (at or stem) and word_pattern("junior").fullmatch(last):
            generation = "junior"
            parts += [part[: len(stem)]] if stem else []
        elif at and word_pattern("numeral").fullmatch(bare):
            generation = bare.replace("і", "i")
        elif not word_pattern("title").fullmatch(bare):
            parts.append(part)
    surname, others, ordered = _split(parts)
    # Ben and Ван are given names where they stand first.
    first = tuple(word.lower() for word in others[:1] if word.isalpha() and len(word) > 1)
    particle = word_pattern("particle").fullmatch
    if (
        first
        and particle(first[0])
        and (others[0].islower() or (len(others) > 1 and particle(others[1].lower())))
    ):
        first, others = (), others[1:]
    given = first + tuple(word for word in _words(others[len(first) :]) if not particle(word))
    return assembled(_words(surname), given, generation, ordered)


parse_person = text_cache(_parse_person, 10_000)

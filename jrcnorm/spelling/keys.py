"""Coarse keys, one of which two spellings of a name nearly always share. They find candidates and never decide."""

import re

from jrcnorm.spelling.legal_forms import firm_words
from jrcnorm.spelling.persons import parse_person
from jrcnorm.spelling.sounds import CLASSES, letter_table, script_of, sounds, word_pattern

_MOST_KEYS = 8
# Besides the vowels, what comes and goes in transcription: Dąbrowski and Домбровский, Jiri and Иржи, Щерев and Shterev.
_UNSTABLE = re.compile(r"a+|(.)(?=\1)|[nm](?=[bpdtks])|(?<=r)s|(?<=s)t|[dt](?=s)|[vf]$")


def _other_readings(table: str) -> tuple[re.Pattern[str], list[tuple[re.Pattern[str], str]]]:
    readings = letter_table(table)
    return re.compile("|".join(readings)), [(re.compile(found), read) for found, read in readings.items()]


_LATIN, _CYRILLIC = _other_readings("other_classes"), _other_readings("other_cyrillic_classes")


def word_keys(word: str) -> tuple[str, ...]:
    """The consonants by class, once for each way to read letters such as "ch"."""
    read = sounds(word)
    any_other, others = _CYRILLIC if script_of(word) == "C" else _LATIN
    if not any_other.search(read):
        return (_UNSTABLE.sub("", read.translate(CLASSES)),)
    readings = [read]
    for found, other in others:
        if len(readings) < _MOST_KEYS and found.search(read):
            readings += [found.sub(other, reading) for reading in readings]
    return tuple(dict.fromkeys([_UNSTABLE.sub("", reading.translate(CLASSES)) for reading in readings]))


def name_keys(name: str) -> tuple[str, ...]:
    """Of a firm or a place, whatever its legal form, quotes, spaces and hyphens."""
    return word_keys("".join(firm_words(name)))


def surname_keys(surname: str) -> tuple[str, ...]:
    """With and without an added feminine suffix: Merkelová is Merkel."""
    bare = word_pattern("added_feminine").sub("", surname)
    return word_keys(surname) if bare == surname else tuple({*word_keys(surname), *word_keys(bare)})


def person_keys(name: str) -> tuple[str, ...]:
    """Of the surname's last word."""
    surname = parse_person(name).surname
    return surname_keys(surname[-1]) if surname else ()

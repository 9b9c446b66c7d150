"""Wikidata's names, as the news of a language writes them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

import regex

from jrcnorm.datasets.archives import corpus_lines
from jrcnorm.language import Language, sharing_tables
from jrcnorm.language.rule_files import name_part
from jrcnorm.text.cleaning import clean

_ENGLISH = "en"
_PLAIN_NAME = regex.compile(r"\p{L}[\p{L}\d'’.&-]*(?: [\p{L}\d'’.&-]+){0,6}")
_AT_HOME, _IN_OWN_LANGUAGE = 40, 15  # Added to the popularity, which is about a number of Wikipedias.
_LONGEST_FOREIGN_NAME = 3
# English says so where other languages translate.
_TRANSLATED = regex.compile(
    r"\b(?:of|the|for|and|Universit\w+|College|Institute|Party|School|Hospital|National)\b"
)


class KnownName(NamedTuple):
    name: str
    type: str
    gender: str
    country: str
    own: bool
    """Wikidata has it in this language, not just in English."""
    rank: int


@cache
def _archive(data: Path) -> tuple[dict[str, list[str]], dict[str, list[list[str]]]]:
    entities, names = (
        [line.split("\t") for line in corpus_lines(data / "wikidata" / f"{table}.tsv")[1:]]
        for table in ("entities", "names")
    )
    by_language = defaultdict(list)
    for row in names:
        by_language[row[1]].append(row)
    return {row[0]: row for row in entities}, by_language


def wikidata_names(data: Path, language: Language) -> list[KnownName]:
    """The best known first. A language in Latin letters also has the English names that it would not translate."""
    entities, by_language = _archive(data)
    members = sharing_tables(language.code)
    homes = {member.country for member in members}
    in_script = regex.compile(rf"[\p{{{language.script}}}\P{{L}}]+").fullmatch
    spellings: Mapping[str, Language] = {member.code: member for member in members} | {_ENGLISH: language}
    found: dict[tuple[str, str], KnownName] = {}
    for code, member in spellings.items():
        for entity, _, typed, is_label in by_language[code] if code != _ENGLISH or in_script("a") else ():
            _, kind, gender, country, popularity, *_ = entities[entity]
            own = code != _ENGLISH
            if is_label != "1" and not (own and _is_full_alias(typed, kind)):
                continue
            if not own and kind != "PER" and (kind == "LOC" or _TRANSLATED.search(typed)):
                continue
            rank = int(popularity or 0) + _AT_HOME * (country in homes) + _IN_OWN_LANGUAGE * own
            for name in _orders(clean(typed, member.alphabet).text, kind):
                short = own or name.count(" ") < _LONGEST_FOREIGN_NAME
                if short and len(name) > 2 and _PLAIN_NAME.fullmatch(name) and in_script(name):
                    found.setdefault((name, kind), KnownName(name, kind, gender, country, own, rank))
    return sorted(found.values(), key=lambda name: -name.rank)


def _is_full_alias(name: str, kind: str) -> bool:
    """One word is mostly a nickname, and without a comma a person's order of names is unknown."""
    return ", " in name if kind == "PER" else " " in name


def _orders(name: str, kind: str) -> Iterator[str]:
    """A person as news writes them: the given name first, and no patronymic."""
    if kind != "PER":
        yield name
        return
    surname, comma, given = name.partition(", ")
    words = f"{given} {surname}".split() if comma else name.split()
    if len(words) == 3 and name_part("patronymic").fullmatch(words[1].lower()):
        del words[1]
    if len(words) > 1 and not (len(words) == 3 and name_part("patronymic").fullmatch(words[2].lower())):
        yield " ".join(words)

"""One listed person, firm or place with its aliases, checked and turned into rows of the lexicon."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import regex

from jrcnorm.errors import NOTICES, JrcnormError, counted
from jrcnorm.files.opening import Location, display_name
from jrcnorm.files.tables import column_key
from jrcnorm.language import language_code
from jrcnorm.language.rule_files import rule_rows
from jrcnorm.lexicon.names import Name, compile_names
from jrcnorm.text.cleaning import clean

IN_OUR_SCRIPTS = regex.compile(r"[\p{Latin}\p{Cyrillic}\p{Common}\p{Inherited}]{2,}")

_NOT_SAID = ("", "-", "–", "—", "?", "n/a", "na", "nan", "null", "none", "unknown", "any", "all", "*")
_PLAIN = re.compile(r"[A-Za-z][A-Za-z ,.'\"-]*")
_REMARK = re.compile(r" (?:\(([^()]*)\)|[-–—] [^\W\d][^A-ZА-Я]*)$")
_LONGEST_NAME = 300
_MOST_REPORTED = 5


class Entry(NamedTuple):
    """Cells as the file has them."""

    place: str
    name: str
    aliases: Sequence[str] = ()
    id: str = ""
    type: str = ""
    gender: str = ""
    lang: str = ""
    lemma: str = ""
    block: str = ""
    published: bool = False
    """From a list that the user did not write, and cannot be asked to mend."""
    fault: str = ""


def entry_rows(entries: Iterable[Entry], location: Location, langs: Iterable[str]) -> list[str]:
    """All the names as rows in the format `LEXICON`, or an error that points at the bad ones."""
    wanted, count, unknown_types = {"", *langs}, 0, set()
    rows: list[str] = []
    faults: list[str] = []
    skipped: list[str] = []
    for entry in entries:
        count += 1
        try:
            if entry.fault:
                raise JrcnormError(entry.fault)
            rows += _rows(entry, wanted)
        except JrcnormError as error:
            (skipped if entry.published else faults).append(f"{entry.place}: {error}")
        if _value("type", entry.type) is None:
            unknown_types.add(entry.type.strip())
    if faults:
        more = [f"and {len(faults) - _MOST_REPORTED:,} more bad rows"] * (len(faults) > _MOST_REPORTED)
        raise JrcnormError(". ".join(faults[:_MOST_REPORTED] + more))
    if count == len(skipped):
        raise JrcnormError(f"{display_name(location)}: the list has no names; check the path")
    if skipped:
        NOTICES.warning(f"skipped {counted(len(skipped), 'listed name')}, the first at {skipped[0]}")
    if unknown_types:
        shown = ", ".join(map(repr, sorted(unknown_types)[:_MOST_REPORTED]))
        NOTICES.warning(f"{display_name(location)}: names of the type {shown} are matched with any type")
    return list(dict.fromkeys(rows))


def _rows(entry: Entry, wanted: set[str]) -> Iterator[str]:
    main = _spelling(entry.name)
    gender = _value("gender", entry.gender) or "" if entry.published else known_value("gender", entry.gender)
    kind = _value("type", entry.type) or ("PER" if gender else "")
    blocked = "True" * (known_value("block", entry.block) == "yes")
    lemma = " ".join(entry.lemma.split())
    aliases = [_spelling(alias) for alias in entry.aliases if _is_usable(alias)]
    if remark := _REMARK.search(main):
        aliases += [main[: remark.start()]] + [remark[1]] * (remark[1] or "").isupper()
    for lang in wanted.intersection(_languages(entry.lang)):
        for spelling in dict.fromkeys([main, *aliases]):
            # A published list has too many common words for one alone to be forced on a text.
            alone = entry.published and " " not in spelling
            reported = lemma or (main if spelling != main else "")
            cells = spelling, " ".join(entry.id.split()), kind, gender, lang, reported, blocked, "", "True"
            inverted = kind == "PER" and "," in spelling and not blocked
            yield "\t".join(["" if alone or inverted else _key(spelling), *cells])


def _key(spelling: str) -> str:
    if spelling.isascii() and spelling.replace(" ", "").isalpha():
        return spelling.lower()
    return "".join(compile_names([Name(spelling)])).partition("\t")[0]


def _is_usable(alias: str) -> bool:
    alias = alias.strip()
    readable = IN_OUR_SCRIPTS.fullmatch(alias) and any(map(str.isalpha, alias))
    return bool(readable) and len(alias) <= _LONGEST_NAME and alias.lower() not in _NOT_SAID


def _spelling(cell: str) -> str:
    spelling = " ".join((cell if _PLAIN.fullmatch(cell) else clean(cell).text).split()).strip(",; ")
    if not any(map(str.isalnum, spelling)):
        raise JrcnormError("no name in this row; fill it in or delete the row")
    if not spelling.isprintable():
        raise JrcnormError(f"the name {spelling!r:.60} has a control character; remove it")
    if len(spelling) > _LONGEST_NAME:
        raise JrcnormError(f"{len(spelling):,} characters are too many for a name; give one name a row")
    return spelling


@lru_cache(maxsize=100)
def _languages(cell: str) -> list[str]:
    if cell.strip().lower() in _NOT_SAID:
        return [""]
    codes = [language_code(tag) for tag in re.split(r"[\s,;/|]+", cell) if tag]
    # Any two letters may be the code of a language that came with a user's model.
    return [
        list_words("lang").get(code, code) if re.fullmatch("[a-z]{2}", code) else known_value("lang", code)
        for code in codes
    ]


@lru_cache(maxsize=1000)
def _value(column: str, cell: str) -> str | None:
    """None for a word that is not known."""
    word = column_key(cell).rstrip(".")
    return "" if word in _NOT_SAID else list_words(column).get(word)


def known_value(column: str, cell: str) -> str:
    if (value := _value(column, cell)) is None:
        choices = ", ".join(dict.fromkeys(list_words(column).values()))
        raise JrcnormError(f"unknown {column} {cell.strip()!r}; write one of {choices}, or nothing")
    return value


@cache
def list_words(column: str) -> dict[str, str]:
    """What each word that people write in a column stands for. The column "heading" has the columns' names."""
    rows = [row[1:] for row in rule_rows("list_words.tsv") if row[0] == column]
    return {column_key(word): value for value, words in rows for word in [value, *words.split("/")]}

"""Known names, indexed by their folded words. Rows stay text until they match, so big lists load quickly."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from jrcnorm.storage.tables import TableFormat
from jrcnorm.text.alphabet import ANY_LANGUAGE, Alphabet
from jrcnorm.text.cleaning import clean
from jrcnorm.text.tokens import folded_words

ATTESTED = 0.5
"""The reliability of a name that a corpus has, but too seldom for the lookup to answer alone."""


class Name(NamedTuple):
    """Empty strings stand for what the list does not say."""

    name: str
    """The base form."""
    id: str = ""
    type: str = ""
    gender: str = ""
    """"m" or "f", for a person."""
    lang: str = ""
    lemma: str = ""
    """A pinned base form, given in place of `name`."""
    blocked: bool = False
    reliability: float = 0.0
    """How often the lookup alone was right in training: 0, ATTESTED, or the measured share."""
    listed: bool = False
    """On a user's list, and so ahead of all other names."""


LEXICON = TableFormat("lexicon", 1, ("key", *Name._fields))
_SPLIT_AT_ONCE = 10_000


def name_key(name: str, alphabet: Alphabet = ANY_LANGUAGE) -> str:
    return " ".join(folded_words(clean(name, alphabet).text, alphabet))


def compile_names(names: Iterable[Name], alphabet: Alphabet = ANY_LANGUAGE) -> list[str]:
    """Rows in the format `LEXICON`."""
    return [
        "\t".join([key, *[" ".join(str(field).split()) if field else "" for field in name]])
        for name in names
        if (key := name_key(name.name, alphabet))
    ]


def parse_row(row: str) -> Name:
    _, name, entity_id, kind, gender, lang, lemma, blocked, reliability, listed = row.split("\t")
    return Name(
        name, entity_id, kind, gender, lang, lemma, bool(blocked), float(reliability or 0), bool(listed)
    )


def without_ids(rows: Iterable[str]) -> list[str]:
    return [f"{key}\t{name}\t\t{rest}" for key, name, _, rest in (row.split("\t", 3) for row in rows)]


def _keyed_for(alphabet: Alphabet, rows: list[str]) -> list[str]:
    """A list's keys serve any language, so they are made again where this one reads a letter in its own way."""
    own = "".join(
        [*alphabet.same_letters.keys() ^ ANY_LANGUAGE.same_letters.keys(), *alphabet.transliteration]
    )
    if not own:
        return rows
    differs = re.compile(f"[{own}{own.upper()}]").search

    def keyed(row: str) -> list[str]:
        name = parse_row(row)
        read = clean(name.name, alphabet).text
        # A listed name is reported in the list's script, whichever it is looked up in.
        lemma = name.lemma or (name.name if name.listed and read != name.name else "")
        return compile_names([name._replace(name=read, lemma=lemma)], alphabet)

    return [new for row in rows for new in (keyed(row) if differs(row) else (row,))]


class Lexicon:
    def __init__(self, rows: Iterable[str], alphabet: Alphabet) -> None:
        self.alphabet = alphabet
        self.rows: dict[str, str] = {}
        self.beginnings: dict[str, str] = {}
        """The first words of longer keys, each with a closing space, and the letters that come next."""
        self.has_listed = False
        self.words: set[str] = set()
        self.uncapitalised: set[str] = set()
        """The first words of names that start with no capital."""
        self.names = lru_cache(maxsize=20_000)(self._names)
        self.add(rows)

    def add(self, rows: Iterable[str]) -> None:
        rows = _keyed_for(self.alphabet, [row for row in rows if row[0] != "\t"])
        keys = [row[: row.index("\t")] for row in rows]
        for key, row in zip(keys, rows, strict=True):
            if (earlier := self.rows.setdefault(key, row)) is not row:
                self.rows[key] = f"{earlier}\n{row}"
            if not row[len(key) + 1].isupper():
                self.uncapitalised.add(key.partition(" ")[0])
        self.has_listed = self.has_listed or any(map(str.endswith, rows, repeat("\tTrue")))
        for some in range(0, len(keys), _SPLIT_AT_ONCE):
            self.words.update(" ".join(keys[some : some + _SPLIT_AT_ONCE]).split(" "))
        beginnings = self.beginnings
        for key in keys:
            end = key.rfind(" ") + 1
            while end:
                letters = beginnings.get(beginning := key[:end], "")
                if key[end] not in letters:
                    beginnings[beginning] = letters + key[end]
                # A beginning that was there has its own beginnings too.
                end = 0 if letters else key.rfind(" ", 0, end - 1) + 1

    def _names(self, key: str) -> tuple[Name, ...]:
        """The names with a key, in the order given. Listed ones hide the rest."""
        names = [parse_row(row) for row in self.rows[key].split("\n")] if key in self.rows else []
        return tuple([name for name in names if name.listed] or names)

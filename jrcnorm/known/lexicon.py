"""Known names, indexed by their folded words. Rows stay text until they match, so big lists load quickly."""

from collections.abc import Iterable
from functools import lru_cache

from jrcnorm.known.name import Name
from jrcnorm.stored_table import TableFormat
from jrcnorm.text.cleaning import clean
from jrcnorm.text.tokens import folded_words

LEXICON = TableFormat("lexicon", 1, ("key", *Name._fields))


def name_key(name: str) -> str:
    return " ".join(folded_words(clean(name).text))


def compile_names(names: Iterable[Name]) -> list[str]:
    """Rows in the format `LEXICON`."""
    return [
        "\t".join([key, *[" ".join(str(field).split()) if field else "" for field in name]])
        for name in names
        if (key := name_key(name.name))
    ]


def parse_row(row: str) -> Name:
    _, name, entity_id, kind, gender, lang, lemma, blocked, reliability, listed = row.split("\t")
    return Name(
        name, entity_id, kind, gender, lang, lemma, bool(blocked), float(reliability or 0), bool(listed)
    )


class Lexicon:
    def __init__(self, rows: Iterable[str] = ()) -> None:
        self.rows: dict[str, str] = {}
        self.beginnings: dict[str, str] = {}
        """The first words of longer keys, each with a closing space, and the letters that come next."""
        self.words: set[str] = set()
        self.uncapitalised: set[str] = set()
        """The first words of names that start with no capital."""
        self.names = lru_cache(maxsize=20_000)(self._names)
        self.add(rows)

    def add(self, rows: Iterable[str]) -> None:
        for row in rows:
            key, _, name = row.partition("\t")
            self.rows[key] = f"{self.rows[key]}\n{row}" if key in self.rows else row
            words = key.split(" ")
            self.words.update(words)
            if not name[0].isupper():
                self.uncapitalised.add(words[0])
            beginning = ""
            for word in words[:-1]:
                beginning += word + " "
                letter, letters = key[len(beginning)], self.beginnings.get(beginning, "")
                if letter not in letters:
                    self.beginnings[beginning] = letters + letter

    def _names(self, key: str) -> tuple[Name, ...]:
        """The names with a key, in the order given. Listed ones hide the rest."""
        names = [parse_row(row) for row in self.rows[key].split("\n")] if key in self.rows else []
        return tuple([name for name in names if name.listed] or names)

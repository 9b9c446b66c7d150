"""A word's sound, equal across scripts: Шаркунин, Szarkunin and Šarkunin are all "sharkunin"."""

import re
import unicodedata
from collections.abc import Callable
from functools import cache, partial

from jrcnorm.language.rule_files import table_rows
from jrcnorm.storage.resources import RULES

_DOUBLED = re.compile(r"([^\daeo])(?=\1)")
_DIGRAPHS = str.maketrans({"S": "sh", "Z": "zh", "C": "ch", "T": "ts"})


class _Letters(dict[int, str]):
    """For `str.translate`. A letter with no rule of its own loses its accents."""

    def __missing__(self, code: int) -> str:
        parts = [part for part in unicodedata.normalize("NFKD", chr(code)) if not unicodedata.combining(part)]
        self[code] = "".join(self.get(ord(part), part.lower()) for part in parts)
        return self[code]


@cache
def _rules() -> tuple[_Letters, Callable[[str], str]]:
    letters, patterns = map(table_rows, (RULES / "spelling.tsv").read_text(encoding="utf-8").split("\n\n"))
    table = _Letters()
    for old, new in letters:
        table.update({ord(letter): new[at] if len(old) == len(new) else new for at, letter in enumerate(old)})
    # One pattern in all, since a call for each would take ten times as long.
    rules = [(old, new) for olds, new in patterns for old in olds.split()]
    pattern = re.compile("|".join(f"{old}()" for old, _ in rules))
    replacements = dict(enumerate([new for _, new in rules], 1))
    return table, partial(pattern.sub, lambda match: replacements[match.lastindex or 0])


def sound(word: str) -> str:
    """Of a folded word."""
    letters, rewritten = _rules()
    read = _DOUBLED.sub("", rewritten(word.translate(letters)))
    return (read if read.islower() else read.translate(_DIGRAPHS)) or word

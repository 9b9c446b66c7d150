"""What tells a firm from others: its name without the legal form and the quotes."""

import re
from functools import cache

from jrcnorm.spelling.sounds import word_pattern
from jrcnorm.storage.resources import Resources
from jrcnorm.storage.tables import TableFormat

LEGAL_FORMS = TableFormat("legal forms", 1, ("letters", "may_lead"))

WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f]|['’`](?=\w))*")
_EDGES = " ,\"'«»„“”‟‘’-–"
_QUOTES = dict.fromkeys(map(ord, '"«»„“”‟'))
# "Spa" and "As" are words, unlike "SPA", "a.s." and "Ltd".
_PLAIN_WORD = re.compile(r"(?!Co|doo|sro)(?:.[a-zа-я]|.[a-zа-я]?[aeiouаеиоу][a-zа-я]?)")
_MOST_WORDS = 7


@cache
def _forms() -> tuple[frozenset[str], frozenset[str]]:
    """Those that may stand first, and all, without spaces and dots."""
    rows = [row.split("\t") for row in LEGAL_FORMS.read(Resources().legal_forms)]
    return frozenset(form for form, leads in rows if leads == "1"), frozenset(form for form, _ in rows)


def _form_length(words: list[str], forms: frozenset[str], at_end: bool) -> int:
    """How many words at one end are a legal form. One word at least is left."""
    length, joined = 0, ""
    for count in range(1, min(len(words), _MOST_WORDS + 1)):
        joined = words[-count] + joined if at_end else joined + words[count - 1]
        if joined.lower() in forms and (count > 1 or not _PLAIN_WORD.fullmatch(joined)):
            length = count
    return length


def _own_words(words: list[str]) -> tuple[int, int]:
    leading, every = _forms()
    start, end = 0, len(words)
    while length := _form_length(words[start:], leading, at_end=False):
        start += length
    while length := _form_length(words[start:end], every, at_end=True):
        end -= length
    return start, end


def without_legal_form(name: str) -> str:
    found = list(WORD.finditer(name))
    start, end = _own_words([word[0] for word in found])
    first = found[start - 1].end() if start else 0
    last = found[end].start() if end < len(found) else len(name)
    own = name[first:last].translate(_QUOTES)
    return (own.lstrip(".") if start else own).strip(_EDGES).removesuffix(" (")


def firm_words(name: str) -> list[str]:
    """The words that two spellings must share: not the legal form, nor an "and"."""
    if name.isalpha():
        return [name]
    words = WORD.findall(name)
    start, end = _own_words(words)
    connector = word_pattern("connector").fullmatch
    # A last letter tells models and leagues apart.
    return [word for word in words[start : end - 1] if not connector(word.lower())] + words[end - 1 : end]

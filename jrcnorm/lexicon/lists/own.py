import re
from collections.abc import Iterable, Iterator
from functools import cache

from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import Location, display_name, extension, text_lines
from jrcnorm.files.tables import TABLE_EXTENSIONS, BadRow, MissingColumnError, Row, table_rows
from jrcnorm.files.workbooks import WORKBOOK_EXTENSIONS
from jrcnorm.language import language_code
from jrcnorm.lexicon.names import Name
from jrcnorm.storage.resources import RULES
from jrcnorm.text.cleaning import clean

_HEADINGS = {
    "id": ("id", "entity_id"),
    "type": ("type", "entity_type"),
    "lang": ("lang", "language"),
    "gender": ("gender", "sex"),
    "lemma": ("lemma", "base_form"),
    "block": ("block", "blocked"),
}
_NOT_SAID = ("", "-", "–", "—", "?", "n/a", "na", "nan", "null", "none", "unknown", "any", "all", "*")
_LONGEST_NAME = 300
_MOST_REPORTED = 5


def own_names(location: Location, encoding: str | None) -> list[Name]:
    """All the names, or an error that points at the bad rows."""
    names: list[Name] = []
    faults = []
    for row in _rows(location, encoding):
        try:
            if isinstance(row, BadRow):
                raise JrcnormError(row.reason)
            names += _row_names(row.cells)
        except JrcnormError as error:
            faults.append(f"{row.place}: {error}")
    if faults:
        more = [f"and {len(faults) - _MOST_REPORTED:,} more bad rows"] * (len(faults) > _MOST_REPORTED)
        raise JrcnormError(". ".join(faults[:_MOST_REPORTED] + more))
    if not names:
        raise JrcnormError(f"{display_name(location)}: the list has no names; check the path")
    return names


def _rows(location: Location, encoding: str | None) -> Iterable[Row | BadRow]:
    optional = [heading for headings in _HEADINGS.values() for heading in headings]
    try:
        return list(table_rows(location, ["name"], optional, encoding))
    except MissingColumnError as error:
        advice = JrcnormError(f"{error}; head the column of names with 'name'")
        if extension(location) in WORKBOOK_EXTENSIONS:
            raise advice from None
        rows = list(_lines(location, encoding))
        # In a text file a comma may be part of a name. In a CSV file it parts cells.
        separator = re.compile("[\t,;|]" if extension(location) in TABLE_EXTENSIONS else "[\t;|]")
        if any(separator.search(row.cells["name"]) for row in rows):
            raise advice from None
        return rows


def _lines(location: Location, encoding: str | None) -> Iterator[Row]:
    file = display_name(location)
    for number, line in text_lines(location, encoding):
        name = line[1:-1].replace('""', '"') if re.fullmatch(r'"([^"]|"")+"', line) else line
        if not name.lstrip("\ufeff").startswith("#"):
            yield Row(number, f"{file}, line {number}", {"name": name})


def _row_names(cells: dict[str, str]) -> list[Name]:
    """One for each of the row's languages."""
    given = {
        column: next(filter(None, (cells.get(heading, "").strip() for heading in headings)), "")
        for column, headings in _HEADINGS.items()
    }
    spelling = " ".join(clean(cells["name"]).text.split())
    if not any(map(str.isalnum, spelling)):
        raise JrcnormError("no name in this row; fill it in or delete the row")
    if not spelling.isprintable():
        raise JrcnormError(f"the name {spelling!r:.60} has a control character; remove it")
    if len(spelling) > _LONGEST_NAME:
        raise JrcnormError(f"{len(spelling):,} characters are too many for a name; give one name a row")
    gender = _value("gender", given["gender"])
    kind = _value("type", given["type"]) or ("PER" if gender else "")
    blocked = _value("block", given["block"]) == "yes"
    name = Name(spelling, given["id"], kind, gender, "", given["lemma"], blocked, listed=True)
    return [name._replace(lang=lang) for lang in _languages(given["lang"])]


def _languages(cell: str) -> list[str]:
    if cell.lower() in _NOT_SAID:
        return [""]
    codes = [language_code(tag) for tag in re.split(r"[\s,;/|]+", cell) if tag]
    # Any two letters may be the code of a language that came with a user's model.
    return [
        _words()["lang"].get(code, code) if re.fullmatch("[a-z]{2}", code) else _value("lang", code)
        for code in codes
    ]


def _value(column: str, cell: str) -> str:
    word, values = cell.lower().rstrip("."), _words()[column]
    if word not in values and word not in _NOT_SAID:
        choices = ", ".join(dict.fromkeys(values.values()))
        raise JrcnormError(f"unknown {column} {cell!r}; write one of {choices}, or nothing")
    return values.get(word, "")


@cache
def _words() -> dict[str, dict[str, str]]:
    words: dict[str, dict[str, str]] = {}
    for line in (RULES / "list_words.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        column, value, spellings = line.split("\t")
        words.setdefault(column, {}).update(dict.fromkeys([value.lower(), *spellings.split("/")], value))
    return words

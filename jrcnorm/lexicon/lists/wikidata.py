"""A user's own extract of Wikidata, as its JSON dump or as ParaNames. Its names are only evidence and ids."""

import json
from collections.abc import Collection, Iterable, Iterator

from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import Location, display_name, open_text
from jrcnorm.files.tables import BadRow, table_rows
from jrcnorm.language import language_code
from jrcnorm.lexicon.lists.entries import IN_OUR_SCRIPTS
from jrcnorm.lexicon.names import Name
from jrcnorm.mention import TYPES

_COLUMNS = ("wikidata_id", "label", "language")
_ANY_LANGUAGE = ("en", "mul")
# Items are told by their properties: a date of birth or a gender, then coordinates with no headquarters.
_PERSON, _SEAT, _POSITION = {"P569", "P21"}, {"P159", "P1454"}, "P625"


def is_paranames(first_row: str) -> bool:
    return (
        all(column in first_row.lower().replace(" ", "_") for column in _COLUMNS) and first_row[0] not in "[{"
    )


def paranames(location: Location, langs: Collection[str], encoding: str | None) -> Iterator[Name]:
    def names() -> Iterator[Name]:
        for row in table_rows(location, _COLUMNS, ["type"], encoding):
            if isinstance(row, BadRow):
                raise JrcnormError(f"{row.place}: {row.reason}")
            item, label, tag = (row.cells[column].strip() for column in _COLUMNS)
            kind = row.cells.get("type", "").strip().upper()
            if not (item[:1] in ("Q", "q") and item[1:].isdecimal()):
                raise JrcnormError(f"{row.place}: {item!r} is no Wikidata id, such as Q42; mend or delete it")
            yield Name(label, item.upper(), kind if kind in TYPES else "", lang=tag)

    return _unambiguous(names(), langs)


def is_dump(location: Location, encoding: str | None) -> bool:
    with open_text(location, encoding) as text:
        first = next((line for line in map(str.strip, text) if line not in ("", "[")), "")
    return first.startswith("{") and '"labels"' in first and '"id"' in first


def dump_names(location: Location, langs: Collection[str], encoding: str | None) -> Iterator[Name]:
    """The dump has one item on each line, within a list or not."""

    def names() -> Iterator[Name]:
        with open_text(location, encoding) as text:
            for number, line in enumerate(map(str.strip, text), 1):
                try:
                    yield from _item_names(line.removesuffix(",")) if line not in ("", "[", "]") else ()
                except (ValueError, LookupError, TypeError, AttributeError) as error:
                    place = f"{display_name(location)}, line {number}"
                    raise JrcnormError(f"{place}: not an item of Wikidata's dump; delete it") from error

    return _unambiguous(names(), langs)


def _item_names(line: str) -> Iterator[Name]:
    item = json.loads(line)
    claims = set(item.get("claims") or ())
    kind = "PER" if claims & _PERSON else "ORG" if claims & _SEAT else "LOC" if _POSITION in claims else ""
    for tag, label in (item["labels"] or {}).items() if item["id"].startswith("Q") else ():
        yield Name(str(label if isinstance(label, str) else label["value"]), item["id"], kind, lang=tag)


def _unambiguous(names: Iterable[Name], langs: Collection[str]) -> Iterator[Name]:
    """A name that two entities of one type share gives neither's id."""
    kept: dict[tuple[str, str], dict[str, Name]] = {}
    shared = set()
    for name in names:
        lang = "" if name.lang in _ANY_LANGUAGE else language_code(name.lang)
        if (not lang or lang in langs) and IN_OUR_SCRIPTS.fullmatch(name.name):
            own = kept.setdefault((name.name, name.type), {})
            if any(other.id != name.id for other in own.values()):
                shared.add((name.name, name.type))
            own[lang] = name._replace(lang=lang)
    for key, own in kept.items():
        for name in [own[""]] if "" in own else own.values():
            yield name._replace(id="") if key in shared else name

"""Sanctions lists as OFAC, the EU and OpenSanctions publish them. OpenSanctions' CSV is an ordinary table."""

import csv
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import Location, display_name, open_text
from jrcnorm.files.tables import BadRow, table_rows
from jrcnorm.lexicon.lists.entries import IN_OUR_SCRIPTS, Entry

_OFAC_NULL, _OFAC_NAMES, _OFAC_ALIASES = "-0-", 12, 5
_OFAC_ROW = re.compile(r'"?\d+"?([,;\t])(?:.*\1 ?"?-0- ?"?(?:\1|$)| ?"?\d+"?\1 ?"?[afn]ka"?\1)')
_OFAC_GENDER = re.compile(r"\bGender (\w+)")
_EU_ID, _EU_TYPE, _EU_NAME, _EU_GENDER = (
    "Entity_LogicalId",
    "Entity_SubjectType",
    "NameAlias_WholeName",
    "NameAlias_Gender",
)
_FTM_NAMES = ("name", "alias", "previousName")


def sanctions_reader(top: Sequence[str]) -> Callable[[Location, str | None], Iterator[Entry]] | None:
    """By a file's first lines."""
    if any(_EU_NAME.lower() in line.lower() for line in top):
        return _eu
    return _ofac if any(map(_OFAC_ROW.match, top)) else None


def _ofac(location: Location, encoding: str | None) -> Iterator[Entry]:
    """sdn.csv and alt.csv, or cons_prim.csv and cons_alt.csv. None has a header."""
    with open_text(location, encoding) as text:
        lines = list(text)
    separator = next(found[1] for line in lines if (found := _OFAC_ROW.match(line.strip())))
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for row in rows:
        place = f"{display_name(location)}, line {rows.line_num}"
        cells = [cell.strip(" \x1a").removeprefix(_OFAC_NULL) for cell in row]
        if len(cells) in (_OFAC_NAMES + 1, _OFAC_ALIASES + 1) and not cells[-1]:
            cells.pop()
        if any(cells) and not cells[0].isdecimal():
            yield Entry(place, "", published=True, fault="not a row of OFAC's")
        elif len(cells) == _OFAC_NAMES:
            gender = _OFAC_GENDER.search(cells[-1])
            kind = cells[2] or "ORG"
            yield Entry(
                place, cells[1], (), f"ofac:{cells[0]}", kind, gender[1] if gender else "", published=True
            )
        elif len(cells) == _OFAC_ALIASES:
            yield Entry(place, cells[3], (), f"ofac:{cells[0]}", published=True)
        elif any(cells):
            raise JrcnormError(f"{place}: not a row of OFAC's names or aliases; get the file again")


def _eu(location: Location, encoding: str | None) -> Iterator[Entry]:
    """A row for each alias, and others, with no name, for addresses and documents."""
    rows_of = defaultdict(list)
    for row in table_rows(location, [_EU_ID, _EU_NAME], [_EU_TYPE, _EU_GENDER], encoding):
        if isinstance(row, BadRow):
            yield Entry(row.place, "", published=True, fault=row.reason)
        elif row.cells[_EU_NAME].strip():
            rows_of[row.cells[_EU_ID].strip()].append(row)
    for number, rows in rows_of.items():
        names = _readable_first([row.cells[_EU_NAME] for row in rows])
        kind, gender = (max(row.cells.get(column, "") for row in rows) for column in (_EU_TYPE, _EU_GENDER))
        yield Entry(rows[0].place, names[0], names[1:], f"eu:{number}", kind, gender, published=True)


def follow_the_money(place: str, entity: Mapping[str, Any]) -> Iterator[Entry]:
    """Nothing for what only describes a target, such as an address, a sanction or a relative."""
    properties = {
        name: [each] if isinstance(each, str) else each for name, each in entity["properties"].items()
    }
    names = [str(name) for kind in _FTM_NAMES for name in properties.get(kind) or ()]
    if not names and properties.get("firstName") and properties.get("lastName"):
        names = [f"{properties['firstName'][0]} {properties['lastName'][0]}"]
    if names and entity.get("target") is not False and entity.get("schema") != "Address":
        main, *aliases = _readable_first([str(entity.get("caption") or names[0]), *names])
        gender = str(next(iter(properties.get("gender") or ()), ""))
        yield Entry(
            place,
            main,
            aliases,
            str(entity.get("id") or ""),
            str(entity.get("schema") or ""),
            gender,
            published=True,
        )


def _readable_first(names: list[str]) -> list[str]:
    return sorted(names, key=lambda name: IN_OUR_SCRIPTS.fullmatch(name) is None)

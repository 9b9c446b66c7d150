"""Users' own copies of JRC-Names and of the GeoNames dumps. Their names are only evidence and ids."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator

from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import Location, display_name, open_text
from jrcnorm.language import LANGUAGES, language_code, load_language
from jrcnorm.language.declension import base_spellings
from jrcnorm.lexicon.lists.entries import IN_OUR_SCRIPTS
from jrcnorm.lexicon.names import Name
from jrcnorm.text.alphabet import fold

Reader = Callable[[Location, Collection[str], str | None], Iterator[Name]]

_JRC_TYPES = {"P": "PER", "O": "ORG"}
_JRC_UNMARKED = "u"
_JRC_NO_ID = "0"
_TOWN_OVER_DISTRICT = 50
_FEATURE_CLASS, _FEATURE_CODE, _POPULATION = 6, 7, 14


def public_reader(first_row: str) -> Reader | None:
    """The reader for a dump that begins with this row. None of the dumps has a header."""
    if re.fullmatch(r"\d+\t[PO]\t[a-z]+\t[^\t]+", first_row):
        return _jrc_names
    if re.match(r"\d+(\t[^\t]*){3}(\t-?[\d.]+){2}\t", first_row):
        return _geonames
    if re.match(r"\d+\t\d+\t[^\t]*\t[^\t]+", first_row):
        return _geonames_alternates
    return None


def _rows(
    location: Location, encoding: str | None, dump: str, widths: Collection[int]
) -> Iterator[list[str]]:
    with open_text(location, encoding) as text:
        for number, line in enumerate(text, 1):
            cells = line.rstrip("\r\n").split("\t")
            if len(cells) in widths and cells[0].isdecimal():
                yield cells
            elif line.strip() and not line.startswith("#"):
                place = f"{display_name(location)}, line {number}"
                raise JrcnormError(f"{place}: not a row of {dump}; delete it, or get the file again")


def _jrc_names(location: Location, langs: Collection[str], encoding: str | None) -> Iterator[Name]:
    entities: dict[tuple[str, str], list[tuple[str, str]]] = defaultdict(list)
    for number, kind, lang, name in _rows(location, encoding, "JRC-Names", [4]):
        if (lang == _JRC_UNMARKED or lang in langs) and kind in _JRC_TYPES and IN_OUR_SCRIPTS.fullmatch(name):
            entities[number, kind].append((name.replace("+", " "), "" if lang == _JRC_UNMARKED else lang))
    # An unmarked row may be inflected in any language, not only in the wanted ones.
    declensions = [load_language(lang).declension for lang in dict.fromkeys([*langs, *LANGUAGES])]
    for (number, kind), spellings in sorted(
        entities.items(), key=lambda entity: (int(entity[0][0]), entity[0][1])
    ):
        # Sorted, so that the order of the rows decides nothing. Capitals sort first, and so lose.
        spellings.sort()
        keys = [fold(name) for name, _ in spellings]
        if number == _JRC_NO_ID:
            yield from (
                Name(name, "", _JRC_TYPES[kind], lang=lang) for name, lang in dict.fromkeys(spellings)
            )
            continue
        bases = set(base_spellings(sorted(set(keys)), declensions))
        kept = {(key, lang): name for key, (name, lang) in zip(keys, spellings, strict=True) if key in bases}
        for (_, lang), name in kept.items():
            yield Name(name, f"jrc:{number}", _JRC_TYPES[kind], lang=lang)


def _geonames(location: Location, langs: Collection[str], encoding: str | None) -> Iterator[Name]:
    """Of the places that share a name, a state, else the most populous, a town before its district."""
    places: dict[str, tuple[tuple[int, ...], str]] = {}
    for cells in _rows(location, encoding, "GeoNames", [19]):
        population = int(cells[_POPULATION]) if cells[_POPULATION].isdecimal() else 0
        # A town's municipality has its name and more people, but a hamlet must not take a region's name.
        is_town, code = cells[_FEATURE_CLASS] == "P", cells[_FEATURE_CODE]
        weight = population * (_TOWN_OVER_DISTRICT if is_town else 1)
        rank = code.startswith(("PCL", "CONT")), weight, is_town, -int(cells[0])
        for name in filter(_is_place_name, [cells[1], *cells[3].split(",")]):
            if name not in places or rank > places[name][0]:
                places[name] = rank, cells[0]
    return (Name(name, f"geonames:{number}", "LOC") for name, (_, number) in places.items())


def _geonames_alternates(location: Location, langs: Collection[str], encoding: str | None) -> Iterator[Name]:
    """Of the places that share a name, the first whose preferred name it is, else the first."""
    places: dict[tuple[str, str], tuple[str, str]] = {}
    for _, number, tag, name, preferred, *_ in _rows(
        location, encoding, "GeoNames' alternate names", [8, 10]
    ):
        lang = language_code(tag)
        wanted = (not lang or lang in langs) and _is_place_name(name)
        if wanted and ((name, lang) not in places or preferred > places[name, lang][0]):
            places[name, lang] = preferred, number
    return (
        Name(name, f"geonames:{number}", "LOC", lang=lang) for (name, lang), (_, number) in places.items()
    )


def _is_place_name(name: str) -> bool:
    """Airport codes are in capitals, and machine transliterations in lower case."""
    return not name.isupper() and not name.islower() and IN_OUR_SCRIPTS.fullmatch(name) is not None

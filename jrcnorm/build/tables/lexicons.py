"""Joins the corpora's names and the public places into lexicons with one id per entity."""

from collections.abc import Iterable, Mapping, Sequence

from jrcnorm.build.tables.places import Place
from jrcnorm.build.tables.wikidata_names import KnownName
from jrcnorm.language import Language
from jrcnorm.language.rule_files import rule_rows
from jrcnorm.lexicon.names import ATTESTED, Name, name_key

# Each row slows the start.
_MOST_NAMES = 36_500
_MOST_FROM_WIKIDATA = {"PER": 12_000, "ORG": 4_000, "LOC": 5_000}
_COMMON_WORD_ZIPF = 3.0


def public_names(
    language: Language,
    places: Sequence[Place],
    known: Iterable[KnownName],
    capitals: Mapping[str, float],
    frequencies: Mapping[str, float],
) -> dict[str, Name]:
    """One name per key, leaving out those that news mostly writes as a common word."""
    names: dict[str, Name] = {}
    for place in places:
        key = name_key(place.name, language.alphabet)
        if capitals.get(key, 1) > 0.5 or not place.rank:
            names.setdefault(key, Name(place.name, type="LOC"))
    room = dict(_MOST_FROM_WIKIDATA)
    for name in known:
        if room[name.type] and len(names) < _MOST_NAMES and name.name[0].isupper():
            key = name_key(name.name, language.alphabet)
            # A name of one word that no text shows would only be found in other words.
            is_name = capitals.get(key, 0 < frequencies.get(key, 0) < _COMMON_WORD_ZIPF) > 0.5
            if key not in names and (" " in key or is_name):
                room[name.type] -= 1
                names[key] = Name(name.name, type=name.type, gender=name.gender)
    return names | _well_known_names(language)


def joined_names(corpus: Mapping[str, Name], public: Mapping[str, Name], language: Language) -> list[Name]:
    """A corpus's name comes first. A place stays beside it only as a homograph of another type."""
    own = {key: name._replace(id="") for key, name in corpus.items() if name.type or key not in public}
    # Gazetteers list declined forms too.
    declined = {
        form
        for key, name in own.items()
        if name.type == "LOC" and name.reliability > ATTESTED
        for form in language.declension.forms(key, "place")
    }
    others = (
        name
        for key, name in public.items()
        if (key not in own and (key not in declined or name.reliability))
        or (key in own and name.type == "LOC" != own[key].type)
    )
    return [*own.values(), *others]


def _well_known_names(language: Language) -> dict[str, Name]:
    header, *rows = rule_rows("well_known.tsv")
    names = [
        Name(name, type=row[1], reliability=ATTESTED)
        for row in rows
        for column, cell in zip(header, row, strict=False)
        if column in ("any", language.code)
        for name in cell.split("/")
        if name
    ]
    return {name_key(name.name, language.alphabet): name for name in names}

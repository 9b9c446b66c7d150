from collections.abc import Mapping, Sequence

from jrcnorm.build.tables.places import Place
from jrcnorm.language.rule_files import rule_rows
from jrcnorm.lexicon.names import ATTESTED, Name, name_key


def place_names(places: Sequence[Place], capitals: Mapping[str, float]) -> dict[str, Name]:
    """One place per key, leaving out those that news mostly writes as a common word."""
    names: dict[str, Name] = {}
    for place in places:
        key = name_key(place.name)
        if capitals.get(key, 1) > 0.5 or not place.rank:
            names.setdefault(key, Name(place.name, place.id, "LOC"))
    return names


def joined_names(corpus: Mapping[str, Name], public: Mapping[str, Name]) -> list[Name]:
    """A corpus's name comes first. A place stays beside it only as a homograph of another type."""
    own = {key: name for key, name in corpus.items() if name.type or key not in public}
    others = (name for key, name in public.items() if key not in own or name.type == "LOC" != own[key].type)
    return [*own.values(), *others]


def well_known_names(lang: str) -> dict[str, Name]:
    """By key."""
    header, *rows = rule_rows("well_known.tsv")
    names = [
        Name(name, row[0], row[1], reliability=ATTESTED)
        for row in rows
        for column in ("any", lang)
        for name in row[header.index(column)].split("/")
        if name
    ]
    return {name_key(name.name): name for name in names}

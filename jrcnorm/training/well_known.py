"""The names of `rules/well_known.tsv`, which give one id to an entity's abbreviations and translations."""

from jrcnorm.known.lexicon import name_key
from jrcnorm.known.name import ATTESTED, Name
from jrcnorm.linking.keys import rule_rows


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

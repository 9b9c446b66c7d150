"""What is known of a mention's entity."""

from functools import lru_cache
from typing import NamedTuple

from jrcnorm.linking.table import Kind, is_wikidata_id, load_entity_table
from jrcnorm.spelling.latin import romanised
from jrcnorm.storage.resources import SHIPPED, Resources


class Entity(NamedTuple):
    """None stands for what is not known."""

    id: str
    type: str | None
    label: str
    """The English name of a known entity, else the base form in Latin letters."""
    wikidata: str | None = None
    geonames: int | None = None
    country: str | None = None
    """An ISO 3166 code, such as PL."""
    latitude: float | None = None
    longitude: float | None = None


FACTS = Entity._fields[2:]
"""What the outputs add to a mention or a row, which have an id and a type already."""


def describe(
    entity_id: str, kind: str | None, lemma: str, lang: str, resources: Resources = SHIPPED
) -> Entity:
    lemma = lemma[1:-1] if len(lemma) > 2 and {lemma[0], lemma[-1]} <= set('"«»„“”') else lemma
    if known := _known(entity_id, resources):
        return known
    source, _, number = entity_id.partition(":")
    geonames = int(number) if source == "geonames" and number.isdecimal() and len(number) < 12 else None
    code = entity_id.rpartition("-")[2]
    country = code if source == "name" and code != number and len(code) == 2 and code.isupper() else None
    wikidata = entity_id if is_wikidata_id(entity_id) else None
    return Entity(entity_id, kind, romanised(lemma, lang), wikidata, geonames, country)


@lru_cache(maxsize=20_000)
def _known(entity_id: str, resources: Resources) -> Entity | None:
    table = load_entity_table(resources)
    if (row := table.row(entity_id)) is None:
        return None
    label, geonames, latitude, longitude = table.details(row)
    wikidata = entity_id if is_wikidata_id(entity_id) else None
    kind = Kind(table.kinds[row]).type
    return Entity(entity_id, kind, label, wikidata, geonames, table.country(row) or None, latitude, longitude)

from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from jrcnorm.files.spreadsheet import spreadsheet_rows
from jrcnorm.linking.entities import Entity

_ROWS_AT_ONCE = 5000
_MOST_VARIANTS = 100  # A spreadsheet's cell holds 32,767 characters.
_FULL_NAME_WEIGHT = 20


def entity_table(entities: Sequence[Entity], separator: str) -> Iterator[bytes]:
    langs = sorted({spelling.lang for entity in entities for spelling, _ in entity.spellings})
    header = [
        "id",
        "type",
        "name",
        "mentions",
        *(f"{c}_{lang}" for c in ("name", "mentions") for lang in langs),
    ]
    yield BOM_UTF8 + spreadsheet_rows([[*header, "variants"]], separator)
    rows = (_row(entity, langs) for entity in entities)
    while chunk := spreadsheet_rows(islice(rows, _ROWS_AT_ONCE), separator):
        yield chunk


def _row(entity: Entity, langs: Sequence[str]) -> list[object]:
    lemmas = entity.lemmas()
    names: dict[str, str] = {}
    # A person's full name is rarer than the surname, and the better name.
    weight = _FULL_NAME_WEIGHT if entity.type == "PER" else 1
    for lang, lemma in sorted(lemmas, key=lambda name: -lemmas[name] * (weight if " " in name[1] else 1)):
        names.setdefault(lang, lemma)
    counts: Counter[str] = Counter()
    variants: Counter[str] = Counter()
    for spelling, count in entity.spellings:
        counts[spelling.lang] += count
        variants[spelling.text] += count
    return [
        *(entity.id, entity.type, next(iter(names.values())), entity.mentions),
        *(names.get(lang, "") for lang in langs),
        *(counts[lang] for lang in langs),
        " | ".join(f"{text} ({count})" for text, count in variants.most_common(_MOST_VARIANTS)),
    ]

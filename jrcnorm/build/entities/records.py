"""An entity while the table is being built. Scores are points on the scale of `linking.identities`."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from jrcnorm.language import load_language
from jrcnorm.linking.keys import name_words, spelled_key
from jrcnorm.linking.table import Kind
from jrcnorm.text.cleaning import clean

ENGLISH = "en"
LABEL, ALIAS, VOUCHED = 0, -8, 30
"""What a name adds to its entity's score. One that is vouched for is in `rules/well_known.tsv`."""


@dataclass(slots=True, eq=False)
class Record:
    id: str
    kind: Kind
    label: str
    score: float
    country: str = ""
    names: dict[tuple[str, str], int] = field(default_factory=dict)
    """By language and spelling, what each adds to the score."""
    female: bool = False
    geonames: int = 0
    position: tuple[float, float] | None = None

    def add(self, lang: str, name: str, points: int) -> None:
        key = lang, as_read(lang, name)
        self.names[key] = max(points, self.names.get(key, points))


def as_read(lang: str, name: str) -> str:
    """As the pipeline hands it to the linker: Serbian in Latin letters."""
    alphabet = load_language(lang).alphabet
    return clean(name, alphabet).text if alphabet.transliteration and not name.isascii() else name


@cache
def words_of(name: str) -> list[str]:
    return name_words(name)


@cache
def spelling_of(name: str) -> str:
    return spelled_key(name, words_of(name))


def by_spelling(records: Iterable[Record]) -> dict[str, dict[Record, int]]:
    """The records that have each spelling, with its points."""
    index: dict[str, dict[Record, int]] = defaultdict(dict)
    for record in records:
        for (_, name), points in record.names.items():
            own = index[spelling_of(name)]
            own[record] = max(points, own.get(record, points))
    return index

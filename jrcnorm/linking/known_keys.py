from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from jrcnorm.lexicon.names import ATTESTED, Name
from jrcnorm.linking.keys import KeyMaker
from jrcnorm.storage.resources import Resources
from jrcnorm.storage.tables import TableFormat

ENTITY_KEYS = TableFormat("entity keys", 2, ("key", "id"), oldest=2)
SPELLINGS = TableFormat("spellings", 1, ("word", "original"))


def load_key_maker(lang: str, resources: Resources) -> KeyMaker:
    return KeyMaker(lang, dict(row.split("\t") for row in SPELLINGS.read(resources.spellings)))


def load_known_keys(resources: Resources) -> dict[str, str]:
    return dict(row.split("\t") for row in ENTITY_KEYS.read(resources.entity_keys))


def known_keys(lexicons: Mapping[str, Iterable[Name]], keys: Mapping[str, KeyMaker]) -> dict[str, str]:
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for lang, names in lexicons.items():
        for name in names:
            if name.id:
                votes[keys[lang].key(name.name, name.type)][name.id] += weight(name) + (name.reliability > 0)
    winners = ((key, *ids.most_common(1)[0], ids.total()) for key, ids in sorted(votes.items()))
    return {key: entity_id for key, entity_id, count, total in winners if count > total / 2}


def weight(name: Name) -> int:
    """How much a name's id counts against another's."""
    return 5 if name.reliability > ATTESTED else 1

from collections.abc import Iterable, Sequence
from functools import cache

from jrcnorm.linking.clusters import Clusters
from jrcnorm.linking.entities import Entity, EntityCounts
from jrcnorm.linking.keys import KeyMaker
from jrcnorm.linking.known_keys import load_key_maker
from jrcnorm.linking.name_merges import join_names
from jrcnorm.linking.person_merges import join_persons
from jrcnorm.mention import Mention
from jrcnorm.storage.resources import Resources


def merge_ids(mentions: Iterable[tuple[str, Mention]]) -> dict[str, str]:
    """The new id of each id that changes, from (language, mention) pairs in any order."""
    counts = EntityCounts()
    counts.add(mentions)
    return merge_entities(counts.entities())


def merge_entities(entities: Sequence[Entity]) -> dict[str, str]:
    clusters = Clusters(entities)
    join_names(clusters, _key_maker, join_persons(clusters, _key_maker))
    return clusters.merged_ids()


@cache
def _key_maker(lang: str) -> KeyMaker:
    return load_key_maker(lang, Resources())

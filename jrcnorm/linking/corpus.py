"""Merges the entity ids that only a whole corpus shows to be one."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from itertools import product
from os import PathLike
from pathlib import Path

from jrcnorm.errors import NOTICES, JrcnormError
from jrcnorm.linking.clusters import Clusters, Merge
from jrcnorm.linking.corrections import Correction
from jrcnorm.linking.counts import CorpusEntity, EntityCounts
from jrcnorm.linking.keys import KeyMaker, name_words, slug
from jrcnorm.linking.name_merges import join_names
from jrcnorm.linking.person_merges import join_persons
from jrcnorm.linking.table import load_entity_table
from jrcnorm.mention import Mention
from jrcnorm.spelling.matcher import load_matcher
from jrcnorm.storage.resources import SHIPPED, Resources


class LinkedCorpus:
    def __init__(self, counts: EntityCounts, merges: list[Merge], split: dict[tuple[str, str], str]) -> None:
        self.merges, self._counts, self._split = merges, counts, split
        self.merged_ids = {merge.id: merge.into for merge in merges}

    @cached_property
    def entities(self) -> list[CorpusEntity]:
        """The most mentioned first."""
        return self._counts.entities(self.id_of_name)

    def id_of(self, mention: Mention) -> str:
        return self.id_of_name(mention.entity_id, mention.lemma)

    def id_of_name(self, entity_id: str, lemma: str) -> str:
        own = self._split.get((entity_id, lemma), entity_id)
        return self.merged_ids.get(own, own)


def merge_ids(
    mentions: Iterable[tuple[str, Mention]], data: str | PathLike[str] | None = None
) -> dict[str, str]:
    """The new id of each id that changes, from (language, mention) pairs in any order.

    `data` is a folder from `jrcnorm rebuild`, as for a `Normalizer`.
    """
    if data is not None and not Path(data).is_dir():
        raise JrcnormError(f"no folder of rebuilt data at {data}; check the path")
    counts = EntityCounts()
    counts.add(mentions)
    return link_corpus(
        counts, (), SHIPPED if data is None else Resources.under(Path(data).absolute())
    ).merged_ids


def link_corpus(
    counts: EntityCounts, corrections: Sequence[Correction] = (), resources: Resources = SHIPPED
) -> LinkedCorpus:
    split = _split_ids(counts, corrections)
    clusters = Clusters(counts.entities(lambda entity_id, lemma: split.get((entity_id, lemma), entity_id)))
    _correct(clusters, corrections)
    table, matcher = load_entity_table(resources), load_matcher(resources)
    key_makers = cache(lambda lang: KeyMaker(lang, table.words))
    join_names(clusters, key_makers, matcher, join_persons(clusters, key_makers, matcher))
    return LinkedCorpus(counts, clusters.merges(), split)


def _spelled(name: str) -> str:
    return " ".join(name_words(name))


def _split_ids(counts: EntityCounts, corrections: Sequence[Correction]) -> dict[tuple[str, str], str]:
    """Where `find` gave one id to a pair that must never be merged, the new id of one of its base forms."""
    pairs = [(c.first, c.second) for c in corrections if not c.must]
    wanted = {_spelled(name) for pair in pairs for name in pair}
    seen: dict[str, set[tuple[str, str]]] = defaultdict(set)
    for entity_id, spelling in counts.counts if pairs else ():
        if (spelled := _spelled(spelling.lemma)) in wanted:
            seen[spelled].add((entity_id, spelling.lemma))
    split = {}
    for first, second in pairs:
        kept, moved = (first, second) if _spelled(second) in seen else (second, first)
        shared = {kept, *(entity_id for entity_id, _ in seen.get(_spelled(kept), ()))}
        for entity_id, lemma in seen.get(_spelled(moved), ()):
            if entity_id in shared:
                split[entity_id, lemma] = f"name:{slug(lemma)}/not-{entity_id.rpartition(':')[2]}"
    return split


def _correct(clusters: Clusters, corrections: Sequence[Correction]) -> None:
    wanted = {_spelled(name) for c in corrections for name in (c.first, c.second)}
    by_id: dict[str, list[int]] = {}
    by_name: dict[str, list[int]] = defaultdict(list)
    for at, entity in enumerate(clusters.entities if corrections else ()):
        by_id[entity.id] = [at]
        for spelled in wanted.intersection(_spelled(lemma) for _, lemma in entity.lemmas()):
            by_name[spelled].append(at)
    # The prohibitions come first, so that no chain of merges gets round one.
    for correction in sorted(corrections, key=lambda correction: correction.must):
        sides = [by_id.get(name) or by_name[_spelled(name)] for name in correction[:2]]
        for name, members in zip(correction[:2], sides, strict=True):
            if not members:
                NOTICES.warning(f"{correction.place}: the corpus has no id or base form {name!r}")
            elif correction.must and len(members) > 1:
                ids = ", ".join(clusters.entities[at].id for at in members[:5])
                raise JrcnormError(
                    f"{correction.place}: {name!r} names several entities; give one id of {ids}"
                )
        for first, second in product(*sides):
            if correction.must:
                clusters.join(first, second, "your correction", even_fixed=True)
            else:
                clusters.keep_apart(first, second)
            if (clusters.head(first) == clusters.head(second)) != correction.must:
                raise JrcnormError(
                    f"{correction.place}: this pair would be both merged and kept apart; mend it"
                )

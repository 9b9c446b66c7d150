"""The tables that `link` writes."""

from collections import Counter
from collections.abc import Iterator, Sequence

from jrcnorm.linking.articles import Articles
from jrcnorm.linking.corpus import LinkedCorpus
from jrcnorm.linking.counts import CorpusEntity
from jrcnorm.linking.entity import FACTS

Rows = Iterator[Sequence[object]]

_MOST_VARIANTS = 100  # A spreadsheet's cell holds 32,767 characters.


def entity_rows(linked: LinkedCorpus, articles: Articles) -> Rows:
    """One row an entity, with its preferred name in each language."""
    langs = sorted({spelling.lang for entity in linked.entities for spelling, _ in entity.spellings})
    by_language = [f"{column}_{lang}" for column in ("name", "mentions") for lang in langs]
    yield ["id", "type", "name", "mentions", *by_language, "variants", "articles", *FACTS, "merged"]
    counts = articles.counts(linked.id_of_name)
    reasons: dict[str, list[str]] = {}
    for merge in linked.merges:
        reasons.setdefault(merge.into, []).append(f"{merge.id}: {merge.reason}")
    for entity in linked.entities:
        merged = " | ".join(reasons.get(entity.id, [])[:_MOST_VARIANTS])
        yield [*_counted(entity, langs), counts[entity.id], *entity.described()[-len(FACTS) :], merged]


def _counted(entity: CorpusEntity, langs: Sequence[str]) -> list[object]:
    names = entity.names()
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


def merge_rows(linked: LinkedCorpus) -> Rows:
    """In the form of a file of corrections, so that a wrong merge is undone by changing one word."""
    yield ["first", "second", "merge", "reason"]
    yield from ((merge.into, merge.id, "must", merge.reason) for merge in linked.merges)


def network_rows(linked: LinkedCorpus, articles: Articles) -> Rows:
    """Gephi knows the first four headings, and networkx the first three."""
    yield ["source", "target", "weight", "type", "source_label", "target_label"]
    labels = {entity.id: entity.described().label for entity in linked.entities}
    pairs = articles.pairs(linked.id_of_name)
    for first, second in sorted(pairs, key=lambda pair: (-pairs[pair], pair)):
        yield first, second, pairs[first, second], "Undirected", labels[first], labels[second]

"""All that the page shows, as data for its scripts, from two passes over a corpus."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from jrcnorm.display.articles import Passes
from jrcnorm.display.doubts import DOUBTFUL_BELOW, Doubts
from jrcnorm.display.periods import Periods, day_of
from jrcnorm.display.tally import Tally
from jrcnorm.display.texts import sample, text_row
from jrcnorm.linking.corpus import LinkedCorpus, link_corpus
from jrcnorm.linking.corrections import Correction
from jrcnorm.linking.counts import CorpusEntity, EntityCounts
from jrcnorm.mention import Mention

MOST_ENTITIES = 20_000
"""Beyond these, the most mentioned, an entity has a row only if the page shows a mention of it."""
_MOST_FORMS = 300

Contents = dict[str, Any]


def contents(articles: Passes, corrections: Sequence[Correction] = ()) -> Contents:
    counts, doubts, lengths, days = EntityCounts(), Doubts(), [], []
    for number, article in enumerate(articles()):
        counts.add((article.lang, mention) for mention in article.mentions)
        doubts.add(number, article)
        lengths.append(len(article.text))
        days.append(day_of(article.date))
    linked = link_corpus(counts, corrections)
    ranks = {entity.id: rank for rank, entity in enumerate(linked.entities)}
    shown = set(range(min(len(ranks), MOST_ENTITIES)))

    def show(mention: Mention) -> int:
        shown.add(rank := ranks[linked.id_of(mention)])
        return rank

    periods, kept, tally, texts = Periods(filter(None, days)), sample(lengths), Tally(), []
    for number, (article, day) in enumerate(zip(articles(), days, strict=True)):
        period = periods.number(day)
        named = Counter(ranks[linked.id_of(mention)] for mention in article.mentions if mention.entity_id)
        tally.add_article((article.lang, period), named)
        if number in kept:
            place = {"number": number, "date": str(day or ""), "period": period}
            texts.append(place | text_row(article, kept[number], show))
    doubt_rows = doubts.rows(show)
    merged = _merged(linked, counts)
    return {
        "totals": {"articles": len(lengths), "entities": len(ranks), "doubts": len(doubts)},
        "sampled": len(kept) < len(lengths) - lengths.count(0),
        "cells": tally.corpus.rows(),
        "unit": periods.unit,
        "periods": list(map(str, periods.starts)),
        "entities": [
            _entity_row(linked.entities[rank])
            | {
                "rank": rank,
                "cells": tally.entities[rank].rows(),
                "companions": tally.companions(rank, shown),
            }
            | {"merged": merged.get(linked.entities[rank].id, [])}
            for rank in sorted(shown)
        ],
        "articles": texts,
        "doubtfulBelow": DOUBTFUL_BELOW,
        "doubts": doubt_rows,
        "corrections": [(each.first, each.second, each.must) for each in corrections],
    }


def _entity_row(entity: CorpusEntity) -> dict[str, object]:
    forms: Counter[tuple[str, str, str]] = Counter()
    for spelling, count in entity.spellings:
        forms[spelling.lang, spelling.lemma, spelling.text] += count
    facts = {name: value for name, value in entity.described()._asdict().items() if value is not None}
    return facts | {
        "type": entity.type,
        "names": entity.names(),
        "forms": [(*form, count) for form, count in forms.most_common(_MOST_FORMS)],
    }


def _merged(linked: LinkedCorpus, counts: EntityCounts) -> dict[str, list[dict[str, object]]]:
    """What was merged into each entity, and why."""
    before = {entity.id: entity for entity in counts.entities()}
    merged: dict[str, list[dict[str, object]]] = defaultdict(list)
    for merge in linked.merges:
        # An id that a correction split off is the user's own decision, and was not there before.
        if entity := before.get(merge.id):
            merged[merge.into].append(
                {"id": merge.id, "names": entity.names(), "count": entity.mentions, "reason": merge.reason}
            )
    return merged

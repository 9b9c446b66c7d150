"""How far entity ids can be trusted: namesakes, Wikidata ids, and links across languages."""

import argparse
import csv
from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from pathlib import Path

from benchmarks.setting import REPOSITORY
from benchmarks.side_results import save
from jrcnorm import Mention, Normalizer
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.splits import load_split
from jrcnorm.evaluation.breakdown import breakdown
from jrcnorm.evaluation.spans import linking_tallies
from jrcnorm.linking.corpus import merge_ids
from jrcnorm.linking.table import is_wikidata_id

_normalizer = cache(Normalizer)
_QUOTES = '"«»„“”'


def _percent(part: float, whole: float) -> float:
    return round(100 * part / whole, 1)


def identity() -> dict[str, float]:
    """By pairs of sentences: about two entities that are easily confused, or about one."""
    with (REPOSITORY / "tests/cases/linking/identity.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    for row in rows:
        start = row["text"].index(row["mention"])
        [mention] = _normalizer(row["lang"]).normalize_spans(
            row["text"], [(start, start + len(row["mention"]))]
        )
        row["id"] = mention.entity_id
    pairs = [
        (first, second) for first, second in combinations(rows, 2) if first["family"] == second["family"]
    ]
    apart = [first["id"] != second["id"] for first, second in pairs if first["entity"] != second["entity"]]
    joined = [first["id"] == second["id"] for first, second in pairs if first["entity"] == second["entity"]]
    return {"apart": _percent(sum(apart), len(apart)), "joined": _percent(sum(joined), len(joined))}


def wikidata_ids(documents: Sequence[LabelledDocument]) -> dict[str, float]:
    """On the found spans that NEREL links. Recall is among the links whose entity the table holds."""
    ru, counts = _normalizer("ru"), Counter[str]()
    for document, mentions in zip(documents, ru.pipe(document.text for document in documents), strict=True):
        links = {label.parts[0]: label.entity_id for label in document.labels}
        for mention in mentions:
            quoted = mention.text[0] in _QUOTES
            if gold := links.get(mention[:2]) or links.get((mention.start + quoted, mention.end - quoted)):
                # An entity that the table lacks takes the mention's type.
                held = ru.entity(mention._replace(entity_id=gold, type=None)).type is not None
                given, right = is_wikidata_id(mention.entity_id), mention.entity_id == gold
                counts.update({"links": 1, "held": held, "given": given, "right": right})
    shares = {"precision": counts["given"], "recall": counts["held"]}
    return {name: _percent(counts["right"], whole) for name, whole in shares.items()} | counts


def across_languages(documents: Sequence[LabelledDocument]) -> dict[str, dict[str, float]]:
    """LEA on gold spans with all types as one, so that a firm merged with a town counts."""
    one_type = [
        doc._replace(labels=tuple(label._replace(type="ORG") for label in doc.labels)) for doc in documents
    ]

    def scores(found: list[list[Mention]], merged: dict[str, str]) -> dict[str, float]:
        answers = [
            [m._replace(type="ORG", entity_id=merged.get(m.entity_id, m.entity_id)) for m in own]
            for own in found
        ]
        figures = breakdown(linking_tallies(one_type, answers))
        return {name: round(figures[name], 1) for name in ("precision", "recall", "f1")}

    found = [
        _normalizer(d.lang).normalize_spans(d.text, [label.parts for label in d.labels]) for d in documents
    ]
    merged = merge_ids(
        (doc.lang, mention) for doc, own in zip(documents, found, strict=True) for mention in own
    )
    return {"lea": scores(found, {}), "lea_after_link": scores(found, merged)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.linking", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of unpacked corpora")
    data = parser.parse_args().data
    figures = {"identity": identity(), "nerel": wikidata_ids(load_split(data, "nerel", "test"))}
    save("linking", figures | across_languages(load_split(data, "slavicner", "single-topic-out")))


if __name__ == "__main__":
    main()

"""Recognition and linking, on corpora that give offsets."""

from collections.abc import Collection, Sequence

from jrcnorm.datasets.bsnlp import document_key
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.evaluation.breakdown import Cell, Tallies
from jrcnorm.evaluation.bsnlp import as_annotations, bsnlp_tallies
from jrcnorm.evaluation.predictions import Answers, gold_mentions
from jrcnorm.evaluation.tally import overlap
from jrcnorm.mention import TYPES


def recognition_tallies(
    documents: Sequence[LabelledDocument], found: Answers, types: Collection[str] = TYPES
) -> Tallies:
    """A mention is right when its offsets and its type are."""
    tallies = {}
    for document, mentions in zip(documents, found, strict=True):
        sides = (gold_mentions(document), mentions)
        for type_ in types:
            gold, predicted = ({(m.start, m.end) for m in side if m.type == type_} for side in sides)
            if gold or predicted:
                tallies[Cell(*document_key(document), type_)] = overlap(gold, predicted)
    return tallies


def linking_tallies(documents: Sequence[LabelledDocument], mentions: Answers) -> Tallies:
    """Cross-language LEA, each type and topic scored alone. A mention with no id links to nothing."""
    gold, response = (
        as_annotations(documents, [[m for m in found if m.entity_id] for found in side])
        for side in ([gold_mentions(document) for document in documents], mentions)
    )
    return bsnlp_tallies("cross_language_linking", gold, response)


def with_gold_types(documents: Sequence[LabelledDocument], on_spans: Answers) -> Answers:
    """Answers on gold spans under the gold's types, so that linking is judged by `entity_id` alone."""
    return [
        [answer._replace(type=gold.type) for gold, answer in zip(gold_mentions(doc), answers, strict=True)]
        for doc, answers in zip(documents, on_spans, strict=True)
    ]

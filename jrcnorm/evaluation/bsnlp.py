"""The seven metrics of the BSNLP 2019 shared task, equal to its official evaluator's."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from jrcnorm.datasets.bsnlp import Annotations, Row, document_key
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.evaluation.breakdown import Cell, Tallies
from jrcnorm.evaluation.lea import Occurrence, lea
from jrcnorm.evaluation.tally import Tally, overlap
from jrcnorm.mention import Mention


class _Line(NamedTuple):
    mention: Occurrence
    lemma: str
    entity_id: str


def _forms(lines: Iterable[_Line]) -> set[str]:
    return {line.mention.form for line in lines}


def _entities(lines: Iterable[_Line]) -> list[set[Occurrence]]:
    entities = defaultdict(set)
    for line in lines:
        entities[line.entity_id].add(line.mention)
    return list(entities.values())


def _tokens(forms: Iterable[str]) -> set[str]:
    return {token for form in forms for token in form.split(" ")}


def _relaxed_partial(gold: list[_Line], response: list[_Line]) -> Tally:
    entities, forms = _entities(gold), _forms(response)
    gold_tokens, response_tokens = _tokens(_forms(gold)), _tokens(forms)
    recalled = sum(bool(_tokens(m.form for m in entity) & response_tokens) for entity in entities)
    precise = sum(bool(_tokens([form]) & gold_tokens) for form in forms)
    return Tally(recalled, len(entities), precise, len(forms))


def _relaxed_exact(gold: list[_Line], response: list[_Line]) -> Tally:
    entities, forms = _entities(gold), _forms(response)
    hits = sum(any(mention.form in forms for mention in entity) for entity in entities)
    return Tally(hits, len(entities), hits, hits + len(forms - _forms(gold)))


def _strict(gold: list[_Line], response: list[_Line]) -> Tally:
    return overlap(_forms(gold), _forms(response))


def _normalization(gold: list[_Line], response: list[_Line]) -> Tally:
    gold_pairs, response_pairs = (
        {line.mention.form: line.lemma for line in lines if line.lemma != line.mention.form}
        for lines in (gold, response)
    )
    return overlap(gold_pairs.items(), response_pairs.items())


def _linking(gold: list[_Line], response: list[_Line], cross_language: bool = False) -> Tally:
    return lea(_entities(gold), _entities(response), cross_language=cross_language)


_Unit = tuple[bool, bool]  # whether languages, and documents, are scored apart
_DOCUMENT, _LANGUAGE, _TOPIC = (True, True), (True, False), (False, False)

_METRICS: dict[str, tuple[Callable[[list[_Line], list[_Line]], Tally], _Unit]] = {
    "relaxed_partial": (_relaxed_partial, _DOCUMENT),
    "relaxed_exact": (_relaxed_exact, _DOCUMENT),
    "strict": (_strict, _DOCUMENT),
    "normalization": (_normalization, _DOCUMENT),
    "document_linking": (_linking, _DOCUMENT),
    "language_linking": (_linking, _LANGUAGE),
    "cross_language_linking": (partial(_linking, cross_language=True), _TOPIC),
}
METRICS = tuple(_METRICS)


def bsnlp_tallies(metric: str, gold: Annotations, response: Annotations) -> Tallies:
    """One of `METRICS`.

    As in the official evaluator, a topic with no response is left out, and so is a document with none
    wherever the unit is a document. Callers report these: they are `gold.keys() - response.keys()`.
    """
    score, unit = _METRICS[metric]
    topics = {key.topic for key in response}
    keys = [key for key in gold if (key in response if unit == _DOCUMENT else key.topic in topics)]
    gold_lines = _by_cell({key: gold[key] for key in keys}, unit)
    response_lines = _by_cell({key: response.get(key, []) for key in keys}, unit)
    return {cell: score(gold_lines[cell], response_lines[cell]) for cell in gold_lines | response_lines}


def as_annotations(
    documents: Sequence[LabelledDocument], mentions: Sequence[Sequence[Mention]]
) -> Annotations:
    """Each document's distinct mentions, as the rows of a response file."""
    return {
        document_key(document): list(dict.fromkeys(_row(mention) for mention in found if mention.type))
        for document, found in zip(documents, mentions, strict=True)
    }


def _row(mention: Mention) -> Row:
    # A tab or a line break inside a field would break the file's columns.
    fields = (mention.text, mention.lemma, mention.type or "", mention.entity_id)
    return Row(*(" ".join(field.replace("\t", " ").splitlines()) for field in fields))


def _by_cell(annotations: Annotations, unit: _Unit) -> defaultdict[Cell, list[_Line]]:
    by_language, by_document = unit
    cells = defaultdict(list)
    for key, rows in annotations.items():
        for row in rows:
            cell = Cell(key.topic, key.lang if by_language else "", key.id if by_document else "", row.type)
            mention = Occurrence(key.lang, key.id, row.form.lower())
            cells[cell].append(_Line(mention, row.lemma.lower(), row.entity_id))
    return cells

"""Every figure that a set of labelled documents allows, for one system or between two."""

from collections import defaultdict
from collections.abc import Sequence

from jrcnorm.datasets.bsnlp import Annotations
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.selection import LabelledSet
from jrcnorm.evaluation.base_forms import bare_name_figures, base_form_figures, judge, labelled_forms
from jrcnorm.evaluation.bootstrap import paired_bootstrap
from jrcnorm.evaluation.breakdown import Figures, Tallies, breakdown, summed_by
from jrcnorm.evaluation.bsnlp import METRICS, as_annotations, bsnlp_tallies
from jrcnorm.evaluation.error_kinds import error_counts
from jrcnorm.evaluation.predictions import Predictions, labels_all_names
from jrcnorm.evaluation.spans import linking_tallies, recognition_tallies, with_gold_types
from jrcnorm.evaluation.tally import Tally, total


def score(labelled: LabelledSet, predictions: Predictions) -> Figures:
    """Percentages under `base_forms`, `bare_names`, `recognition`, `linking_*` or the BSNLP metrics."""
    figures: Figures = {
        "set": labelled.name,
        "signature": predictions.signature,
        "documents": len(labelled.documents),
        "missing": list(predictions.missing),
    }
    if predictions.on_spans is not None and (outcomes := judge(labelled.documents, predictions.on_spans)):
        seen = labelled_forms(labelled.training) if labelled.training else None
        figures["base_forms"] = base_form_figures(outcomes, seen) | {"errors": error_counts(outcomes)}
        if predictions.bare is not None:
            figures["bare_names"] = bare_name_figures(outcomes, predictions.bare)
    return figures | {name: breakdown(tallies) for name, tallies in _tallies(labelled, predictions).items()}


def compare(labelled: LabelledSet, ours: Predictions, theirs: Predictions, seed: int = 0) -> Figures:
    """Bootstrap intervals for each metric that both systems have and that adds up over documents."""
    our_tallies, their_tallies = _per_document(labelled, ours), _per_document(labelled, theirs)
    figures: Figures = {"signature": theirs.signature, "seed": seed, "missing": list(theirs.missing)}
    for name, tallies in our_tallies.items():
        if tallies and their_tallies.get(name):
            figures[name] = paired_bootstrap(tallies, their_tallies[name], seed)
    return figures


def response_of(documents: Sequence[LabelledDocument], predictions: Predictions) -> Annotations:
    if predictions.response is not None:
        return predictions.response
    return as_annotations(documents, predictions.found or [[] for _ in documents])


def _tallies(labelled: LabelledSet, predictions: Predictions) -> dict[str, Tallies]:
    documents = labelled.documents
    if labelled.annotations is not None:
        response = response_of(documents, predictions)
        return {metric: bsnlp_tallies(metric, labelled.annotations, response) for metric in METRICS}
    if not labels_all_names(documents):
        return {}
    linked_languages = {doc.lang for doc in documents if any(label.entity_id for label in doc.labels)}
    tallies = {}
    if predictions.found is not None:
        tallies["recognition"] = recognition_tallies(documents, predictions.found)
    if len(linked_languages) > 1:
        if predictions.on_spans is not None:
            typed = with_gold_types(documents, predictions.on_spans)
            tallies["linking_gold_spans"] = linking_tallies(documents, typed)
        if predictions.found is not None:
            tallies["linking_end_to_end"] = linking_tallies(documents, predictions.found)
    return tallies


def _per_document(labelled: LabelledSet, predictions: Predictions) -> dict[str, dict[str, Tally]]:
    metrics = {}
    if predictions.on_spans is not None:
        # With both sides alike, F1 is accuracy.
        answers = defaultdict(list)
        for outcome in judge(labelled.documents, predictions.on_spans):
            answers[outcome.document.id].append(Tally(outcome.correct, 1, outcome.correct, 1))
        metrics["base_forms"] = {document: total(tallies) for document, tallies in answers.items()}
    for name, tallies in _tallies(labelled, predictions).items():
        metrics[name] = summed_by(tallies, lambda cell: cell.document and "/".join(cell[:3]))
    return metrics

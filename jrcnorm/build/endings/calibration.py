"""Fits a classifier's scores to how often it is right on documents that it was not trained on."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from jrcnorm.build.examples.grammar import Grammar
from jrcnorm.build.examples.name_pools import coined
from jrcnorm.build.examples.synthesis import GENERATED, Synthesiser
from jrcnorm.build.training_set import cleaned_document
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.evaluation.base_forms import same_base_form
from jrcnorm.language import load_language
from jrcnorm.lemmas.base_forms import BaseForms
from jrcnorm.lemmas.confidence import TROUBLES, Confidence, log_odds, troubles
from jrcnorm.lemmas.endings import EndingModel
from jrcnorm.lemmas.features import PhraseBatch
from jrcnorm.lemmas.weights import read_ending_model
from jrcnorm.lexicon.word_lookup import Lookup
from jrcnorm.model.layers import Floats
from jrcnorm.settings import Settings
from jrcnorm.storage.arrays import WITH_TABLES, write_model
from jrcnorm.storage.resources import Resources
from jrcnorm.table.spans import SpanTable
from jrcnorm.text.tokens import Ints

_NEWTON_STEPS, _STEPS_TO_SETTLE, _FIXED = 36, 12, 1e6
_SENTENCES, _GENERATED_WEIGHT = 1_500, 0.1  # The network knows their frames, so they count for less.
_SHRINKAGE = 2.0  # Of the troubles' weights: there are few errors to fit them to.


class _Recorder(Confidence):
    """Keeps what each score would be made from."""

    inputs: Floats

    def __call__(self, batch: PhraseBatch, choices: Ints, likelihoods: Floats) -> Floats:
        own = [log_odds(likelihoods), np.ones_like(likelihoods), troubles(batch, choices, self.cyrillic)]
        self.inputs = np.column_stack(own)
        return likelihoods


def calibrate(resources: Resources, documents: Sequence[LabelledDocument]) -> None:
    """A logistic regression on documents with clean labels that training has not seen, and on coined names."""
    manifest, arrays = read_ending_model(resources.classifier)
    cleaned = [cleaned_document(document) for document in documents]
    rows = [
        row
        for lang in manifest[WITH_TABLES]
        for row in _answers(
            Settings(lang, Lookup(), resources, resources.classifier),
            [doc for doc in cleaned if load_language(doc.lang).tables == lang] + _with_coined_names(lang),
        )
    ]
    inputs, right, counts = map(np.array, zip(*rows, strict=True))
    weights, shrinkage = np.zeros(inputs.shape[1]), np.diag([0, 0] + [_SHRINKAGE] * len(TROUBLES))
    for step in range(_NEWTON_STEPS):
        if step % _STEPS_TO_SETTLE == 0:
            # A sign of trouble may only lower a score.
            shrinkage[2:, 2:] += np.diag((weights[2:] > 0) * _FIXED)
        predicted = 1 / (1 + np.exp(-inputs @ weights))
        weights += np.linalg.solve(
            inputs.T * counts * predicted * (1 - predicted) @ inputs + shrinkage,
            inputs.T @ (counts * (right - predicted)) - shrinkage @ weights,
        )
    slope, shift, *others = weights.round(3).tolist()
    fitted = {"calibration": [slope, shift], "troubles": dict(zip(TROUBLES, others, strict=True))}
    write_model(resources.classifier, manifest | fitted, arrays)


def _with_coined_names(lang: str) -> list[LabelledDocument]:
    random = Random("calibration")
    entries = Grammar(lang, random).entries
    names = {kind: coined(dict(entries[kind]), random) for kind in ("surname_m", "surname_f", "place")}
    return list(Synthesiser(lang, {}, (), random, names).sentences(_SENTENCES))


def _answers(
    settings: Settings, documents: Sequence[LabelledDocument]
) -> Iterator[tuple[Floats, bool, float]]:
    """For each span that the classifier answers: the inputs of its score, whether it is right, and its weight."""
    language, word_table = settings.language, settings.word_table()
    model = EndingModel(settings.resources.classifier, language.tables, word_table)
    model.confidence = recorder = _Recorder({"calibration": [1, 0]}, language.script)
    given = [[(label.parts, None) for label in doc.labels] for doc in documents]
    spans = SpanTable.given([doc.text for doc in documents], given, language.alphabet)
    spans.matches = settings.matcher().spanning(spans.tokens, spans.firsts, spans.lasts)
    BaseForms(language, model, settings.lookup, word_table).add_to(spans)
    labels = [(label.lemma or "", doc.corpus) for doc in documents for label in doc.labels]
    classified = [row for row, source in enumerate(spans.sources) if source == "classifier"]
    for row, inputs in zip(classified, recorder.inputs, strict=True):
        lemma, corpus = labels[row]
        yield (
            inputs,
            same_base_form(spans.lemmas[row], lemma, corpus),
            _GENERATED_WEIGHT if corpus == GENERATED else 1,
        )

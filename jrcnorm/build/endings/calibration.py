from collections.abc import Sequence
from pathlib import Path

import numpy as np

from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.evaluation.base_forms import same_base_form
from jrcnorm.lemmas.endings import KIND, log_odds
from jrcnorm.normalizer import Normalizer
from jrcnorm.storage.arrays import read_model, write_model
from jrcnorm.storage.resources import Resources

_NEWTON_STEPS = 25


def calibrate(data: Path, documents: Sequence[LabelledDocument]) -> None:
    """Platt scaling of the classifier in a folder from `jrcnorm rebuild`."""
    folder = Resources.under(data).classifier
    manifest, arrays = read_model(folder, KIND)
    write_model(folder, manifest | {"calibration": [1.0, 0.0]}, arrays)
    normalizers = {lang: Normalizer(lang, data=data) for lang in {document.lang for document in documents}}
    scores, right = [], []
    for doc in documents:
        mentions = normalizers[doc.lang].normalize_spans(doc.text, [label.parts for label in doc.labels])
        for label, mention in zip(doc.labels, mentions, strict=True):
            if mention.source == "classifier":
                scores.append(mention.score)
                right.append(same_base_form(mention.lemma, label.lemma or "", doc.corpus))
    inputs = np.stack([log_odds(np.array(scores, np.float32)), np.ones(len(scores))], axis=1)
    weights = np.zeros(2)
    for _ in range(_NEWTON_STEPS):
        predicted = 1 / (1 + np.exp(-inputs @ weights))
        weights += np.linalg.solve(
            inputs.T * predicted * (1 - predicted) @ inputs, inputs.T @ (right - predicted)
        )
    write_model(folder, manifest | {"calibration": weights.round(3).tolist()}, arrays)

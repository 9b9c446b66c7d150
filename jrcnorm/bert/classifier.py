"""The trained model as an `EndingClassifier`."""

from collections.abc import Sequence
from pathlib import Path

import jrcnorm.bert.extra  # noqa: F401

# isort: split
import torch

from jrcnorm.bert.encoding import Encoded, batches_by_length, encode
from jrcnorm.bert.folder import Model
from jrcnorm.bert.postprocessing import as_in_the_paper, with_endings
from jrcnorm.bert.words import LANGUAGE
from jrcnorm.errors import JrcnormError
from jrcnorm.lemmas.protocol import EndingClassifier, Phrase, Reading
from jrcnorm.mention import TYPES

_BATCH_SIZE = 64


class BertClassifier:
    def __init__(self, model: Model) -> None:
        self._model = model

    def predict(self, phrases: Sequence[Phrase]) -> list[Reading]:
        model = self._model
        for phrase in phrases:
            if phrase.lang != LANGUAGE:
                raise JrcnormError(
                    f"this classifier knows Russian only, not {phrase.lang!r}: use the default classifier"
                )
        examples = [encode(phrase, model.tokenizer, model.options.context) for phrase in phrases]
        readings: dict[int, Reading] = {}
        with torch.inference_mode():
            for batch in batches_by_length(examples, _BATCH_SIZE):
                endings, types = model.network([examples[index] for index in batch])
                for index, *scores in zip(batch, endings.cpu(), types.cpu(), strict=True):
                    readings[index] = self._reading(phrases[index].text, examples[index], *scores)
        return [readings[index] for index in range(len(phrases))]

    def _reading(
        self, text: str, example: Encoded, ending_scores: torch.Tensor, type_scores: torch.Tensor
    ) -> Reading:
        if not example.slots:
            return Reading(text)
        model = self._model
        # Class 0 is <NO>, which the paper filters out.
        probabilities, classes = ending_scores[example.slots, 1:].softmax(-1).max(-1)
        endings = [model.endings[1 + index] for index in classes.tolist()]
        lemma = with_endings(text, endings)
        if model.options.postprocessing == "paper":
            lemma = as_in_the_paper(lemma)
        kind = model.types[int(type_scores[example.span].sum(0).argmax())] if model.types else None
        return Reading(lemma, float(probabilities.prod()), kind if kind in TYPES else None)


def load(folder: Path, *, postprocessing: str | None = None, device: str | None = None) -> EndingClassifier:
    """By default with the post-processing chosen in training, and on a GPU if there is one."""
    return BertClassifier(Model.load(folder, postprocessing, device))

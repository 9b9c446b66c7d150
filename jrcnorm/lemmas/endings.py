"""The default ending classifier."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path

import numpy as np

from jrcnorm.lemmas.document_votes import lowering_evidence, with_document_votes
from jrcnorm.lemmas.edits import KEEP, EditTable
from jrcnorm.lemmas.features import PhraseBatch, phrase_batch
from jrcnorm.lemmas.network import PHRASE_TYPES, EndingNetwork, PhraseScores
from jrcnorm.lemmas.protocol import Phrase, Reading
from jrcnorm.mention import TYPES
from jrcnorm.model.layers import Floats
from jrcnorm.model.word_table import load_word_table
from jrcnorm.storage.arrays import loading, read_model
from jrcnorm.storage.resources import Resources
from jrcnorm.text.endings import replace_ending
from jrcnorm.text.tokens import Ints

KIND = "endings"
_UNLIKELY = 0.001
# In logits, chosen on the development sets. In doubt, an invented word is the likelier error, more so for a
# bare name; and generated sentences draw all names equally often, which news does not.
_CAUTION, _COMMONNESS = np.array([0.7, 1.4], np.float32), np.float32(0.25)
_NEVER_LOWERED = -6.0
_CERTAINTY = 1e-4


class EndingModel:
    def __init__(self, folder: Path, resources: Resources) -> None:
        manifest, arrays = read_model(folder, KIND)
        with loading(folder, "model"):
            self._slope, self._shift = manifest["calibration"]
            self._edit_table, self.network = EditTable(arrays), EndingNetwork(arrays)
        self._word_table = cache(lambda lang: load_word_table(resources.words(lang)))

    def batch(self, phrases: Sequence[Phrase]) -> PhraseBatch:
        return phrase_batch(phrases, self._edit_table, self._word_table(phrases[0].lang))

    def predict(self, phrases: Sequence[Phrase]) -> list[Reading]:
        readings = []
        for _, group in groupby(phrases, key=lambda phrase: phrase.lang):
            same_language = list(group)
            batch = self.batch(same_language)
            scores = self.network(batch, _priors(batch))
            choices, likelihoods = _best_choices(batch, scores)
            if (resolved := with_document_votes(batch, scores, choices, likelihoods)) is not None:
                choices, likelihoods = _best_choices(batch, resolved)
            readings += self._readings(same_language, batch, scores, choices, likelihoods)
        return readings

    def alternatives(self, phrases: Sequence[Phrase]) -> Iterator[list[Reading]]:
        """The likeliest base forms of each phrase: those of each reading, and those one edit away from them."""
        batch = self.batch(phrases)
        scores = self.network(batch, _priors(batch))
        for number, phrase in enumerate(phrases):
            first, one = batch.firsts.item(number), slice(number, number + 1)
            own = slice(first, first + batch.lengths.item(number))
            yield self._alternatives(
                phrase,
                batch._replace(
                    texts=batch.texts[one],
                    lengths=batch.lengths[one],
                    firsts=batch.firsts[:1],
                    starts=batch.starts[own],
                    ends=batch.ends[own],
                    edits=batch.edits[own],
                ),
                PhraseScores(
                    scores.edits[own], scores.readings[one], scores.types[one], scores.lowering[one]
                ),
            )

    def _alternatives(self, phrase: Phrase, batch: PhraseBatch, scores: PhraseScores) -> list[Reading]:
        options = list(scores.edits.argmax(axis=2).T)
        for token, number, candidate in np.argwhere(scores.edits > np.log(_UNLIKELY))[:200]:
            options.append(options[number].copy())
            options[-1][token] = candidate
        distinct = np.unique(options, axis=0)
        likelihoods = _likelihoods(batch, scores, distinct.T)[0]
        return [
            self._readings([phrase], batch, scores, distinct[option], likelihoods[option, None])[0]
            for option in (-likelihoods).argsort()[:5]
            if likelihoods[option] > _UNLIKELY
        ]

    def _readings(
        self,
        phrases: Sequence[Phrase],
        batch: PhraseBatch,
        scores: PhraseScores,
        choices: Ints,
        likelihoods: Floats,
    ) -> list[Reading]:
        lemmas = list(batch.texts)
        changed = choices.nonzero()[0][::-1]
        owners = batch.firsts.searchsorted(changed, "right") - 1
        columns = owners, batch.starts[changed], batch.ends[changed], batch.edits[changed, choices[changed]]
        for number, start, end, edit in np.array(columns).T.tolist():
            strip, add = self._edit_table.edits[edit]
            lemma = lemmas[number]
            lemmas[number] = lemma[:start] + replace_ending(lemma[start:end], len(strip), add) + lemma[end:]
        likelihoods = likelihoods.copy()
        for number in (scores.lowering > _NEVER_LOWERED).nonzero()[0].tolist():
            lemma, logit = lemmas[number], scores.lowering.item(number)
            if (
                lemma[0].isupper()
                and lemma[1:2].islower()
                and phrases[number].text != phrases[number].document
            ):
                logit += lowering_evidence(batch.texts[number], phrases[number].document)
                likelihoods[number] /= 1 + math.exp(-abs(logit))
                lemmas[number] = lemma[0].lower() + lemma[1:] if logit > 0 else lemma
        calibrated = 1 / (1 + np.exp(-self._slope * log_odds(likelihoods) - self._shift))
        # What keeps its capital is a name of some type.
        capitalised = np.array([lemma[0].isupper() and not lemma.isupper() for lemma in lemmas])
        numbers = np.where(
            capitalised, scores.types[:, : len(TYPES)].argmax(axis=1), scores.types.argmax(axis=1)
        )
        types = [PHRASE_TYPES[number] for number in numbers.tolist()]
        return list(map(Reading, lemmas, calibrated.tolist(), types))


def log_odds(probabilities: Floats) -> Floats:
    bounded = np.minimum(np.maximum(probabilities, _CERTAINTY), 1 - _CERTAINTY)
    return np.log(bounded / (1 - bounded))  # type: ignore[no-any-return]


def _priors(batch: PhraseBatch) -> Floats:
    priors = batch.frequencies[:, None].astype(np.float32) * _COMMONNESS
    priors[:, 0, KEEP] += _CAUTION.take(batch.bare).repeat(batch.lengths)
    return priors


def _best_choices(batch: PhraseBatch, scores: PhraseScores) -> tuple[Ints, Floats]:
    """Each token's candidate in its phrase's likeliest base form, and each phrase's likelihood."""
    options = scores.edits.argmax(axis=2)
    likelihoods = _likelihoods(batch, scores, options)
    return options[
        np.arange(len(options)), likelihoods.argmax(axis=1).repeat(batch.lengths)
    ], likelihoods.max(axis=1)


def _likelihoods(batch: PhraseBatch, scores: PhraseScores, options: Ints) -> Floats:
    """By phrase and option, the probability of that choice of edits, summed over the readings."""
    chosen = scores.edits[np.arange(len(options))[:, None], :, options]
    by_reading = np.add.reduceat(chosen, batch.firsts) + scores.readings[:, None]
    return np.exp(by_reading).sum(axis=2)  # type: ignore[no-any-return]

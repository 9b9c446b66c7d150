import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from jrcnorm.lemmas.document_votes import lowering_evidence, with_document_votes
from jrcnorm.lemmas.edits import KEEP, EditTable
from jrcnorm.lemmas.features import PhraseBatch, phrase_batch
from jrcnorm.lemmas.network import PHRASE_TYPES, EndingNetwork, PhraseScores
from jrcnorm.lemmas.protocol import Reading, Readings
from jrcnorm.mention import TYPES
from jrcnorm.model.layers import Floats
from jrcnorm.model.word_table import WordTable
from jrcnorm.storage.arrays import loading, read_model
from jrcnorm.table.spans import SpanTable
from jrcnorm.text.endings import replace_ending, tidy
from jrcnorm.text.tokens import Ints

KIND = "endings"
_UNLIKELY = 0.001
# In logits, chosen on the development sets. In doubt, an invented word is the likelier error, more so for a
# bare name; and generated sentences draw all names equally often, which news does not.
_CAUTION, _COMMONNESS = np.array([0.7, 1.4], np.float32), np.float32(0.25)
_NEVER_LOWERED = -6.0
_CERTAINTY = 1e-4


class EndingModel:
    def __init__(self, folder: Path, lang: str, word_table: WordTable) -> None:
        manifest, arrays = read_model(folder, KIND)
        with loading(folder, "model"):
            self._slope, self._shift = manifest["calibration"]
            self._edit_table, self.network = EditTable(arrays), EndingNetwork(arrays)
        self._lang, self._word_table = lang, word_table

    def batch(self, spans: SpanTable) -> PhraseBatch:
        return phrase_batch(spans, self._lang, self._edit_table, self._word_table)

    def read(self, spans: SpanTable) -> Readings:
        batch = self.batch(spans)
        return self._readings(_documents(spans), batch, *self._scored(batch))

    def _scored(self, batch: PhraseBatch) -> tuple[PhraseScores, Ints, Floats]:
        """With the best choices and their likelihoods."""
        scores = self.network(batch, _priors(batch))
        best = _best_choices(batch, scores)
        voted = with_document_votes(batch, scores, *best)
        return (scores, *best) if voted is None else (voted, *_best_choices(batch, voted))

    def alternatives(self, spans: SpanTable) -> Iterator[list[Reading]]:
        """The likeliest base forms of each phrase: those of each hypothesis, and those one edit away from them."""
        batch = self.batch(spans)
        scores = self._scored(batch)[0]
        for number, document in enumerate(_documents(spans)):
            first, one = batch.firsts.item(number), slice(number, number + 1)
            own = slice(first, first + batch.lengths.item(number))
            yield self._alternatives(
                document,
                batch._replace(
                    texts=batch.texts[one],
                    lengths=batch.lengths[one],
                    bare=batch.bare[one],
                    firsts=batch.firsts[:1],
                    starts=batch.starts[own],
                    ends=batch.ends[own],
                    edits=batch.edits[own],
                ),
                PhraseScores(
                    scores.edits[own], scores.hypotheses[one], scores.types[one], scores.lowering[one]
                ),
            )

    def _alternatives(self, document: str, batch: PhraseBatch, scores: PhraseScores) -> list[Reading]:
        options = list(scores.edits.argmax(axis=2).T)
        for token, number, candidate in np.argwhere(scores.edits > np.log(_UNLIKELY))[:200]:
            options.append(options[number].copy())
            options[-1][token] = candidate
        distinct = np.unique(options, axis=0)
        likelihoods = _likelihoods(batch, scores, distinct.T)[0]
        likeliest = [
            self._readings([document], batch, scores, distinct[option], likelihoods[option, None])
            for option in (-likelihoods).argsort()[:5]
            if likelihoods[option] > _UNLIKELY
        ]
        return [Reading(each.lemmas[0], each.scores[0], each.types[0]) for each in likeliest]

    def _readings(
        self,
        documents: Sequence[str],
        batch: PhraseBatch,
        scores: PhraseScores,
        choices: Ints,
        likelihoods: Floats,
    ) -> Readings:
        lemmas = list(batch.texts)
        changed = choices.nonzero()[0][::-1]
        owners = batch.firsts.searchsorted(changed, "right") - 1
        columns = owners, batch.starts[changed], batch.ends[changed], batch.edits[changed, choices[changed]]
        for number, start, end, edit in np.array(columns).T.tolist():
            strip, add = self._edit_table.edits[edit]
            lemma = lemmas[number]
            lemmas[number] = lemma[:start] + replace_ending(lemma[start:end], len(strip), add) + lemma[end:]
        lemmas, likelihoods, lowered = list(map(tidy, lemmas)), likelihoods.copy(), [False] * len(lemmas)
        for number in (scores.lowering > _NEVER_LOWERED).nonzero()[0].tolist():
            lemma, logit = lemmas[number], scores.lowering.item(number)
            if lemma[0].isupper() and lemma[1:2].islower() and not batch.bare[number]:
                logit += lowering_evidence(tidy(batch.texts[number]), documents[number])
                likelihoods[number] /= 1 + math.exp(-abs(logit))
                if logit > 0:
                    lemmas[number], lowered[number] = lemma[0].lower() + lemma[1:], True
        calibrated = 1 / (1 + np.exp(-self._slope * log_odds(likelihoods) - self._shift))
        # What keeps its capital is a name of some type.
        capitalised = np.array([lemma[0].isupper() and not lemma.isupper() for lemma in lemmas])
        numbers = np.where(
            capitalised, scores.types[:, : len(TYPES)].argmax(axis=1), scores.types.argmax(axis=1)
        )
        types = [PHRASE_TYPES[number] for number in numbers.tolist()]
        return Readings(lemmas, calibrated.tolist(), types, lowered)


def _documents(spans: SpanTable) -> list[str]:
    return [spans.tokens.texts[owner] for owner in spans.owners.tolist()]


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
    """By phrase and option, the probability of that choice of edits, summed over the hypotheses."""
    chosen = scores.edits[np.arange(len(options))[:, None], :, options]
    by_hypothesis = np.add.reduceat(chosen, batch.firsts) + scores.hypotheses[:, None]
    return np.exp(by_hypothesis).sum(axis=2)  # type: ignore[no-any-return]

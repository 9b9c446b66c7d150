"""The ending network in NumPy. `build/endings/network.py` is the same network in PyTorch.

It scores a few hypotheses about a phrase, each with its own choice of edit for every word. The words of one
hypothesis agree: "Валентина Громова" is all hers or all his, never half of each.
"""

from typing import NamedTuple

import numpy as np

from jrcnorm.lemmas.edits import NO_EDIT
from jrcnorm.lemmas.features import PhraseBatch
from jrcnorm.mention import TYPES
from jrcnorm.model.embedding import FeatureTable, as_floats, sum_rows
from jrcnorm.model.gru import BiGru
from jrcnorm.model.layers import Floats, Linear, log_softmax, one_blas_thread, snap
from jrcnorm.storage.arrays import Arrays

HYPOTHESES = 3
PHRASE_TYPES = (*TYPES, None)
PERSON = PHRASE_TYPES.index("PER")
IMPOSSIBLE = -60.0
_IMPOSSIBLE = np.float32(IMPOSSIBLE)


class PhraseScores(NamedTuple):
    edits: Floats
    """Log probabilities by token, hypothesis and candidate."""
    hypotheses: Floats
    """Log probabilities by phrase and hypothesis."""
    types: Floats
    """Logits by phrase and entry of `PHRASE_TYPES`."""
    lowering: Floats
    """By phrase, the logit that its first capital only starts the sentence."""

    def of_phrase(self, number: int, tokens: slice) -> "PhraseScores":
        one = slice(number, number + 1)
        return PhraseScores(self.edits[tokens], self.hypotheses[one], self.types[one], self.lowering[one])


class EndingNetwork:
    def __init__(self, arrays: Arrays) -> None:
        self._features, self._evidence = FeatureTable(arrays), arrays["evidence"]
        self._cues = arrays["cues"]
        self._context, self._entry = Linear(arrays, "context"), Linear(arrays, "entry")
        self._gru = BiGru(arrays, "gru")
        self._hidden, self._queries = Linear(arrays, "hidden"), Linear(arrays, "queries")
        self._summary, self._phrase = Linear(arrays, "summary"), Linear(arrays, "phrase")

    @one_blas_thread()
    def __call__(self, batch: PhraseBatch, priors: Floats | float = 0.0) -> PhraseScores:
        """`priors`, by token, hypothesis and candidate, are added to the logits of the edits."""
        words, lengths = len(batch.edits), batch.lengths
        embedded = as_floats(self._features(batch.features))
        context = self._context(embedded[words:].reshape(len(lengths), -1))
        context = snap(np.maximum(context + as_floats(sum_rows(self._cues, batch.cues)), 0))
        padding = batch.edits == NO_EDIT
        sums = sum_rows(self._evidence, batch.evidence.transpose(0, 2, 1))
        candidates = as_floats(np.maximum(sums, np.zeros(sums.shape, np.int16), out=sums))
        candidates[padding.T] = 0
        own = [embedded[:words], np.maximum.reduce(candidates), context.repeat(lengths, axis=0)]
        inputs = self._entry.rectified(np.concatenate(own, axis=1))
        forward, backward = self._gru(inputs, batch.firsts, lengths)
        hidden = self._hidden.rectified(np.concatenate([inputs, forward, backward], axis=1))
        queries = snap(self._queries(hidden)).reshape(words, HYPOTHESES, -1)
        logits = queries @ candidates.transpose(1, 2, 0)
        logits += padding[:, None] * _IMPOSSIBLE + priors
        ends = [forward.take(batch.firsts + lengths - 1, axis=0), backward.take(batch.firsts, axis=0)]
        summary = self._summary.rectified(np.concatenate([*ends, context], axis=1))
        phrase = self._phrase(summary)
        return PhraseScores(
            log_softmax(logits), log_softmax(phrase[:, :HYPOTHESES]), phrase[:, HYPOTHESES:-1], phrase[:, -1]
        )

"""Chooses each token's candidate and tag, in NumPy. `build/words/network.py` is the same network in PyTorch.

Each candidate gets a score for every tag and a short vector, once for its word. Each token gets the same: what its
neighbours lead one to expect, corrected by a layer that sees the word too. The scores and the vectors' product add up.
"""

import numpy as np

from jrcnorm.mention import UPOS
from jrcnorm.model.embedding import FeatureTable, as_floats
from jrcnorm.model.keys import Keys
from jrcnorm.model.layers import Linear, one_blas_thread, snap
from jrcnorm.storage.arrays import Arrays
from jrcnorm.text.tokens import Ints
from jrcnorm.words.candidates import Candidates
from jrcnorm.words.tables import expanded

KIND = "words"
NEIGHBOURS, REACH = np.array([-3, -2, -1, 1, 2]), 3
TAGS = len(UPOS)
_HOPELESS = 9.0  # How far a candidate's own score may lie below its rival's for the context to be asked.


def neighbours(stretches: Ints) -> Ints:
    """Each token's, counted from 1. One beyond its stretch is 0."""
    places = np.arange(len(stretches))[:, None] + NEIGHBOURS
    is_inside = np.pad(stretches, REACH, constant_values=-1).take(places + REACH) == stretches[:, None]
    rows: Ints = (places + 1) * is_inside
    return rows


class WordNetwork:
    def __init__(self, arrays: Arrays) -> None:
        self._features = FeatureTable(arrays)
        self._around, self._joint = Linear(arrays, "around"), Linear(arrays, "joint")
        self._expected = Linear(arrays, "expected")
        self._context, self._candidate = Linear(arrays, "context"), Linear(arrays, "candidate")

    @one_blas_thread()
    def __call__(
        self, features: tuple[Keys, Keys], candidates: Candidates, words: Ints, stretches: Ints
    ) -> tuple[Ints, Ints]:
        """For each token, a candidate and a tag. `words` says which word each token is."""
        of_words, of_candidates = map(self._features, features)
        embedded = as_floats(of_words).take(words, axis=0)
        inputs = np.concatenate([np.zeros_like(embedded[:1]), embedded]).take(neighbours(stretches), axis=0)
        around = self._around.rectified(inputs.reshape(len(words), -1))
        joint = self._joint.rectified(np.concatenate([around, embedded], axis=1))
        context = snap(self._expected(around) + self._context(joint))

        own = snap(self._candidate(as_floats(of_candidates.clip(0))))
        best = np.ascontiguousarray(own[:, :TAGS].T).max(axis=0)
        bar = np.maximum.reduceat(best, candidates.firsts) - _HOPELESS
        hopeful = (best >= bar.take(candidates.words)).nonzero()[0]
        counts = np.bincount(candidates.words.take(hopeful))
        firsts, counts = (counts.cumsum() - counts).take(words), counts.take(words)
        tokens, pairs = expanded(firsts, counts)
        pairs = hopeful.take(pairs)
        own, context = own.take(pairs, axis=0), context.take(tokens, axis=0)
        by_tag = own[:, :TAGS] + context[:, :TAGS]
        tags = by_tag.argmax(axis=1)
        scores = by_tag[np.arange(len(tags)), tags] + np.einsum("ij,ij->i", own[:, TAGS:], context[:, TAGS:])
        winners = (scores == np.maximum.reduceat(scores, counts.cumsum() - counts).take(tokens)).nonzero()[0]
        winners = winners.take(tokens.take(winners).searchsorted(np.arange(len(words))))
        return pairs.take(winners), tags.take(winners)

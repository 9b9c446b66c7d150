"""One person gets one base form: a document's clear mentions settle its doubtful ones."""

import numpy as np

from jrcnorm.classifier.features import PhraseBatch
from jrcnorm.classifier.network import PHRASE_TYPES, PhraseScores
from jrcnorm.neural.layers import Floats, log_softmax
from jrcnorm.text.tokens import Ints

_SURE = 0.97
_VOTE = np.float32(4.0)  # In logits.
_LONGEST_PERSON = 4
_PERSON = PHRASE_TYPES.index("PER")


def with_document_votes(
    batch: PhraseBatch, scores: PhraseScores, choices: Ints, likelihoods: Floats
) -> PhraseScores | None:
    """The scores with a vote for each candidate that a sure mention chose. None if no doubtful one has such."""
    # In other phrases a declined word may rightly stay: "улица Громова".
    person = (scores.types.argmax(axis=1) == _PERSON) & (batch.lengths <= _LONGEST_PERSON) | (
        batch.lengths == 1
    )
    doubtful = (person & (likelihoods < _SURE)).repeat(batch.lengths)
    if not doubtful.any():
        return None
    sure = (person & (likelihoods >= _SURE)).repeat(batch.lengths).nonzero()[0]
    chosen = set(batch.candidates[sure, choices[sure]].tolist())
    voted = np.zeros(batch.candidates.shape, bool)
    voted[doubtful] = [[word in chosen for word in words] for words in batch.candidates[doubtful].tolist()]
    changed = voted.any(axis=1)
    if not changed.any():
        return None
    edits, gains = scores.edits.copy(), np.zeros(scores.edits.shape[:2], np.float32)
    raised = edits[changed] + voted[changed, None].astype(np.float32) * _VOTE
    edits[changed] = log_softmax(raised)
    gains[changed] = raised[..., 0] - edits[changed, :, 0]
    gains = np.add.reduceat(gains, batch.firsts)
    readings = np.where(
        gains.any(axis=1, keepdims=True), log_softmax(scores.readings + gains), scores.readings
    )
    return scores._replace(edits=edits, readings=readings)

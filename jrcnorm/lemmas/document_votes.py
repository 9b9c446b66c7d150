"""What the rest of a document tells of a phrase: which person it is, and whether its capital is its own."""

import numpy as np

from jrcnorm.lemmas.features import PhraseBatch
from jrcnorm.lemmas.network import PERSON, PhraseScores
from jrcnorm.model.layers import Floats, log_softmax
from jrcnorm.text.tokens import Ints

_SURE = 0.97
_VOTE = np.float32(4.0)  # In logits.
_LONGEST_PERSON = 4


def with_document_votes(
    batch: PhraseBatch, scores: PhraseScores, choices: Ints, likelihoods: Floats
) -> PhraseScores | None:
    """The scores with a vote for each candidate that a sure mention chose. None if no doubtful one has such."""
    # In other phrases a declined word may rightly stay: "улица Громова".
    person = (scores.types.argmax(axis=1) == PERSON) & (batch.lengths <= _LONGEST_PERSON) | (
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
    hypotheses = np.where(
        gains.any(axis=1, keepdims=True), log_softmax(scores.hypotheses + gains), scores.hypotheses
    )
    return scores._replace(edits=edits, hypotheses=hypotheses)


# In logits. In RuNormAS's training part, 85% of the words that the document also has only in lower case are
# lowered, 0.3% of those that it has only with a capital inside a sentence, and 21% of those that it has just once.
_SEEN_IN_LOWER_CASE, _SEEN_WITH_CAPITAL = 3.0, -4.0
_BEFORE_A_SENTENCE = ".!?:–—-"
_SHORTEST_STEM, _LONGEST_ENDING = 4, 2
_MOST_USES = 20


def lowering_evidence(phrase: str, document: str) -> float:
    word = phrase.partition(" ")[0]
    stem = " " + word[: max(len(word) - _LONGEST_ENDING, _SHORTEST_STEM)]
    *befores, _ = document.split(stem, _MOST_USES)
    with_capital = any(before[-1:] not in _BEFORE_A_SENTENCE for before in befores)
    return _SEEN_IN_LOWER_CASE * (stem.lower() in document) + _SEEN_WITH_CAPITAL * with_capital

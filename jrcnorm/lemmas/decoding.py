"""From the network's scores to one edit for each word."""

import numpy as np

from jrcnorm.lemmas.agreement import GENDER_BITS
from jrcnorm.lemmas.features import PhraseBatch
from jrcnorm.lemmas.network import IMPOSSIBLE, PERSON, PhraseScores
from jrcnorm.model.layers import Floats
from jrcnorm.text.tokens import Ints

_DICTIONARY_MAY_ERR = 1e-3  # An agreeing base form that is so much less likely is not taken.


def best_choices(firsts: Ints, lengths: Ints, scores: PhraseScores) -> tuple[Ints, Floats]:
    """Each token's candidate in its phrase's likeliest base form, and each phrase's likelihood."""
    options = scores.edits.argmax(axis=2)
    each = likelihoods_of(options, firsts, scores)
    return options[np.arange(len(options)), each.argmax(axis=1).repeat(lengths)], each.max(axis=1)


def likelihoods_of(options: Ints, firsts: Ints, scores: PhraseScores) -> Floats:
    """By phrase and option, the probability of that choice of edits, summed over the hypotheses."""
    chosen = scores.edits[np.arange(len(options))[:, None], :, options]
    by_hypothesis = np.add.reduceat(chosen, firsts) + scores.hypotheses[:, None]
    return np.exp(by_hypothesis).sum(axis=2)  # type: ignore[no-any-return]


def make_agree(batch: PhraseBatch, scores: PhraseScores, choices: Ints, likelihoods: Floats) -> None:
    """Chooses again where an adjective and its noun came out half changed."""
    genders, _, binding = batch.agreement
    chosen = genders[np.arange(len(choices)), choices]
    disagree = chosen[:-1] & chosen[1:] & binding[:-1] == 0
    for token in (disagree & (binding[:-1] > 0) & (choices[:-1] + choices[1:] > 0)).nonzero()[0].tolist():
        number = int(batch.firsts.searchsorted(token, "right")) - 1
        if scores.types[number].argmax() == PERSON:
            continue
        first = batch.firsts.item(number)
        own = slice(first, first + batch.lengths.item(number))
        start, end = token, token + 1
        while start > first and binding[start - 1]:
            start -= 1
        while binding[end]:
            end += 1
        group, shared = slice(start - first, end + 1 - first), np.bitwise_and.reduce(binding[start:end])
        one = scores.of_phrase(number, own)
        # The head's words are in the nominative together, and those after it mostly stay together.
        options = [choices[own].copy()] * (start > first)
        for option in options:
            option[group] = 0
        for gender in GENDER_BITS[GENDER_BITS & shared > 0]:
            edits = one.edits.copy()
            edits[group] += (genders[start : end + 1, None] & gender == 0) * IMPOSSIBLE
            options += list(edits.argmax(axis=2).T)
        if options:
            each = likelihoods_of(np.array(options).T, batch.firsts[:1], one)[0]
            if each.max() > _DICTIONARY_MAY_ERR * likelihoods[number]:
                choices[own] = options[each.argmax()]
                likelihoods[number] = max(each.max(), min(likelihoods[number], 0.5))

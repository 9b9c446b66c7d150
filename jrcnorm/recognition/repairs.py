"""Mends what a tagger of single tokens cannot see: a quote without its pair, one name with two types."""

from collections import Counter, defaultdict

import numpy as np

from jrcnorm.mention import TYPES
from jrcnorm.model.keys import MIXER
from jrcnorm.recognition.tags import Guesses
from jrcnorm.text.alphabet import SIGN
from jrcnorm.text.tokens import Tokens

_PAIRS = (('"', '"'), ("(", ")"))
_PERSON = TYPES.index("PER")


def with_paired_signs(guesses: Guesses, tokens: Tokens) -> Guesses:
    """Drops an unpaired sign at a name's edge, or takes in the closing sign that follows it."""
    signs_before = (tokens.first_kinds == SIGN).nonzero()[0].searchsorted(guesses[:2])
    folded, starts, mended = tokens.folded, tokens.starts, guesses.copy()
    for number in (signs_before[0] < signs_before[1]).nonzero()[0].tolist():
        first, last, _ = guesses[:, number].tolist()
        name = folded[starts.item(first) : tokens.ends.item(last - 1)]
        for opening, closing in _PAIRS:
            if (name.count(opening) + name.count(closing) * (opening != closing)) % 2:
                free = number + 1 == guesses.shape[1] or guesses[0, number + 1] > last
                if name[0] == opening or name[-1] == opening or (name[-1] == closing and opening not in name):
                    first, last = (first + 1, last) if name[0] == opening else (first, last - 1)
                elif free and folded[starts.item(last)] == closing:
                    last += 1
                break
        mended[:2, number] = first, last if any(map(str.isalnum, name)) else first
    return mended[:, mended[0] < mended[1]]


def with_one_type_per_name(guesses: Guesses, tokens: Tokens) -> Guesses:
    """Within a document, the same words take their commonest type. A person's full name votes for the surname."""
    firsts, lasts, kinds = guesses
    lengths, documents = lasts - firsts, tokens.owners.take(firsts).view(np.uint64) * MIXER
    keys = documents + tokens.hashes(tokens.starts.take(firsts), tokens.ends.take(lasts - 1))
    surnames = documents + tokens.word_hashes.take(lasts - 1)
    # Each guess casts its own vote, and then two for its surname if it is a person's full name.
    cast = np.array([lengths > 0, *[(kinds == _PERSON) & (lengths > 1)] * 2]).T
    voters = np.array([keys, surnames, surnames]).T[cast].tolist()
    votes = kinds.repeat(cast.sum(axis=1)).tolist()
    latest = dict(zip(voters, votes, strict=True))
    disputed = {key for key, kind in zip(voters, votes, strict=True) if latest[key] != kind}
    if not disputed:
        return guesses
    counts: dict[int, Counter[int]] = defaultdict(Counter)
    for key, kind in zip(voters, votes, strict=True):
        if key in disputed:
            counts[key][kind] += 1
    winners = {key: own.most_common(1)[0][0] for key, own in counts.items()}
    return np.array([firsts, lasts, list(map(winners.get, keys.tolist(), kinds.tolist()))])

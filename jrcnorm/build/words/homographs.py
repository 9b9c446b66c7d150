"""Makes examples of ambiguous words from unlabelled text, by putting them where a plain word of the same form stood.

"из области" has one reading, a noun whose -и becomes -ь. So "из стали" in its place has that reading too.
"""

import numpy as np
from numpy.typing import NDArray

from jrcnorm.text.alphabet import LOWER
from jrcnorm.text.tokens import Ints
from jrcnorm.words.candidates import LISTED, LISTED_LEMMA, LISTED_SUFFIX, SEEN, SEEN_SUFFIX, Candidates, Words
from jrcnorm.words.tables import LEVEL_SHIFT, SUPPORT_LEVELS, TAG_BITS

_FEWEST_PLACES, _MOST_TAKEN = 10, 0.5
_PER_TOKEN, _MOST_PER_WORD = 2, 40


def swapped_in(
    words: Words, found: Candidates, allowed: Ints, numbers: Ints, random: np.random.Generator
) -> tuple[Ints, Ints]:
    """Some tokens, and for each the candidate of another word that can stand there."""
    is_lower = words.table.kinds[words.starts] & LOWER > 0
    readings = ((allowed > 0) & (allowed != TAG_BITS) & is_lower[found.words]).nonzero()[0]
    owners, counts = found.words[readings], np.bincount(numbers)
    last_letters = words.table.hashes(words.ends - 1, words.ends)[owners]
    traits = np.array([found.edit_hashes[readings], last_letters, allowed[readings].astype(np.uint64)])
    forms = np.unique(traits, axis=1, return_inverse=True)[1].ravel()

    is_plain = np.bincount(owners)[owners] == 1
    form_of_word = np.full(len(counts), -1)
    form_of_word[owners[is_plain]] = forms[is_plain]
    places = random.permutation((form_of_word[numbers] >= 0).nonzero()[0])
    places = places[form_of_word[numbers[places]].argsort(kind="stable")]
    room = np.bincount(form_of_word[numbers[places]], minlength=len(readings))

    odds = _odds(found, readings) * np.sqrt(room[forms] + 1)
    shares = odds / np.bincount(owners, odds)[owners]
    # Where a likely reading has no place to stand, the others' examples would drown it.
    is_usable = np.bincount(owners, shares * (room[forms] < _FEWEST_PLACES))[owners] < 0.1
    wanted = _PER_TOKEN * shares * np.minimum(counts[owners], _MOST_PER_WORD) * (is_usable & ~is_plain)
    drawn = random.permutation(np.arange(len(readings)).repeat(random.poisson(wanted)))
    drawn = drawn[forms[drawn].argsort(kind="stable")]
    ranks = np.arange(len(drawn)) - forms[drawn].searchsorted(forms[drawn])
    fits = ranks < _MOST_TAKEN * room[forms[drawn]]
    return places[((room.cumsum() - room)[forms[drawn]] + ranks)[fits]], readings[drawn[fits]]


def _odds(found: Candidates, readings: Ints) -> NDArray[np.float64]:
    """By the lemma's frequency, the treebanks' counts, and for a mere guess the suffix."""
    levels = found.evidence[:, readings] >> LEVEL_SHIFT
    guessed = np.maximum(levels[LISTED_SUFFIX], levels[SEEN_SUFFIX]) >> 2
    attested = np.where(levels[LISTED] + levels[SEEN] > 0, 1, 0.5 / (1 + np.exp(5.0 - guessed)))
    seen = 1 + (levels[SEEN] >> 2) * (levels[SEEN] & 3)
    odds: NDArray[np.float64] = np.exp(0.7 * (levels[LISTED_LEMMA] // SUPPORT_LEVELS)) * attested * seen
    return odds

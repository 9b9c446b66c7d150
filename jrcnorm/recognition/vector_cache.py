"""Remembers tokens' vectors from call to call: most words of an article were in the last few."""

from collections.abc import Callable
from threading import Lock

import numpy as np

from jrcnorm.model.embedding import Sums
from jrcnorm.model.keys import MIXER
from jrcnorm.recognition.features import Forms, Words

_SLOT_BITS = 16
_SLOT_SHIFT = np.array(64 - _SLOT_BITS, np.uint64)


class VectorCache:
    """Each form has one slot, which the latest to want it takes. The sums are the same, remembered or not."""

    def __init__(self, compute: Callable[[Forms], Sums], width: int) -> None:
        self._compute = compute
        self._identities = np.zeros(1 << _SLOT_BITS, np.uint64)
        self._sums = np.zeros((1 << _SLOT_BITS, width), np.int16)
        self._in_use = Lock()

    def __call__(self, words: Words) -> Sums:
        # A process forked while another thread held the lock would wait for ever.
        if not self._in_use.acquire(blocking=False):
            return self._compute(words.forms())
        try:
            return self._recalled(words)
        finally:
            self._in_use.release()

    def _recalled(self, words: Words) -> Sums:
        identities = words.identities()
        slots = (identities * MIXER >> _SLOT_SHIFT).view(np.intp)
        sums = self._sums.take(slots, axis=0)
        new = (self._identities.take(slots) != identities).nonzero()[0]
        if len(new):
            sums[new] = self._compute(words.forms(new))
            # New forms may share a slot. It first names the token that gets it, then takes that one's sums.
            taken = slots.take(new)
            self._identities[taken] = new
            winners = self._identities.take(taken).view(np.intp)
            self._sums[taken] = sums.take(winners, axis=0)
            self._identities[taken] = identities.take(winners)
        return sums

"""The teacher's answers on disk. They go by character offsets, so they outlast a change of jrcnorm's tokens."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jrcnorm.mention import TYPES
from jrcnorm.recognition.tags import FIRST, INSIDE, LAST, ONLY, OUTSIDE, TAGS
from jrcnorm.storage.arrays import check_format, loading, read_arrays, write_arrays
from jrcnorm.text.tokens import Ints

CERTAIN = 255
_FORMAT = 1


class SoftLabels(NamedTuple):
    """Of the words of one sentence."""

    place: str
    starts: Ints
    """In the text at that place."""
    ends: Ints
    shares: NDArray[np.uint8]
    """By word and tag, in parts of `CERTAIN`."""


def add_soft_labels(folder: Path, lang: str, sentences: Sequence[SoftLabels]) -> None:
    places, starts, ends, shares = zip(*sentences, strict=True)
    arrays = {
        "format_version": np.array(_FORMAT),
        "places": np.array(places),
        "sizes": np.array([len(words) for words in starts]),
        "starts": np.concatenate(starts),
        "ends": np.concatenate(ends),
        "shares": np.concatenate(shares),
    }
    partial = folder / "partial.npz"
    write_arrays(partial, arrays)
    partial.replace(folder / f"{lang}-{len(_files(folder, lang)):05}.npz")


def read_soft_labels(folder: Path, lang: str) -> Iterator[SoftLabels]:
    for path in _files(folder, lang):
        with loading(path, "teacher's labels"):
            arrays = read_arrays(path)
            check_format(path, arrays["format_version"], _FORMAT)
            cuts = arrays["sizes"].cumsum()[:-1]
            columns = [np.split(arrays[name], cuts) for name in ("starts", "ends", "shares")]
        yield from map(SoftLabels, arrays["places"].tolist(), *columns)


def _files(folder: Path, lang: str) -> list[Path]:
    return sorted(folder.glob(f"{lang}-*.npz"))


def token_shares(soft: SoftLabels, starts: Ints, ends: Ints) -> NDArray[np.uint8]:
    """A token of several words opens a name as its first word does, and closes it as its last does."""
    firsts, lasts = soft.ends.searchsorted(starts, "right"), soft.starts.searchsorted(ends) - 1
    covered = (firsts <= lasts).nonzero()[0]
    shares = np.zeros((len(starts), TAGS), np.uint8)
    shares[:, OUTSIDE] = CERTAIN
    shares[covered] = soft.shares[firsts[covered]]
    for token in (firsts < lasts).nonzero()[0]:
        by_type = shares[token, 1:].reshape(len(TYPES), -1)
        last = soft.shares[lasts[token], 1:].reshape(len(TYPES), -1).sum(axis=0)
        goes_on = (last[FIRST] + last[INSIDE]) / CERTAIN
        for closed, unclosed in ((ONLY, FIRST), (LAST, INSIDE)):
            both = by_type[:, [closed, unclosed]].sum(axis=1).clip(0, CERTAIN)
            by_type[:, unclosed] = both * min(goes_on, 1)
            by_type[:, closed] = both - by_type[:, unclosed]
    return shares

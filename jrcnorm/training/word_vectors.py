"""Pretrained word vectors, and their way into a guesser's codebooks.

The guesser learns a projection of the vectors. So it also knows the words that no labelled text has: having seen
"комитет", it can tell what "odbor" starts.
"""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from jrcnorm.guesser.meanings import ARRAYS, CODES
from jrcnorm.neural.embedding import EMBEDDING_STEP
from jrcnorm.neural.keys import KeyIndex, short_keys
from jrcnorm.stored import Arrays
from jrcnorm.text.tokens import Ints, hashes_of
from jrcnorm.training.fitting import take

_CODEBOOKS, _ROUNDS = 3, 8
_AT_ONCE = 20_000


class WordVectors:
    def __init__(self, words: Iterable[str], embed: Callable[[Sequence[str]], Tensor]) -> None:
        """`words` are folded."""
        distinct = sorted(set(words))
        keys, firsts = np.unique(short_keys(hashes_of(distinct)), return_index=True)
        self.index = KeyIndex(keys)
        spellings = [typed for at in firsts for typed in (distinct[at], distinct[at].capitalize())]
        self.rows = nn.functional.pad(embed(spellings), (0, 0, 2, 0))
        """In the order of `meaning_rows`."""


class ProjectedVectors(nn.Module):
    def __init__(self, vectors: WordVectors, width: int) -> None:
        super().__init__()
        self._vectors = vectors
        self.projection = nn.Linear(vectors.rows.shape[1], width, bias=False)

    def forward(self, rows: Ints) -> Tensor:
        return self.projection(take(self._vectors.rows, rows))  # type: ignore[no-any-return]

    @torch.no_grad()
    def stored(self, next_layer: Tensor) -> Arrays:
        """Residual quantisation. Errors are weighed by what `next_layer`, the weights that read them, makes of them."""
        weights = torch.linalg.cholesky(next_layer.T @ next_layer)
        residuals = self.projection(self._vectors.rows) @ weights
        codes, codebooks = [], []
        for _ in range(_CODEBOOKS):
            centres = _centres(residuals[torch.randperm(len(residuals))[: 10 * _AT_ONCE]])
            nearest = _nearest(residuals, centres)
            residuals -= centres[nearest]
            codes.append(nearest.numpy().astype(np.uint8))
            codebooks.append((centres @ weights.inverse() / EMBEDDING_STEP).round().clamp(-127, 127))
        key_steps = np.diff(self._vectors.index.keys, prepend=np.uint32(0))
        arrays = key_steps, np.stack(codes), torch.cat(codebooks).numpy().astype(np.int8)
        return dict(zip(ARRAYS, arrays, strict=True))


def _centres(vectors: Tensor) -> Tensor:
    """By k-means, with the first one held at zero."""
    centres = vectors[:CODES].clone()
    for _ in range(_ROUNDS):
        centres[0] = 0
        nearest = _nearest(vectors, centres)
        sizes = torch.bincount(nearest, minlength=CODES).clamp(min=1)
        centres = torch.zeros_like(centres).index_add(0, nearest, vectors) / sizes[:, None]
    centres[0] = 0
    return centres


def _nearest(vectors: Tensor, centres: Tensor) -> Tensor:
    halves = centres.square().sum(dim=1) / 2
    return torch.cat([(part @ centres.T - halves).argmax(dim=1) for part in vectors.split(_AT_ONCE)])  # type: ignore[no-untyped-call]

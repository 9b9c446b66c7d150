"""Pretrained word vectors, and their way into a guesser's codebooks.

The guesser learns a projection of the vectors. So it also knows the words that no labelled text has: having seen
"комитет", it can tell what "odbor" starts.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate

import numpy as np
import torch
from torch import Tensor, nn

from jrcnorm.build.fitting import take
from jrcnorm.model.embedding import EMBEDDING_STEP
from jrcnorm.model.keys import KeyIndex, short_keys
from jrcnorm.recognition.word_vectors import ARRAYS, CODES
from jrcnorm.storage.arrays import Arrays
from jrcnorm.text.tokens import Ints, hashes_of

_CODEBOOKS, _ROUNDS = 3, 8
_AT_ONCE = 20_000
_ENCODER = "FacebookAI/xlm-roberta-base"
_RAREST_ZIPF, _MOST_WORDS = 2.4, 85_000  # Of a language.
_DIMENSIONS, _SCALE = 256, 4.0


class PretrainedVectors:
    def __init__(self, words: Iterable[str], embed: Callable[[Sequence[str]], Tensor]) -> None:
        """`words` are folded."""
        distinct = sorted(set(words))
        keys, firsts = np.unique(short_keys(hashes_of(distinct)), return_index=True)
        self.index = KeyIndex(keys)
        spellings = [typed for at in firsts for typed in (distinct[at], distinct[at].capitalize())]
        self.rows = nn.functional.pad(embed(spellings).half(), (0, 0, 2, 0))
        """In the order of `vector_rows`."""


class ProjectedVectors(nn.Module):
    def __init__(self, vectors: PretrainedVectors, width: int) -> None:
        super().__init__()
        self._vectors = vectors
        self.projection = nn.Linear(vectors.rows.shape[1], width, bias=False)

    def forward(self, rows: Ints) -> Tensor:
        return self.projection(take(self._vectors.rows, rows).float())  # type: ignore[no-any-return]

    @torch.no_grad()
    def stored(self, next_layer: Tensor) -> Arrays:
        """Residual quantisation. Errors are weighed by what `next_layer`, the weights that read them, makes of them."""
        weights = torch.linalg.cholesky(next_layer.T @ next_layer)
        parts = self._vectors.rows.split(_AT_ONCE)  # type: ignore[no-untyped-call]
        residuals = torch.cat([self.projection(part.float()) for part in parts]) @ weights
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


def common_words(frequencies: Mapping[str, float]) -> list[str]:
    words = [word for word, zipf in frequencies.items() if zipf >= _RAREST_ZIPF and word.isalpha()]
    return sorted(words, key=lambda word: -frequencies[word])[:_MOST_WORDS]


def pretrained_vectors(spellings: Sequence[str]) -> Tensor:
    """The mean embedding of each word's pieces, along the principal axes. A long piece is the stem, and counts more."""
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open
    from tokenizers import Tokenizer

    with safe_open(hf_hub_download(_ENCODER, "model.safetensors"), "pt") as weights:
        pieces = weights.get_tensor("roberta.embeddings.word_embeddings.weight")
    pieces = nn.functional.normalize(pieces - pieces.mean(dim=0))
    tokenizer = Tokenizer.from_file(hf_hub_download(_ENCODER, "tokenizer.json"))

    def vectors(words: Sequence[str]) -> Tensor:
        encodings = tokenizer.encode_batch(words, add_special_tokens=False)
        ids = torch.tensor([piece for word in encodings for piece in word.ids])
        shares = torch.tensor(
            [(end - start) ** 2 + 0.01 for word in encodings for start, end in word.offsets]
        )
        firsts = torch.tensor([0, *accumulate(map(len, encodings[:-1]))])
        sums = nn.functional.embedding_bag(ids, pieces, firsts, mode="sum", per_sample_weights=shares)
        return nn.functional.normalize(sums)

    sample = vectors(spellings[:: len(spellings) // (5 * _AT_ONCE) * 2 + 1])
    mean = sample.mean(dim=0)
    axes = torch.linalg.eigh(sample.T.cov())[1][:, -_DIMENSIONS:] * _SCALE
    starts = range(0, len(spellings), _AT_ONCE)
    return torch.cat([(vectors(spellings[start : start + _AT_ONCE]) - mean) @ axes for start in starts])

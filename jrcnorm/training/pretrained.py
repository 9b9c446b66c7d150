"""Word vectors from the embeddings of a pretrained multilingual encoder, which is downloaded once."""

from collections.abc import Mapping, Sequence
from itertools import accumulate

import torch
from torch import Tensor, nn

ENCODER = "FacebookAI/xlm-roberta-base"

_RAREST_ZIPF = 2.4
_DIMENSIONS, _SCALE = 256, 4.0
_AT_ONCE = 20_000


def common_words(frequencies: Mapping[str, float]) -> list[str]:
    return [word for word, zipf in frequencies.items() if zipf >= _RAREST_ZIPF and word.isalpha()]


def pretrained_vectors(spellings: Sequence[str]) -> Tensor:
    """The mean embedding of each word's pieces, along the principal axes. A long piece is the stem, and counts more."""
    from huggingface_hub import hf_hub_download
    from safetensors import safe_open
    from tokenizers import Tokenizer

    with safe_open(hf_hub_download(ENCODER, "model.safetensors"), "pt") as weights:
        pieces = weights.get_tensor("roberta.embeddings.word_embeddings.weight")
    pieces = nn.functional.normalize(pieces - pieces.mean(dim=0))
    tokenizer = Tokenizer.from_file(hf_hub_download(ENCODER, "tokenizer.json"))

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

"""The training loop, the embedding tables, and the way between PyTorch and stored weights."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from tqdm import tqdm

from jrcnorm.model.embedding import EMBEDDING_STEP
from jrcnorm.model.keys import KeyIndex, Keys
from jrcnorm.model.layers import WEIGHT_STEP
from jrcnorm.storage.arrays import Arrays

Rows = NDArray[np.integer[Any]]

_LEARNING_RATE, _TABLE_LEARNING_RATE = 3e-3, 0.06
_FINE_TUNING = 0.2
_WARM_UP = 0.02
_MASKS = 128
_LARGEST_EMBEDDING = 127 * EMBEDDING_STEP


class Table(nn.Module):
    """Summed embeddings, trained by Adagrad on only the rows that a batch touches. Row 0 stays zero."""

    def __init__(self, rows: int, width: int, spread: float) -> None:
        super().__init__()
        self.values = torch.randn(rows, width) * spread
        self.values[0] = 0
        self._squares = torch.zeros(rows)
        self._latest: tuple[Rows, Tensor] | None = None

    def forward(self, rows: Rows) -> Tensor:
        """Sums over the last axis of `rows`."""
        bags = rows.reshape(-1, rows.shape[-1]).astype(np.int64, order="C")
        sums = nn.functional.embedding_bag(torch.from_numpy(bags), self.values, mode="sum").requires_grad_()
        self._latest = bags, sums
        return sums.reshape(*rows.shape[:-1], -1)

    @torch.no_grad()
    def step(self, rate: float) -> None:
        if not self._latest or (of_sums := self._latest[1].grad) is None:
            return
        # A row's gradient is a bag of the sums' gradients. PyTorch's own backward pass takes five times as long.
        bags = self._latest[0]
        pairs = np.sort((bags << 32 | np.arange(len(bags))[:, None])[bags > 0])
        firsts = np.flatnonzero(np.diff(pairs >> 32, prepend=0))
        rows, members = torch.from_numpy(pairs[firsts] >> 32), torch.from_numpy(pairs & 0xFFFFFFFF)
        gradient = nn.functional.embedding_bag(members, of_sums, torch.from_numpy(firsts), mode="sum")
        squares = self._squares.index_select(0, rows) + gradient.norm(dim=1).square() / gradient.shape[1]
        self._squares.index_copy_(0, rows, squares)
        # The constant keeps a row that was already right from taking a full first step.
        moved = self.values.index_select(0, rows).addcmul_(
            gradient, (-rate / (squares.sqrt() + 1e-4))[:, None]
        )
        self.values.index_copy_(0, rows, moved.clamp_(-_LARGEST_EMBEDDING, _LARGEST_EMBEDDING))


def fit(network: nn.Module, losses: Iterator[Tensor], steps: int, fine_tuning: bool, title: str) -> None:
    scale = _FINE_TUNING if fine_tuning else 1.0
    optimiser = torch.optim.AdamW(network.parameters(), betas=(0.9, 0.99), weight_decay=0.03, fused=True)
    tables = [module for module in network.modules() if isinstance(module, Table)]
    torch.set_flush_denormal(True)
    network.train()
    with tqdm(total=steps, desc=title, unit="step", mininterval=5) as progress:
        average = 0.0
        for step, loss in enumerate(losses):
            rate = scale * min((step + 1) / (_WARM_UP * steps), 1 - step / steps)
            optimiser.param_groups[0]["lr"] = _LEARNING_RATE * rate
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            for table in tables:
                table.step(_TABLE_LEARNING_RATE * rate)
            average += (loss.item() - average) / min(step + 1, 200)
            progress.set_postfix_str(f"loss {average:.4f}", refresh=False)
            progress.update()
    network.eval()


def vocabulary(features: Sequence[Keys], most: int, earlier: Arrays | None) -> KeyIndex:
    """The commonest features seen more than once, and all that an earlier model had."""
    keys, counts = np.unique(np.concatenate([part.ravel() for part in features]), return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:most]
    kept = keys[commonest[counts[commonest] > 1]]
    return KeyIndex(np.union1d(kept, earlier["feature_keys"] if earlier else kept))


def stored_arrays(network: nn.Module, index: KeyIndex) -> Arrays:
    def on_grid(values: Tensor, step: float, dtype: Callable[..., Any]) -> NDArray[Any]:
        return np.asarray((values.detach() / step).round().numpy(), dtype)  # type: ignore[call-overload,no-any-return]

    arrays = {name: on_grid(values, WEIGHT_STEP, np.int16) for name, values in network.named_parameters()}
    for name, module in network.named_children():
        if isinstance(module, Table):
            arrays[name] = on_grid(module.values, EMBEDDING_STEP, np.int8)
    return arrays | {"feature_keys": index.keys}


@torch.no_grad()
def restore(network: nn.Module, arrays: Arrays, index: KeyIndex) -> None:
    """Loads stored weights into a network whose tables may have more rows."""
    for name, values in network.named_parameters():
        values.copy_(torch.from_numpy(arrays[name] * WEIGHT_STEP))
    for name, module in network.named_children():
        if isinstance(module, Table):
            stored = torch.from_numpy(arrays[name] * np.float32(EMBEDDING_STEP))
            rows = (
                np.append(0, index.rows(arrays["feature_keys"]))
                if name == "features"
                else np.arange(len(stored))
            )
            module.values[torch.from_numpy(rows)] = stored


def take(values: Tensor, rows: Rows) -> Tensor:
    """As `values[rows]`, whose backward pass is much slower."""
    return values.index_select(0, torch.from_numpy(rows))


def dropout(values: Tensor, share: float) -> Tensor:
    """Draws a few masks and deals them out: a random number per value would cost more than the layer."""
    masks = (torch.rand(_MASKS, values.shape[1]) > share) / (1 - share)
    return values * masks.index_select(0, torch.randint(_MASKS, (len(values),)))


def drop_features(
    rows: Rows, columns: slice | int | Rows, share: float | NDArray[Any], random: np.random.Generator
) -> None:
    """Hides the columns of a share of the tokens, so that the network also works for words that it does not know."""
    shown = np.ones(rows.shape[-1], bool)
    shown[columns] = False
    rows *= (random.random(rows.shape[:-1]) >= share)[..., None] | shown

"""Cuts a stream of documents into batches, and gives back their mentions one document at a time."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import Any, TypeVar

from jrcnorm.table.spans import rows_of

Document = TypeVar("Document")
Row = TypeVar("Row", bound=tuple[Any, ...])
"""A `Mention` or a `Token`."""
Annotate = Callable[[list[Document]], list[list[Row]]]

_BATCH_CHARS, _BATCH_DOCUMENTS = 130_000, 400


def batches_of(documents: Iterable[Document], length: Callable[[Document], int]) -> Iterator[list[Document]]:
    batch: list[Document] = []
    size = 0
    for document in documents:
        batch.append(document)
        size += length(document)
        if size >= _BATCH_CHARS or len(batch) >= _BATCH_DOCUMENTS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def rows_in_order(
    annotate: Annotate[Document, Row], batches: Iterable[list[Document]], workers: int
) -> Iterator[list[Row]]:
    from jrcnorm.parallel.workers import ordered_map

    with closing(ordered_map(partial(_annotated, annotate), batches, workers)) as results:
        for batch in results:
            yield from batch


class _RowLists(list[list[Row]]):
    """Leaves a worker as columns, which are pickled several times as quickly."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_columns, ([(type(rows[0]), *zip(*rows, strict=True)) if rows else () for rows in self],)


def _annotated(annotate: Annotate[Document, Row], batch: list[Document]) -> _RowLists[Row]:
    return _RowLists(annotate(batch))


def _from_columns(documents: list[tuple[Any, ...]]) -> list[list[Any]]:
    return [rows_of(*columns) if columns else [] for columns in documents]

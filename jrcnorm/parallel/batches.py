from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import Any, TypeVar

from jrcnorm.mention import Mention

Document = TypeVar("Document")
Annotate = Callable[[list[Document]], list[list[Mention]]]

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


def mentions_in_order(
    annotate: Annotate[Document], batches: Iterable[list[Document]], workers: int
) -> Iterator[list[Mention]]:
    from jrcnorm.parallel.workers import ordered_map

    with closing(ordered_map(partial(_annotated, annotate), batches, workers)) as results:
        for batch in results:
            yield from batch


class _MentionLists(list[list[Mention]]):
    """Leaves a worker as plain tuples, which are pickled twice as quickly."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _from_tuples, ([list(map(tuple, mentions)) for mentions in self],)


def _annotated(annotate: Annotate[Document], batch: list[Document]) -> _MentionLists:
    return _MentionLists(annotate(batch))


def _from_tuples(documents: list[list[tuple[Any, ...]]]) -> list[list[Mention]]:
    return [list(map(Mention._make, rows)) for rows in documents]

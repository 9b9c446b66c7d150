"""Keeps NumPy's matrix products on one thread."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import numpy  # noqa: F401  Loads the library that is looked for.
from threadpoolctl import LibController, ThreadpoolController


@cache
def _libraries() -> list[LibController]:
    return list(ThreadpoolController().select(user_api="blas").lib_controllers)


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The networks' products are so small that more threads make them slower, and keep every core spinning."""
    # Only a caller that lowers a limit puts it back, so concurrent callers never leave it lowered.
    lowered = [(library, count) for library in _libraries() if (count := library.num_threads or 1) > 1]
    try:
        for library, _ in lowered:
            library.set_num_threads(1)
        yield
    finally:
        for library, count in lowered:
            library.set_num_threads(count)

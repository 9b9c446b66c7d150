"""Pauses the garbage collector while models load, and for one batch."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """A batch's objects form no cycles and die with it. Collecting meanwhile would count them as old ones,
    and so set off passes over all the caches."""
    # Only the thread that pauses it lets it go on, so it is never left paused.
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()

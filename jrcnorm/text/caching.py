"""A cache for functions of a word or a name, which overlong ones cannot make large."""

from collections.abc import Callable
from functools import lru_cache
from typing import Concatenate, ParamSpec, TypeVar

Result = TypeVar("Result")
Others = ParamSpec("Others")

_USUAL_CHARS, _MOST_CHARS_IN_LONG_TEXTS = 100, 1_000_000


def text_cache(
    function: Callable[Concatenate[str, Others], Result], entries: int
) -> Callable[Concatenate[str, Others], Result]:
    """An `lru_cache` that is emptied when long texts, such as encoded data in scraped pages, have added up."""
    long_chars = 0

    @lru_cache(maxsize=entries)
    def cached(text: str, /, *others: Others.args, **named: Others.kwargs) -> Result:
        nonlocal long_chars
        if len(text) > _USUAL_CHARS:
            long_chars += len(text)
            if long_chars > _MOST_CHARS_IN_LONG_TEXTS:
                long_chars = 0
                cached.cache_clear()
        return function(text, *others, **named)

    return cached  # type: ignore[return-value]

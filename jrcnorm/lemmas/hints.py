"""The gender and type that a caller gives for bare names."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from jrcnorm.errors import JrcnormError
from jrcnorm.lexicon.lists.entries import known_value

_MISSING = ("<NA>", "NaT")  # As pandas writes them. Name lists know None and NaN.


class Hint(NamedTuple):
    """What the caller knows of a bare name."""

    gender: str = ""
    type: str | None = None

    @classmethod
    def of(cls, gender: Any, kind: Any) -> "Hint":
        """From cells as a name list may have them. Only a person has a gender."""
        gender, kind = (
            known_value(column, "" if str(cell) in _MISSING else str(cell))
            for column, cell in (("gender", gender), ("type", kind))
        )
        return cls(gender, "PER") if gender and kind in ("", "PER") else cls("", kind or None)


def one_for_each(what: str, given: Any, count: int) -> list[Any]:
    """One value for all names, or a column of them."""
    if isinstance(given, str | bytes) or not isinstance(given, Iterable):
        return [given] * count
    values = list(given)
    if len(values) != count:
        raise JrcnormError(
            f"{what} has {len(values)} values for {count} names; give one for all, or one for each"
        )
    return values

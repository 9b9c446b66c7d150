"""Reads the spans that callers give: pairs, lists of pairs, and the entities of other NER pipelines."""

from collections.abc import Mapping
from operator import index
from typing import Any

from jrcnorm.errors import JrcnormError
from jrcnorm.mention import NO_NAME, TYPES, Parts

# The labels of CoNLL, OntoNotes, NKJP and NEREL-like tag sets.
_LABELS = {
    "PER": ("PERSON", "PERS", "PERSNAME"),
    "ORG": ("ORGANIZATION", "ORGANISATION", "ORGNAME"),
    "LOC": ("LOCATION", "GPE", "FAC", "PLACENAME", "GEOGNAME", "CITY", "COUNTRY"),
    "PRO": ("PRODUCT", "WORK_OF_ART", "LAW"),
    "EVT": ("EVENT",),
}
_TYPE_OF_LABEL = {label: kind for kind in TYPES for label in (kind, *_LABELS[kind])}
_TYPE_OF_LABEL |= dict.fromkeys(
    ("DATE", "TIME", "MONEY", "PERCENT", "QUANTITY", "CARDINAL", "ORDINAL"), NO_NAME
)
_LABEL_FIELDS = ("type", "entity_group", "entity", "label_", "label")


def read_span(span: Any, length: int) -> tuple[Parts, str | None]:
    """A span's parts, and the type that its label hints at."""
    try:
        parts, label = _parts_and_label(span)
    except (TypeError, ValueError, LookupError):
        raise JrcnormError(f"{span!r:.80} is no span; give (start, end) or a list of such pairs") from None
    for start, end in parts:
        if not 0 <= start <= end <= length:
            raise JrcnormError(
                f"the span ({start}, {end}) is outside the text; give 0 <= start <= end <= {length}"
            )
    return parts, _TYPE_OF_LABEL.get(label.upper().rpartition("-")[2]) if label else None


def _parts_and_label(span: Any) -> tuple[Parts, str | None]:
    if type(span) not in (tuple, list) and (
        isinstance(span, Mapping) or hasattr(span, "start_char") or hasattr(span, "start")
    ):

        def field(name: str) -> Any:
            return span.get(name) if isinstance(span, Mapping) else getattr(span, name, None)

        # spaCy's `start` counts tokens, so the character offsets go first.
        suffix = "" if field("start_char") is None else "_char"
        label = next((value for value in map(field, _LABEL_FIELDS) if isinstance(value, str)), None)
        return ((_offset(field("start" + suffix)), _offset(field("end" + suffix))),), label
    if hasattr(span[0], "__len__"):
        return tuple([(_offset(start), _offset(end)) for start, end in span]), None
    if len(span) == 3 and isinstance(span[2], str):
        return ((_offset(span[0]), _offset(span[1])),), span[2]
    start, end = span
    return ((_offset(start), _offset(end)),), None


def _offset(value: Any) -> int:
    # A data frame's column with a gap holds its whole numbers as 21.0.
    return int(value) if isinstance(value, float) and value.is_integer() else index(value)

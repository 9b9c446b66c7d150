"""A result as the record's own fields with ours added, and those as JSON."""

import base64
import json
from typing import Any

from jrcnorm.corpus.formats.text import with_base_forms
from jrcnorm.files.records import Fields, Result
from jrcnorm.mention import Mention


def mention_fields(mention: Mention) -> Fields:
    fields = dict(zip(Mention._fields, mention, strict=False))
    fields["score"] = round(mention.score, 4)
    return fields


def result_fields(result: Result) -> Fields:
    added: Fields = {"lemma": with_base_forms(result)} if result.record.is_name else {}
    added["mentions"] = [mention_fields(mention) for mention in result.mentions]
    fields = result.record.fields
    if result.lang and not fields.get("lang"):
        fields = fields | {"lang": result.lang}
    return extended(fields, added)


def extended(own: Fields, added: Fields) -> Fields:
    """An own field with the name of an added one is kept, as input_<name>."""
    fields = dict(own)
    for name in added:
        free = name
        while free in fields:
            free = f"input_{free}"
        if free != name:
            fields[free] = fields.pop(name)
    return fields | added


def _jsonable(value: Any) -> str:
    """Parquet has dates, decimals and bytes."""
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return str(value.isoformat() if hasattr(value, "isoformat") else value)


to_json = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=_jsonable).encode


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    return to_json(value) if isinstance(value, dict | list | tuple | int | float) else _jsonable(value)

"""A result as the record's own fields with ours added, and those as JSON."""

import base64
import json
import math
from typing import Any

from jrcnorm.corpus.language_choice import stated_language
from jrcnorm.files.records import Fields, Result
from jrcnorm.linking.entity import FACTS, describe
from jrcnorm.mention import Mention

MENTION_FIELDS = (*Mention._fields, *FACTS)


def mention_fields(mention: Mention, lang: str) -> Fields:
    entity = describe(mention.entity_id, mention.type, mention.lemma, lang)
    fields = dict(zip(MENTION_FIELDS, mention + entity[-len(FACTS) :], strict=False))
    fields["score"] = round(mention.score, 4)
    return fields


def with_base_forms(result: Result) -> str:
    """Of spans that overlap, the first and longest is replaced. A span in several parts is left as it is."""
    text = result.record.text
    pieces = []
    done = 0
    for mention in sorted(result.mentions, key=lambda mention: (mention.start, -mention.end)):
        if mention.start >= done and text[mention.start : mention.end] == mention.text:
            pieces += [text[done : mention.start], mention.lemma]
            done = mention.end
    return "".join([*pieces, text[done:]])


def result_fields(result: Result) -> Fields:
    added: Fields = {"lemma": with_base_forms(result)} if result.record.is_name else {}
    added["mentions"] = [mention_fields(mention, result.lang) for mention in result.mentions]
    if result.tokens is not None:
        # A token's mention is its place in `mentions`.
        places = {mention: place for place, mention in enumerate(result.mentions)}
        added["tokens"] = [
            {
                "start": start,
                "end": end,
                "text": text,
                "lemma": lemma,
                "pos": pos,
                "mention": mention and places[mention],
            }
            for start, end, text, lemma, pos, mention in result.tokens
        ]
    return extended(with_language(result), added)


def with_language(result: Result) -> Fields:
    """The record's own fields, where `lang` is the language that it was read in."""
    record, lang = result.record, result.lang
    if not lang or stated_language(record) == lang:
        return record.fields
    if record.fields.get("lang"):
        return extended(record.fields, {"lang": lang})
    return record.fields | {"lang": lang}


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


_encode = json.JSONEncoder(
    ensure_ascii=False, check_circular=False, allow_nan=False, default=_jsonable
).encode


def to_json(value: Any) -> str:
    try:
        return _encode(value)
    except ValueError:
        # JSON has no such numbers: NaN becomes null, and an infinity its name.
        named = json.dumps(value, default=_jsonable)
        return _encode(json.loads(named, parse_constant=lambda name: None if name == "NaN" else name))


def as_text(value: Any) -> str:
    if isinstance(value, str) or (isinstance(value, float) and not math.isfinite(value)):
        return str(value)
    return to_json(value) if isinstance(value, dict | list | tuple | int | float) else _jsonable(value)

"""A line a record: JSON with its own fields and its mentions, or its text with base forms for the names."""

from collections.abc import Collection, Iterable, Sequence
from itertools import groupby

from jrcnorm.corpus.formats.fields import result_fields, to_json, with_base_forms
from jrcnorm.corpus.formats.format import Format
from jrcnorm.files.records import Fields, Result
from jrcnorm.text.terms import terms

# JSON allows these unescaped, but str.splitlines and some other readers end a line at them.
_LINE_BREAKS = {"\x85": r"\u0085", "\u2028": r"\u2028", "\u2029": r"\u2029"}


def json_lines(records: Iterable[Fields]) -> bytes:
    lines = "".join([f"{to_json(record)}\n" for record in records])
    for character, escape in _LINE_BREAKS.items():
        lines = lines.replace(character, escape)
    # Half a surrogate pair, which UTF-8 cannot hold, goes back to the JSON escape that it came from.
    return lines.encode(errors="backslashreplace")


def _as_json(results: Sequence[Result]) -> bytes:
    return json_lines(map(result_fields, results))


def _as_text(results: Sequence[Result]) -> bytes:
    texts = [with_base_forms(result).removesuffix("\n") + "\n" for result in results]
    return "".join(texts).encode(errors="replace")


def as_terms(results: Sequence[Result], pos: Collection[str] | None = None, ids: bool = False) -> bytes:
    lines = [" ".join(terms(result.tokens or (), pos, ids)) + "\n" for result in results]
    return "".join(lines).encode(errors="replace")


def _like_input(results: Sequence[Result]) -> bytes:
    """For input whose format shows only once it is read: a line for a line of names, JSON for JSON."""
    runs = groupby(results, lambda result: result.record.is_line)
    return b"".join((_as_text if is_line else _as_json)(list(run)) for is_line, run in runs)


JSON = Format(_as_json)
TEXT = Format(_as_text)
TERMS = Format(as_terms)
LIKE_INPUT = Format(_like_input)

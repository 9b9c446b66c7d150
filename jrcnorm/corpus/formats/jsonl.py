"""JSON Lines: each record with its own fields and its mentions."""

from collections.abc import Iterable, Sequence

from jrcnorm.corpus.formats.fields import result_fields, to_json
from jrcnorm.corpus.formats.format import Format
from jrcnorm.files.records import Fields, Result

# JSON allows these unescaped, but str.splitlines and some other readers end a line at them.
_LINE_BREAKS = {"\x85": r"\u0085", "\u2028": r"\u2028", "\u2029": r"\u2029"}


def json_lines(records: Iterable[Fields]) -> bytes:
    lines = "".join([f"{to_json(record)}\n" for record in records])
    for character, escape in _LINE_BREAKS.items():
        lines = lines.replace(character, escape)
    # Half a surrogate pair, which UTF-8 cannot hold, goes back to the JSON escape that it came from.
    return lines.encode(errors="backslashreplace")


def _encode(results: Sequence[Result]) -> bytes:
    return json_lines(map(result_fields, results))


FORMAT = Format(_encode)

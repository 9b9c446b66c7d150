"""For input whose format shows only once it is read: a line for a line of names, JSON for JSON."""

from collections.abc import Sequence
from itertools import groupby

from jrcnorm.corpus.formats import jsonl, text
from jrcnorm.corpus.formats.format import Format
from jrcnorm.files.records import Result


def _encode(results: Sequence[Result]) -> bytes:
    runs = groupby(results, lambda result: result.record.is_line)
    return b"".join((text if is_line else jsonl).FORMAT.encode(list(run)) for is_line, run in runs)


FORMAT = Format(_encode)

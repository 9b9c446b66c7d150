"""Each text with its names replaced by their base forms."""

from collections.abc import Sequence

from jrcnorm.corpus.formats.format import Format
from jrcnorm.files.records import Result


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


def _encode(results: Sequence[Result]) -> bytes:
    texts = [with_base_forms(result).removesuffix("\n") + "\n" for result in results]
    return "".join(texts).encode(errors="replace")


FORMAT = Format(_encode)

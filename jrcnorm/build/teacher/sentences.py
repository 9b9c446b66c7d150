"""The sentences that the teacher reads."""

from collections.abc import Iterator

import regex

from jrcnorm.datasets.document import LabelledDocument

# A short word before a full stop may be an initial or an abbreviation.
_GAP = regex.compile(
    r"\s*[\r\n]\s*|(?<=(?:\p{L}{2}\p{Ll}{3}|[\p{Pf}\p{Pe}\"“])\.|[!?…])\s+(?=[\p{Lu}\p{Pi}„\"])"
)
_NOT_LETTERS = regex.compile(r"\P{L}+")


def sentence_bounds(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for gap in _GAP.finditer(text + "\n"):
        if start < gap.start():
            yield start, gap.start()
        start = gap.end()


def sentences_of(document: LabelledDocument) -> Iterator[LabelledDocument]:
    """No name is cut in two."""
    spans = [label.parts[0] for label in document.labels]
    first = None
    for start, end in sentence_bounds(document.text):
        first = start if first is None else first
        if not any(a < end < b for a, b in spans):
            labels = [
                label._replace(parts=((a - first, b - first),))
                for label, (a, b) in zip(document.labels, spans, strict=True)
                if first <= a and b <= end
            ]
            yield document._replace(text=document.text[first:end], labels=tuple(labels))
            first = None


def wording(sentence: str) -> str:
    """The same for copies that differ in spacing, signs or letter case."""
    return _NOT_LETTERS.sub("", sentence).lower()

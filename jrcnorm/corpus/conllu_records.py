"""CoNLL-U as records: one for each `# newdoc`, and before the first of those, one for each sentence."""

import re
from collections.abc import Iterable, Iterator

from jrcnorm.files.conllu import Sentence, conllu_sentences, text_of
from jrcnorm.files.opening import undecodable
from jrcnorm.files.records import Record, Reject

CONLLU_START = re.compile(
    r"\s*(# ?(newdoc|newpar|sent_id|text ?=|global\.columns|generator ?=)"
    r"|1(-\d)?(\t[^\t\n]+){9}$)",
    re.MULTILINE,
)
# A record holds ten columns for each word, so a longer document becomes several records with one id.
_MOST_WORDS = 200_000


def conllu_records(
    lines: Iterable[str], name: str, field: str, encoding: str | None
) -> Iterator[Record | Reject]:
    sentences: list[Sentence] = []
    document: str | None = None
    size = 0

    def record() -> Record:
        first, (text, _) = sentences[0], text_of(sentences)
        place = f"{name}, line {first.line}"
        return Record(
            place,
            text,
            {"id": document or first.comment("sent_id") or place, field: text},
            sentences=sentences,
        )

    for sentence in conllu_sentences(lines):
        begun = sentence.comment("newdoc")
        if sentences and (document is None or begun is not None or size + len(sentence.rows) > _MOST_WORDS):
            yield record()
            sentences, size = [], 0
        document = document if begun is None else begun
        too_long = f"a sentence of more than {_MOST_WORDS:,} words; split it" * (
            len(sentence.rows) > _MOST_WORDS
        )
        if reason := undecodable("".join(sentence.lines), encoding) or sentence.fault or too_long:
            yield Reject(f"{name}, line {sentence.line}", reason, sentence.lines)
        else:
            sentences.append(sentence)
            size += len(sentence.rows)
    if sentences:
        yield record()

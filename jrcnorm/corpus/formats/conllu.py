"""CoNLL-U: the lemmas and tags in their columns, and the names in MISC. Of CoNLL-U input, all else is kept."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from jrcnorm.corpus.formats.format import Format
from jrcnorm.files.conllu import COLUMNS, FORM, LEMMA, MISC, NO_SPACE, TAG, Sentence
from jrcnorm.files.records import Result
from jrcnorm.mention import Token

_NAME_KEYS = ("Name=", "NameId=", "NameLemma=")


def _encode(results: Sequence[Result]) -> bytes:
    blocks = ["\n".join(sentence.lines) + "\n\n" for result in results for sentence in _annotated(result)]
    return "".join(blocks).encode(errors="replace")


def _annotated(result: Result) -> Iterator[Sentence]:
    pairs = pairwise([None, *(result.tokens or ())])
    for sentence in result.record.sentences or _new_sentences(result):
        annotated = sentence._replace(rows=[list(row) for row in sentence.rows])
        for row, (before, token) in zip(annotated.words, pairs, strict=False):
            assert token
            notes = [
                note for note in row[MISC].split("|") if note not in "_" and not note.startswith(_NAME_KEYS)
            ]
            row[LEMMA], row[TAG] = _one_line(token.lemma), token.pos
            row[MISC] = "|".join([*_name_notes(token, before), *notes]) or "_"
        yield annotated


def _new_sentences(result: Result) -> Iterator[Sentence]:
    name = _one_line(result.record.id)
    for number, tokens in enumerate(result.sentences, 1):
        rows, text = [], ""
        for place, (token, following) in enumerate(pairwise([*tokens, None]), 1):
            assert token
            row = [str(place)] + ["_"] * (COLUMNS - 1)
            is_joined = following is not None and following.start == token.end
            row[FORM] = _one_line(token.text)
            row[MISC] = f"{NO_SPACE}|" * is_joined + f"TokenRange={token.start}:{token.end}"
            rows.append(row)
            text += row[FORM] + " " * (not is_joined)
        comments = [f"# sent_id = {name.replace(' ', '_')}-{number}", f"# text = {text.rstrip()}"]
        yield Sentence(0, [f"# newdoc id = {name}"] * (number == 1) + comments, rows)


def _name_notes(token: Token, before: Token | None) -> list[str]:
    if (mention := token.mention) is None:
        return []
    if before and before.mention == mention:
        return [f"Name=I-{mention.type or 'MISC'}"]
    values = f"B-{mention.type or 'MISC'}", mention.entity_id, mention.lemma
    # The escapes of Universal Dependencies' SpacesAfter.
    escaped = (_one_line(value).replace("\\", "\\\\").replace("|", "\\p") for value in values)
    return [key + value for key, value in zip(_NAME_KEYS, escaped, strict=True)]


def _one_line(text: str) -> str:
    return " ".join(text.split()) or "_"


FORMAT = Format(_encode)

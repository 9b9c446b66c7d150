"""jrcnorm explain: why each name got its base form."""

import argparse
import sys
from collections.abc import Iterator, Sequence

from jrcnorm.cli.messages import printable, say
from jrcnorm.cli.options import (
    add_input_options,
    add_pipeline_options,
    given_language,
    pipeline_options,
    reading_options,
)
from jrcnorm.cli.reporter import SOME_REJECTED
from jrcnorm.corpus.formats.fields import mention_fields
from jrcnorm.corpus.formats.lines import json_lines
from jrcnorm.corpus.language_choice import choose_language
from jrcnorm.corpus.reader import read_corpus
from jrcnorm.corpus.tasks import Normalizers
from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import STANDARD_STREAM
from jrcnorm.files.records import Fields, Record, Reject
from jrcnorm.lemmas.explanation import Explanation, KnownMatch

_MOST_SHOWN = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--text", help="explain this text, in place of any INPUT")
    parser.add_argument("--json", action="store_true", help="write one JSON object for each record")
    add_input_options(parser)
    add_pipeline_options(parser)


def run(args: argparse.Namespace) -> int:
    given, normalizers = given_language(args), Normalizers(pipeline_options(args))
    encode = _as_json if args.json else _as_text
    explained = rejected = False
    for entry in _entries(args):
        lang = choose_language(entry, given) if isinstance(entry, Record) else entry
        if isinstance(lang, Reject):
            say(str(lang))
            rejected = True
        elif isinstance(entry, Record):
            sys.stdout.buffer.write(
                encode(entry, lang, normalizers[lang].explain(entry.text) if lang else [])
            )
            sys.stdout.buffer.flush()
            explained = True
    if not rejected:
        return 0
    return SOME_REJECTED if explained else 1


def _entries(args: argparse.Namespace) -> Iterator[Record | Reject]:
    if args.text is None:
        return read_corpus(args.inputs, reading_options(args))
    if args.inputs != [STANDARD_STREAM]:
        raise JrcnormError(
            f"got both --text and the input {args.inputs[0]}; drop one, or put the text in quotes"
        )
    return iter([Record("--text", args.text, {"id": "text"})])


def _as_json(record: Record, lang: str, explanations: Sequence[Explanation]) -> bytes:
    return json_lines(
        [{"id": record.id, "lang": lang, "explanations": [_fields(one, lang) for one in explanations]}]
    )


def _fields(explanation: Explanation, lang: str) -> Fields:
    return {
        "mention": mention_fields(explanation.mention, lang),
        "stage": explanation.stage,
        "known": explanation.known._asdict() if explanation.known else None,
        "outvoted": [reading._asdict() for reading in explanation.outvoted],
        "rejected": [reading._asdict() for reading in explanation.rejected],
        "alternatives": [reading._asdict() for reading in explanation.alternatives],
        "parts": [part._asdict() for part in explanation.parts],
    }


def _as_text(record: Record, lang: str, explanations: Sequence[Explanation]) -> bytes:
    lines = [f"# {record.id} ({lang or 'no letters'})"]
    lines += [line for explanation in explanations for line in _lines(explanation)] or ["no names"]
    return "".join(f"{printable(line)}\n" for line in [*lines, ""]).encode()


def _lines(explanation: Explanation) -> Iterator[str]:
    mention = explanation.mention
    place = f"[{mention.start}:{mention.end}]"
    yield f"{mention.text} → {mention.lemma}  {place} {mention.type} {mention.entity_id}"
    reasons = {
        "answered by": [f"{explanation.stage}, score {mention.score:.3g}"],
        "known name": [_known(explanation.known)] if explanation.known else [],
        "outvoted": _likeliest(explanation.outvoted),
        "rejected": _likeliest(explanation.rejected),
        "classifier": [f"{reading.lemma}, p = {reading.score:.3g}" for reading in explanation.alternatives],
        "matched": [
            f"{part}: {listed} = {typed}, p = {p:.3g}" for part, listed, typed, p in explanation.parts
        ],
    }
    for label, values in reasons.items():
        for number, value in enumerate(values):
            yield f"  {'' if number else label:<13}{value}"


def _likeliest(readings: Sequence[KnownMatch]) -> list[str]:
    ranked = sorted(readings, key=lambda reading: -reading.probability)
    rest = len(ranked) - _MOST_SHOWN
    return [*map(_known, ranked[:_MOST_SHOWN]), *([f"and {rest} more; see --json"] if rest > 0 else [])]


def _known(reading: KnownMatch) -> str:
    name = f"{reading.name} ({reading.entity_id})" if reading.entity_id else reading.name
    return f"{name}: {reading.rule}, p = {reading.probability:.3g}"

"""Predictions on disk: our own JSON Lines, RuNormAS submissions and BSNLP response files."""

import json
from collections.abc import Iterator, Sequence
from hashlib import sha256
from pathlib import Path
from urllib.parse import quote

from jrcnorm.datasets.bsnlp import read_annotations
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.records import Record, json_records, read_label, record_id, span_records
from jrcnorm.datasets.selection import LabelledSet
from jrcnorm.errors import JrcnormError
from jrcnorm.evaluation.predictions import Predictions, gold_mentions
from jrcnorm.evaluation.report import response_of
from jrcnorm.files.opening import open_text
from jrcnorm.language import language_code
from jrcnorm.mention import Mention

FORMAT_VERSION = 1


def read_predictions(path: Path, labelled: LabelledSet) -> Predictions:
    """A JSON Lines file, or a folder in the submission format of the set's shared task."""
    if not path.is_dir():
        predictions = _read_records(path, labelled.documents)
    elif labelled.annotations is not None:
        response = read_annotations(path)
        missing = ["/".join(key) for key in labelled.annotations if key not in response]
        predictions = Predictions("", response=response, missing=missing)
    else:
        predictions = _read_norm_files(path, labelled.documents)
    if len(predictions.missing) == len(labelled.documents):
        example = labelled.documents[0].id
        raise JrcnormError(f"{path} answers no document of {labelled.name}; an id there is {example!r}")
    digest = sha256(repr(predictions).encode()).hexdigest()[:12]
    return predictions._replace(signature=f"{predictions.signature or f'file:{path.name}'}|answers:{digest}")


def prediction_lines(documents: Sequence[LabelledDocument], predictions: Predictions) -> Iterator[str]:
    """JSON Lines with the answers `on_gold_spans`, and the `mentions` found."""
    for number, document in enumerate(documents):
        record: Record = {"id": document.id, "lang": document.lang}
        if predictions.on_spans is not None:
            record["on_gold_spans"] = [answer._asdict() for answer in predictions.on_spans[number]]
        if predictions.found is not None:
            record["mentions"] = [mention._asdict() for mention in predictions.found[number]]
        record |= {"signature": predictions.signature, "format_version": FORMAT_VERSION}
        yield json.dumps(record, ensure_ascii=False) + "\n"


def write_submission(folder: Path, labelled: LabelledSet, predictions: Predictions) -> None:
    """One file for every document, in the format of the set's shared task."""
    documents = labelled.documents
    if documents[0].corpus.startswith("runormas") and predictions.on_spans is not None:
        # The task wants both folders, even from a system that enters one track.
        for track in ("named", "generic"):
            (folder / track).mkdir(parents=True, exist_ok=True)
        for document, answers in zip(documents, predictions.on_spans, strict=True):
            _write(_norm_file(folder, document), [" ".join(answer.lemma.split()) for answer in answers])
    elif documents[0].corpus in ("bsnlp", "slavicner"):
        for key, rows in response_of(documents, predictions).items():
            path = folder / key.topic / key.lang / f"{quote(key.id, safe='')}.out"
            _write(path, [key.id, *map("\t".join, rows)])
    else:
        raise JrcnormError(f"{labelled.name} has no submission format; use --write-predictions")


def _write(path: Path, lines: Sequence[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{line}\n" for line in lines), "utf-8", newline="\n")


def _norm_file(folder: Path, document: LabelledDocument) -> Path:
    return folder / document.corpus.removeprefix("runormas-") / f"{document.id}.norm"


def _unanswered(gold: Mention) -> Mention:
    return gold._replace(lemma="", type=None, entity_id="", score=0.0, source="unanswered")


def _read_norm_files(folder: Path, documents: Sequence[LabelledDocument]) -> Predictions:
    on_spans, missing = [], []
    for document in documents:
        answers = [_unanswered(gold) for gold in gold_mentions(document)]
        paths = (_norm_file(folder, document), folder / f"{document.id}.norm")
        if path := next(filter(Path.is_file, paths), None):
            with open_text(path) as stream:
                lemmas = [line.strip() for line in stream]
            if len(lemmas) < len(answers) or any(lemmas[len(answers) :]):
                raise JrcnormError(f"{path}: {len(lemmas)} lines for {len(answers)} spans; give one for each")
            answers = [
                a._replace(lemma=lemma, source="file") for a, lemma in zip(answers, lemmas, strict=False)
            ]
        else:
            missing.append(document.id)
        on_spans.append(answers)
    return Predictions("", on_spans, missing=missing)


def _records_of(path: Path, documents: Sequence[LabelledDocument]) -> list[tuple[str, Record]]:
    """Each document's record with its place, paired by id and, where a record states it, language."""
    records: dict[tuple[str, str], tuple[str, Record]] = {}
    for number, (place, record) in enumerate(json_records(path), 1):
        if record.get("format_version", FORMAT_VERSION) != FORMAT_VERSION:
            raise JrcnormError(f"{place}: written by another version of jrcnorm; write the predictions again")
        key = record_id(record, number), language_code(str(record.get("lang") or ""))
        if key in records:
            raise JrcnormError(f"{place}: the id {key[0]!r} stands twice; keep one")
        records[key] = place, record
    return [records.get((doc.id, doc.lang)) or records.get((doc.id, ""), ("", {})) for doc in documents]


def _read_records(path: Path, documents: Sequence[LabelledDocument]) -> Predictions:
    signature, on_spans, found, missing = "", [], [], []
    for document, (place, record) in zip(documents, _records_of(path, documents), strict=True):
        # Beside `mentions`, `spans` is the input that a command passed through, and may hold the gold.
        fields = ("on_gold_spans" if record.keys() & {"on_gold_spans", "mentions"} else "spans", "mentions")
        spans, mentions = (_mentions(document, place, record, field) for field in fields)
        if spans is None and mentions is None:
            missing.append(document.id)
        on_spans.append(_at_gold_spans(document, (mentions or []) if spans is None else spans))
        found.append(mentions)
        signature = signature or str(record.get("signature") or "")
    answers_spans = any(answer.lemma or answer.entity_id for answers in on_spans for answer in answers)
    finds = any(mentions is not None for mentions in found)
    return Predictions(
        signature,
        on_spans if answers_spans or not finds else None,
        [mentions or [] for mentions in found] if finds else None,
        missing=missing,
    )


def _mentions(document: LabelledDocument, place: str, record: Record, field: str) -> list[Mention] | None:
    spans = span_records(record, field, place)
    if spans is None:
        return None
    # A mention does not list its parts, so an answer to a span in several parts takes the gold's.
    pairs = zip(gold_mentions(document), document.labels, strict=True)
    parts = {repr(gold[:3]): label.parts for gold, label in pairs}
    keys = [repr(tuple(map(span.get, ("start", "end", "text")))) for span in spans]
    labels = tuple(
        read_label({"parts": parts.get(key)} | span, document.text, place)
        for key, span in zip(keys, spans, strict=True)
    )
    try:
        return [
            mention._replace(score=float(span.get("score", 1)), source=str(span.get("source", "file")))
            for mention, span in zip(gold_mentions(document._replace(labels=labels)), spans, strict=True)
        ]
    except (TypeError, ValueError):
        raise JrcnormError(f'{place}: a "score" is not a number; mend it or leave it out') from None


def _at_gold_spans(document: LabelledDocument, mentions: Sequence[Mention]) -> list[Mention]:
    by_span = {(mention.start, mention.end, mention.text): mention for mention in mentions}
    return [
        by_span.get((gold.start, gold.end, gold.text), _unanswered(gold)) for gold in gold_mentions(document)
    ]

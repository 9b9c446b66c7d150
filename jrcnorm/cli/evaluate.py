"""`jrcnorm evaluate`: scores the pipeline, or another system's files, on labelled documents."""

import argparse
import json
from pathlib import Path

from jrcnorm.cli.options import add_pipeline_options, pipeline_options
from jrcnorm.datasets.conllu import read_sentences
from jrcnorm.datasets.labelled import read_labelled, treebank_paths
from jrcnorm.datasets.selection import SCORED_CORPORA, LabelledSet, select
from jrcnorm.errors import JrcnormError
from jrcnorm.evaluation.base_forms import judge
from jrcnorm.evaluation.breakdown import Figures
from jrcnorm.evaluation.error_kinds import list_errors
from jrcnorm.evaluation.own_system import OwnSystem
from jrcnorm.evaluation.plain_text import report_lines
from jrcnorm.evaluation.prediction_files import prediction_lines, read_predictions, write_submission
from jrcnorm.evaluation.predictions import Predictions
from jrcnorm.evaluation.report import compare, score
from jrcnorm.files.atomic import atomic_file
from jrcnorm.language import language_code


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "gold",
        type=Path,
        metavar="GOLD",
        help="a labelled file or folder, a public corpus, or a folder of corpora or of their archives",
    )
    parser.add_argument("--corpus", choices=SCORED_CORPORA, help="only this one of the corpora in GOLD")
    parser.add_argument("--split", help="test (default), dev, train, cross-topic or single-topic-out")
    parser.add_argument("--topic", action="append", default=[], help="only this topic (repeatable)")
    parser.add_argument(
        "--lang", type=language_code, help="only this language; also that of documents that state none"
    )
    parser.add_argument(
        "--trained-on", type=Path, metavar="PATH", help="the labelled data that counts as seen"
    )
    parser.add_argument(
        "--predictions", type=Path, metavar="PATH", help="score this file or submission folder, not jrcnorm"
    )
    parser.add_argument(
        "--against", type=Path, metavar="PATH", help="compare with these predictions, by a paired bootstrap"
    )
    parser.add_argument("--seed", type=int, default=0, help="of the bootstrap (default: 0)")
    parser.add_argument("--errors", action="store_true", help="list the wrong base forms, by kind")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each set")
    parser.add_argument("--write-predictions", type=Path, metavar="FILE", help="save answers as JSON Lines")
    parser.add_argument(
        "--write-submission",
        type=Path,
        metavar="FOLDER",
        help="save a RuNormAS submission or BSNLP responses",
    )
    parser.add_argument(
        "--data-dir", metavar="FOLDER", help="models, lexicons and rules written by jrcnorm rebuild"
    )
    add_pipeline_options(parser)


def run(args: argparse.Namespace) -> int:
    options = pipeline_options(args) | {"data": args.data_dir}
    _check(args, configures_pipeline=any(options.values()) or args.threshold is not None)
    pipeline = OwnSystem(**options)
    lines: list[str] = []
    for labelled in _sets(args):
        theirs = read_predictions(args.against, labelled) if args.against else None
        predictions = _predictions(args.predictions, pipeline, labelled)
        if args.write_submission:
            write_submission(args.write_submission, labelled, predictions)
        if args.write_predictions:
            lines += prediction_lines(labelled.documents, predictions)
        report = _report(args, labelled, predictions, theirs)
        if labelled.documents[0].corpus == "conllu" and not args.predictions:
            sentences = [words for path in treebank_paths(args.gold) for words in read_sentences(path)]
            report["words"] = pipeline.word_figures(sentences, labelled.documents[0].lang)
        print(json.dumps(report, ensure_ascii=False) if args.json else "\n".join(report_lines(report)) + "\n")
    if args.write_predictions:
        with atomic_file(args.write_predictions) as file:
            file.write("".join(lines).encode(errors="backslashreplace"))
    return 0


def _check(args: argparse.Namespace, configures_pipeline: bool) -> None:
    if args.predictions and configures_pipeline:
        raise JrcnormError("--predictions scores a file, so pipeline options have no effect; leave them out")
    if args.seed < 0:
        raise JrcnormError("--seed must be 0 or more")
    inputs = [
        Path(path).resolve() for path in (args.gold, args.predictions, args.against, args.trained_on) if path
    ]
    for output in filter(None, (args.write_predictions, args.write_submission)):
        if output.exists() and any(output.resolve().is_relative_to(path) for path in inputs):
            raise JrcnormError(f"{output} is part of the input; write somewhere else")
    if args.write_predictions and not args.write_predictions.parent.is_dir():
        raise JrcnormError(f"{args.write_predictions.parent}: no such folder; make it first")


def _sets(args: argparse.Namespace) -> list[LabelledSet]:
    selected = select(args.gold, args.corpus, args.split, args.lang)
    topics = sorted({document.topic for labelled in selected for document in labelled.documents} - {""})
    if unknown := set(args.topic) - set(topics):
        raise JrcnormError(f"no topic {min(unknown)!r} in {args.gold}; it has: {', '.join(topics) or 'none'}")
    sets = [narrow for labelled in selected if (narrow := labelled.narrowed(args.topic, args.lang)).documents]
    if not sets:
        raise JrcnormError(f"no document of {args.gold} is left to score; check --lang, --topic and --split")
    if args.trained_on:
        training = read_labelled(args.trained_on, args.lang)
        return [labelled._replace(training=training) for labelled in sets]
    return sets


def _predictions(path: Path | None, pipeline: OwnSystem, labelled: LabelledSet) -> Predictions:
    if path:
        return read_predictions(path, labelled)
    if not any(document.text for document in labelled.documents):
        raise JrcnormError(f"{labelled.name} has no texts; give the folder above it, or --predictions")
    return pipeline.predict(labelled.documents)


def _report(
    args: argparse.Namespace, labelled: LabelledSet, ours: Predictions, theirs: Predictions | None
) -> Figures:
    report = score(labelled, ours)
    if theirs is not None:
        report["against"] = compare(labelled, ours, theirs, args.seed)
    if args.errors and ours.on_spans is not None:
        report["error_list"] = list_errors(judge(labelled.documents, ours.on_spans))
    return report

"""jrcnorm normalize: base forms for names in a list, in a table's column, or at spans in JSON Lines."""

import argparse
from functools import partial

from jrcnorm.cli.corpus_run import add_run_options, output_format, run_corpus
from jrcnorm.cli.options import add_input_options, add_pipeline_options, input_sources, reading_options
from jrcnorm.corpus.formats.format import NORMALIZE_FORMATS
from jrcnorm.corpus.tasks import HintOptions, normalize_given
from jrcnorm.lemmas.hints import Hint


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument("--column", default="name", help="the column or field with the names (default: name)")
    hints = parser.add_argument_group("hints for bare names")
    hints.add_argument("--gender", default="", help="of all the people: m or f")
    hints.add_argument("--type", default="", help="of all the names: PER, ORG, LOC, PRO or EVT")
    hints.add_argument(
        "--gender-column", default="", metavar="COLUMN", help="the column or field with each gender"
    )
    hints.add_argument(
        "--type-column", default="", metavar="COLUMN", help="the column or field with each type"
    )
    add_run_options(parser, NORMALIZE_FORMATS, "like the input")
    add_pipeline_options(parser)


def run(args: argparse.Namespace) -> int:
    Hint.of(args.gender, args.type)  # Refuses an unknown word before any file is read.
    hints = HintOptions(args.gender, args.type, args.gender_column, args.type_column)
    task = partial(normalize_given, hints=hints) if any(hints) else normalize_given
    sources = input_sources(args)
    reading = reading_options(args)._replace(name_field=args.column)
    like_input = reading.format_of(sources[0].location) or "auto"
    return run_corpus(args, sources, reading, task, output_format(args, NORMALIZE_FORMATS, like_input))

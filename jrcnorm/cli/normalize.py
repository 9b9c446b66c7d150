import argparse

from jrcnorm.cli.corpus_run import add_run_options, run_corpus
from jrcnorm.cli.options import add_input_options, add_pipeline_options, input_sources, reading_options
from jrcnorm.corpus.formats.format import NORMALIZE_FORMATS
from jrcnorm.corpus.tasks import normalize_given


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument("--column", default="name", help="the column or field with the names (default: name)")
    add_run_options(parser, NORMALIZE_FORMATS, "like the input")
    add_pipeline_options(parser)


def run(args: argparse.Namespace) -> int:
    sources = input_sources(args)
    reading = reading_options(args)._replace(name_field=args.column)
    like_input = reading.format_of(sources[0].location) or "auto"
    return run_corpus(args, sources, reading, normalize_given, NORMALIZE_FORMATS, like_input)

"""jrcnorm find: the names in documents."""

import argparse

from jrcnorm.cli.corpus_run import add_run_options, run_corpus
from jrcnorm.cli.input_options import add_input_options, reading_options
from jrcnorm.cli.pipeline_options import add_pipeline_options
from jrcnorm.corpus.formats.format import FIND_FORMATS
from jrcnorm.corpus.sources import list_sources
from jrcnorm.corpus.tasks import find_names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    add_run_options(parser, FIND_FORMATS, "jsonl")
    add_pipeline_options(parser)


def run(args: argparse.Namespace) -> int:
    listing = list_sources(args.inputs, any_extension=bool(args.input_format))
    return run_corpus(args, listing, reading_options(args), find_names, FIND_FORMATS, "jsonl")

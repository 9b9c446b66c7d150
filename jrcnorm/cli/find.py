"""jrcnorm find: the names in documents."""

import argparse

from jrcnorm.cli.corpus_run import add_run_options, output_format, run_corpus
from jrcnorm.cli.options import add_input_options, add_pipeline_options, input_sources, reading_options
from jrcnorm.corpus.formats.format import FIND_FORMATS
from jrcnorm.corpus.tasks import find_names


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    add_run_options(parser, FIND_FORMATS, "jsonl")
    add_pipeline_options(parser)


def run(args: argparse.Namespace) -> int:
    sources = input_sources(args)
    return run_corpus(
        args, sources, reading_options(args), find_names, output_format(args, FIND_FORMATS, "jsonl")
    )

"""jrcnorm lemmatize: every token's lemma and part of speech, with the names."""

import argparse
from functools import partial

from jrcnorm.cli.corpus_run import add_run_options, output_format, run_corpus
from jrcnorm.cli.options import add_input_options, add_pipeline_options, input_sources, reading_options
from jrcnorm.corpus.formats.format import LEMMATIZE_FORMATS
from jrcnorm.corpus.formats.lines import as_terms
from jrcnorm.corpus.tasks import lemmatize, lemmatize_sentences
from jrcnorm.errors import JrcnormError
from jrcnorm.text.terms import checked_tags


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    add_run_options(parser, LEMMATIZE_FORMATS, "jsonl")
    text = parser.add_argument_group("the format text: a document's terms on each line")
    text.add_argument(
        "--pos",
        action="append",
        metavar="TAGS",
        help="keep only these parts of speech, as in NOUN,PROPN; a name is PROPN (default: all but PUNCT and SYM)",
    )
    text.add_argument("--ids", action="store_true", help="write each name as its entity id")
    add_pipeline_options(parser)


def run(args: argparse.Namespace) -> int:
    tags, sources = sorted(checked_tags(args.pos)), input_sources(args)
    format = output_format(args, LEMMATIZE_FORMATS, "jsonl")
    if args.pos or args.ids:
        if format.name != "text":
            raise JrcnormError(f"--pos and --ids are for --format text; {format.name} has every token")
        # With the options in its name, a run is not resumed under others.
        name = f"text --pos {','.join(tags)}" + " --ids" * args.ids
        format = format._replace(encode=partial(as_terms, pos=tags, ids=args.ids), name=name)
    task = lemmatize_sentences if format.name == "conllu" else lemmatize
    return run_corpus(args, sources, reading_options(args), task, format)

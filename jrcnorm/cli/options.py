"""The options that the commands share: what to read, and how to configure a Normalizer."""

import argparse
from typing import Any

from jrcnorm.corpus.reader import Reading
from jrcnorm.corpus.sources import INPUT_FORMATS, Source, list_sources
from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import STANDARD_STREAM
from jrcnorm.language import LANGUAGES, language_code


def add_input_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="*",
        default=[STANDARD_STREAM],
        metavar="INPUT",
        help="files, folders, globs or fsspec URLs, plain or compressed (default: standard input)",
    )
    group = parser.add_argument_group("input")
    group.add_argument(
        "--lang",
        metavar="L",
        help=f"for every record: {', '.join(LANGUAGES)} (default: its own lang, else detected)",
    )
    group.add_argument(
        "--text-field", default="text", metavar="NAME", help="where the text is (default: text)"
    )
    group.add_argument("--input-format", choices=INPUT_FORMATS, help="(default: by the extension)")
    group.add_argument(
        "--encoding", help="such as cp1251 or cp1250 (default: UTF-8, or as the file is marked)"
    )


def input_sources(args: argparse.Namespace) -> list[Source]:
    return list_sources(args.inputs, any_extension=bool(args.input_format))


def reading_options(args: argparse.Namespace) -> Reading:
    return Reading(args.text_field, args.encoding, args.input_format, lang=given_language(args))


def given_language(args: argparse.Namespace) -> str | None:
    if args.lang is None:
        return None
    # A classifier of the user's own may bring another language.
    if language_code(args.lang) not in LANGUAGES and not getattr(args, "classifier", None):
        raise JrcnormError(f"unknown language {args.lang!r}; use one of {', '.join(LANGUAGES)}")
    return language_code(args.lang)


def add_pipeline_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("pipeline")
    group.add_argument(
        "--names",
        action="append",
        default=[],
        metavar="FILE",
        help="one name a line, a table with a name column, or a published sanctions list (repeatable)",
    )
    group.add_argument(
        "--block", action="append", default=[], metavar="NAME", help="never report this name (repeatable)"
    )
    group.add_argument("--listed-only", action="store_true", help="report only the names given with --names")
    group.add_argument(
        "--list-threshold",
        type=float,
        metavar="P",
        help="the least score of a match with a listed name (default: 0.25)",
    )
    group.add_argument("--learned", metavar="FOLDER", help="rules and names written by jrcnorm learn")
    group.add_argument("--preset", help="one of the JRC paper's systems, jrc-1 to jrc-4")
    group.add_argument(
        "--threshold", type=float, metavar="P", help="the least probability of a suffix rule (default: 0.01)"
    )
    group.add_argument("--classifier", metavar="FOLDER", help="an ending classifier written by jrcnorm train")


def pipeline_options(args: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments for Normalizer."""
    keys = ("names", "block", "listed_only", "list_threshold", "learned", "preset", "threshold", "classifier")
    return {key: getattr(args, key) for key in keys}

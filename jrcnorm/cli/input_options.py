"""The options that say what to read, shared by the commands that read a corpus."""

import argparse

from jrcnorm.corpus.input_formats import INPUT_FORMATS
from jrcnorm.corpus.reader import Reading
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
        "--lang", metavar="L", help=f"{', '.join(LANGUAGES)} (default: each record's lang, else detected)"
    )
    group.add_argument(
        "--text-field", default="text", metavar="NAME", help="where the text is (default: text)"
    )
    group.add_argument("--input-format", choices=INPUT_FORMATS, help="(default: by the extension)")
    group.add_argument(
        "--encoding", help="such as cp1251 or cp1250 (default: UTF-8, or as the file is marked)"
    )


def reading_options(args: argparse.Namespace) -> Reading:
    return Reading(args.text_field, args.encoding, args.input_format)


def given_language(args: argparse.Namespace) -> str | None:
    if args.lang is None:
        return None
    # A classifier of the user's own may bring another language.
    if language_code(args.lang) not in LANGUAGES and not getattr(args, "classifier", None):
        raise JrcnormError(f"unknown language {args.lang!r}; use one of {', '.join(LANGUAGES)}")
    return language_code(args.lang)

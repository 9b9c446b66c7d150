"""jrcnorm compile: name lists in one file that loads quickly."""

import argparse
import os
import sys
from pathlib import Path

from jrcnorm.errors import JrcnormError
from jrcnorm.language import LANGUAGES, language_code
from jrcnorm.lexicon.lists.formats import rows_for_languages
from jrcnorm.lexicon.names import LEXICON


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "lists", nargs="+", metavar="LIST", help="your own lists, JRC-Names or GeoNames dumps"
    )
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="OUT", help="a .tsv or .tsv.gz file for --names"
    )
    parser.add_argument(
        "--lang",
        action="append",
        type=language_code,
        metavar="L",
        help=f"leave out names marked for other languages (repeatable; default: {', '.join(LANGUAGES)})",
    )
    parser.add_argument(
        "--encoding", help="such as cp1251 or cp1250 (default: UTF-8, or as the file is marked)"
    )


def run(args: argparse.Namespace) -> int:
    if args.output.suffixes[-1:] != [".tsv"] and args.output.suffixes[-2:] != [".tsv", ".gz"]:
        raise JrcnormError(f"{args.output}: a compiled list's name ends in .tsv or .tsv.gz")
    if os.path.realpath(args.output) in map(os.path.realpath, args.lists):
        raise JrcnormError(f"{args.output} is one of the lists; write to another file")
    langs = args.lang or LANGUAGES
    rows = [row for path in args.lists for row in rows_for_languages(path, langs, args.encoding)]
    if not rows:
        raise JrcnormError(f"the lists have no names for {', '.join(langs)}; check --lang")
    LEXICON.write(args.output, rows)
    print(f"jrcnorm: {len(rows):,} spellings in {args.output}", file=sys.stderr)
    return 0

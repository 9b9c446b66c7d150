"""The options that configure a Normalizer, shared by the commands."""

import argparse
from typing import Any


def add_pipeline_options(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("pipeline")
    group.add_argument(
        "--names",
        action="append",
        default=[],
        metavar="FILE",
        help="your own name list: one name a line, or a table with a name column (repeatable)",
    )
    group.add_argument(
        "--block", action="append", default=[], metavar="NAME", help="never report this name (repeatable)"
    )
    group.add_argument("--listed-only", action="store_true", help="report only the names given with --names")
    group.add_argument("--learned", metavar="FOLDER", help="rules and names written by jrcnorm learn")
    group.add_argument("--preset", help="one of the JRC paper's systems, jrc-1 to jrc-4")
    group.add_argument(
        "--threshold", type=float, metavar="P", help="the least probability of a suffix rule (default: 0.01)"
    )
    group.add_argument("--classifier", metavar="FOLDER", help="an ending classifier written by jrcnorm train")


def pipeline_options(args: argparse.Namespace) -> dict[str, Any]:
    """The keyword arguments for Normalizer."""
    keys = ("names", "block", "listed_only", "learned", "preset", "threshold", "classifier")
    return {key: getattr(args, key) for key in keys}

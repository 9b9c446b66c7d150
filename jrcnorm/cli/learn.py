"""jrcnorm learn: suffix rules, variants and new names from an unlabelled corpus."""

import argparse
from contextlib import closing
from itertools import chain
from pathlib import Path

from tqdm import tqdm

from jrcnorm.cli.options import (
    add_input_options,
    add_pipeline_options,
    given_language,
    input_sources,
    pipeline_options,
    reading_options,
)
from jrcnorm.cli.reporter import Rejects
from jrcnorm.corpus.shards import Position, cut_shards
from jrcnorm.errors import JrcnormError
from jrcnorm.learning.evidence import Evidence, Thresholds
from jrcnorm.learning.folder import write_learned
from jrcnorm.learning.observer import Observer
from jrcnorm.parallel.workers import ordered_map, use_one_blas_thread


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument("-o", "--output", required=True, type=Path, metavar="FOLDER", help="for --learned")
    parser.add_argument("--workers", type=int, default=1, metavar="N", help="local processes (default: 1)")
    parser.add_argument("-q", "--quiet", action="store_true", help="no progress bar and no summary")
    group = parser.add_argument_group("a new name must occur in at least")
    for name, default in Thresholds()._asdict().items():
        group.add_argument(
            f"--min-{name}", type=int, default=default, metavar="N", help=f"(default: {default})"
        )
    group.add_argument(
        "--source-field",
        default="source",
        metavar="NAME",
        help="where a record names its outlet (default: source, else the host of url)",
    )
    add_pipeline_options(parser)


def run(args: argparse.Namespace) -> int:
    sources = input_sources(args)
    if args.output.exists() and not args.output.is_dir():
        raise JrcnormError(f"{args.output} is a file; give a folder")
    # A folder that cannot be made should fail now, not after the corpus is read.
    args.output.mkdir(parents=True, exist_ok=True)
    observer = Observer(pipeline_options(args), given_language(args), args.source_field)
    evidence, rejects = (
        Evidence(Thresholds(args.min_documents, args.min_sources, args.min_languages)),
        Rejects(),
    )
    shards = cut_shards(sources, reading_options(args), Position())
    use_one_blas_thread()
    tqdm.monitor_interval = 0  # Its thread would be running when the workers are forked.
    with closing(ordered_map(observer, shards, args.workers)) as batches:
        observations = rejects.without(chain.from_iterable(batches))
        evidence.add(tqdm(observations, unit=" records", leave=False, disable=args.quiet or None))
    rejects.require_some_records()
    sizes = write_learned(args.output, evidence, observer.known_names)
    parts = [
        f"{lang}: {n.names:,} new names, {n.variants:,} variants, {n.rules:,} rules"
        for lang, n in sizes.items()
    ]
    return rejects.conclude(None if args.quiet else "; ".join(parts))

"""The options and the run that find and normalize share."""

import argparse
import os
import sys
from contextlib import closing
from typing import Any

from jrcnorm.cli.input_options import given_language
from jrcnorm.cli.pipeline_options import pipeline_options
from jrcnorm.cli.reporter import Reporter
from jrcnorm.corpus.formats.format import format_named_by, load_format
from jrcnorm.corpus.normalizers import Normalizers
from jrcnorm.corpus.reader import Reading
from jrcnorm.corpus.runner import Job, run_job
from jrcnorm.corpus.sources import Listing
from jrcnorm.corpus.tasks import Task
from jrcnorm.corpus.work import Work
from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import STANDARD_STREAM, extension, is_url
from jrcnorm.files.workbooks import WORKBOOK_EXTENSIONS
from jrcnorm.parallel.workers import use_one_blas_thread


def add_run_options(parser: argparse.ArgumentParser, formats: dict[str, str], default_format: str) -> None:
    output = parser.add_argument_group("output")
    output.add_argument(
        "-o",
        "--output",
        metavar="OUT",
        help="a file, written atomically and resumably (default: standard output)",
    )
    output.add_argument(
        "--format", choices=formats, help=f"(default: by the extension of OUT, else {default_format})"
    )
    output.add_argument(
        "--rejects", metavar="FILE", help="for bad records (default: OUT.rejects.jsonl, else standard error)"
    )
    output.add_argument("--restart", action="store_true", help="discard an unfinished run's work")
    output.add_argument("-q", "--quiet", action="store_true", help="no progress bar and no summary")
    where = parser.add_argument_group("workers").add_mutually_exclusive_group()
    where.add_argument("--workers", type=int, default=1, metavar="N", help="local processes (default: 1)")
    where.add_argument("--scheduler", metavar="ADDRESS", help="run on this Dask cluster")


def run_corpus(
    args: argparse.Namespace,
    listing: Listing,
    reading: Reading,
    task: Task,
    formats: dict[str, str],
    default_format: str,
) -> int:
    output = None if args.output == STANDARD_STREAM else args.output
    if output and extension(output) in WORKBOOK_EXTENSIONS:
        raise JrcnormError(f"{output}: workbooks are not written; a .csv file opens in Excel")
    format_name = args.format or format_named_by(output or "", formats) or default_format
    options = pipeline_options(args)
    work = Work(
        task,
        Normalizers(_with_absolute_paths(options)),
        given_language(args),
        load_format(format_name, formats, output),
    )
    job = Job(
        listing.sources,
        reading,
        work,
        format_name,
        output,
        args.rejects,
        args.workers,
        args.scheduler,
        args.restart,
    )
    if args.inputs == [STANDARD_STREAM] and sys.stdin.isatty():
        # Someone is typing, and waits for each answer.
        job = job._replace(shard_chars=1, workers=1)
    use_one_blas_thread()
    with closing(Reporter(job, listing.skipped, args.quiet)) as reporter:
        progress = run_job(job, reporter.update)
    return reporter.conclude(progress)


def _with_absolute_paths(options: dict[str, Any]) -> dict[str, Any]:
    """A Dask worker has another working directory."""

    def absolute(path: str | None) -> str | None:
        return os.path.abspath(path) if path and not is_url(path) else path

    paths = {key: absolute(options[key]) for key in ("learned", "classifier")}
    return options | paths | {"names": list(map(absolute, options["names"]))}

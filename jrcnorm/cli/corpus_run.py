"""The options and the run that find and normalize share."""

import argparse
import os
from contextlib import closing
from typing import Any

from jrcnorm.cli.options import pipeline_options
from jrcnorm.cli.reporter import Reporter
from jrcnorm.corpus.formats.format import Format, choose_format
from jrcnorm.corpus.reader import Reading
from jrcnorm.corpus.runner import Job, run_job
from jrcnorm.corpus.sources import Source
from jrcnorm.corpus.tasks import Normalizers, Task
from jrcnorm.corpus.work import Work
from jrcnorm.files.opening import STANDARD_STREAM, is_url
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


def output_format(args: argparse.Namespace, formats: dict[str, str], default: str) -> Format:
    return choose_format(_output(args), args.format, formats, default)


def _output(args: argparse.Namespace) -> str | None:
    return None if args.output == STANDARD_STREAM else args.output


def run_corpus(
    args: argparse.Namespace, sources: list[Source], reading: Reading, task: Task, format: Format
) -> int:
    output = _output(args)
    work = Work(task, Normalizers(_with_absolute_paths(pipeline_options(args))), reading.lang, format)
    job = Job(sources, reading, work, output, args.rejects, args.workers, args.scheduler, args.restart)
    use_one_blas_thread()
    with closing(Reporter(job, args.quiet)) as reporter:
        progress = run_job(job, reporter.update)
    return reporter.conclude(progress)


def _with_absolute_paths(options: dict[str, Any]) -> dict[str, Any]:
    """A Dask worker has another working directory."""

    def absolute(path: str | None) -> str | None:
        return os.path.abspath(path) if path and not is_url(path) else path

    paths = {key: absolute(options[key]) for key in ("learned", "classifier")}
    return options | paths | {"names": list(map(absolute, options["names"]))}

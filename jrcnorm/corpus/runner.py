"""Runs a task over a corpus: shards go out to the workers, and come back in order to the output."""

import hashlib
import os
from collections.abc import Callable, Generator, Iterable, Sequence
from contextlib import AbstractContextManager, closing
from functools import partial
from pathlib import Path
from typing import NamedTuple

from jrcnorm.corpus.file_output import FileOutput, file_output
from jrcnorm.corpus.progress import Identity, Progress
from jrcnorm.corpus.reader import Reading
from jrcnorm.corpus.shards import Shard, cut_shards
from jrcnorm.corpus.sources import REJECTS_SUFFIX, Source
from jrcnorm.corpus.stream_output import StreamOutput, stream_output
from jrcnorm.corpus.targets import check_targets, is_stream
from jrcnorm.corpus.work import Finished, Work
from jrcnorm.errors import JrcnormError
from jrcnorm.files.records import Reject
from jrcnorm.parallel.workers import ordered_map
from jrcnorm.version import RESULTS_VERSION


class Job(NamedTuple):
    sources: Sequence[Source]
    reading: Reading
    work: Work
    output: str | None = None
    """None is standard output."""
    rejects: str | None = None
    workers: int = 1
    scheduler: str | None = None
    restart: bool = False

    @property
    def writes_file(self) -> bool:
        return bool(self.output) and not is_stream(self.output)

    @property
    def rejects_path(self) -> str | None:
        return self.rejects or (f"{self.output}{REJECTS_SUFFIX}" if self.writes_file else None)


def run_job(job: Job, report: Callable[[Progress, list[Reject]], None]) -> Progress:
    """`report` is called at the start, and after each shard."""
    inputs = [*(source.location for source in job.sources), *job.work.normalizers.options.get("names", ())]
    check_targets([job.output, job.rejects_path] if job.rejects_path else [job.output], inputs)
    if job.writes_file and is_stream(job.rejects):
        raise JrcnormError(f"{job.rejects}: with -o, --rejects must be an ordinary file")
    if job.work.lang:
        # Bad options fail here, and forked workers share what is loaded.
        _ = job.work.normalizers[job.work.lang].signature
    with _open_output(job) as output:
        report(output.progress, [])
        shards = cut_shards(job.sources, job.reading, output.progress.position, live=not job.writes_file)
        with closing(_work_on(shards, job)) as finished:
            for shard in finished:
                output.add(shard)
                report(output.progress, shard.rejects)
    if job.rejects_path and not (job.rejects or output.progress.rejects):
        # They went with the output that is now replaced. A file named with --rejects may be another run's.
        Path(job.rejects_path).unlink(missing_ok=True)
    return output.progress


def _work_on(shards: Iterable[Shard | None], job: Job) -> Generator[Finished, None, None]:
    if job.scheduler:
        from jrcnorm.corpus.cluster import cluster_map

        return cluster_map(job.work, shards, job.scheduler)
    return ordered_map(job.work, shards, job.workers)


def _open_output(job: Job) -> AbstractContextManager[FileOutput | StreamOutput]:
    if not (job.writes_file and job.output and job.rejects_path):
        return stream_output(job.output, job.rejects, job.work.format)
    return file_output(
        Path(os.path.realpath(job.output) if os.path.islink(job.output) else job.output),
        Path(job.rejects_path).resolve(),
        job.work.format,
        _identity(job),
        lambda lang: job.work.normalizers[lang].signature,
        job.restart,
    )


def _identity(job: Job) -> Identity:
    inputs = hashlib.sha256()
    for source in job.sources:
        inputs.update(ascii((source.location, source.size, source.version)).encode())
    options = job.reading._asdict() | job.work.normalizers.options
    options |= {"format": job.work.format.name}
    task = job.work.task
    if isinstance(task, partial):
        options |= task.keywords["hints"]._asdict()
        task = task.func
    return {
        "inputs": None if any(source.size is None for source in job.sources) else inputs.hexdigest(),
        "the version of jrcnorm": RESULTS_VERSION,
        "the command": task.__name__,
        **{f"--{name.replace('_', '-')}": ascii(value) for name, value in options.items()},
    }

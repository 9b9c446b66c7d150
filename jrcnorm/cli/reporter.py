"""What a run says on standard error: a progress bar, its rejects and a summary."""

import os
import stat
import sys
import time
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

from jrcnorm.cli.messages import say
from jrcnorm.corpus.progress import Progress
from jrcnorm.corpus.runner import Job
from jrcnorm.errors import JrcnormError, counted
from jrcnorm.files.records import Reject

SOME_REJECTED = 3
_MOST_HELD = 10_000
_MOST_LISTED = 20

Item = TypeVar("Item")


class Reporter:
    """Problems are always reported. The rest is left out when the output goes down a pipe."""

    def __init__(self, job: Job, quiet: bool) -> None:
        self._job = job
        self._began = time.monotonic()
        self._started = False
        self._held: list[Reject] = []
        self._bar: Any = None
        sizes = [source.size for source in job.sources]
        self._total = None if None in sizes else sum(filter(None, sizes))
        to_file = bool(job.output) or stat.S_ISREG(os.fstat(1).st_mode)
        self._wants_bar = not quiet and sys.stderr.isatty() and to_file
        watched = sys.stderr.isatty() and (to_file or sys.stdout.isatty())
        self._wants_summary = not quiet and (job.writes_file or watched)

    def update(self, progress: Progress, rejects: list[Reject]) -> None:
        if not self._started:
            self._start(progress)
        if not self._job.rejects_path:
            self._list(rejects, progress)
        if self._bar is not None:
            counts = f"{progress.records:,} records, {progress.rejects:,} rejected"
            self._bar.set_postfix_str(counts, refresh=False)
            self._bar.update(self._done(progress) - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None

    def conclude(self, progress: Progress) -> int:
        """The exit status."""
        where = f", listed in {self._job.rejects_path}" if self._job.rejects_path else ""
        rejected = f"{counted(progress.rejects, 'record')} rejected{where}"
        if progress.all_rejected:
            raise JrcnormError(
                progress.first_reject + (f" ({rejected})" if where or progress.rejects > 1 else "")
            )
        if self._wants_summary:
            found = f"{counted(progress.records, 'record')}, {counted(progress.mentions, 'mention')}"
            self._say(f"{found}, {time.monotonic() - self._began:.1f} s")
        if progress.rejects:
            self._say(f"{rejected}; the first: {progress.first_reject}" if where else rejected)
        return SOME_REJECTED if progress.rejects else 0

    def _list(self, rejects: list[Reject], progress: Progress) -> None:
        """While all records fail for one reason, they wait: the run's one-line error may say it all."""
        self._held += rejects
        one_cause = progress.all_rejected and len({reject.reason for reject in self._held}) == 1
        if not one_cause or len(self._held) > _MOST_HELD:
            for reject in self._held:
                self._say(str(reject))
            self._held = []

    def _start(self, progress: Progress) -> None:
        self._started = True
        if progress.records and self._wants_summary:
            self._say(f"resuming after {counted(progress.records, 'record')}")
        if self._wants_bar:
            from tqdm import tqdm

            # Its monitor thread would be running when the workers are forked.
            tqdm.monitor_interval = 0
            unit = "B" if self._total else " records"
            self._bar = tqdm(
                total=self._total, initial=self._done(progress), unit=unit, unit_scale=True, leave=False
            )

    def _done(self, progress: Progress) -> int:
        return progress.position.bytes_read if self._total else progress.records

    def _say(self, message: str) -> None:
        if self._bar is not None:
            self._bar.clear()
        say(message)


class Rejects:
    """Reports the records that a command with no file of rejects passes over."""

    def __init__(self) -> None:
        self.accepted = self._rejected = 0
        self._listed: list[Reject] = []

    def without(self, items: Iterable[Item | Reject]) -> Iterator[Item]:
        for item in items:
            if isinstance(item, Reject):
                self._rejected += 1
                self._listed += [item] * (self._rejected <= _MOST_LISTED)
            else:
                self.accepted += 1
                yield item

    def require_some_records(self) -> None:
        if not self.accepted:
            raise JrcnormError(str(self._listed[0]) if self._listed else "the input has no records; check it")

    def conclude(self, summary: str | None) -> int:
        """The exit status."""
        count = f"records rejected: {self._rejected:,}" if self._rejected else None
        for line in filter(None, [*map(str, self._listed), count, summary]):
            say(line)
        return SOME_REJECTED if self._rejected else 0

"""Output to standard output, a pipe or a device: written as it comes, and not resumable."""

import io
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from tempfile import TemporaryFile
from typing import IO

from jrcnorm.corpus.formats.format import Format
from jrcnorm.corpus.formats.lines import json_lines
from jrcnorm.corpus.progress import START
from jrcnorm.corpus.work import Finished


class StreamOutput:
    def __init__(self, output: IO[bytes], rejects: Callable[[], IO[bytes]] | None, opening: bytes) -> None:
        self.progress = START
        self._opening = opening
        self._output, self._rejects = output, rejects

    def add(self, shard: Finished) -> None:
        self.progress = self.progress.after(shard)
        if shard.output:
            self.write(shard.output)
        if self._rejects and shard.rejects:
            self._rejects().write(json_lines(reject._asdict() for reject in shard.rejects))
            self._rejects().flush()

    def write(self, data: bytes) -> None:
        """The header waits for the first result, so that a run that fails at once writes nothing."""
        self._output.write(self._opening + data)
        self._output.flush()
        self._opening = b""


@contextmanager
def stream_output(path: str | None, rejects_path: str | None, format: Format) -> Iterator[StreamOutput]:
    with ExitStack() as files:
        stream: IO[bytes] = sys.stdout.buffer
        # Under python -u, that is a raw file, whose write may stop halfway.
        if path or isinstance(stream, io.RawIOBase):
            stream = files.enter_context(open(path or stream.fileno(), "wb", closefd=bool(path)))
        # A run with no rejects leaves the file alone.
        rejects = cache(lambda: files.enter_context(open(rejects_path, "wb"))) if rejects_path else None
        spool = files.enter_context(TemporaryFile()) if format.assemble else stream
        output = StreamOutput(spool, rejects, format.opening())
        yield output
        if not output.progress.all_rejected:
            output.write(b"")
            if format.assemble:
                format.write_assembled(spool, stream)

"""Output to a file: gathered in the folder OUTPUT.partial, resumable from there, and moved into place."""

import io
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from jrcnorm.corpus.formats.format import Format
from jrcnorm.corpus.formats.lines import json_lines
from jrcnorm.corpus.progress import RESTART_ADVICE, START, Checkpoint, Identity, Progress, load_checkpoint
from jrcnorm.corpus.sources import UNFINISHED_SUFFIX
from jrcnorm.corpus.work import Finished
from jrcnorm.errors import JrcnormError
from jrcnorm.files.atomic import atomic_file

_SECONDS_BETWEEN_CHECKPOINTS = 1.0
# The checkpoint is removed first, so that it never describes files that are gone.
_OWN_FILES = ("checkpoint", ".checkpoint.draft", "assembled", "rejects", "output")


class FileOutput:
    """Appends shards to two spools. What lies beyond the last checkpoint is cut off on resuming."""

    def __init__(self, folder: Path, output: io.FileIO, rejects: io.FileIO, identity: Identity) -> None:
        self._folder, self._output, self._rejects = folder, output, rejects
        self._sound = Checkpoint(identity, START, 0, 0)
        self._saved_at = -_SECONDS_BETWEEN_CHECKPOINTS

    @property
    def progress(self) -> Progress:
        return self._sound.progress

    @property
    def resumable(self) -> bool:
        return self._sound.identity["inputs"] is not None and self.progress.records > 0

    def begin(self, opening: bytes, signature: Callable[[str], str], restart: bool) -> None:
        path = self._folder / "checkpoint"
        earlier = None if restart else load_checkpoint(path)
        if earlier:
            self._check_unchanged(earlier, signature)
        if (
            earlier
            and _size(self._output) >= earlier.output_bytes
            and (_size(self._rejects) >= earlier.rejects_bytes)
        ):
            self._sound = earlier
        else:
            path.unlink(missing_ok=True)
        self._output.truncate(self._sound.output_bytes)
        self._rejects.truncate(self._sound.rejects_bytes)
        if self.progress == START:
            _append(self._output, opening)

    def _check_unchanged(self, earlier: Checkpoint, signature: Callable[[str], str]) -> None:
        then, now = earlier.identity, self._sound.identity
        changed = [part for part in then | now if then.get(part) != now.get(part)]
        if not changed and any(signature(lang) != old for lang, old in earlier.progress.signatures.items()):
            changed = ["models or name lists"]
        if changed:
            raise JrcnormError(
                f"{self._folder} holds an unfinished run, and since then these have changed: "
                f"{', '.join(changed)}; undo the change to resume it, or {RESTART_ADVICE}"
            )

    def add(self, shard: Finished) -> None:
        progress = self.progress.after(shard)
        _append(self._output, shard.output)
        _append(self._rejects, json_lines(reject._asdict() for reject in shard.rejects))
        self._sound = Checkpoint(self._sound.identity, progress, _size(self._output), _size(self._rejects))
        if time.monotonic() - self._saved_at >= _SECONDS_BETWEEN_CHECKPOINTS:
            self.save()

    def save(self) -> None:
        if self.resumable:
            os.fsync(self._output.fileno())
            os.fsync(self._rejects.fileno())
            self._sound.save(self._folder / "checkpoint")
            self._saved_at = time.monotonic()

    def publish(self, path: Path, rejects_path: Path, format: Format) -> None:
        """The rejects come first: an output never stands without them."""
        spool = self._folder / "output"
        if self.progress.rejects:
            with atomic_file(rejects_path) as target, (self._folder / "rejects").open("rb") as rejects:
                shutil.copyfileobj(rejects, target)
        if self.progress.all_rejected:
            return
        if format.assemble:
            self.save()
            with atomic_file(path, self._folder / "assembled") as target, spool.open("rb") as chunks:
                format.write_assembled(chunks, target)
        else:
            os.fsync(self._output.fileno())
            self._output.close()
            spool.replace(path)


@contextmanager
def file_output(
    path: Path,
    rejects_path: Path,
    format: Format,
    identity: Identity,
    signature: Callable[[str], str],
    restart: bool,
) -> Iterator[FileOutput]:
    folder = path.with_name(path.name + UNFINISHED_SUFFIX)
    folder.mkdir(exist_ok=True)
    with _locked(folder):
        keep = True
        try:
            with io.FileIO(folder / "output", "a") as spool, io.FileIO(folder / "rejects", "a") as rejects:
                output = FileOutput(folder, spool, rejects, identity)
                output.begin(format.opening(), signature, restart)
                try:
                    yield output
                    output.publish(path, rejects_path, format)
                    keep = False
                except BaseException as error:
                    if keep := output.resumable:
                        # On a full disk, the checkpoint before this one serves.
                        with suppress(OSError, ValueError):
                            output.save()
                        error.add_note(f"the finished work is in {folder}, and the same command resumes it")
                    raise
        finally:
            # Only now that they are closed. Windows keeps the lock's file until the lock is released.
            for name in () if keep else (*_OWN_FILES, "lock"):
                with suppress(OSError):
                    (folder / name).unlink()


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Removes the folder afterwards, if it is empty."""
    from filelock import FileLock, Timeout

    try:
        held = FileLock(folder / "lock").acquire(timeout=0)
    except Timeout:
        raise JrcnormError(f"another run is writing {folder}; wait for it, or choose another -o") from None
    try:
        with held:
            yield
    finally:
        with suppress(OSError):
            if os.listdir(folder) == ["lock"] and sys.platform == "win32":
                (folder / "lock").unlink()
            folder.rmdir()


def _append(file: io.FileIO, data: bytes) -> None:
    rest = memoryview(data)
    try:
        while rest:
            rest = rest[file.write(rest) :]
    except OSError as error:
        raise JrcnormError(f"cannot write {file.name} ({error.strerror}); make room there") from error


def _size(file: io.FileIO) -> int:
    return os.fstat(file.fileno()).st_size

"""Checks where a command is to write, before it reads a corpus, which may take long."""

import os
import stat
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import STANDARD_STREAM, is_url


def check_targets(targets: Sequence[str | None], inputs: Iterable[str]) -> None:
    """None is standard output. An input is known by any link to it, inside a URL and as standard input."""
    read = {_inode(0 if given == STANDARD_STREAM else _local_path(given)) for given in inputs} - {None}
    for target in targets:
        if _inode(target or 1) in read:
            name = target or "standard output"
            raise JrcnormError(f"{name} is one of the inputs, and is never overwritten; write elsewhere")
    paths = [target for target in targets if target]
    for path in paths:
        if is_url(path):
            raise JrcnormError(f"{path}: output goes to a local path; write it there and upload it")
        if os.path.isdir(path) or path.endswith(os.sep):
            raise JrcnormError(f"{path} is a folder; give the path of a file")
        if not Path(path).parent.is_dir():
            raise JrcnormError(f"{path}: there is no folder {Path(path).parent}; create it first")
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise JrcnormError(f"{paths[-1]}: two outputs cannot share a file; give one another path")


def is_stream(path: str | None) -> bool:
    """A device or a pipe, which must not be replaced by a file."""
    if path is None:
        return False
    return path.startswith(("/dev/std", "/dev/fd/")) or (os.path.exists(path) and not os.path.isfile(path))


def _local_path(given: str) -> str:
    """The last link of a chained URL, such as zip://a.csv::b.zip, is the file that holds the rest."""
    if not is_url(given):
        return given
    return os.path.expanduser(given.rpartition("::")[2].removeprefix("file://").removeprefix("local://"))


def _inode(file: str | int) -> tuple[int, int] | None:
    with suppress(OSError):
        status = os.stat(file)
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None

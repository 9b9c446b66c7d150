"""The published corpora's archives and files, which are all UTF-8."""

import lzma
import shutil
import tarfile
from collections.abc import Collection
from pathlib import Path
from tempfile import TemporaryDirectory

from jrcnorm.errors import JrcnormError

_SUFFIX = ".tar.xz"


def unpacked(data: Path, work: Path, only: Collection[str] | None = None) -> Path:
    """The folder of unpacked corpora: `data` itself if it is one, else `work`, filled from its archives.

    `NAME.tar.xz` holds the folder `NAME`. One that `work` already has is not unpacked again,
    and with `only`, just the folders of those names are.
    """
    if not data.is_dir():
        raise JrcnormError(f"{data} is not a folder; give the folder with the corpora or their archives")
    archives = {path.name.removesuffix(_SUFFIX): path for path in sorted(data.glob(f"*{_SUFFIX}"))}
    if all((data / name).is_dir() for name in archives):
        return data
    work.mkdir(parents=True, exist_ok=True)
    for name, archive in archives.items():
        if (only is None or name in only) and not (work / name).is_dir():
            _unpack(archive, work / name)
    return work


def _unpack(archive: Path, folder: Path) -> None:
    # Moved into place when whole, so that an interrupted run leaves nothing that looks finished.
    with TemporaryDirectory(dir=folder.parent) as scratch:
        try:
            shutil.unpack_archive(archive, scratch, filter="data")
            Path(scratch, folder.name).rename(folder)
        except (OSError, EOFError, tarfile.TarError, lzma.LZMAError) as error:
            raise JrcnormError(f"cannot unpack {archive} ({error}); fetch it again") from error


def corpus_text(path: Path) -> str:
    """The file as stored. Offsets count its byte-order mark and carriage returns, so both stay."""
    try:
        return path.read_bytes().decode("utf-8")
    except OSError as error:
        raise JrcnormError(f"{path}: {error.strerror}; the corpus needs this file") from error
    except UnicodeDecodeError as error:
        raise JrcnormError(f"{path} is not UTF-8; use the corpus as published") from error


def corpus_lines(path: Path) -> list[str]:
    """The lines that are not blank, without their ends."""
    lines = corpus_text(path).removeprefix("\ufeff").split("\n")
    return [line.removesuffix("\r") for line in lines if line.strip()]

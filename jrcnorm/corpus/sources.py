"""Turns the paths, folders, globs and URLs that a user gives into a list of files."""

import glob
import os
import stat
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from jrcnorm.errors import NOTICES, JrcnormError, counted
from jrcnorm.files.opening import (
    STANDARD_STREAM,
    WatchedFile,
    access_errors,
    display_name,
    extension,
    file_system,
    is_on_web,
    is_url,
)
from jrcnorm.files.tables import TABLE_EXTENSIONS

INPUT_EXTENSIONS = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys(TABLE_EXTENSIONS, "csv"),
    **dict.fromkeys((".tsv", ".tab"), "tsv"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".txt", ".text"), "text"),
    ".conllu": "conllu",
}
INPUT_FORMATS = tuple(dict.fromkeys(INPUT_EXTENSIONS.values()))

UNFINISHED_SUFFIX = ".partial"
REJECTS_SUFFIX = ".rejects.jsonl"

# What fsspec's file systems call the mark of a file's version.
_VERSION_KEYS = ("ETag", "etag", "generation", "mtime", "modify", "last_modified", "CRC", "created")


class Source(NamedTuple):
    location: str
    size: int | None
    """None for a stream, which can be read only once."""
    version: str = ""
    """Changes when the file does."""
    remote: tuple[Any, str] | None = None
    """A URL's file system and path. Finding them anew would read an archive's index once for each file."""

    def file(self) -> WatchedFile:
        return WatchedFile(self.location, self.remote)


def list_sources(inputs: Sequence[str], *, any_extension: bool = False) -> list[Source]:
    """Inputs keep their order. The files of a folder or a glob are sorted, and hidden ones are left out."""
    sources: list[Source] = []
    skipped = []
    for given in inputs:
        before = len(sources)
        with access_errors(given):
            for source, in_folder in _remote_files(given) if is_url(given) else _local_files(given):
                if in_folder and not any_extension and extension(source.location) not in INPUT_EXTENSIONS:
                    skipped.append(display_name(source.location))
                else:
                    sources.append(source)
        if len(sources) == before:
            raise JrcnormError(
                f"{display_name(given)}: no files to read there; check the path, "
                "or pass --input-format if their extension is unusual"
            )
    if skipped:
        NOTICES.warning(f"skipped {counted(len(skipped), 'file')} of unknown format, such as {skipped[0]}")
    return sources


def _local_source(path: str) -> Source:
    with access_errors(path):
        status = os.fstat(0) if path == STANDARD_STREAM else os.stat(path)
    if not stat.S_ISREG(status.st_mode):
        return Source(path, None)
    size = None if path == STANDARD_STREAM else status.st_size
    return Source(path, size, str(status.st_mtime_ns))


def _local_files(given: str) -> Iterator[tuple[Source, bool]]:
    matches = [given]
    if glob.has_magic(given) and not os.path.exists(given):
        matches = [path for path in sorted(glob.glob(given, recursive=True)) if not _is_ours(path)]
    seen = set()
    for match in matches:
        in_folder = match != STANDARD_STREAM and os.path.isdir(match)
        for path in sorted(_walk(match, ())) if in_folder else [match]:
            # "**" matches a folder and its files alike.
            if path not in seen:
                seen.add(path)
                if extension(path) == ".zip" and os.path.isfile(path):
                    with access_errors(path):
                        yield from _remote_files(f"zip://::{path}")
                else:
                    yield _local_source(path), in_folder


def _walk(folder: str, above: tuple[str, ...]) -> Iterator[str]:
    """Follows links, except those that lead back up."""
    real = os.path.realpath(folder)
    if real in above:
        return
    for entry in list(os.scandir(folder)):
        if _is_wanted([entry.name]):
            yield from _walk(entry.path, (*above, real)) if entry.is_dir() else [entry.path]


def _remote_files(url: str) -> Iterator[tuple[Source, bool]]:
    system, path = file_system(url)
    if url.startswith(("file://", "local://")):
        yield from _local_files(path)
        return
    on_web = is_on_web(url)
    in_folder = not on_web and system.isdir(path)
    if on_web or not (in_folder or (glob.has_magic(path) and not system.exists(path))):
        yield _remote_source(url, (system, path), system.info(path)), False
        return
    # The file system returns bare paths: give them back the URL's host and chained links.
    first, chain, rest = url.partition("::")
    root = path.strip("/")
    prefix = first.rstrip("/").removesuffix(root) if root else first.removesuffix("/") + "/"
    found = system.find(path, detail=True) if in_folder else system.glob(path, detail=True)
    for name, details in sorted(found.items()):
        relative = name.lstrip("/")
        if details["type"] == "file" and _is_wanted(relative.removeprefix(root).split("/")):
            yield _remote_source(f"{prefix}{relative}{chain}{rest}", (system, name), details), in_folder


def _remote_source(url: str, remote: tuple[Any, str], details: dict[str, Any]) -> Source:
    version = next((details[key] for key in _VERSION_KEYS if details.get(key)), "")
    return Source(url, details["size"], str(version), remote=remote)


def _is_wanted(names: Iterable[str]) -> bool:
    # Excel keeps a lock file, ~$name.xlsx, beside an open workbook.
    return not any(name.startswith((".", "~$")) or _is_ours(name) for name in names)


def _is_ours(path: str) -> bool:
    return path.endswith((REJECTS_SUFFIX, UNFINISHED_SUFFIX)) or f"{UNFINISHED_SUFFIX}{os.sep}" in path

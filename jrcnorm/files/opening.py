"""Opens a path, an fsspec URL or standard input, as bytes or as text."""

import codecs
import io
import os
import re
import sys
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import PurePosixPath
from typing import Any, TextIO, cast

from jrcnorm.errors import JrcnormError

Location = str | os.PathLike[str]

STANDARD_STREAM = "-"
KEEP_BYTES = "surrogateescape"
"""Lets a reader refuse the one record that is in another encoding, and not the whole file."""
_ZSTD = "compression.zstd" if sys.version_info >= (3, 14) else "backports.zstd"
COMPRESSIONS = {".gz": "gzip", ".gzip": "gzip", ".bz2": "bz2", ".xz": "lzma", ".zst": _ZSTD}
"""The module for each extension."""

_DAMAGED = "damaged or cut short ({}); get the file again"
_SILENT_SERVER_SECONDS = 300

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


class BadFileError(JrcnormError):
    """The fault is in the file's content, so trying again will not help."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(name, reason)
        self.reason = reason

    def __str__(self) -> str:
        return ": ".join(self.args)


class WatchedFile(os.PathLike[str]):
    """A location that can tell how far it has been read. `remote` is its `file_system`, if known."""

    def __init__(self, location: str, remote: tuple[Any, str] | None = None) -> None:
        self._location = location
        self.remote = remote
        self.stream: io.BufferedReader | None = None

    def __fspath__(self) -> str:
        return self._location

    def bytes_read(self) -> int:
        """Of the file as stored, while it is open."""
        with suppress(OSError, ValueError):
            return self.stream.tell() if self.stream else 0
        return 0


def is_url(location: Location) -> bool:
    return "://" in os.fspath(location)


def is_on_web(url: str) -> bool:
    return url.startswith(("http://", "https://"))


def display_name(location: Location) -> str:
    """The location for messages and output. A URL's password and query, often secret, are left out."""
    name = os.fspath(location)
    if name == STANDARD_STREAM:
        return "standard input"
    name = re.sub(r"(?<=://)[^/@:]*:[^/@]*@", "", name)
    return re.sub(r"((?:^|::)https?://[^?]*)\?.*", r"\1", name)


def compression(location: Location) -> str | None:
    return COMPRESSIONS.get(_file_name(location).suffix)


def extension(location: Location) -> str:
    """The format's extension in lower case: ".csv" for "News.CSV.gz"."""
    name = _file_name(location)
    return (name.with_suffix("") if compression(location) else name).suffix


def _file_name(location: Location) -> PurePosixPath:
    # In a chained URL, such as zip://a.csv::s3://bucket/b.zip, the first link names the file.
    name = display_name(location).lower()
    return PurePosixPath(name.partition("::")[0] if is_url(name) else name)


def encoding_advice(encoding: str | None) -> str:
    return (
        f"not {encoding or 'UTF-8'} text; save it as UTF-8, or name its encoding with --encoding "
        "(Windows uses cp1251 for Cyrillic, and cp1250 for Slavic languages in Latin letters)"
    )


@contextmanager
def open_bytes(location: Location) -> Iterator[io.BufferedReader]:
    """The file's bytes, decompressed. A failure to open or read it is a JrcnormError."""
    name, codec = display_name(location), compression(location)
    with access_errors(location), _open_stored(location) as stored:
        if isinstance(location, WatchedFile):
            location.stream = stored
        if codec is None:
            yield stored
            return
        module = import_module(codec)
        own_errors = [
            getattr(module, error) for error in ("LZMAError", "ZstdError") if hasattr(module, error)
        ]
        try:
            with module.open(stored, "rb") as unpacked:
                yield io.BufferedReader(unpacked)
        except (OSError, EOFError, zlib.error, *own_errors) as error:
            # gzip and bz2 report damage as an OSError with no error number.
            if getattr(error, "errno", None) or isinstance(error, ConnectionError | TimeoutError):
                raise
            raise BadFileError(name, _DAMAGED.format(error)) from error


@contextmanager
def access_errors(location: Location) -> Iterator[None]:
    name = display_name(location)
    try:
        yield
    except JrcnormError:
        raise
    except (zipfile.BadZipFile, tarfile.TarError, zlib.error, EOFError) as error:
        raise BadFileError(name, _DAMAGED.format(error)) from error
    except Exception as error:
        # Each remote file system has errors of its own, and fsspec calls any failure on the web a missing file.
        if not (isinstance(error, OSError) or is_url(location)):
            raise
        cause = (isinstance(error, FileNotFoundError) and error.__cause__) or error
        status = getattr(cause, "status", None)
        if isinstance(cause, FileNotFoundError) or status == 404:
            raise JrcnormError(f"{name}: no such file; check the path") from None
        reason = f"HTTP {status}" if status else getattr(cause, "strerror", None) or str(cause)
        reason = re.sub(r"\w+://\S+", lambda url: display_name(url[0]), reason) or type(cause).__name__
        raise JrcnormError(f"{name}: cannot be read ({reason})") from error


def file_system(url: str) -> tuple[Any, str]:
    """The fsspec file system of a URL, and the path within it."""
    # Importing fsspec takes a tenth of a second, which plain files are spared.
    import fsspec

    try:
        options = {}
        if is_on_web(url):
            from aiohttp import ClientTimeout

            # By default a download has five minutes in all, and a corpus is read as slowly as it is worked on.
            limits = ClientTimeout(sock_connect=_SILENT_SERVER_SECONDS, sock_read=_SILENT_SERVER_SECONDS)
            options["client_kwargs"] = {"timeout": limits}
        return cast(tuple[Any, str], fsspec.url_to_fs(url, **options))
    except ImportError as error:
        advice = "reading it needs pip install 'fsspec[http]'" if is_on_web(url) else error
        raise JrcnormError(f"{display_name(url)}: {advice}") from error


@contextmanager
def _open_stored(location: Location) -> Iterator[io.BufferedReader]:
    name = os.fspath(location)
    if is_url(name):
        # An archive stays open only while its file system is referred to.
        system, path = (isinstance(location, WatchedFile) and location.remote) or file_system(name)
        if is_on_web(name):
            # In one request, since not every server can send a part of a file.
            raw = system.open(path, "rb", block_size=0)
            raw.seekable = lambda: False
        else:
            raw = system.open(path, "rb")
        with io.BufferedReader(raw) as remote:
            yield remote
    else:
        # Not sys.stdin: Python aborts at exit if a thread is still waiting on that.
        own = name != STANDARD_STREAM
        with open(name if own else sys.stdin.fileno(), "rb", closefd=own) as local:
            yield local


@contextmanager
def open_text(location: Location, encoding: str | None = None, errors: str = "strict") -> Iterator[TextIO]:
    """The file's text, with line ends as stored. A byte-order mark overrides `encoding`."""
    name = display_name(location)
    with open_bytes(location) as stream:
        head = stream.peek(4)
        marked = next((codec for mark, codec in _BYTE_ORDER_MARKS.items() if head.startswith(mark)), None)
        if not (marked or encoding) and b"\0" in head[:8]:
            raise BadFileError(
                name,
                "a binary file, or UTF-16 with no byte-order mark; "
                "give it the right extension, or pass --encoding utf-16-le",
            )
        try:
            text = io.TextIOWrapper(stream, marked or encoding or "utf-8", errors, newline="")
        except LookupError:
            raise JrcnormError(f"unknown encoding {encoding!r}; try utf-8, cp1251 or cp1250") from None
        try:
            with text:
                yield text
        except UnicodeError as error:
            raise BadFileError(name, encoding_advice(marked or encoding)) from error


def text_lines(location: Location, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped, with their numbers."""
    with open_text(location, encoding) as text:
        for number, line in enumerate(text, 1):
            if stripped := line.strip():
                yield number, stripped


def undecodable(text: str, encoding: str | None) -> str | None:
    """What to tell the user if `text`, decoded with errors=KEEP_BYTES, has bytes of another encoding."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return encoding_advice(encoding)
    return None

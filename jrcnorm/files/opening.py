"""Opens a path, an fsspec URL or standard input, as bytes or as text."""

import codecs
import io
import lzma
import os
import sys
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import TextIO, cast

from jrcnorm.errors import JrcnormError

Location = str | os.PathLike[str]

STANDARD_STREAM = "-"
COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "xz", ".zst": "zstd"}

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}


def is_url(location: Location) -> bool:
    return "://" in os.fspath(location)


def display_name(location: Location) -> str:
    """The location for messages and output. A URL's query is left out, as it may hold a secret."""
    name = os.fspath(location)
    if name == STANDARD_STREAM:
        return "standard input"
    return name.partition("?")[0] if name.startswith(("http://", "https://")) else name


def compression(location: Location) -> str | None:
    return COMPRESSIONS.get(_file_name(location).suffix)


def extension(location: Location) -> str:
    """The format's extension in lower case: ".csv" for "News.CSV.gz"."""
    name = _file_name(location)
    return (name.with_suffix("") if compression(location) else name).suffix


def _file_name(location: Location) -> PurePosixPath:
    # In a chained URL, such as zip://a.csv::s3://bucket/b.zip, the first link names the file.
    return PurePosixPath(display_name(location).partition("::")[0].lower())


def encoding_advice(encoding: str | None) -> str:
    return (
        f"not {encoding or 'UTF-8'} text; save it as UTF-8, or name its encoding with --encoding "
        "(Windows uses cp1251 for Cyrillic, and cp1250 for Polish, Czech and Slovene)"
    )


@contextmanager
def open_bytes(location: Location) -> Iterator[io.BufferedReader]:
    """The file's bytes, decompressed. A failure to open or read it is a JrcnormError."""
    name = display_name(location)
    try:
        if location == STANDARD_STREAM:
            yield cast(io.BufferedReader, sys.stdin.buffer)
        elif is_url(location) or compression(location):
            with _open_with_fsspec(location) as stream:
                yield io.BufferedReader(stream)
        else:
            # Importing fsspec takes a tenth of a second.
            with open(location, "rb") as plain:
                yield plain
    except FileNotFoundError:
        raise JrcnormError(f"{name}: no such file; check the path") from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        reason = getattr(error, "strerror", None) or error
        raise JrcnormError(f"{name}: cannot be read ({reason}); check the file") from error


def _open_with_fsspec(location: Location) -> io.RawIOBase:
    import fsspec

    try:
        system, path = fsspec.url_to_fs(os.fspath(location))
        return cast(io.RawIOBase, system.open(path, "rb", compression=compression(location)))
    except (ImportError, ValueError) as error:
        raise JrcnormError(f"{display_name(location)}: {error}") from error


@contextmanager
def open_text(location: Location, encoding: str | None = None, errors: str = "strict") -> Iterator[TextIO]:
    """The file's text, with line ends as stored. A byte-order mark overrides `encoding`."""
    name = display_name(location)
    with open_bytes(location) as stream:
        head = stream.peek(4)
        marked = next((codec for mark, codec in _BYTE_ORDER_MARKS.items() if head.startswith(mark)), None)
        if not (marked or encoding) and b"\0" in head[:8]:
            raise JrcnormError(
                f"{name}: a binary file, or UTF-16 with no byte-order mark; "
                "give it the right extension, or pass --encoding utf-16-le"
            )
        try:
            text = io.TextIOWrapper(stream, marked or encoding or "utf-8", errors, newline="")
        except LookupError:
            raise JrcnormError(f"unknown encoding {encoding!r}; try utf-8, cp1251 or cp1250") from None
        try:
            yield text
        except UnicodeError as error:
            raise JrcnormError(f"{name}: {encoding_advice(marked or encoding)}") from error
        finally:
            # Closing the wrapper would close standard input.
            if not text.closed:
                text.detach()


def text_lines(location: Location, encoding: str | None = None) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, stripped, with their numbers."""
    with open_text(location, encoding) as text:
        for number, line in enumerate(text, 1):
            if stripped := line.strip():
                yield number, stripped

"""What an output format is, and the list of them."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from typing import IO, NamedTuple

from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import compression, extension
from jrcnorm.files.records import Result

# A format's name, which is also its extension, and where its Format is: "module.NAME" in this package.
FIND_FORMATS = {
    "jsonl": "jsonl.FORMAT",
    "csv": "spreadsheet.MENTIONS_CSV",
    "tsv": "spreadsheet.MENTIONS_TSV",
    "parquet": "parquet.FORMAT",
    "text": "text.FORMAT",
    "html": "html.FORMAT",
}
NORMALIZE_FORMATS = {
    "auto": "auto.FORMAT",
    "jsonl": "jsonl.FORMAT",
    "csv": "spreadsheet.TABLE_CSV",
    "tsv": "spreadsheet.TABLE_TSV",
    "parquet": "parquet.FORMAT",
    "text": "text.FORMAT",
}

_OTHER_EXTENSIONS = {"txt": "text", "ndjson": "jsonl", "json": "jsonl", "pq": "parquet", "htm": "html"}
_LENGTH_BYTES = 8

Chunks = Callable[[], Iterator[bytes]]
"""Each call goes through all the encoded shards again."""


class Format(NamedTuple):
    encode: Callable[[Sequence[Result]], bytes]
    """Encodes a shard, in a worker."""
    header: bytes = b""
    assemble: Callable[[Chunks, IO[bytes]], None] | None = None
    """Writes the file, for a format that is more than its header followed by its shards."""
    compression: str | None = None

    def opening(self) -> bytes:
        """A spool is this, followed by each shard's `chunk`."""
        return b"" if self.assemble else self._compressed(self.header)

    def chunk(self, results: Sequence[Result]) -> bytes:
        if not results:
            return b""
        data = self.encode(results)
        return len(data).to_bytes(_LENGTH_BYTES) + data if self.assemble else self._compressed(data)

    def write_assembled(self, spool: IO[bytes], output: IO[bytes]) -> None:
        def chunks() -> Iterator[bytes]:
            spool.seek(0)
            while length := spool.read(_LENGTH_BYTES):
                yield spool.read(int.from_bytes(length))

        assert self.assemble
        self.assemble(chunks, output)

    def _compressed(self, data: bytes) -> bytes:
        """All three codecs read streams that follow one another as one."""
        if self.compression == "gzip":
            import gzip

            return gzip.compress(data, compresslevel=4, mtime=0)
        if self.compression:
            return bytes(import_module({"bz2": "bz2", "xz": "lzma"}[self.compression]).compress(data))
        return data


def format_named_by(output: str, formats: dict[str, str]) -> str | None:
    suffix = extension(output).lstrip(".")
    name = _OTHER_EXTENSIONS.get(suffix, suffix)
    return name if name in formats else None


def load_format(name: str, formats: dict[str, str], output: str | None) -> Format:
    module, _, attribute = formats[name].partition(".")
    chosen: Format = getattr(import_module(f"{__package__}.{module}"), attribute)
    codec = compression(output) if output else None
    if codec == "zstd" or (codec and chosen.assemble):
        raise JrcnormError(f"{output}: {name} output cannot be compressed with {codec}; drop that extension")
    return chosen._replace(compression=codec)

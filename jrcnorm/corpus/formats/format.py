"""What an output format is, and the list of them."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from typing import IO, NamedTuple

from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import compression, extension
from jrcnorm.files.records import Result
from jrcnorm.files.workbooks import WORKBOOK_EXTENSIONS

# A format's name, which is also its extension, and where its Format is: "module.NAME" in this package.
FIND_FORMATS = {
    "jsonl": "lines.JSON",
    "csv": "spreadsheet.MENTIONS_CSV",
    "tsv": "spreadsheet.MENTIONS_TSV",
    "parquet": "parquet.FORMAT",
    "text": "lines.TEXT",
    "html": "html.FORMAT",
}
NORMALIZE_FORMATS = {
    "auto": "lines.LIKE_INPUT",
    "jsonl": "lines.JSON",
    "csv": "spreadsheet.TABLE_CSV",
    "tsv": "spreadsheet.TABLE_TSV",
    "parquet": "parquet.FORMAT",
    "text": "lines.TEXT",
}
LEMMATIZE_FORMATS = {
    "jsonl": "lines.JSON",
    "parquet": "parquet.FORMAT",
    "conllu": "conllu.FORMAT",
    "text": "lines.TERMS",
}

_OTHER_EXTENSIONS = {
    "txt": "text",
    "ndjson": "jsonl",
    "json": "jsonl",
    "pq": "parquet",
    "htm": "html",
    "tab": "tsv",
}
# A file so named is expected to be in that format. Any other extension, such as .out, promises nothing.
_KNOWN_FORMATS = {*FIND_FORMATS, *"""
    7z ann arrow avro conll conllu db doc docx feather h5 md npy npz odt orc pdf pickle pkl rar rtf spacy sql
    sqlite sqlite3 tar tgz toml xhtml xml yaml yml zip
""".split()}  # fmt: skip  # noqa: SIM905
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
    """The module that does it."""
    name: str = ""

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
        """All the codecs read streams that follow one another as one."""
        if self.compression == "gzip":
            import gzip

            return gzip.compress(data, compresslevel=4, mtime=0)
        if self.compression:
            return bytes(import_module(self.compression).compress(data))
        return data


def choose_format(output: str | None, asked: str | None, formats: dict[str, str], default: str) -> Format:
    """The one asked for, else the one that the output's extension names, else the default."""
    suffix = extension(output or "")
    named = _OTHER_EXTENSIONS.get(suffix[1:], suffix[1:])
    if suffix in WORKBOOK_EXTENSIONS:
        raise JrcnormError(f"{output}: workbooks are not written; a .csv file opens in Excel")
    if not asked and named in _KNOWN_FORMATS and named not in formats:
        written = ", ".join(name for name in formats if name != "auto")
        raise JrcnormError(f"{output}: this command does not write {named}; it writes {written}")
    name = asked or (named if named in formats else default)
    module, _, attribute = formats[name].partition(".")
    chosen: Format = getattr(import_module(f"{__package__}.{module}"), attribute)
    codec = compression(output or "")
    if codec and chosen.assemble:
        raise JrcnormError(f"{output}: {name} output cannot be compressed; drop that extension")
    return chosen._replace(compression=codec, name=name)

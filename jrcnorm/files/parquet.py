"""Streams the rows of a Parquet file."""

import re
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from tempfile import TemporaryFile
from typing import IO, Any

from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import BadFileError, Location, compression, display_name, open_bytes
from jrcnorm.files.records import ArrowRow, Fields

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise JrcnormError("Parquet needs pip install 'jrcnorm[parquet]'") from None

__all__ = ["pa", "parquet_rows", "pq", "python_values"]


def parquet_rows(location: Location) -> Iterator[tuple[str, Fields, ArrowRow]]:
    name = display_name(location)
    with open_bytes(location) as stream, ExitStack() as copies:
        file: IO[bytes] = stream
        if compression(location) or not stream.seekable():
            # The index of a Parquet file is at its end.
            file = copies.enter_context(TemporaryFile())
            shutil.copyfileobj(stream, file)
        try:
            table = pq.ParquetFile(file, buffer_size=1 << 20, pre_buffer=False)
            batches = table.iter_batches(batch_size=64, use_threads=False)
            for number, (fields, row) in enumerate((row for batch in batches for row in _rows(batch)), 1):
                yield f"{name}, row {number}", fields, row
        except (pa.ArrowException, ValueError, OSError) as error:
            # Arrow reports some damage as an OSError with no error number.
            if getattr(error, "errno", None):
                raise
            raise BadFileError(name, f"not a readable Parquet file ({error})") from error


def _rows(batch: Any) -> Iterator[tuple[Fields, ArrowRow]]:
    names: dict[str, None] = {}
    for position, name in enumerate(batch.schema.names, 1):
        while name in names:
            name = f"{name}_{position}"
        names[name] = None
    batch = batch.rename_columns(list(names))
    for number, values in enumerate(zip(*map(python_values, batch.columns), strict=True)):
        yield dict(zip(names, values, strict=True)), ArrowRow(batch, number)


def python_values(column: Any) -> list[Any]:
    """Python has no nanoseconds, and no year past 9999. A column with such times becomes text."""
    if "[ns" not in str(column.type):
        with suppress(OverflowError, ValueError):
            return list(column.to_pylist())
    values = column.cast(_with_times_as_text(column.type)).to_pylist()
    return [value and _iso(value) for value in values] if pa.types.is_timestamp(column.type) else list(values)


def _with_times_as_text(kind: Any) -> Any:
    if pa.types.is_struct(kind):
        return pa.struct([field.with_type(_with_times_as_text(field.type)) for field in kind])
    if pa.types.is_map(kind):
        return pa.map_(_with_times_as_text(kind.key_type), _with_times_as_text(kind.item_type))
    if pa.types.is_nested(kind):
        return pa.large_list(_with_times_as_text(kind.value_type))
    return pa.string() if pa.types.is_temporal(kind) else kind


def _iso(time: str) -> str:
    """Arrow's "2024-02-01 10:00:00.000+0100", as `isoformat` writes it."""
    time = re.sub(r"(?<=\d) (\d\d:\d\d:\d\d)(\.0+(?!\d))?", r"T\1", time).replace("Z", "+0000")
    return re.sub(r"([+-]\d\d)(\d\d)$", r"\1:\2", time)

"""Streams the rows of a Parquet file."""

import io
from collections.abc import Iterator

from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import BadFileError, Location, display_name, open_bytes
from jrcnorm.files.records import Fields

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise JrcnormError("Parquet needs pip install 'jrcnorm[parquet]'") from None

__all__ = ["pa", "parquet_rows", "pq"]


def parquet_rows(location: Location) -> Iterator[tuple[str, Fields]]:
    name = display_name(location)
    with open_bytes(location) as stream:
        # The index of a Parquet file is at its end.
        seekable = stream if stream.seekable() else io.BytesIO(stream.read())
        try:
            table = pq.ParquetFile(seekable, buffer_size=1 << 20, pre_buffer=False)
            batches = table.iter_batches(batch_size=256, use_threads=False)
            rows = (row for batch in batches for row in batch.to_pylist())
            for number, row in enumerate(rows, 1):
                yield f"{name}, row {number}", row
        except (pa.ArrowException, ValueError, OSError) as error:
            # Arrow reports some damage as an OSError with no error number.
            if getattr(error, "errno", None):
                raise
            raise BadFileError(name, f"not a readable Parquet file ({error})") from error

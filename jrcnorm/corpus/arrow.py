"""pyarrow, or a message on how to get it."""

from jrcnorm.errors import JrcnormError

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise JrcnormError("Parquet needs pip install 'jrcnorm[parquet]'") from None

__all__ = ["pa", "pq"]

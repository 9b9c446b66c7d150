"""Parquet: each record's own fields as columns, and its mentions as a list of structs.

A field that holds objects, or values of several types, becomes text.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import IO, Any

from jrcnorm.corpus.formats.fields import as_text, result_fields
from jrcnorm.corpus.formats.format import Chunks, Format
from jrcnorm.files.parquet import pa, pq
from jrcnorm.files.records import Result
from jrcnorm.mention import Mention

_NUMBERS = {"start": pa.int64(), "end": pa.int64(), "score": pa.float64()}
_MENTIONS = pa.list_(pa.struct([(name, _NUMBERS.get(name, pa.string())) for name in Mention._fields]))
_ROW_GROUP_BYTES = 32 << 20


def _encode(results: Sequence[Result]) -> bytes:
    rows = [result_fields(result) for result in results]
    names = dict.fromkeys(name for row in rows for name in row if name != "mentions")
    columns = {_storable(name): _column([row.get(name) for row in rows]) for name in names}
    mentions = [row["mentions"] for row in rows]
    try:
        columns["mentions"] = pa.array(mentions, _MENTIONS)
    except UnicodeEncodeError:
        mended = [[{key: _storable(value) for key, value in m.items()} for m in row] for row in mentions]
        columns["mentions"] = pa.array(mended, _MENTIONS)
    table = pa.table(columns)
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema) as stream:
        stream.write_table(table)
    return bytes(sink.getvalue())


def _storable(value: Any) -> Any:
    """Half a surrogate pair becomes one question mark, so that offsets hold."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _column(values: list[Any]) -> Any:
    try:
        column = pa.array(values)
    except (pa.ArrowException, OverflowError, UnicodeEncodeError):
        return _text_column(values)
    items = column.type.value_type if pa.types.is_list(column.type) else column.type
    return _text_column(values) if pa.types.is_nested(items) else column


def _text_column(values: list[Any]) -> Any:
    return pa.array([None if value is None else _storable(as_text(value)) for value in values], pa.string())


def _common_schema(chunks: Chunks) -> Any:
    seen: dict[str, dict[Any, None]] = defaultdict(dict)
    for chunk in chunks():
        for field in pa.ipc.open_stream(chunk).schema:
            seen[field.name][field.type] = None
    seen.pop("mentions", None)
    own = [(name, _common_type(list(types))) for name, types in seen.items()]
    return pa.schema([*own, ("mentions", _MENTIONS)])


def _common_type(types: list[Any]) -> Any:
    try:
        schemas = [pa.schema([("field", one)]) for one in types]
        return pa.unify_schemas(schemas, promote_options="permissive").field(0).type
    except pa.ArrowException:
        return pa.string()


def _tables(chunks: Chunks, schema: Any) -> Iterator[Any]:
    for chunk in chunks():
        table = pa.ipc.open_stream(chunk).read_all()
        yield pa.table([_conformed(table, field) for field in schema], schema=schema)


def _conformed(table: Any, field: Any) -> Any:
    if field.name not in table.column_names:
        return pa.nulls(len(table), field.type)
    column = table[field.name]
    if field.type == pa.string() and column.type != field.type:
        return _text_column(column.to_pylist())
    return column.cast(field.type, safe=False)


def _assemble(chunks: Chunks, output: IO[bytes]) -> None:
    schema = _common_schema(chunks)
    with pq.ParquetWriter(output, schema) as writer:
        group, size = [], 0
        for table in _tables(chunks, schema):
            group.append(table)
            size += table.nbytes
            if size >= _ROW_GROUP_BYTES:
                writer.write_table(pa.concat_tables(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.concat_tables(group))


FORMAT = Format(_encode, assemble=_assemble)

"""Parquet: each record's own fields as columns, and its mentions and tokens as lists of structs.

A column from Parquet keeps its type. Any other that holds objects, or values that no one type holds, becomes text.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import IO, Any

from jrcnorm.corpus.formats.fields import MENTION_FIELDS, as_text, result_fields
from jrcnorm.corpus.formats.format import Chunks, Format
from jrcnorm.files.parquet import pa, pq, python_values
from jrcnorm.files.records import Result
from jrcnorm.files.tables import column_key
from jrcnorm.mention import Token

_NUMBERS = dict.fromkeys(("start", "end", "mention", "geonames"), pa.int64())
_NUMBERS |= dict.fromkeys(("score", "latitude", "longitude"), pa.float64())
_ADDED = {
    column: pa.list_(pa.struct([(name, _NUMBERS.get(name, pa.string())) for name in fields]))
    for column, fields in {"mentions": MENTION_FIELDS, "tokens": Token._fields}.items()
}
_ROW_GROUP_BYTES = 32 << 20


def _encode(results: Sequence[Result]) -> bytes:
    runs = groupby(results, lambda result: result.record.row and result.record.row.batch.schema)
    tables = [_table(list(run)) for _, run in runs]
    schema = _common_schema(lambda: tables)
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, schema) as stream:
        for table in tables:
            stream.write_table(_conformed(table, schema))
    return bytes(sink.getvalue())


def _table(results: Sequence[Result]) -> Any:
    rows = [result_fields(result) for result in results]
    stored = _stored_columns(results)
    columns, added = {}, ["mentions"] if results[0].tokens is None else list(_ADDED)
    for name in dict.fromkeys(name for row in rows for name in row if name not in added):
        values = [row.get(name) for row in rows]
        kept = (
            stored[own]
            for own in (name, name.removeprefix("input_"))
            if own in stored
            and all(r.record.fields.get(own) is v for r, v in zip(results, values, strict=True))
        )
        column = next(kept, None)
        columns[_storable(name)] = _column(values) if column is None else column
    for name in added:
        lists = [row[name] for row in rows]
        try:
            columns[name] = pa.array(lists, _ADDED[name])
        except UnicodeEncodeError:
            mended = [
                [{key: _storable(value) for key, value in item.items()} for item in own] for own in lists
            ]
            columns[name] = pa.array(mended, _ADDED[name])
    return pa.table(columns)


def _stored_columns(results: Sequence[Result]) -> dict[str, Any]:
    """The records' own columns as Parquet had them, under the names that they were read by."""
    slices = [row.batch.slice(row.number, 1) for result in results if (row := result.record.row)]
    if not slices:
        return {}
    table = pa.Table.from_batches(slices).combine_chunks()
    names = {column_key(name): name for name in table.column_names}
    own = results[0].record.fields
    return {name: table[name if name in table.column_names else names[column_key(name)]] for name in own}


def _storable(value: Any) -> Any:
    """Half a surrogate pair becomes one question mark, so that offsets hold."""
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _column(values: list[Any]) -> Any:
    if {bool, float} <= set(map(type, values)):
        return _text_column(values)
    try:
        column = pa.array(values)
    except (pa.ArrowException, OverflowError, UnicodeEncodeError):
        return _text_column(values)
    items = column.type.value_type if pa.types.is_list(column.type) else column.type
    return _text_column(values) if pa.types.is_nested(items) else column


def _text_column(values: list[Any]) -> Any:
    return pa.array([None if value is None else _storable(as_text(value)) for value in values], pa.string())


def _common_schema(tables: Callable[[], Iterable[Any]]) -> Any:
    seen: dict[str, dict[Any, None]] = defaultdict(dict)
    for table in tables():
        for field in table.schema:
            seen[field.name][field.type] = None
    seen["mentions"] = {_ADDED["mentions"]: None}
    common = {name: _common_type(list(types)) for name, types in seen.items()}
    # The wider type may not hold every value: a float rounds an id of 19 digits.
    mixed = {name for name, types in seen.items() if len(types) > 1 and common[name] != pa.string()}
    for table in tables() if mixed else ():
        for name in mixed.intersection(table.column_names):
            try:
                table[name].cast(common[name])
            except pa.ArrowException:
                common[name] = pa.string()
    return pa.schema(sorted(common.items(), key=lambda column: column in _ADDED.items()))


def _common_type(types: list[Any]) -> Any:
    try:
        schemas = [pa.schema([("field", one)]) for one in types]
        return pa.unify_schemas(schemas, promote_options="permissive").field(0).type
    except pa.ArrowException:
        return pa.string()


def _conformed(table: Any, schema: Any) -> Any:
    def column(field: Any) -> Any:
        if field.name not in table.column_names:
            return pa.nulls(len(table), field.type)
        own = table[field.name]
        return (
            _text_column(python_values(own))
            if own.type != field.type == pa.string()
            else own.cast(field.type)
        )

    return pa.table(list(map(column, schema)), schema=schema)


def _assemble(chunks: Chunks, output: IO[bytes]) -> None:
    def tables() -> Iterator[Any]:
        return (pa.ipc.open_stream(chunk).read_all() for chunk in chunks())

    schema = _common_schema(tables)
    with pq.ParquetWriter(output, schema) as writer:
        group, size = [], 0
        for table in tables():
            group.append(_conformed(table, schema))
            size += table.nbytes
            if size >= _ROW_GROUP_BYTES:
                writer.write_table(pa.concat_tables(group))
                group, size = [], 0
        if group:
            writer.write_table(pa.concat_tables(group))


FORMAT = Format(_encode, assemble=_assemble)

"""The formats that can be read, by extension."""

from jrcnorm.files.tables import TABLE_EXTENSIONS

INPUT_EXTENSIONS = {
    **dict.fromkeys((".jsonl", ".ndjson", ".json"), "jsonl"),
    **dict.fromkeys(TABLE_EXTENSIONS, "csv"),
    **dict.fromkeys((".tsv", ".tab"), "tsv"),
    **dict.fromkeys((".parquet", ".pq"), "parquet"),
    **dict.fromkeys((".txt", ".text"), "text"),
}
INPUT_FORMATS = tuple(dict.fromkeys(INPUT_EXTENSIONS.values()))

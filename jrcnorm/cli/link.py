"""jrcnorm link: one entity table for a corpus."""

import argparse
import os
import sys
from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path

from tqdm import tqdm

from jrcnorm.cli.input_options import add_input_options, given_language, reading_options
from jrcnorm.cli.rejects import Rejects
from jrcnorm.corpus.formats.format import FIND_FORMATS, format_named_by, load_format
from jrcnorm.corpus.found_records import found_results, write_relinked
from jrcnorm.corpus.sources import Source, list_sources
from jrcnorm.errors import JrcnormError
from jrcnorm.files.atomic import atomic_file
from jrcnorm.files.opening import STANDARD_STREAM
from jrcnorm.linking.corpus import merge_entities
from jrcnorm.linking.entities import EntityCounts
from jrcnorm.linking.entity_table import entity_table

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_RECORD_FORMATS = {name: FIND_FORMATS[name] for name in ("jsonl", "csv", "tsv", "parquet")}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    output = parser.add_argument_group("output")
    output.add_argument(
        "-o",
        "--output",
        metavar="TABLE",
        help="the entity table, .csv or .tsv (default: CSV on standard output)",
    )
    output.add_argument("--records", metavar="OUT", help="also write the input again, with the merged ids")
    output.add_argument("-q", "--quiet", action="store_true", help="no progress bar and no summary")


def run(args: argparse.Namespace) -> int:
    sources = list_sources(args.inputs, any_extension=bool(args.input_format)).sources
    table = None if args.output in (None, STANDARD_STREAM) else Path(args.output)
    separator = _SEPARATORS.get(table.suffix.lower()) if table else ","
    if separator is None:
        raise JrcnormError(f"{table}: the entity table's name ends in .csv or .tsv; both open in Excel")
    _check_outputs([Path(path) for path in (table, args.records) if path], sources)
    if args.records and any(source.size is None for source in sources):
        raise JrcnormError("--records reads the input twice; give a file, not a pipe")
    format_name = format_named_by(args.records or "", _RECORD_FORMATS) or "jsonl"
    record_format = load_format(format_name, _RECORD_FORMATS, args.records)

    reading = (sources, reading_options(args), given_language(args))
    rejects, counts = Rejects(), EntityCounts()
    results = tqdm(
        rejects.without(found_results(*reading)), unit=" records", leave=False, disable=args.quiet or None
    )
    counts.add((result.lang, mention) for result in results for mention in result.mentions)
    rejects.require_some_records()
    merged = merge_entities(counts.entities())
    entities = counts.entities(merged)
    with atomic_file(table) if table else nullcontext(sys.stdout.buffer) as file:
        file.writelines(entity_table(entities, separator))
    if args.records:
        write_relinked(Path(args.records), record_format, Rejects().without(found_results(*reading)), merged)
    summary = (
        f"records: {rejects.accepted:,}, entities: {len(entities):,}, ids merged into others: {len(merged):,}"
    )
    return rejects.conclude(summary if table and not args.quiet else None)


def _check_outputs(outputs: Sequence[Path], sources: Sequence[Source]) -> None:
    """Before the corpus is read, which may take long."""
    taken = {os.path.realpath(source.location) for source in sources}
    for path in outputs:
        if os.path.realpath(path) in taken:
            raise JrcnormError(f"{path} is also an input or the other output; write to another file")
        if not path.parent.is_dir() or (path.exists() and not path.is_file()):
            raise JrcnormError(f"{path}: no file can be written there; give a file in a folder that exists")
        taken.add(os.path.realpath(path))

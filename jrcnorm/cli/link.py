import argparse
import sys
from contextlib import nullcontext
from pathlib import Path

from tqdm import tqdm

from jrcnorm.cli.options import add_input_options, given_language, input_sources, reading_options
from jrcnorm.cli.reporter import Rejects
from jrcnorm.corpus.formats.format import FIND_FORMATS, choose_format
from jrcnorm.corpus.found_records import found_results, write_relinked
from jrcnorm.corpus.targets import check_targets, is_stream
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
    sources = input_sources(args)
    table = None if args.output in (None, STANDARD_STREAM) else Path(args.output)
    separator = _SEPARATORS.get(table.suffix.lower()) if table else ","
    if separator is None:
        raise JrcnormError(f"{table}: the entity table's name ends in .csv or .tsv; both open in Excel")
    targets = [str(table) if table else None, *filter(None, [args.records])]
    check_targets(targets, (source.location for source in sources))
    if stream := next(filter(is_stream, targets), None):
        raise JrcnormError(f"{stream}: no file can be written there; give an ordinary file")
    if args.records and any(source.size is None for source in sources):
        raise JrcnormError("--records reads the input twice; give a file, not a pipe")
    record_format = choose_format(args.records, None, _RECORD_FORMATS, "jsonl")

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

"""jrcnorm link: one entity table for a corpus."""

import argparse
import sys
from codecs import BOM_UTF8
from contextlib import nullcontext
from itertools import groupby, islice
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
from jrcnorm.files.spreadsheet import spreadsheet_rows
from jrcnorm.linking.articles import Articles
from jrcnorm.linking.corpus import link_corpus
from jrcnorm.linking.corrections import read_corrections
from jrcnorm.linking.counts import EntityCounts
from jrcnorm.linking.outputs import Rows, entity_rows, merge_rows, network_rows

_SEPARATORS = {".csv": ",", ".tsv": "\t"}
_RECORD_FORMATS = {name: FIND_FORMATS[name] for name in ("jsonl", "csv", "tsv", "parquet")}
_ROWS_AT_ONCE = 5000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument(
        "--corrections", metavar="TABLE", help="pairs to merge or keep apart: columns first, second and merge"
    )
    output = parser.add_argument_group("output")
    output.add_argument(
        "-o",
        "--output",
        metavar="TABLE",
        help="the entity table, .csv or .tsv (default: CSV on standard output)",
    )
    output.add_argument("--records", metavar="OUT", help="also write the input again, with the merged ids")
    output.add_argument("--merges", metavar="TABLE", help="also write each merge with its reason")
    output.add_argument("--network", metavar="TABLE", help="also write who is mentioned with whom, as edges")
    output.add_argument("-q", "--quiet", action="store_true", help="no progress bar and no summary")


def run(args: argparse.Namespace) -> int:
    sources = input_sources(args)
    table = None if args.output == STANDARD_STREAM else args.output
    for path in filter(None, [table, args.merges, args.network]):
        if Path(path).suffix.lower() not in _SEPARATORS:
            raise JrcnormError(f"{path}: a table's name ends in .csv or .tsv; both open in Excel")
    targets = [table, *filter(None, [args.records, args.merges, args.network])]
    check_targets(targets, [*(source.location for source in sources), *filter(None, [args.corrections])])
    if stream := next(filter(is_stream, targets), None):
        raise JrcnormError(f"{stream}: no file can be written there; give an ordinary file")
    if args.records and any(source.size is None for source in sources):
        raise JrcnormError("--records reads the input twice; give a file, not a pipe")
    record_format = choose_format(args.records, None, _RECORD_FORMATS, "jsonl")
    corrections = read_corrections(args.corrections, args.encoding) if args.corrections else []

    reading = (sources, reading_options(args), given_language(args))
    rejects, counts, articles = Rejects(), EntityCounts(), Articles()
    results = tqdm(
        rejects.without(found_results(*reading)), unit=" records", leave=False, disable=args.quiet or None
    )
    # In CSV and TSV an article is a run of rows with one id.
    for _, rows in groupby(results, lambda result: (result.record.id, result.lang)):
        mentions = [(result.lang, mention) for result in rows for mention in result.mentions]
        counts.add(mentions)
        articles.add(mention for _, mention in mentions)
    rejects.require_some_records()
    linked = link_corpus(counts, corrections)
    _write(table, entity_rows(linked, articles))
    if args.merges:
        _write(args.merges, merge_rows(linked))
    if args.network:
        # A byte-order mark would become a part of the first heading in graph libraries.
        _write(args.network, network_rows(linked, articles), mark=b"")
    if args.records:
        again = Rejects().without(found_results(*reading))
        write_relinked(Path(args.records), record_format, again, linked.id_of)
    summary = f"records: {rejects.accepted:,}, entities: {len(linked.entities):,}"
    summary += f", ids merged into others: {len(linked.merges):,}"
    return rejects.conclude(summary if table and not args.quiet else None)


def _write(path: str | None, rows: Rows, mark: bytes = BOM_UTF8) -> None:
    separator = _SEPARATORS[Path(path).suffix.lower()] if path else ","
    with atomic_file(Path(path)) if path else nullcontext(sys.stdout.buffer) as file:
        file.write(mark)
        while chunk := spreadsheet_rows(islice(rows, _ROWS_AT_ONCE), separator):
            file.write(chunk)

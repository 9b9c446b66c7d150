"""jrcnorm report: the HTML page, from saved output."""

import argparse
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from tqdm import tqdm

from jrcnorm.cli.options import add_input_options, given_language, input_sources, reading_options
from jrcnorm.cli.reporter import Rejects
from jrcnorm.corpus.formats.html import page_format
from jrcnorm.corpus.found_records import found_results, write_results
from jrcnorm.corpus.targets import check_targets, is_stream
from jrcnorm.display.articles import check_belongs
from jrcnorm.errors import JrcnormError
from jrcnorm.files.records import Reject, Result
from jrcnorm.linking.corrections import read_corrections


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_input_options(parser)
    parser.add_argument("--corrections", metavar="TABLE", help="pairs to merge or keep apart, as for link")
    parser.add_argument("-o", "--output", metavar="PAGE", required=True, help="the .html file to write")
    parser.add_argument("-q", "--quiet", action="store_true", help="no progress bar and no summary")


def run(args: argparse.Namespace) -> int:
    sources = input_sources(args)
    if Path(args.output).suffix.lower() not in (".html", ".htm") or is_stream(args.output):
        raise JrcnormError(f"{args.output}: the page is a file whose name ends in .html")
    check_targets(
        [args.output], [*(source.location for source in sources), *filter(None, [args.corrections])]
    )
    corrections = read_corrections(args.corrections, args.encoding) if args.corrections else []
    rejects = Rejects()

    def articles() -> Iterator[Result]:
        found = found_results(sources, reading_options(args), given_language(args))
        sound = rejects.without(_checked(result, args.text_field) for result in found)
        yield from _whole(
            tqdm(sound, unit=" records", leave=False, disable=args.quiet or None), args.text_field
        )
        try:
            rejects.require_some_records()
        except JrcnormError as error:
            error.add_note("the page is made from the output of find, or from link's --records")
            raise

    write_results(Path(args.output), page_format(corrections), articles())
    return rejects.conclude(None if args.quiet else f"records: {rejects.accepted:,}")


def _checked(result: Result | Reject, text_field: str) -> Result | Reject:
    if isinstance(result, Result) and text_field in result.record.fields:
        try:
            check_belongs(result.mentions, result.record.text)
        except JrcnormError as error:
            return Reject(result.record.place, str(error))
    return result


def _whole(results: Iterable[Result], text_field: str) -> Iterator[Result]:
    """In CSV and TSV an article is a run of rows with one id, and its text was not saved."""
    runs = groupby(
        results, lambda result: (text_field in result.record.fields, result.record.id, result.lang)
    )
    for (has_text, _, lang), rows in runs:
        if has_text:
            yield from rows
        else:
            records, _, mentions, *_ = zip(*rows, strict=True)
            yield Result(records[0]._replace(text=""), lang, [each for own in mentions for each in own])

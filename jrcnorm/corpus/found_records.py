"""Reads the output of `find` back, and writes it again with merged ids."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from jrcnorm.corpus.formats.format import Format
from jrcnorm.corpus.reader import Reading, read_records
from jrcnorm.corpus.sources import Source
from jrcnorm.files.atomic import atomic_file
from jrcnorm.files.records import Fields, Record, Reject, Result
from jrcnorm.files.spreadsheet import unguarded
from jrcnorm.files.tables import column_key
from jrcnorm.language import language_code
from jrcnorm.linking.entity import FACTS
from jrcnorm.mention import Mention

_RECORDS_AT_ONCE = 200


def found_results(sources: Sequence[Source], reading: Reading, lang: str | None) -> Iterator[Result | Reject]:
    for source in sources:
        for record in read_records(source.file(), reading):
            yield record if isinstance(record, Reject) else _result(record, lang)


def _result(record: Record, given_lang: str | None) -> Result | Reject:
    fields = dict(record.fields)
    try:
        # In CSV and TSV a row is one mention.
        rows = fields.pop("mentions") if "mentions" in fields else [_taken_mention(fields)]
        mentions = list(map(_mention, rows))
    except (ValueError, OverflowError) as error:
        return Reject(record.place, f"a mention's start, end or score is wrong ({error}); run find again")
    except (LookupError, TypeError):
        return Reject(record.place, "no mentions as jrcnorm find writes them; give the output of find")
    lang = given_lang or language_code(str(fields.get("lang") or ""))
    if mentions and not re.fullmatch("[a-z]{2,3}", lang):
        return Reject(
            record.place, f"no lang, or not a code ({lang!r}); give the record the one that it was read in"
        )
    return Result(record._replace(fields=fields), lang, mentions)


def _taken_mention(fields: Fields) -> Fields:
    """A spreadsheet may have saved the row again, with its own way of writing numbers."""
    headings = {column_key(heading): heading for heading in fields}
    row = {name: fields.pop(headings[column_key(name)]) for name in Mention._fields}
    for name in FACTS:
        fields.pop(headings.get(name, ""), None)
    numbers = {name: float(str(row[name]).replace(",", ".")) for name in ("start", "end", "score")}
    if numbers["start"] % 1 or numbers["end"] % 1:
        raise ValueError("an offset is not whole")
    return row | numbers | {"text": unguarded(str(row["text"]))}


def _mention(row: Mapping[str, Any]) -> Mention:
    start, end, text, lemma, kind, entity_id, score, source = (row[name] for name in Mention._fields)
    if not all(isinstance(value, str) for value in (text, lemma, kind or "", entity_id)):
        raise TypeError
    return Mention(int(start), int(end), text, lemma, kind or None, entity_id, float(score), source)


def write_relinked(
    path: Path, format: Format, results: Iterable[Result], id_of: Callable[[Mention], str]
) -> None:
    def relinked(result: Result) -> Result:
        mentions = [m._replace(entity_id=id_of(m)) for m in result.mentions]
        return result._replace(mentions=mentions)

    write_results(path, format, map(relinked, results))


def write_results(path: Path, format: Format, results: Iterator[Result]) -> None:
    with atomic_file(path) as output, TemporaryFile() as spool:
        target = spool if format.assemble else output
        target.write(format.opening())
        while chunk := format.chunk(list(islice(results, _RECORDS_AT_ONCE))):
            target.write(chunk)
        if format.assemble:
            format.write_assembled(spool, output)

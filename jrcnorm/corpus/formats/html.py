"""The report: one self-contained page."""

import json
from collections.abc import Iterator, Sequence
from functools import partial
from typing import IO

from jrcnorm.corpus.formats.format import Chunks, Format
from jrcnorm.display.articles import Article
from jrcnorm.display.contents import contents
from jrcnorm.display.page import page
from jrcnorm.files.records import Result
from jrcnorm.files.tables import column_key
from jrcnorm.linking.corrections import Correction
from jrcnorm.mention import Mention

# A record's fields that may give an article's date, title and address. The first one that is filled in counts.
_FIELDS = (
    "date published published_at publication_date date_published date_publish pub_date datetime timestamp created_at",
    "title headline",
    "url link",
)


def _article(result: Result) -> Article:
    record, lang, mentions = result.record, result.lang, result.mentions
    filled = {column_key(name): value for name, value in record.fields.items() if value not in (None, "")}
    date, title, url = (
        next((str(filled[key]) for key in map(column_key, names.split()) if key in filled), "")
        for names in _FIELDS
    )
    return Article(record.text, mentions, lang, record.id, date, title, url)


def _encode(results: Sequence[Result]) -> bytes:
    return json.dumps(list(map(_article, results))).encode()


def _assemble(corrections: Sequence[Correction], chunks: Chunks, output: IO[bytes]) -> None:
    def articles() -> Iterator[Article]:
        for chunk in chunks():
            for text, mentions, *rest in json.loads(chunk):
                yield Article(text, list(map(Mention._make, mentions)), *rest)

    output.write(page(contents(articles, corrections)))


def page_format(corrections: Sequence[Correction] = ()) -> Format:
    return Format(_encode, assemble=partial(_assemble, corrections))


FORMAT = page_format()

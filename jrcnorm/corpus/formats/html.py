import json
from collections.abc import Sequence
from typing import IO

from jrcnorm.corpus.formats.format import Chunks, Format
from jrcnorm.display.articles import Article, article_html
from jrcnorm.display.entities import EntityTable, Sighting, sightings
from jrcnorm.display.page import write_page
from jrcnorm.files.records import Result


def _encode(results: Sequence[Result]) -> bytes:
    articles = [Article(record.text, mentions, lang, record.id) for record, lang, mentions in results]
    return json.dumps([(article_html(article), sightings(article)) for article in articles]).encode()


def _assemble(chunks: Chunks, output: IO[bytes]) -> None:
    """Two passes, so that only the table is ever held in memory."""
    table = EntityTable()
    for chunk in chunks():
        for _, seen in json.loads(chunk):
            table.add_article(map(Sighting._make, seen))
    write_page(table, (html for chunk in chunks() for html, _ in json.loads(chunk)), output)


FORMAT = Format(_encode, assemble=_assemble)

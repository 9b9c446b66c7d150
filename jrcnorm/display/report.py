from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from jrcnorm.display.articles import Article, article_html
from jrcnorm.display.entities import EntityTable, sightings
from jrcnorm.display.page import encoded, fragment, write_page
from jrcnorm.errors import JrcnormError
from jrcnorm.files.atomic import atomic_file
from jrcnorm.mention import Mention


class Report:
    """Articles with their names marked, and one table of their entities."""

    def __init__(self, articles: Iterable[Article]) -> None:
        self._table = EntityTable()
        self._articles: list[str] = []
        for article in map(_checked, articles):
            self._articles.append(article_html(article))
            self._table.add_article(sightings(article))

    def __repr__(self) -> str:
        return f"<Report: articles={self._table.articles}, entities={len(self._table)}>"

    def _repr_html_(self) -> str:
        return encoded("".join(fragment(self._table, self._articles))).decode()

    def save(self, path: str | PathLike[str]) -> None:
        """Writes one page that needs no other file."""
        with atomic_file(Path(path)) as file:
            write_page(self._table, self._articles, file)


def show(text: str, mentions: Iterable[Mention], lang: str = "") -> Report:
    """A report on one text. As the last value of a Jupyter cell, it is displayed."""
    return Report([Article(text, list(mentions), lang)])


def _checked(article: Article) -> Article:
    if isinstance(article, Article) and isinstance(article.text, str):
        mentions = list(article.mentions)
        if all(isinstance(mention, Mention) for mention in mentions):
            return article._replace(mentions=mentions)
    raise JrcnormError(f"cannot show {article!r:.80}; give an Article with a text and its list of Mention")

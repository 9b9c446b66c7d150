"""Results to show in a notebook or save as a page."""

from collections.abc import Iterable
from html import escape
from os import PathLike
from pathlib import Path

from jrcnorm.display.articles import Article, check_belongs
from jrcnorm.display.contents import contents
from jrcnorm.display.page import page
from jrcnorm.errors import JrcnormError
from jrcnorm.files.atomic import atomic_file
from jrcnorm.language import language_code
from jrcnorm.mention import Mention

_PERMISSIONS = "allow-scripts allow-forms allow-downloads allow-popups allow-popups-to-escape-sandbox"
_IN_CAPTION = 10


class Report:
    """The entities of some articles, their mentions in context, and the results to check."""

    def __init__(self, articles: Iterable[Article]) -> None:
        checked = list(map(_checked, articles))
        self._contents = contents(lambda: checked)

    def __repr__(self) -> str:
        return "<Report: articles={articles}, entities={entities}>".format_map(self._contents["totals"])

    def _repr_html_(self) -> str:
        """A frame keeps the page's styles, keys and scripts apart from the notebook's.

        The caption is what remains where a notebook is not trusted.
        """
        height = 640 if self._contents["totals"]["articles"] > 1 else 400
        names = ", ".join(entity["label"] for entity in self._contents["entities"][:_IN_CAPTION]) or "nothing"
        caption = escape(names).encode(errors="replace").decode()
        return (
            f'<iframe title="Names found by jrcnorm" sandbox="{_PERMISSIONS}" '
            f'style="width:100%;height:{height}px;box-sizing:border-box;border:1px solid #8884;resize:vertical" '
            f'srcdoc="{escape(page(self._contents).decode())}"></iframe>'
            # These classes keep MathJax from typesetting what stands between dollar signs.
            f'<small class="tex2jax_ignore mathjax_ignore">Most mentioned: {caption}</small>'
        )

    def save(self, path: str | PathLike[str]) -> None:
        """Writes one page that needs no other file."""
        with atomic_file(Path(path)) as file:
            file.write(page(self._contents))


def show(text: str, mentions: Iterable[Mention], lang: str = "") -> Report:
    """A report on one text. As the last value of a Jupyter cell, it is displayed."""
    return Report([Article(text, list(mentions), lang)])


def _checked(article: Article) -> Article:
    if isinstance(article, Article) and isinstance(article.text, str):
        mentions = list(article.mentions)
        if all(isinstance(mention, Mention) for mention in mentions):
            check_belongs(mentions, article.text)
            # A data frame's missing value is no title or address.
            title, url = (value if isinstance(value, str) else "" for value in (article.title, article.url))
            lang = language_code(article.lang)
            return Article(article.text, mentions, lang, str(article.id), article.date, title, url)
    raise JrcnormError(f"cannot show {article!r:.80}; give an Article with a text and its list of Mention")

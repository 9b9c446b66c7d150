from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

from jrcnorm.errors import JrcnormError
from jrcnorm.mention import Mention


class Article(NamedTuple):
    text: str
    mentions: Sequence[Mention]
    lang: str = ""
    id: str = ""


def article_html(article: Article) -> str:
    lang = escape(article.lang)
    heading = f'<b class="jn-lang">{lang}</b> {escape(str(article.id))}' if lang else escape(str(article.id))
    text = "".join(_marked(article.text, article.mentions))
    return f'<article><header>{heading}</header><p lang="{lang}">{text}</p></article>\n'


def _marked(text: str, mentions: Sequence[Mention]) -> Iterator[str]:
    """Marks nest as their spans do. One that would cross the end of another is cut there."""
    done = 0
    open_ends: list[int] = []

    def advance(position: int) -> Iterator[str]:
        nonlocal done
        while open_ends and open_ends[-1] <= position:
            yield escape(text[done : open_ends[-1]]) + "</mark>"
            done = open_ends.pop()
        yield escape(text[done:position])
        done = position

    for mention in sorted(mentions, key=lambda mention: (mention.start, -mention.end)):
        _check_belongs(mention, text)
        yield from advance(mention.start)
        yield _opening_tag(mention)
        open_ends.append(min([mention.end, *open_ends[-1:]]))
    yield from advance(len(text))


def _check_belongs(mention: Mention, text: str) -> None:
    # The text of a span in several parts leaves out what lies between them.
    enclosed = text[mention.start : mention.end]
    if enclosed != mention.text and not all(word in enclosed for word in mention.text.split()):
        raise JrcnormError(
            f"{mention.text!r:.60} is not at {mention.start}-{mention.end} of the text; "
            "give each text with its own mentions"
        )


def _opening_tag(mention: Mention) -> str:
    kind = mention.type or ""
    attributes = {
        "data-type": kind,
        "data-entity": mention.entity_id,
        "title": f"{mention.lemma}\n{kind} {mention.entity_id}\n{mention.source}, score {mention.score:.2f}",
    }
    # The style sheet draws the base form, so a copied article is the original text.
    if mention.lemma != mention.text:
        attributes["data-lemma"] = mention.lemma
    return "<mark" + "".join(f' {name}="{escape(value)}"' for name, value in attributes.items()) + ">"

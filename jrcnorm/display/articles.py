"""A text with its names marked."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from jrcnorm.errors import JrcnormError
from jrcnorm.mention import Mention


class Article(NamedTuple):
    text: str
    mentions: Sequence[Mention]
    lang: str = ""
    id: str = ""
    date: str | datetime.date | None = None
    title: str = ""
    url: str = ""


Passes = Callable[[], Iterable[Article]]
"""Each call goes through the corpus again. An article whose text was not saved has an empty one."""


def check_belongs(mentions: Iterable[Mention], text: str) -> None:
    for mention in mentions:
        # The text of a span in several parts leaves out what lies between them.
        enclosed = text[mention.start : mention.end]
        if enclosed != mention.text and not all(word in enclosed for word in mention.text.split()):
            raise JrcnormError(
                f"{mention.text!r:.60} is not at {mention.start}-{mention.end} of the text; "
                "give each text with its own mentions"
            )

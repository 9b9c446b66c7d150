"""The articles whose text the page holds."""

import random
import re
from bisect import bisect_left
from collections.abc import Callable, Sequence

from jrcnorm.display.articles import Article
from jrcnorm.mention import Mention

MOST_CHARACTERS = 8_000_000
MOST_TEXTS = 10_000
LONGEST_IN_SAMPLE = 200_000

_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")


def sample(lengths: Sequence[int]) -> dict[int, int]:
    """How many characters to keep, by the article's number. One corpus always gives the same sample."""
    numbers = [number for number, length in enumerate(lengths) if length]
    if len(numbers) <= MOST_TEXTS and sum(lengths) <= MOST_CHARACTERS:
        return {number: lengths[number] for number in numbers}
    kept, room = {}, MOST_CHARACTERS
    for number in random.Random(0).sample(numbers, min(len(numbers), MOST_TEXTS)):
        length = min(lengths[number], LONGEST_IN_SAMPLE)
        if (room := room - length) < 0:
            break
        kept[number] = length
    return kept


def text_row(article: Article, length: int, entity_of: Callable[[Mention], int]) -> dict[str, object]:
    text = article.text[:length]
    # JavaScript counts an emoji as two characters.
    wide = [match.start() for match in _TWO_UNITS.finditer(text)]
    marks = [
        (
            mention.start + bisect_left(wide, mention.start),
            mention.end + bisect_left(wide, mention.end),
            entity_of(mention),
            round(mention.score, 2),
            "" if mention.lemma == mention.text else mention.lemma,
        )
        for mention in sorted(article.mentions, key=lambda mention: (mention.start, -mention.end))
        if mention.entity_id and mention.start < mention.end <= length
    ]
    own = {"id": article.id, "lang": article.lang, "title": article.title, "url": article.url}
    return own | {"text": text, "cut": length < len(article.text), "marks": marks}

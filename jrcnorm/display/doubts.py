"""The results that the page offers for checking."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from jrcnorm.display.articles import Article
from jrcnorm.language import LANGUAGES
from jrcnorm.mention import Mention
from jrcnorm.normalizer import Normalizer

DOUBTFUL_BELOW = 0.9
_MOST_DOUBTS = 500
_CONTEXT = 160
_MOST_RIVALS = 3
_LEAST_RIVAL_SCORE = 0.01


class Doubt(NamedTuple):
    lang: str
    mention: Mention
    before: str
    after: str
    article: int


class Doubts:
    """One for each language, form and base form: its mention with the lowest score."""

    def __init__(self) -> None:
        self._lowest: dict[tuple[str, str, str], Doubt] = {}
        self._counts: Counter[tuple[str, str, str]] = Counter()

    def __len__(self) -> int:
        return len(self._lowest)

    def add(self, number: int, article: Article) -> None:
        for mention in article.mentions:
            if mention.score < DOUBTFUL_BELOW and mention.entity_id:
                key = article.lang, mention.text, mention.lemma
                self._counts[key] += 1
                if key not in self._lowest or mention.score < self._lowest[key].mention.score:
                    before = article.text[max(0, mention.start - _CONTEXT) : mention.start]
                    after = article.text[mention.end : mention.end + _CONTEXT]
                    self._lowest[key] = Doubt(article.lang, mention, before, after, number)

    def rows(self, entity_of: Callable[[Mention], int]) -> list[dict[str, object]]:
        lowest = sorted(self._lowest.values(), key=lambda doubt: doubt.mention.score)[:_MOST_DOUBTS]
        rivals: dict[Doubt, list[str]] = {}
        # One language's tables at a time are in memory.
        for lang in {doubt.lang for doubt in lowest}.intersection(LANGUAGES):
            normalizer = Normalizer(lang)
            rivals |= {doubt: _rivals(doubt, normalizer) for doubt in lowest if doubt.lang == lang}
        return [
            {
                "lang": doubt.lang,
                "text": doubt.mention.text,
                "lemma": doubt.mention.lemma,
                "score": round(doubt.mention.score, 2),
                "entity": entity_of(doubt.mention),
                "count": self._counts[doubt.lang, doubt.mention.text, doubt.mention.lemma],
                "before": doubt.before,
                "after": doubt.after,
                "article": doubt.article,
                "rivals": rivals.get(doubt, []),
            }
            for doubt in lowest
        ]


def _rivals(doubt: Doubt, normalizer: Normalizer) -> list[str]:
    mention = doubt.mention
    # In the excerpt the name may be found with other bounds. Then it is read alone.
    for before, after in (doubt.before, doubt.after), ("", ""):
        for reason in normalizer.explain(before + mention.text + after):
            if (reason.mention.start, reason.mention.text) == (len(before), mention.text):
                return [
                    reading.lemma
                    for reading in reason.alternatives
                    if reading.lemma != mention.lemma and reading.score >= _LEAST_RIVAL_SCORE
                ][:_MOST_RIVALS]
    return []

"""jrcnorm, with its defaults."""

from collections.abc import Iterable, Iterator, Sequence

from benchmarks.systems.interface import Found, Span, System
from jrcnorm.mention import Mention
from jrcnorm.normalizer import Normalizer


class Adapter(System):
    def __init__(self, lang: str) -> None:
        self._normalizer = Normalizer(lang)

    def normalize(self, name: str) -> str:
        return self._normalizer.normalize(name)

    def normalize_spans(self, text: str, spans: Sequence[Span]) -> list[str]:
        return _lemmas(self._normalizer.normalize_spans(text, spans))

    def pipe_spans(self, documents: Iterable[tuple[str, Sequence[Span]]]) -> Iterator[list[str]]:
        return map(_lemmas, self._normalizer.pipe_spans(documents))

    def find(self, text: str) -> list[Found]:
        return _found(self._normalizer.find(text))

    def pipe(self, texts: Iterable[str], workers: int) -> Iterator[list[Found]]:
        return map(_found, self._normalizer.pipe(texts, workers=workers))

    def pipe_lemmas(self, texts: Iterable[str]) -> Iterator[object]:
        return self._normalizer.pipe_lemmas(texts)


def _lemmas(mentions: list[Mention]) -> list[str]:
    return [mention.lemma for mention in mentions]


def _found(mentions: list[Mention]) -> list[Found]:
    return [(mention.start, mention.end, mention.type) for mention in mentions]

"""What the benchmark asks of a system, and the part that word lemmatizers share."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import starmap

Span = Sequence[Sequence[int]]
Found = tuple[int, int, str | None]

_WORD = re.compile(r"[^\W\d_]+(?:['’ʼ][^\W\d_]+)*")


def span_text(text: str, span: Span) -> str:
    return " ".join(text[start:end] for start, end in span)


class System:
    def __init__(self, lang: str) -> None:
        self.lang = lang

    def normalize(self, name: str) -> str:
        raise NotImplementedError

    def normalize_spans(self, text: str, spans: Sequence[Span]) -> list[str]:
        return [self.normalize(span_text(text, span)) for span in spans]

    def pipe_spans(self, documents: Iterable[tuple[str, Sequence[Span]]]) -> Iterator[list[str]]:
        return starmap(self.normalize_spans, documents)

    def find(self, text: str) -> list[Found]:
        raise NotImplementedError

    def pipe(self, texts: Iterable[str], workers: int) -> Iterator[list[Found]]:
        return map(self.find, texts)

    def lemmatize(self, text: str, tokens: Sequence[Span]) -> list[str]:
        raise NotImplementedError

    def pipe_lemmas(self, texts: Iterable[str]) -> Iterator[object]:
        raise NotImplementedError


class WordByWord(System):
    """Lemmatizes each word alone. Punctuation and capitals are put back, which the tools leave to callers."""

    def lemma(self, word: str) -> str:
        raise NotImplementedError

    def lemmatize(self, text: str, tokens: Sequence[Span]) -> list[str]:
        return [self.lemma(span_text(text, token)) for token in tokens]

    def normalize(self, name: str) -> str:
        return _WORD.sub(lambda match: _cased_like(match[0], self.lemma(match[0])), name)


def _cased_like(word: str, lemma: str) -> str:
    return "".join(
        letter.upper() if word.isupper() or word[at : at + 1].isupper() else letter.lower()
        for at, letter in enumerate(lemma)
    )

"""spaCy's `md` news pipelines, without the parser."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import spacy
from spacy.tokens import Doc

from benchmarks.systems.catalogue import spacy_model
from benchmarks.systems.interface import Found, Span, System

_TYPES = {
    "persName": "PER",
    "placeName": "LOC",
    "geogName": "LOC",
    "orgName": "ORG",
    "PER": "PER",
    "DERIV_PER": "PER",
    "LOC": "LOC",
    "ORG": "ORG",
}


class Adapter(System):
    def __init__(self, lang: str) -> None:
        [model] = spacy_model(Path(sys.prefix), lang)
        self._nlp = spacy.load(model, exclude=["parser"])

    def pipe(self, texts: Iterable[str], workers: int) -> Iterator[list[Found]]:
        for doc in self._nlp.pipe(texts):
            yield [(name.start_char, name.end_char, _TYPES.get(name.label_)) for name in doc.ents]

    def normalize_spans(self, text: str, spans: Sequence[Span]) -> list[str]:
        doc = self._nlp(text, disable=["ner"])
        return [" ".join(_lemma(doc, start, end) for start, end in span) for span in spans]

    def lemmatize(self, text: str, tokens: Sequence[Span]) -> list[str]:
        words = [text[start:end] for [(start, end)] in tokens]
        spaces = [text[end : end + 1].isspace() for [(_, end)] in tokens]
        return [token.lemma_ for token in self._nlp(Doc(self._nlp.vocab, words, spaces), disable=["ner"])]


def _lemma(doc: Doc, start: int, end: int) -> str:
    tokens = doc.char_span(start, end)
    return doc.text[start:end] if tokens is None else tokens.lemma_

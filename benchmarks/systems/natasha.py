"""Natasha's whole pipeline on each document, then `span.normalize`."""

from collections.abc import Sequence

from natasha import (
    Doc,
    MorphVocab,
    NewsEmbedding,
    NewsMorphTagger,
    NewsNERTagger,
    NewsSyntaxParser,
    Segmenter,
)
from natasha.doc import DocSpan

from benchmarks.systems.interface import Found, Span, System, span_text


class Adapter(System):
    def __init__(self, lang: str) -> None:
        embedding = NewsEmbedding()
        self._segmenter = Segmenter()
        self._vocabulary = MorphVocab()
        self._morphology = NewsMorphTagger(embedding)
        self._syntax = NewsSyntaxParser(embedding)
        self._names = NewsNERTagger(embedding)

    def find(self, text: str) -> list[Found]:
        doc = self._analyse(text)
        for span in doc.spans:
            span.normalize(self._vocabulary)
        return [(span.start, span.stop, span.type) for span in doc.spans]

    def normalize_spans(self, text: str, spans: Sequence[Span]) -> list[str]:
        doc = self._analyse(text)
        types = {(span.start, span.stop): span.type for span in doc.spans}
        by_start = {token.start: token for token in doc.tokens}
        lemmas = []
        for span in spans:
            form = span_text(text, span)
            tokens = [by_start[at] for start, end in span for at in range(start, end) if at in by_start]
            start, end = span[0][0], span[-1][1]
            # As an ORG, a span that the tagger did not find keeps its dependents inflected.
            given = DocSpan(start, end, types.get((start, end), "ORG"), form, tokens)
            given.normalize(self._vocabulary)
            on_token_bounds = "".join(token.text for token in tokens) == "".join(form.split())
            lemmas.append(given.normal if on_token_bounds else form)
        return lemmas

    def _analyse(self, text: str) -> Doc:
        doc = Doc(text)
        doc.segment(self._segmenter)
        doc.tag_morph(self._morphology)
        doc.parse_syntax(self._syntax)
        doc.tag_ner(self._names)
        return doc

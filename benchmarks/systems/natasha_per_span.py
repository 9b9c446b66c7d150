"""Natasha's whole pipeline on each span alone, without its document."""

from collections.abc import Sequence

from benchmarks.systems import natasha
from benchmarks.systems.interface import Span, span_text


class Adapter(natasha.Adapter):
    def normalize_spans(self, text: str, spans: Sequence[Span]) -> list[str]:
        return [self.normalize(span_text(text, span)) for span in spans]

    def normalize(self, name: str) -> str:
        return super().normalize_spans(name, [[(0, len(name))]])[0]

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from jrcnorm.errors import JrcnormError
from jrcnorm.files.records import Record, Reject
from jrcnorm.mention import Mention
from jrcnorm.normalizer import Normalizer
from jrcnorm.recognition.given_spans import read_span

Task = Callable[[Normalizer, Sequence[Record]], Iterable[list[Mention] | Reject]]


class Normalizers:
    """One a language, all with the same options, each loaded when first needed."""

    def __init__(self, options: dict[str, Any]) -> None:
        self.options = options
        self._loaded: dict[str, Normalizer] = {}

    def __getitem__(self, lang: str) -> Normalizer:
        if lang not in self._loaded:
            self._loaded[lang] = Normalizer(lang, **self.options)
        return self._loaded[lang]

    def __reduce__(self) -> tuple[Any, ...]:
        """Another process loads its own."""
        return Normalizers, (self.options,)


def find_names(normalizer: Normalizer, records: Sequence[Record]) -> Iterable[list[Mention]]:
    return normalizer.pipe([record.text for record in records])


def normalize_given(normalizer: Normalizer, records: Sequence[Record]) -> Iterator[list[Mention] | Reject]:
    names = iter(normalizer.normalize_names([r.text for r in records if r.is_name and r.text]))
    faults = [None if record.is_name else _fault_in_spans(record) for record in records]
    sound = [r for r, fault in zip(records, faults, strict=True) if not r.is_name and not fault]
    on_spans = normalizer.pipe_spans((record.text, record.fields["spans"]) for record in sound)
    for record, fault in zip(records, faults, strict=True):
        if record.is_name:
            yield [next(names)] if record.text else []
        else:
            yield fault or next(on_spans)


def _fault_in_spans(record: Record) -> Reject | None:
    try:
        for span in record.fields["spans"]:
            read_span(span, len(record.text))
    except JrcnormError as error:
        return Reject(record.place, str(error), record.fields)
    return None

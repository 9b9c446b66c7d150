"""What a command does with a batch of records in one language, and the Normalizers that do it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from jrcnorm.errors import JrcnormError
from jrcnorm.files.conllu import text_of
from jrcnorm.files.records import Record, Reject
from jrcnorm.files.tables import column_key
from jrcnorm.lemmas.hints import Hint
from jrcnorm.mention import Mention, Token
from jrcnorm.normalizer import Normalizer
from jrcnorm.recognition.given_spans import read_span


class Lemmatized(NamedTuple):
    """The last fields of a `Result`."""

    mentions: list[Mention]
    tokens: list[Token]
    sentences: Sequence[Sequence[Token]] = ()


Task = Callable[[Normalizer, Sequence[Record]], Iterable[list[Mention] | Lemmatized | Reject]]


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


def lemmatize(normalizer: Normalizer, records: Sequence[Record]) -> Iterator[Lemmatized]:
    split = normalizer.pipe_lemmas([record.text for record in records if not record.sentences])
    given = normalizer.pipe_tokens([text_of(record.sentences) for record in records if record.sentences])
    for record in records:
        tokens = next(given if record.sentences else split)
        yield Lemmatized(list(dict.fromkeys([token.mention for token in tokens if token.mention])), tokens)


def lemmatize_sentences(normalizer: Normalizer, records: Sequence[Record]) -> Iterator[Lemmatized]:
    for record, done in zip(records, lemmatize(normalizer, records), strict=True):
        yield (
            done
            if record.sentences
            else done._replace(sentences=normalizer.sentences(record.text, done.tokens))
        )


class HintOptions(NamedTuple):
    """For bare names. A cell that says something outranks the value for all."""

    gender: str = ""
    type: str = ""
    gender_column: str = ""
    type_column: str = ""

    def of(self, record: Record) -> Hint | Reject:
        cells = {column_key(key): value for key, value in record.fields.items()}
        columns = self.gender_column, self.type_column
        for column in columns:
            if column and column_key(column) not in cells:
                own = ", ".join(list(record.fields)[:8])
                return Reject(
                    record.place, f"no column {column!r} for the hints (it has {own})", record.fields
                )
        gender, kind = (cells[column_key(column)] if column else "" for column in columns)
        try:
            return Hint.of(Hint.of(gender, "").gender or self.gender, Hint.of("", kind).type or self.type)
        except JrcnormError as error:
            return Reject(record.place, str(error), record.fields)


def normalize_given(
    normalizer: Normalizer, records: Sequence[Record], hints: HintOptions | None = None
) -> Iterator[list[Mention] | Reject]:
    hinted = [hints.of(r) if hints and r.is_name and r.text else Hint() for r in records]
    bare = [
        (r.text, *hint)
        for r, hint in zip(records, hinted, strict=True)
        if r.is_name and r.text and isinstance(hint, Hint)
    ]
    texts, genders, types = zip(*bare, strict=True) if bare else ((), (), ())
    names = iter(
        normalizer.normalize_names(texts, gender=genders if hints else None, type=types if hints else None)
    )
    faults = [
        hint if isinstance(hint, Reject) else None if r.is_name else _fault_in_spans(r)
        for r, hint in zip(records, hinted, strict=True)
    ]
    sound = [r for r, fault in zip(records, faults, strict=True) if not r.is_name and not fault]
    on_spans = normalizer.pipe_spans((record.text, record.fields["spans"]) for record in sound)
    for record, fault in zip(records, faults, strict=True):
        if record.is_name and not fault:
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


TOKEN_TASKS = (lemmatize, lemmatize_sentences)
"""Those that have work in a text with no letters."""

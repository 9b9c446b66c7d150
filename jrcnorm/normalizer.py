"""The public interface."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Sized
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from jrcnorm.errors import JrcnormError
from jrcnorm.language import LANGUAGES, language_code
from jrcnorm.lemmas.explanation import Explanation
from jrcnorm.lemmas.hints import Hint, one_for_each
from jrcnorm.lemmas.protocol import EndingClassifier
from jrcnorm.lexicon.lists.formats import list_rows
from jrcnorm.lexicon.names import Name, compile_names
from jrcnorm.lexicon.word_lookup import lookup_for
from jrcnorm.linking.entity import Entity, describe
from jrcnorm.mention import MAX_DOCUMENT_CHARS, Mention, Parts, Token
from jrcnorm.parallel.batches import batches_of, rows_in_order
from jrcnorm.pipeline import Pipeline, gc_paused
from jrcnorm.recognition.given_spans import read_span
from jrcnorm.settings import LIST_THRESHOLD, Settings
from jrcnorm.storage.resources import Resources
from jrcnorm.table.spans import GivenSpan

StrPath = str | PathLike[str]


class Normalizer:
    """Finds names in one language, gives their base form and links them.

    `names` are files with name lists, or `Name` rows; `block` are names never to report; `listed_only` reports
    only the listed names, and `list_threshold` is the least score of a match with one.
    `learned` is a folder from `jrcnorm learn`, `data` one from `jrcnorm rebuild`.
    `classifier` is a folder from `jrcnorm train` or an `EndingClassifier`. It can be pickled and shared between
    threads.
    """

    @gc_paused()
    def __init__(
        self,
        lang: str,
        *,
        names: Iterable[StrPath | Name] | StrPath = (),
        block: Iterable[str] = (),
        listed_only: bool = False,
        list_threshold: float | None = None,
        learned: StrPath | None = None,
        preset: str | None = None,
        threshold: float | None = None,
        classifier: StrPath | EndingClassifier | None = None,
        data: StrPath | None = None,
    ) -> None:
        code = language_code(str(lang))
        if code not in LANGUAGES and classifier is None:
            raise JrcnormError(f"unknown language {lang!r}; choose from {', '.join(LANGUAGES)}")
        resources = Resources() if data is None else Resources.under(_folder(data, "rebuilt data"))
        sources = [names] if isinstance(names, str | PathLike | Name) else list(names)
        if listed_only and not sources:
            raise JrcnormError("only listed names are wanted, but there is no name list; give one")
        if list_threshold is not None and not 0 <= list_threshold <= 1:
            raise JrcnormError(f"the list threshold is {list_threshold}; give a number from 0 to 1")
        own = [source._replace(listed=True) for source in sources if isinstance(source, Name)]
        own += [
            Name(name, blocked=True, listed=True) for name in ([block] if isinstance(block, str) else block)
        ]
        rows = compile_names(name for name in own if language_code(name.lang) in ("", code))
        rows += [row for source in sources if not isinstance(source, Name) for row in list_rows(source, code)]
        if isinstance(classifier, str | PathLike):
            classifier = Path(classifier).absolute()
        elif classifier is not None and not isinstance(classifier, EndingClassifier):
            raise JrcnormError(
                "the classifier has no predict method; give a model folder or an EndingClassifier"
            )
        self._settings = Settings(
            code,
            lookup_for(preset, threshold),
            resources,
            resources.classifier if classifier is None else classifier,
            tuple(rows),
            listed_only,
            None if learned is None else _learned_folder(learned),
            LIST_THRESHOLD if list_threshold is None else list_threshold,
        )
        self._pipeline = Pipeline(self._settings)

    def __getstate__(self) -> Settings:
        return self._settings

    def __setstate__(self, settings: Settings) -> None:
        self._settings, self._pipeline = settings, Pipeline(settings)

    @property
    def lang(self) -> str:
        return self._settings.lang

    @cached_property
    def signature(self) -> str:
        """The last version that changed any result, with a digest of the models, tables, names and options."""
        return self._settings.signature()

    def normalize(self, name: str, *, gender: str | None = None, type: str | None = None) -> str:
        """The base form of one name or phrase, with no context. `gender` ("m", "f") and `type` are hints."""
        return self.normalize_names([name], gender=gender, type=type)[0].lemma

    def normalize_many(self, names: Iterable[Any], *, gender: Any = None, type: Any = None) -> list[Any]:
        """Base forms for a list or a data frame's column. What is no string, such as None or NaN, stays.

        A hint is one value for all names, or one for each.
        """
        values = list(_column(names))
        if odd := [value for value in values if isinstance(value, Sized) and not isinstance(value, str)]:
            raise JrcnormError(f"{odd[0]!r:.80} is no name; give a column of strings")
        texts = [value if isinstance(value, str) else "" for value in values]
        mentions = self.normalize_names(texts, gender=gender, type=type)
        return [
            mention.lemma if isinstance(value, str) else value
            for value, mention in zip(values, mentions, strict=True)
        ]

    def normalize_names(self, names: Iterable[str], *, gender: Any = None, type: Any = None) -> list[Mention]:
        """One mention for each name, with no context. The hints are as for `normalize_many`."""
        wanted = list(map(_checked, _column(names)))
        hints = [Hint()] * len(wanted)
        if gender is not None or type is not None:
            hints = list(
                map(
                    Hint.of,
                    one_for_each("gender", gender, len(wanted)),
                    one_for_each("type", type, len(wanted)),
                )
            )
        mentions: dict[Hint, dict[str, list[Mention]]] = defaultdict(dict)
        for name, hint in zip(wanted, hints, strict=True):
            mentions[hint][name] = []
        for hint, own in mentions.items():
            for batch in _text_batches(list(own)):
                spans = [[(((0, len(name)),), hint.type)] for name in batch]
                own.update(zip(batch, self._pipeline.normalize(batch, spans, hint.gender), strict=True))
        return [mentions[hint][name][0] for name, hint in zip(wanted, hints, strict=True)]

    def normalize_spans(self, text: str, spans: Iterable[Any]) -> list[Mention]:
        """One mention for each span, in order.

        A span is `(start, end)`, `(start, end, label)`, a list of `(start, end)` parts, or an entity from Hugging
        Face, Stanza or spaCy.
        """
        return self._normalize_all([_with_spans((text, spans))])[0]

    def pipe_spans(
        self, documents: Iterable[tuple[str, Iterable[Any]]], workers: int = 1
    ) -> Iterator[list[Mention]]:
        """`normalize_spans` for each `(text, spans)`, in batches: lazy and in order, as `pipe` is."""
        batches = batches_of(map(_with_spans, documents), lambda document: len(document[0]))
        return rows_in_order(self._normalize_all, batches, workers)

    def find(self, text: str) -> list[Mention]:
        """The names in a text, in order, not overlapping."""
        return self._pipeline.find([_checked(text)])[0]

    def pipe(self, texts: Iterable[str], workers: int = 1) -> Iterator[list[Mention]]:
        """`find` for each text: lazy, in order, and the same for any number of workers."""
        return rows_in_order(self._find_all, _text_batches(texts), workers)

    def lemmatize(self, text: str) -> list[Token]:
        """Every token, in order, with its lemma, its part of speech and the name that it is part of."""
        return self._pipeline.lemmatize([_checked(text)])[0]

    def pipe_lemmas(self, texts: Iterable[str], workers: int = 1) -> Iterator[list[Token]]:
        """`lemmatize` for each text: lazy, in order, and the same for any number of workers."""
        return rows_in_order(self._lemmatize_all, _text_batches(texts), workers)

    def pipe_tokens(
        self, documents: Iterable[tuple[str, Iterable[Any]]], workers: int = 1
    ) -> Iterator[list[Token]]:
        """`pipe_lemmas` on your own tokens. A document is a text and their `(start, end)`, in order."""
        batches = batches_of(map(_with_tokens, documents), lambda document: len(document[0]))
        return rows_in_order(self._lemmatize_given, batches, workers)

    def sentences(self, text: str, tokens: Sequence[Token]) -> list[list[Token]]:
        """The tokens that `lemmatize` gave for a text, by sentence."""
        return self._pipeline.annotator.sentences(self._pipeline.clean(_checked(text)), tokens)

    def explain(self, text: str) -> list[Explanation]:
        """For each name that `find` gives, the reasons for its base form."""
        return self._pipeline.explain(_checked(text))

    def entity(self, mention: Mention) -> Entity:
        """What is known about a mention's entity: its label, and where known its ids, country and position."""
        if not isinstance(mention, Mention):
            raise JrcnormError(f"{mention!r:.80} is no mention; give one of those that find returns")
        return describe(mention.entity_id, mention.type, mention.lemma, self.lang, self._settings.resources)

    def _find_all(self, texts: Sequence[str]) -> list[list[Mention]]:
        return self._pipeline.find(texts)

    def _lemmatize_all(self, texts: Sequence[str]) -> list[list[Token]]:
        return self._pipeline.lemmatize(texts)

    def _lemmatize_given(self, documents: Sequence[tuple[str, Parts]]) -> list[list[Token]]:
        return self._pipeline.lemmatize_given(*zip(*documents, strict=True))

    def _normalize_all(self, documents: Sequence[tuple[str, list[GivenSpan]]]) -> list[list[Mention]]:
        texts, spans = zip(*documents, strict=True)
        return self._pipeline.normalize(texts, spans)


def _folder(path: StrPath, what: str) -> Path:
    if not Path(path).is_dir():
        raise JrcnormError(f"no folder of {what} at {path}; check the path")
    return Path(path).absolute()


def _learned_folder(path: StrPath) -> Path:
    folder = _folder(path, "learned rules")
    if not any(table for name in ("names.tsv", "suffixes.tsv") for table in folder.glob(f"*/{name}")):
        raise JrcnormError(f"{path} holds no learned tables; give the folder that jrcnorm learn wrote")
    return folder


def _checked(text: str) -> str:
    if not isinstance(text, str):
        raise JrcnormError(f"a text must be a str, not {type(text).__name__}")
    if len(text) > MAX_DOCUMENT_CHARS:
        raise JrcnormError(
            f"the text has {len(text):,} characters; split it into {MAX_DOCUMENT_CHARS:,} or fewer"
        )
    return text


def _with_spans(document: tuple[str, Iterable[Any]]) -> tuple[str, list[GivenSpan]]:
    if not isinstance(document, tuple | list) or len(document) != 2:
        raise JrcnormError(f"{document!r:.80} is no document; give a pair of a text and its spans")
    text, spans = document
    length = len(_checked(text))
    return text, [read_span(span, length) for span in spans]


def _column(values: Iterable[Any]) -> Iterator[Any]:
    """Going through a string would give its letters, and through a data frame its headings."""
    if isinstance(values, str | bytes):
        raise JrcnormError("got one string in place of several; put it in a list")
    if hasattr(type(values), "columns"):
        raise JrcnormError('got a whole table; give one column of it, such as table["name"]')
    return (
        value.as_py() if hasattr(value, "as_py") else value for value in values
    )  # Arrow wraps each value.


def _with_tokens(document: tuple[str, Iterable[Any]]) -> tuple[str, Parts]:
    text, spans = _with_spans(document)
    done = 0
    for parts, _ in spans:
        if len(parts) > 1 or not done <= parts[0][0] < parts[0][1]:
            raise JrcnormError(
                f"the token at {parts[0]} is empty, split or out of order; give each as (start, end)"
            )
        done = parts[0][1]
    return text, tuple(parts[0] for parts, _ in spans)


def _text_batches(texts: Iterable[str]) -> Iterator[list[str]]:
    return batches_of(map(_checked, _column(texts)), len)

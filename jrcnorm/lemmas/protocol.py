"""What an ending classifier is given and what it answers."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from jrcnorm.errors import JrcnormError
from jrcnorm.mention import NO_NAME, Parts, join_parts
from jrcnorm.table.spans import SpanTable


class Phrase(NamedTuple):
    """A span to put in its base form. For a bare name, `document` is the name itself."""

    lang: str
    document: str
    parts: Parts
    type: str | None = None
    """The entity type, where the guesser or the caller has given one."""
    known: tuple[str, ...] = ()
    """Known names of which the span may be a form: evidence, not answers."""

    @property
    def text(self) -> str:
        return join_parts(self.document, self.parts)


class Reading(NamedTuple):
    """A base form, with the probability that it is right."""

    lemma: str
    score: float = 1.0
    type: str | None = None


@runtime_checkable
class EndingClassifier(Protocol):
    def predict(self, phrases: Sequence[Phrase]) -> Sequence[Reading]:
        """One reading per phrase, in order. The phrases of one document are adjacent."""
        ...


class Readings(NamedTuple):
    """Columns for the rows of a table."""

    lemmas: Sequence[str]
    scores: Sequence[float]
    types: Sequence[str | None]
    lowered: Sequence[bool]
    """The first capital was taken for that of a sentence, which a known name may overrule."""


class SpanClassifier(Protocol):
    """What the pipeline calls. No span is blank."""

    def read(self, spans: SpanTable) -> Readings: ...

    def alternatives(self, spans: SpanTable) -> Iterable[list[Reading]]:
        """The likeliest base forms of each span."""
        ...


class PhraseAdapter:
    """Lets an `EndingClassifier` read a table."""

    def __init__(self, classifier: EndingClassifier, lang: str) -> None:
        self._classifier, self._lang = classifier, lang

    def read(self, spans: SpanTable) -> Readings:
        readings = self._predict(spans)
        lemmas, scores = [reading.lemma for reading in readings], [reading.score for reading in readings]
        return Readings(lemmas, scores, [reading.type for reading in readings], [False] * len(readings))

    def alternatives(self, spans: SpanTable) -> Iterable[list[Reading]]:
        return [[reading] for reading in self._predict(spans)]

    def _predict(self, spans: SpanTable) -> list[Reading]:
        readings: list[Reading] = []
        for phrases in self._calls(spans):
            answered = list(self._classifier.predict(phrases))
            if len(answered) != len(phrases):
                raise JrcnormError(
                    f"the classifier gave {len(answered)} readings for {len(phrases)} phrases; give one each"
                )
            readings += answered
        return readings

    def _calls(self, spans: SpanTable) -> Iterator[list[Phrase]]:
        """A phrase names its document only by its text, so a second copy of that goes in another call."""
        phrases: list[Phrase] = []
        owners: dict[str, int] = {}
        for owner, parts, kind, matches in zip(
            spans.owners.tolist(), spans.parts, spans.types, spans.matches, strict=True
        ):
            document = spans.tokens.texts[owner]
            if owners.setdefault(document, owner) != owner:
                yield phrases
                phrases, owners = [], {document: owner}
            known = tuple([match.key for match in matches])
            phrases.append(Phrase(self._lang, document, parts, None if kind == NO_NAME else kind, known))
        if phrases:
            yield phrases

"""What an ending classifier is given and what it answers."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from jrcnorm.mention import Parts, join_parts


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

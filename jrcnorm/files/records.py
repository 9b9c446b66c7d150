"""What a corpus is read into."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from jrcnorm.files.conllu import Sentence
from jrcnorm.mention import Mention, Token

Fields = dict[str, Any]


class ArrowRow(NamedTuple):
    batch: Any
    number: int


class Record(NamedTuple):
    place: str
    """Where it was read: "news.jsonl, line 3"."""
    text: str
    fields: Fields
    """All its own fields, the text among them."""
    is_name: bool = False
    """The text is one bare name, not a document."""
    is_line: bool = False
    """It is a line of a plain list of names."""
    sentences: Sequence[Sentence] = ()
    """Those of CoNLL-U input, which the text is written out from."""
    row: ArrowRow | None = None
    """Its fields as Parquet had them, since Python's types hold less."""

    @property
    def id(self) -> str:
        """Its own id, or else its place."""
        own = self.fields.get("id")
        return self.place if own in (None, "") else str(own)


class Reject(NamedTuple):
    place: str
    reason: str
    record: Any = None
    """As much of the record as could be read."""

    def __str__(self) -> str:
        return f"{self.place}: {self.reason}"


class Result(NamedTuple):
    record: Record
    lang: str
    """Empty for a text with no letters and no stated language."""
    mentions: list[Mention]
    tokens: list[Token] | None = None
    sentences: Sequence[Sequence[Token]] = ()
    """The tokens again, where the output needs sentences and the input had none."""

"""How far a run has come."""

from typing import NamedTuple

from jrcnorm.corpus.shards import Position
from jrcnorm.corpus.work import Finished
from jrcnorm.errors import JrcnormError


class Progress(NamedTuple):
    position: Position
    records: int
    mentions: int
    rejects: int
    first_reject: str
    signatures: dict[str, str]

    def after(self, shard: Finished) -> "Progress":
        for lang, signature in shard.signatures.items():
            if self.signatures.get(lang, signature) != signature:
                raise JrcnormError(
                    f"the models or name lists for {lang} changed during the run, or differ between "
                    "workers; results are not mixed, so make them the same again"
                )
        return Progress(
            shard.end,
            self.records + shard.records,
            self.mentions + shard.mentions,
            self.rejects + len(shard.rejects),
            self.first_reject or next(map(str, shard.rejects), ""),
            self.signatures | shard.signatures,
        )

    @property
    def all_rejected(self) -> bool:
        return self.rejects > 0 and self.records == 0


START = Progress(Position(), 0, 0, 0, "", {})

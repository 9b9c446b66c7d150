"""How far a run has come, and the checkpoint that an unfinished one is resumed from."""

import json
from pathlib import Path
from typing import NamedTuple

from jrcnorm.corpus.shards import Position
from jrcnorm.corpus.work import Finished
from jrcnorm.errors import JrcnormError
from jrcnorm.files.atomic import atomic_file

FORMAT_VERSION = 1

RESTART_ADVICE = "pass --restart to discard it and start again"

Identity = dict[str, str | None]
"""What decides a run's output, each part under the name that a user knows it by."""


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


class Checkpoint(NamedTuple):
    identity: Identity
    progress: Progress
    output_bytes: int
    rejects_bytes: int

    def save(self, path: Path) -> None:
        stored = self._asdict() | {"format_version": FORMAT_VERSION, "progress": self.progress._asdict()}
        with atomic_file(path) as file:
            file.write(json.dumps(stored, indent=1).encode())


def load_checkpoint(path: Path) -> Checkpoint | None:
    try:
        stored = json.loads(path.read_bytes())
        if stored.pop("format_version") != FORMAT_VERSION:
            raise ValueError
        progress = stored["progress"] | {"position": Position(*stored["progress"]["position"])}
        return Checkpoint(**stored | {"progress": Progress(**progress)})
    except FileNotFoundError:
        return None
    except (ValueError, KeyError, TypeError, AttributeError):
        raise JrcnormError(f"{path} is damaged, or from another version; {RESTART_ADVICE}") from None

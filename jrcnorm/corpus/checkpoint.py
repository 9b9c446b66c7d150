"""The record of an unfinished run: what it was started with, and how much of its files is sound."""

import json
from pathlib import Path
from typing import NamedTuple

from jrcnorm.corpus.progress import Progress
from jrcnorm.corpus.shards import Position
from jrcnorm.errors import JrcnormError
from jrcnorm.files.atomic import atomic_file

FORMAT_VERSION = 1

RESTART_ADVICE = "pass --restart to discard it and start again"

Identity = dict[str, str | None]
"""What decides a run's output, each part under the name that a user knows it by."""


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

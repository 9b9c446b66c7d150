"""Our own tab-separated tables: a line with the kind and format version, a header, then rows."""

import gzip
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from jrcnorm.errors import JrcnormError
from jrcnorm.storage.arrays import check_format, loading


class TableFormat(NamedTuple):
    kind: str
    version: int
    columns: Sequence[str]
    oldest: int = 1

    @property
    def mark(self) -> str:
        return f"# jrcnorm {self.kind}, format "

    def read(self, path: Path) -> list[str]:
        """The rows, each still one line."""
        with loading(path, self.kind):
            data = path.read_bytes()
            text = (gzip.decompress(data) if path.suffix == ".gz" else data).decode("utf-8-sig")
        return self.rows(text, path)

    def rows(self, text: str, path: Path | str) -> list[str]:
        lines = text.splitlines()
        first, rows = "".join(lines[:1]), lines[2:]
        if not first.startswith(self.mark):
            raise JrcnormError(f"{path} is no {self.kind} file: it does not start with {self.mark.strip()!r}")
        version = first.removeprefix(self.mark).strip()
        check_format(path, version, self.version, self.oldest)
        if len(lines) < 2:
            raise JrcnormError(f"the {self.kind} at {path} is damaged (cut short); copy or build it again")
        return [row for row in rows if row.strip()]

    def write(self, path: Path, rows: Iterable[str]) -> None:
        lines = [f"{self.mark}{self.version}", "\t".join(self.columns), *rows, ""]
        data = "\n".join(lines).encode("utf-8")
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(path.name + ".partial")
        unfinished.write_bytes(gzip.compress(data, 6, mtime=0) if path.suffix == ".gz" else data)
        unfinished.replace(path)

"""Results of the benchmarks that run on their own."""

import json
from collections.abc import Mapping

from benchmarks.setting import REPOSITORY

_FORMAT_VERSION = 1


def save(name: str, figures: Mapping[str, object], keep: bool = True) -> None:
    """Prints the figures. `keep` also writes them to benchmarks/results/."""
    for title, row in figures.items():
        print(f"{title}: {row}")
    if keep:
        text = json.dumps(
            {"format_version": _FORMAT_VERSION, "figures": figures}, ensure_ascii=False, indent=1
        )
        (REPOSITORY / "benchmarks" / "results" / f"{name}.json").write_text(text + "\n", "utf-8")

"""Writes the tables of docs/bert.md from benchmarks/results/bert.json."""

import json
from typing import Any

from benchmarks.markdown import Cell, filled, table
from benchmarks.setting import REPOSITORY
from jrcnorm.evaluation.error_kinds import KINDS

RESULTS = REPOSITORY / "benchmarks" / "results" / "bert.json"
_PAGE = REPOSITORY / "docs" / "bert.md"

# The paper's Table 1, and its section 5 in the order of KINDS.
_PUBLISHED_BEST = 76.8
_PUBLISHED_ERRORS = (963, 847, 121, 64)
_PUBLISHED_MBERT_AND_RUBERT = {
    "linear": (61.0, 55.8),
    "bigru": (64.1, 62.5),
    "multi-task": (59.3, 70.6),
    "context 2": (None, 76.6),
    "multi-task, context 2": (None, _PUBLISHED_BEST),
}


def write_tables() -> None:
    results = json.loads(RESULTS.read_text())
    blocks = {
        run: draw(results[run]) for run, draw in (("full", _full), ("variants", _variants)) if run in results
    }
    _PAGE.write_text(filled(_PAGE.read_text("utf-8"), blocks), "utf-8")


def _full(figures: dict[str, Any]) -> str:
    test = figures["test"]
    rows: list[list[Cell]] = [
        ["names left unchanged", test["unchanged"]["accuracy"], *[None] * len(KINDS)],
        [
            "the paper's RuBERT (published; 2,000 of its 2,659 errors sorted)",
            _PUBLISHED_BEST,
            *_PUBLISHED_ERRORS,
        ],
    ]
    for name in ("paper", "keep"):
        errors = [test[name]["errors"][kind]["count"] for kind in KINDS]
        rows.append([f"mBERT, `{name}` post-processing", test[name]["accuracy"], *errors])
    rate = test["keep"]["count"] / test["cpu_seconds"]
    cost = (
        f"Training on {figures['training_spans']:,} spans took {figures['training_cpu_seconds'] / 60:.0f} "
        f"core-minutes. Prediction ran at {rate:.0f} spans a core-second."
    )
    return f"{table(['system', 'accuracy', *(f'errors: {kind}' for kind in KINDS)], rows)}\n\n{cost}"


def _variants(figures: dict[str, Any]) -> str:
    return table(
        ["variant", "`keep`", "`paper`", "training, core-seconds", "published mBERT", "published RuBERT"],
        [
            [
                name,
                row["dev"]["keep"]["accuracy"],
                row["dev"]["paper"]["accuracy"],
                row["training_cpu_seconds"],
                *_PUBLISHED_MBERT_AND_RUBERT.get(name, (None, None)),
            ]
            for name, row in figures.items()
        ],
    )


if __name__ == "__main__":
    write_tables()

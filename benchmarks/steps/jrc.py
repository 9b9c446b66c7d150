"""The JRC paper's Table 3, on models built without the shared task's test topics."""

import subprocess
import sys
from statistics import fmean
from typing import Any

from benchmarks.markdown import Cell, table
from benchmarks.setting import REPOSITORY, Setting
from jrcnorm.datasets.selection import LabelledSet, select
from jrcnorm.evaluation.breakdown import Figures, Tallies, summed_by
from jrcnorm.evaluation.bsnlp import METRICS, as_annotations, bsnlp_tallies
from jrcnorm.evaluation.own_system import OwnSystem
from jrcnorm.evaluation.predictions import gold_mentions

_TRAINING_TOPICS = ("asia_bibi", "brexit")
_LANGUAGES = ("cs", "ru", "bg", "pl")
_PRESETS = ("jrc-1", "jrc-2", "jrc-3", "jrc-4")
_SYSTEMS = (*_PRESETS, "default")
_THRESHOLDS = (0.3, 0.1, 0.03, 0.01, 0.001, 0.0001)
_CROSS_LANGUAGE = "cross_language_linking"

# Table 3 of the paper: one row for each of its four systems, in the order of _LANGUAGES.
_PAPER = {
    "relaxed_partial": (
        "62.0 73.6 73.2 56.1",
        "61.6 72.0 72.4 54.8",
        "58.0 73.7 73.8 50.9",
        "58.0 73.5 74.2 57.4",
    ),
    "relaxed_exact": (
        "55.6 68.7 67.3 48.6",
        "54.3 66.2 66.7 45.5",
        "55.3 68.2 67.6 48.4",
        "55.3 68.0 67.9 49.6",
    ),
    "strict": ("47.6 59.9 63.9 41.8", "49.9 60.4 64.4 44.0", "50.0 60.6 64.6 44.6", "50.0 60.5 65.2 45.9"),
    "language_linking": (
        "29.8 41.8 51.8 21.9",
        "35.9 42.9 51.5 30.3",
        "33.5 41.9 51.5 25.8",
        "33.9 41.8 52.4 28.2",
    ),
    _CROSS_LANGUAGE: ("24.7", "29.7", "26.4", "27.3"),
}
_SHORT_TRAINING = ("--epochs", "4", "--scale", "0.5")


def measure(setting: Setting) -> Figures:
    if not setting.rebuilt.exists():
        rebuild = [sys.executable, "-m", "jrcnorm", "rebuild", str(setting.data), "-o", str(setting.rebuilt)]
        subprocess.run(
            [*rebuild, "--topics", *_TRAINING_TOPICS, *_SHORT_TRAINING], cwd=REPOSITORY, check=True
        )
    labelled = _trial_set(setting) if setting.trial else select(setting.data / "bsnlp2019-test")[0]
    systems = {
        name: _run(labelled, METRICS, data=setting.rebuilt, preset=name if name in _PRESETS else None)
        for name in _SYSTEMS
    }
    sweep = {
        str(threshold): _run(labelled, ("strict",), data=setting.rebuilt, preset="jrc-3", threshold=threshold)
        for threshold in _THRESHOLDS
    }
    return {"systems": systems, "sweep": sweep}


def _trial_set(setting: Setting) -> LabelledSet:
    documents = [doc for doc in setting.test_set("slavicner").documents if doc.lang in _LANGUAGES]
    return LabelledSet(
        "", documents, annotations=as_annotations(documents, list(map(gold_mentions, documents)))
    )


def _run(labelled: LabelledSet, metrics: tuple[str, ...], **options: Any) -> Figures:
    pipeline = OwnSystem(**options)
    response = as_annotations(labelled.documents, pipeline.found(labelled.documents))
    figures: Figures = {"signature": pipeline.signature(labelled.documents)}
    for metric in metrics:
        tallies = bsnlp_tallies(metric, labelled.annotations or {}, response)
        figures[metric] = {"all": _mean_over_topics(tallies)}
        for lang in () if metric == _CROSS_LANGUAGE else _LANGUAGES:
            figures[metric][lang] = _mean_over_topics({c: t for c, t in tallies.items() if c.lang == lang})
    return figures


def _mean_over_topics(tallies: Tallies) -> Figures:
    """The paper's figures are averages over the two topics."""
    topics = [tally.figures() for tally in summed_by(tallies, lambda cell: cell.topic).values()]
    return {key: fmean(topic[key] for topic in topics) for key in topics[0]}


def tables(figures: Figures) -> dict[str, str]:
    systems = figures["systems"]
    precision = [
        [name, *(systems[name]["strict"][lang]["precision"] for lang in _LANGUAGES)] for name in _SYSTEMS
    ]
    sweep = [[threshold, *run["strict"]["all"].values()] for threshold, run in figures["sweep"].items()]
    return {
        "jrc-table": table(("metric", "system", *_LANGUAGES, "all"), _table_3(systems))
        + f"\n\nSignature: `{systems['default']['signature']}`.",
        "jrc-precision": table(("strict precision", *_LANGUAGES), precision),
        "jrc-sweep": table(("threshold", "precision", "recall", "F"), sweep),
    }


def _table_3(systems: Figures) -> list[list[Cell]]:
    rows: list[list[Cell]] = []
    for metric in METRICS:
        columns = ("all",) if metric == _CROSS_LANGUAGE else _LANGUAGES
        for name in _SYSTEMS if metric in _PAPER else ("default",):
            cells = {column: f"{scores['f1']:.1f}" for column, scores in systems[name][metric].items()}
            if name in _PRESETS:
                for column, published in zip(
                    columns, _PAPER[metric][_PRESETS.index(name)].split(), strict=True
                ):
                    cells[column] += f" ({published})"
            rows.append([metric.replace("_", " "), name, *map(cells.get, (*_LANGUAGES, "all"))])
    return rows

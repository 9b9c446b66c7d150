"""jrcnorm beside today's tools: accuracy, speed, start-up, memory and installed size."""

import json
from collections.abc import Sequence
from functools import partial
from hashlib import sha256
from statistics import fmean, median
from typing import Any

from benchmarks.articles import shuffled, up_to
from benchmarks.environment import REQUIREMENTS, installed_megabytes, set_up_peers, version
from benchmarks.markdown import Cell, table
from benchmarks.processes import run_job, write_sample
from benchmarks.setting import REPOSITORY, Setting
from benchmarks.systems.catalogue import SLAVICNER_LANGUAGES, SYSTEMS
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.evaluation.base_forms import accuracy, judge
from jrcnorm.evaluation.breakdown import Figures
from jrcnorm.evaluation.predictions import gold_mentions
from jrcnorm.files.atomic import atomic_file

_CORPORA = {"runormas-named": "RuNormAS named", "runormas-generic": "RuNormAS generic", "poleval": "PolEval"}
_SLOW_SAMPLE_CHARACTERS = 80_000

_Documents = Sequence[LabelledDocument]


def measure(setting: Setting) -> Figures:
    set_up_peers(setting.peers)
    sets = test_sets(setting)
    return {system: _measure_system(setting, system, sets) for system in SYSTEMS}


def test_sets(setting: Setting) -> dict[str, _Documents]:
    """Three corpora by name, and SlavicNER's single-topic-out test by language."""
    sets = {corpus: setting.test_set(corpus).documents for corpus in _CORPORA}
    news = setting.test_set("slavicner", "single-topic-out")
    sets |= {lang: shuffled(news.narrowed(lang=lang).documents) for lang in SLAVICNER_LANGUAGES}
    return {name: list(up_to(20_000, docs)) for name, docs in sets.items()} if setting.trial else sets


def _measure_system(setting: Setting, system: str, sets: dict[str, _Documents]) -> Figures:
    entry = SYSTEMS[system]
    own = {name: documents for name, documents in sets.items() if documents[0].lang in entry.languages}
    return {
        "version": version(system, setting.peers),
        "installed_megabytes": installed_megabytes(system, setting.peers),
        "accuracy": {name: _accuracy(setting, system, name, documents) for name, documents in own.items()},
        "cost": {lang: _cost(setting, system, lang, sets[lang]) for lang in entry.languages},
    }


def answers(setting: Setting, system: str, task: str, name: str, documents: _Documents) -> Sequence[Any]:
    """A peer's answers are kept in the work folder, for as long as its adapter, pins and input stay."""
    sample = write_sample(setting, name, documents)
    run = partial(run_job, setting, system, documents[0].lang, task, sample, answers=True)
    if system == "jrcnorm":
        return run().answers
    adapters = (REPOSITORY / "benchmarks" / "systems").glob("*.py")
    sources = [
        sample.path,
        REQUIREMENTS,
        *sorted(path for path in adapters if path.stem == "interface" or system.startswith(path.stem)),
    ]
    digest = sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]
    kept = setting.work / "answers" / f"{system}-{task}-{name}-{digest}.json"
    if not kept.exists():
        kept.parent.mkdir(exist_ok=True)
        with atomic_file(kept) as file:
            file.write(json.dumps(run().answers).encode())
    return list(json.loads(kept.read_text("utf-8")))


def _accuracy(setting: Setting, system: str, name: str, documents: _Documents) -> float:
    on_spans = [
        [gold._replace(lemma=lemma) for gold, lemma in zip(gold_mentions(document), lemmas, strict=True)]
        for document, lemmas in zip(
            documents, answers(setting, system, "spans", name, documents), strict=True
        )
    ]
    return float(accuracy(judge(documents, on_spans))["accuracy"])


def _cost(setting: Setting, system: str, lang: str, documents: _Documents) -> Figures:
    timed = up_to(_SLOW_SAMPLE_CHARACTERS, documents) if SYSTEMS[system].neural else documents
    sample = write_sample(setting, "timed", timed)
    run = run_job(setting, system, lang, "spans", sample)
    rate = sample.spans / run.seconds
    return {"spans": sample.spans, "per_second": rate, "start_up": run.start_up, "megabytes": run.megabytes}


def tables(figures: Figures) -> dict[str, str]:
    return {
        "peers-accuracy": _accuracy_table(figures),
        "peers-cost": _cost_table(figures),
    }


def _accuracy_table(figures: Figures) -> str:
    columns = (*_CORPORA, *SLAVICNER_LANGUAGES)
    scores = {system: figures[system]["accuracy"] for system in SYSTEMS}
    best = {name: max(own.get(name, 0) for own in scores.values()) for name in columns}
    rows = []
    for system, own in scores.items():
        cells = {name: f"**{value:.1f}**" if value == best[name] else value for name, value in own.items()}
        mean = (
            fmean(own[lang] for lang in SLAVICNER_LANGUAGES)
            if own.keys() >= set(SLAVICNER_LANGUAGES)
            else None
        )
        rows.append([SYSTEMS[system].title, *map(cells.get, columns), mean])
    return table(("system", *_CORPORA.values(), *SLAVICNER_LANGUAGES, "mean of six"), rows)


def _cost_table(figures: Figures) -> str:
    rows: list[list[Cell]] = []
    for system, entry in SYSTEMS.items():
        if system == "unchanged":
            continue
        own = figures[system]
        rate, start_up, megabytes = (
            median(cost[key] for cost in own["cost"].values())
            for key in ("per_second", "start_up", "megabytes")
        )
        timed = sum(cost["spans"] for cost in own["cost"].values())
        size = round(own["installed_megabytes"])
        rows.append(
            [entry.title, own["version"], round(rate), timed, f"{start_up:.2f}", round(megabytes), size]
        )
    header = (
        "system",
        "version",
        "spans a second",
        "spans timed",
        "start-up, s",
        "memory, MB",
        "installed, MB",
    )
    return table(header, rows)

"""Throughput, start-up and latency, as ratios to the peers within one run."""

import sys
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from benchmarks.articles import articles, plain, shuffled, up_to
from benchmarks.environment import set_up_peers
from benchmarks.markdown import Cell, table
from benchmarks.processes import Sample, pinned, run_job, write_sample
from benchmarks.setting import Setting
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.evaluation.breakdown import Figures
from jrcnorm.evaluation.predictions import gold_mentions
from jrcnorm.language import LANGUAGES

_ARCHIVE_CHARACTERS = 6_000_000
_LANGUAGE_CHARACTERS = 1_000_000
_PEER_CHARACTERS = 150_000
_SINGLE_CALLS = 2_000
_ROUNDS = 3
_PEERS = {"ru": "natasha", "pl": "spacy", "sl": "spacy"}


def measure(setting: Setting) -> Figures:
    set_up_peers(setting.peers)
    news = {lang: articles(setting, lang) for lang in LANGUAGES}
    archive = list(up_to(setting.sized(_ARCHIVE_CHARACTERS), news["ru"]))
    named = shuffled(setting.test_set("runormas-named").documents)
    names = dict.fromkeys(mention.text for document in named for mention in gold_mentions(document))
    single_names = [plain(name, "ru") for name in names][: setting.sized(_SINGLE_CALLS) + 1]
    language_size, peer_size = setting.sized(_LANGUAGE_CHARACTERS), setting.sized(_PEER_CHARACTERS)
    timed = partial(_timed, setting)

    def one_round() -> Figures:
        return {
            "pipe": timed("jrcnorm", "ru", "pipe", archive),
            "two_workers": timed("jrcnorm", "ru", "pipe", archive, workers=2),
            "two_processes": _two_processes(setting, archive),
            "find": timed("jrcnorm", "ru", "find", archive),
            "command": _command(setting, archive),
            "languages": {
                lang: timed("jrcnorm", lang, "pipe", up_to(language_size, news[lang])) for lang in news
            },
            "peers": {
                lang: timed(peer, lang, "pipe", up_to(peer_size, news[lang])) for lang, peer in _PEERS.items()
            },
            "spans": timed("jrcnorm", "ru", "spans", named),
            "pipe_spans": timed("jrcnorm", "ru", "pipe_spans", named),
            "natasha_spans": timed("natasha_per_span", "ru", "spans", up_to(peer_size, named)),
            "single_calls": timed("jrcnorm", "ru", "name", single_names),
            "start_up": {lang: _start_up(setting, lang, news[lang][0]) for lang in news},
        }

    # A shared machine's speed drifts from minute to minute. Taking turns spreads that over both sides of a ratio.
    return _medians([one_round() for _ in range(1 if setting.trial else _ROUNDS)])


def _medians(rounds: Sequence[Figures]) -> Figures:
    return {
        key: (_medians if isinstance(value, dict) else median)([figures[key] for figures in rounds])
        for key, value in rounds[0].items()
    }


def _timed(
    setting: Setting,
    system: str,
    lang: str,
    task: str,
    documents: Iterable[LabelledDocument],
    workers: int = 1,
) -> Figures:
    sample = write_sample(setting, "timed", documents)
    return _figures(sample, run_job(setting, system, lang, task, sample, workers).seconds)


def _figures(sample: Sample, seconds: float) -> Figures:
    counts = {"documents": sample.documents, "characters": sample.characters, "spans": sample.spans}
    return counts | {"seconds": seconds}


def _two_processes(setting: Setting, documents: Sequence[LabelledDocument]) -> Figures:
    """The most that two workers could give here: two processes that share nothing, each with half the articles."""
    halves = [write_sample(setting, f"half-{at}", [documents[0], *documents[at::2]]) for at in (1, 2)]
    with ThreadPoolExecutor(2) as threads:
        runs = list(threads.map(partial(run_job, setting, "jrcnorm", "ru", "pipe", cores=2), halves))
    return _figures(write_sample(setting, "timed", documents), mean(run.seconds for run in runs))


def _command(setting: Setting, documents: Iterable[LabelledDocument]) -> Figures:
    """From file to file, with the start of the process counted."""
    sample = write_sample(setting, "timed", documents)
    with TemporaryDirectory(dir=setting.work) as folder:
        started = time.perf_counter()
        output = Path(folder, "found.jsonl")
        pinned([sys.executable, "-m", "jrcnorm", "find", sample.path, "--lang", "ru", "-o", output])
        return _figures(sample, time.perf_counter() - started)


def _start_up(setting: Setting, lang: str, article: LabelledDocument) -> Figures:
    sample = write_sample(setting, "timed", [article])
    run = run_job(setting, "jrcnorm", lang, "find", sample)
    return {"seconds": run.start_up, "megabytes": run.megabytes}


def _rate(timing: Figures, unit: str = "characters") -> float:
    return float(timing[unit] / timing["seconds"])


def tables(figures: Figures) -> dict[str, str]:
    return {
        "speed-ratios": _ratios(figures),
        "speed-languages": _languages(figures),
        "speed-spans": _span_rates(figures),
        "speed-rates": _rates(figures),
    }


def _ratios(figures: Figures) -> str:
    languages, peers = figures["languages"], figures["peers"]
    natasha_spans = _rate(figures["natasha_spans"], "spans")
    ratios = {
        "`pipe`, Russian, times Natasha": _rate(figures["pipe"]) / _rate(peers["ru"]),
        "`pipe`, Polish, times spaCy": _rate(languages["pl"]) / _rate(peers["pl"]),
        "`pipe`, Slovene, times spaCy": _rate(languages["sl"]) / _rate(peers["sl"]),
        "`pipe_spans`, times Natasha on each span": _rate(figures["pipe_spans"], "spans") / natasha_spans,
        "`normalize_spans`, times Natasha on each span": _rate(figures["spans"], "spans") / natasha_spans,
        "two workers, times one": _rate(figures["two_workers"]) / _rate(figures["pipe"]),
        "one `normalize` call, ms, mean": 1000 / _rate(figures["single_calls"], "documents"),
    }
    return table(("what", "measured"), [[what, f"{value:.3g}"] for what, value in ratios.items()])


def _languages(figures: Figures) -> str:
    rows: list[list[Cell]] = [
        [
            lang,
            timing["characters"],
            int(round(_rate(timing), -3)),
            f"{start['seconds']:.2f}",
            round(start["megabytes"]),
        ]
        for (lang, timing), start in zip(
            figures["languages"].items(), figures["start_up"].values(), strict=True
        )
    ]
    return table(
        (
            "language",
            "characters",
            "`pipe`, characters a second",
            "start to first result, s",
            "memory then, MB",
        ),
        rows,
    )


def _span_rates(figures: Figures) -> str:
    runs = {
        "`normalize_spans`": figures["spans"],
        "`pipe_spans`": figures["pipe_spans"],
        "Natasha on each span": figures["natasha_spans"],
    }
    return _rate_table(runs, "spans", rounding=-1)


def _rates(figures: Figures) -> str:
    runs = {
        "`pipe`, ru, all articles": figures["pipe"],
        "`pipe`, ru, two workers": figures["two_workers"],
        "`pipe`, ru, two separate processes with half each": figures["two_processes"],
        "`find`, ru": figures["find"],
        "`jrcnorm find`, ru": figures["command"],
        "Natasha, ru": figures["peers"]["ru"],
        **{f"spaCy, {lang}": figures["peers"][lang] for lang in ("pl", "sl")},
    }
    return _rate_table(runs, "characters", rounding=-2)


def _rate_table(runs: dict[str, Figures], unit: str, rounding: int) -> str:
    rows = [
        [name, run["documents"], run[unit], int(round(_rate(run, unit), rounding))]
        for name, run in runs.items()
    ]
    return table(("run", "articles", unit, f"{unit} a second"), rows)

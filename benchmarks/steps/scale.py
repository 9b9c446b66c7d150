"""Whether time grows linearly, and memory stays flat, with the corpus and within one hard document."""

from collections.abc import Iterator, Sequence
from itertools import count, cycle, islice, product

import regex

from benchmarks.articles import articles, plain
from benchmarks.markdown import Cell, table
from benchmarks.processes import run_job, write_sample
from benchmarks.setting import Setting
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.evaluation.breakdown import Figures

_ARTICLES = (10_000, 100_000)
# Ten megabytes of UTF-8, as Cyrillic letters take two bytes.
_CHARACTERS = (560_000, 5_600_000)

_CAPITAL = regex.compile(r"\b\p{Lu}(?=\p{Ll}{4})")
_CAPITALISED_WORD = regex.compile(r"\b\p{Lu}\p{Ll}+")
_SYLLABLES = ["".join(letters) for letters in product("аеиоу", "бвгдзклмнпрст")]


def measure(setting: Setting) -> Figures:
    news = articles(setting, "ru")
    figures = {
        name: [_run(setting, islice(_distinct(news), setting.sized(size) + 1), workers) for size in _ARTICLES]
        for name, workers in (("articles", 1), ("articles, two workers", 2))
    }
    prose = "\n".join(document.text for document in news)
    shapes = {
        "one document": prose,
        "one run of capitalised words": " ".join(_CAPITALISED_WORD.findall(prose)),
        "one text with no spaces": "".join(prose.split()),
    }
    for name, text in shapes.items():
        texts = ["".join(islice(cycle(text), setting.sized(size))) for size in _CHARACTERS]
        figures[name] = [_run(setting, iter([news[0], plain(text, "ru")])) for text in texts]
    return figures


def _distinct(news: Sequence[LabelledDocument]) -> Iterator[LabelledDocument]:
    """The articles again and again, each round with another syllable in every long capitalised word."""
    yield from news
    for round_ in count():
        laps, place = divmod(round_, len(_SYLLABLES))
        replacement = r"\g<0>" + _SYLLABLES[place] * (laps + 1)
        yield from (plain(_CAPITAL.sub(replacement, document.text), "ru") for document in news)


def _run(setting: Setting, documents: Iterator[LabelledDocument], workers: int = 1) -> Figures:
    sample = write_sample(setting, "scale", documents)
    run = run_job(setting, "jrcnorm", "ru", "pipe", sample, workers)
    sample.path.unlink()
    counts = {"documents": sample.documents, "characters": sample.characters}
    return counts | {"seconds": run.seconds, "megabytes": run.megabytes}


def tables(figures: Figures) -> dict[str, str]:
    rows: list[list[Cell]] = []
    for name, runs in figures.items():
        for run in runs:
            title = f"{run['documents']:,} {name}" if name.startswith("articles") else name
            per_million = f"{run['seconds'] / run['characters'] * 1e6:.2f}"
            rows.append([title, run["characters"], run["seconds"], per_million, round(run["megabytes"])])
    return {"scale": table(("input", "characters", "seconds", "seconds a million", "peak memory, MB"), rows)}

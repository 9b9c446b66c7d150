"""Start-up time, memory and throughput with a generated list in the format of JRC-Names."""

import argparse
import gzip
import json
import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import regex

from benchmarks.job import _peak_megabytes
from benchmarks.processes import pinned
from benchmarks.side_results import save
from jrcnorm.datasets.stored import stored_text
from jrcnorm.known.lexicon import LEXICON
from jrcnorm.normalizer import Normalizer

_ARTICLES = 1000
_NAMES_PER_SURNAME, _NAMES_PER_GIVEN_NAME = 3, 30
_CONTEXT = 3


def _invented_words(models: Sequence[str], count: int, chance: random.Random) -> list[str]:
    """Letter by letter after real capitalised words, to share stems with the text as real names do."""
    following = defaultdict(list)
    for model in models:
        padded = " " * _CONTEXT + model + " "
        for at in range(len(model) + 1):
            following[padded[at : at + _CONTEXT]].append(padded[at + _CONTEXT])
    words: dict[str, None] = {}
    while len(words) < count:
        word = " " * _CONTEXT
        while (letter := chance.choice(following[word[-_CONTEXT:]])) != " ":
            word += letter
        if 3 <= len(word) - _CONTEXT <= 14:
            words[word.strip()] = None
    return list(words)


def _dump_rows(texts: Sequence[str], count: int) -> Iterator[str]:
    """All are in the text's script and none folds into another, which is the hardest case."""
    chance = random.Random(0)
    models = sorted({word for text in texts for word in regex.findall(r"\b[А-Я][а-я]{2,}", text)})
    surnames = _invented_words(models, count // _NAMES_PER_SURNAME, chance)
    given = surnames[: count // _NAMES_PER_GIVEN_NAME]
    yield "#\r\n"
    for number in range(count):
        middle = [chance.choice(given)] * (number % 5 == 0)
        words = [chance.choice(given), *middle, surnames[number % len(surnames)]]
        yield f"{number}\t{'O' if number % 20 == 0 else 'P'}\tu\t{'+'.join(words)}\r\n"


def _time_job(texts: Sequence[str], names: list[Path]) -> None:
    """In processor seconds, from the start of the process, so that a busy machine gives the same figures."""
    normalizer = Normalizer("ru", names=names)
    normalizer.find(texts[0])
    signature = normalizer.signature
    started = time.process_time()
    mentions = sum(map(len, normalizer.pipe(texts)))
    rate = sum(map(len, texts)) / (time.process_time() - started)
    measured = {"start_seconds": round(started, 1), "megabytes": round(_peak_megabytes())}
    print(
        json.dumps(
            measured | {"characters_a_second": round(rate), "mentions": mentions, "signature": signature}
        )
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.big_lists", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of unpacked corpora")
    parser.add_argument("--count", type=int, default=1_500_000, help="how many names")
    parser.add_argument("--job", nargs="*", type=Path, metavar="LIST", help="only time these compiled lists")
    args = parser.parse_args()
    paths = sorted((args.data / "news" / "vzglyad").glob("*.txt"))
    if args.job is not None:
        return _time_job([stored_text(path) for path in islice(paths, _ARTICLES)], args.job)
    with TemporaryDirectory() as folder:
        dump, compiled = Path(folder, "entities.gz"), Path(folder, "names.tsv")
        with gzip.open(dump, "wt", 1, encoding="utf-8", newline="") as file:
            file.writelines(_dump_rows([stored_text(path) for path in paths], args.count))
        started = time.monotonic()
        pinned([sys.executable, "-m", "jrcnorm", "compile", dump, "-o", compiled])
        compiling = {"seconds": round(time.monotonic() - started), "names": len(LEXICON.read(compiled))}
        job = [sys.executable, "-m", "benchmarks.big_lists", args.data.resolve(), "--job"]
        default, big = json.loads(pinned(job)), json.loads(pinned([*job, compiled]))
    big["share_of_default_throughput"] = round(big["characters_a_second"] / default["characters_a_second"], 2)
    save("big_lists", {"compile": compiling, "default": default, "with_list": big})


if __name__ == "__main__":
    main()

"""Start-up time, memory and throughput with a generated list in the format of JRC-Names."""

import argparse
import csv
import gzip
import json
import random
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.invented_names import invented_names
from benchmarks.job import peak_megabytes
from benchmarks.processes import pinned
from benchmarks.side_results import save
from jrcnorm.datasets.archives import corpus_text
from jrcnorm.lexicon.names import LEXICON
from jrcnorm.normalizer import Normalizer
from jrcnorm.spelling.latin import romanised

_ARTICLES = 1000


def _dump_rows(texts: Sequence[str], count: int) -> Iterator[str]:
    yield "#\r\n"
    for number, (name, kind) in enumerate(invented_names(texts, count)):
        yield f"{number}\t{kind[0]}\tu\t{name.replace(' ', '+')}\r\n"


def _write_watch_list(path: Path, texts: Sequence[str], count: int) -> None:
    """As OpenSanctions' CSV: persons in two styles, with common given names, and a firm in four."""
    from faker.providers.person.ru_RU import Provider

    chance = random.Random(0)
    people = Provider.first_names_male, Provider.middle_names_male
    with path.open("w", encoding="utf-8", newline="") as file:
        table = csv.writer(file)
        table.writerow(["id", "schema", "name", "aliases", "birth_date", "countries"])
        for number, (name, _) in enumerate(islice(invented_names(texts, 3 * count), count)):
            *others, surname = romanised(name).split()
            given, father = (romanised(chance.choice(names)) for names in people)
            firm = f"{chance.choice(['OOO', 'JSC', 'LLC'])} {' '.join([surname, *others][: number % 3 + 1])}"
            styles = firm.upper(), f"{surname.upper()}, {given} {father}", *[f"{given} {surname}"] * 2
            table.writerow([number, "Person" if number % 4 else "Company", styles[number % 4], "", "", "ru"])


def _time_job(texts: Sequence[str], names: list[Path]) -> None:
    """In processor seconds, from the start of the process, so that a busy machine gives the same figures."""
    normalizer = Normalizer("ru", names=names)
    normalizer.find(texts[0])
    signature = normalizer.signature
    started = time.process_time()
    mentions = sum(map(len, normalizer.pipe(texts)))
    rate = sum(map(len, texts)) / (time.process_time() - started)
    measured = {"start_seconds": round(started, 1), "megabytes": round(peak_megabytes())}
    print(
        json.dumps(
            measured | {"characters_a_second": round(rate), "mentions": mentions, "signature": signature}
        )
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="python -m benchmarks.big_lists",
        description="Start-up time, memory and throughput with generated lists.",
    )
    parser.add_argument("data", type=Path, help="the folder of unpacked corpora")
    parser.add_argument("--count", type=int, default=1_500_000, help="names in the format of JRC-Names")
    parser.add_argument("--watched", type=int, default=100_000, help="names on the watch list")
    parser.add_argument("--job", nargs="*", type=Path, metavar="LIST", help="only time these lists")
    args = parser.parse_args()
    paths = sorted((args.data / "news" / "vzglyad").glob("*.txt"))
    if args.job is not None:
        return _time_job([corpus_text(path) for path in islice(paths, _ARTICLES)], args.job)
    with TemporaryDirectory() as folder:
        dump, compiled = Path(folder, "entities.gz"), Path(folder, "names.tsv")
        with gzip.open(dump, "wt", 1, encoding="utf-8", newline="") as file:
            file.writelines(_dump_rows([corpus_text(path) for path in paths], args.count))
        watched = Path(folder, "targets.simple.csv")
        _write_watch_list(watched, [corpus_text(path) for path in paths], args.watched)
        started = time.monotonic()
        pinned([sys.executable, "-m", "jrcnorm", "compile", dump, "-o", compiled])
        compiling = {"seconds": round(time.monotonic() - started), "names": len(LEXICON.read(compiled))}
        job = [sys.executable, "-m", "benchmarks.big_lists", args.data.resolve(), "--job"]
        default, big, watch = (json.loads(pinned([*job, *lists])) for lists in ([], [compiled], [watched]))
    for row in (big, watch):
        row["share_of_default_throughput"] = round(
            row["characters_a_second"] / default["characters_a_second"], 2
        )
    save("big_lists", {"compile": compiling, "default": default, "with_list": big, "with_watch_list": watch})


if __name__ == "__main__":
    main()

"""Time and memory of the merges that `jrcnorm link` makes, on generated names that each have their own id."""

import argparse
import time
from pathlib import Path

from benchmarks.invented_names import invented_names
from benchmarks.job import peak_megabytes
from benchmarks.side_results import save
from jrcnorm.datasets.archives import corpus_text
from jrcnorm.linking.corpus import merge_ids
from jrcnorm.mention import Mention

_COUNT = 1_000_000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.big_link", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of unpacked corpora")
    parser.add_argument("--count", type=int, default=_COUNT, help="how many names")
    args = parser.parse_args()
    texts = [corpus_text(path) for path in sorted((args.data / "news" / "vzglyad").glob("*.txt"))]
    names = list(invented_names(texts, args.count))
    started = time.process_time()
    merged = merge_ids(
        ("ru", Mention(0, len(name), name, name, kind, f"name:{number}", 1.0, "classifier"))
        for number, (name, kind) in enumerate(names)
    )
    seconds = round(time.process_time() - started)
    figures = {
        "names": args.count,
        "merged": len(merged),
        "seconds": seconds,
        "megabytes": round(peak_megabytes()),
    }
    save("big_link", figures, keep=args.count == _COUNT)


if __name__ == "__main__":
    main()

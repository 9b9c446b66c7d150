"""One system on one file of documents, in a process of its own. Prints its measurements as JSON.

The first document shows the start-up time. The rest are timed, so lazy loading is not counted twice.
"""

import argparse
import json
import re
import time
from collections.abc import Iterable, Iterator
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import Any

from benchmarks.systems.interface import System


def _answers(system: System, task: str, records: Iterable[Any], workers: int) -> Iterator[object]:
    if task == "spans":
        return (system.normalize_spans(record["text"], record.get("spans", [])) for record in records)
    if task == "pipe_spans":
        return system.pipe_spans((record["text"], record.get("spans", [])) for record in records)
    if task == "words":
        return (system.lemmatize(record["text"], record["spans"]) for record in records)
    texts = (record["text"] for record in records)
    if task == "pipe":
        return system.pipe(texts, workers)
    if task == "pipe_lemmas":
        return system.pipe_lemmas(texts)
    return map(system.find if task == "find" else system.normalize, texts)


def peak_megabytes() -> float:
    # getrusage would report the parent's peak, which survives exec.
    [kibibytes] = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(kibibytes) * 1024 / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("system")
    parser.add_argument("lang")
    parser.add_argument(
        "task", choices=("spans", "pipe_spans", "pipe", "find", "name", "words", "pipe_lemmas")
    )
    parser.add_argument("input", type=Path)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--answers", action="store_true")
    args = parser.parse_args()
    system = import_module(f"benchmarks.systems.{args.system}").Adapter(args.lang)
    with args.input.open(encoding="utf-8") as lines:
        records = map(json.loads, lines)
        answers = list(_answers(system, args.task, islice(records, 1), workers=1))
        first_result_at, started, processor = time.time(), time.perf_counter(), time.process_time()
        for answer in _answers(system, args.task, records, args.workers):
            if args.answers:
                answers.append(answer)
    seconds = time.perf_counter() - started
    measured = {"first_result_at": first_result_at, "seconds": seconds, "megabytes": peak_megabytes()}
    measured["processor_seconds"] = time.process_time() - processor
    print(json.dumps(measured | {"answers": answers if args.answers else []}))


if __name__ == "__main__":
    main()

"""Runs the benchmark's steps, then regenerates their tables in docs/ from benchmarks/results/."""

import argparse
import json
import os
import platform
import re
import subprocess
import sys
import time
from collections import defaultdict
from importlib import import_module
from pathlib import Path

from benchmarks.markdown import filled, page_of
from benchmarks.plot import draw
from benchmarks.setting import REPOSITORY, Setting
from jrcnorm.datasets.archives import unpacked
from jrcnorm.errors import JrcnormError

STEPS = ("accuracy", "jrc", "peers", "speed", "scale")
FORMAT_VERSION = 1

_DOCS = REPOSITORY / "docs"
_TIMED_TABLES = ("peers-cost", "speed-rates", "scale")


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora, or of their archives")
    parser.add_argument(
        "--steps",
        nargs="*",
        choices=STEPS,
        default=STEPS,
        help="default: all; with none, only the pages are written",
    )
    parser.add_argument(
        "--work", type=Path, default=REPOSITORY / "work", help="for all that can be made again"
    )
    parser.add_argument("--peers", type=Path, help="the peers' virtual environment (default: WORK/peers)")
    parser.add_argument(
        "--rebuilt", type=Path, help="the jrc step's models, if already built (default: WORK/jrc)"
    )
    parser.add_argument(
        "--trial", action="store_true", help="development sets and small samples, written to WORK/trial"
    )
    return parser.parse_args()


def _setting(args: argparse.Namespace) -> Setting:
    work, data = args.work.resolve(), args.data.resolve()
    work.mkdir(parents=True, exist_ok=True)
    return Setting(
        data=unpacked(data, work / "data"),
        work=work,
        peers=(args.peers or work / "peers").resolve(),
        rebuilt=(args.rebuilt or work / "jrc").resolve(),
        trial=args.trial,
    )


def _machine() -> str:
    models = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or [platform.machine()]
    return f"{models[0]}, {len(os.sched_getaffinity(0))} cores, Python {platform.python_version()}"


def _run_step(step: str, setting: Setting, results: Path) -> None:
    print(f"{step}...", file=sys.stderr)
    started = time.monotonic()
    figures = import_module(f"benchmarks.steps.{step}").measure(setting)
    result = {"format_version": FORMAT_VERSION, "machine": _machine(), "figures": figures}
    (results / f"{step}.json").write_text(json.dumps(result, ensure_ascii=False, indent=1) + "\n", "utf-8")
    print(f"{step} took {time.monotonic() - started:.0f} s", file=sys.stderr)


def _write_pages(results: Path, folder: Path) -> None:
    pages: dict[str, dict[str, str]] = defaultdict(dict)
    for step in STEPS:
        path = results / f"{step}.json"
        if not path.exists():
            continue
        result = json.loads(path.read_text("utf-8"))
        if result["format_version"] != FORMAT_VERSION:
            raise JrcnormError(f"{path} is in an older format; run the step {step} again")
        for name, block in import_module(f"benchmarks.steps.{step}").tables(result["figures"]).items():
            pages[page_of(step)][name] = (
                f"{block}\n\nMachine: {result['machine']}." if name in _TIMED_TABLES else block
            )
        if step == "peers":
            draw(result["figures"], folder / "accuracy-speed.svg")
    for page, blocks in pages.items():
        (folder / page).write_text(filled((_DOCS / page).read_text("utf-8"), blocks), "utf-8")


def main() -> None:
    args = _arguments()
    setting = _setting(args)
    results = setting.work / "trial" if args.trial else REPOSITORY / "benchmarks" / "results"
    results.mkdir(exist_ok=True)
    try:
        for step in args.steps:
            _run_step(step, setting, results)
    finally:
        _write_pages(results, results if args.trial else _DOCS)


if __name__ == "__main__":
    try:
        main()
    except (JrcnormError, subprocess.CalledProcessError) as error:
        sys.exit(f"benchmarks: {error}")

"""Runs systems in fresh processes, pinned to cores."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.environment import peers_python
from benchmarks.setting import REPOSITORY, Setting
from jrcnorm.datasets.document import LabelledDocument

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Sample(NamedTuple):
    """A file of documents. The counts leave out the first, which a job does not time."""

    path: Path
    documents: int
    characters: int
    spans: int


class Run(NamedTuple):
    seconds: float
    start_up: float = 0.0
    megabytes: float = 0.0
    answers: Sequence[Any] = ()
    processor_seconds: float = 0.0


def write_sample(setting: Setting, name: str, documents: Iterable[LabelledDocument]) -> Sample:
    path = setting.work / "samples" / f"{name}.jsonl"
    path.parent.mkdir(exist_ok=True)
    number = characters = spans = 0
    with path.open("w", encoding="utf-8") as stream:
        for number, document in enumerate(documents):
            record: dict[str, object] = {"text": document.text}
            if document.labels:
                record["spans"] = [label.parts for label in document.labels]
            print(json.dumps(record, ensure_ascii=False), file=stream)
            if number:
                characters += len(document.text)
                spans += len(document.labels)
    return Sample(path, number, characters, spans)


def pinned(command: Sequence[str | Path], cores: int = 1, folder: Path = REPOSITORY) -> str:
    """Runs a command on that many cores, with one BLAS thread, and gives its output."""
    chosen = sorted(os.sched_getaffinity(0))[-cores:]
    return subprocess.run(
        command,
        cwd=folder,
        env=os.environ | _ONE_THREAD,
        preexec_fn=partial(os.sched_setaffinity, 0, chosen),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
    ).stdout


def run_job(
    setting: Setting,
    system: str,
    lang: str,
    task: str,
    sample: Sample,
    workers: int = 1,
    answers: bool = False,
    cores: int = 1,
) -> Run:
    ours = system == "jrcnorm"
    python = Path(sys.executable) if ours else peers_python(setting.peers)
    folder = REPOSITORY if ours else _benchmarks_alone(setting.work)
    options = [f"--workers={workers}", *(["--answers"] if answers else [])]
    launched = time.time()
    output = pinned(
        [python, "-m", "benchmarks.job", system, lang, task, sample.path, *options],
        max(workers, cores),
        folder,
    )
    job = json.loads(output)
    return Run(
        job["seconds"],
        job["first_result_at"] - launched,
        job["megabytes"],
        job["answers"],
        job["processor_seconds"],
    )


def _benchmarks_alone(work: Path) -> Path:
    """Where peers run. In the repository, spaCy would see our entry point and import jrcnorm."""
    link = work / "peer-root" / "benchmarks"
    link.parent.mkdir(exist_ok=True)
    link.unlink(missing_ok=True)
    link.symlink_to(REPOSITORY / "benchmarks")
    return link.parent

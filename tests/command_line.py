"""Small corpora, and ways to run the command on them."""

import json
import os
import random
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple

from jrcnorm.cli.main import main

COMMAND = [sys.executable, "-m", "jrcnorm"]

RUSSIAN = "Министр иностранных дел вчера выступил в Москве и ответил на вопросы журналистов."
CZECH = "Ministr zahraničí včera vystoupil v Praze a odpověděl na otázky novinářů."
POLISH = "Minister spraw zagranicznych wystąpił wczoraj w Warszawie i odpowiedział na pytania."
ARTICLES = [
    {"id": "a", "lang": "ru", "text": RUSSIAN},
    {"id": "b", "lang": "ru", "text": 'Переговоры, названные "трудными", прошли в Берлине; итогов нет.'},
]


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def records(self):
        return parse(self.out)


def run(capsys, *arguments):
    """Runs the command in this process."""
    status = main([str(argument) for argument in arguments])
    return Outcome(status, *capsys.readouterr())


def parse(lines):
    return [json.loads(line) for line in lines.splitlines()]


def read(path):
    return parse(path.read_text(encoding="utf-8"))


def as_lines(records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


def write(path, records):
    path.write_text(as_lines(records), encoding="utf-8")
    return path


def lemmas(record):
    return [mention["lemma"] for mention in record["mentions"]]


def write_archive(path, articles):
    """Articles of about 1,000 characters. Every hundredth record is broken."""
    chance = random.Random(1)
    places = ["Москве", "Берлине", "Париже", "Варшаве", "Киеве", "Лондоне"]
    with path.open("w", encoding="utf-8") as file:
        for number in range(articles):
            sentences = (RUSSIAN.replace("Москве", chance.choice(places)) for _ in range(12))
            record = {"id": number, "lang": "ru", "text": " ".join(sentences)}
            file.write("{broken\n" if number % 100 == 50 else as_lines([record]))
    return path


@contextmanager
def started(command, **options):
    """A process in a group of its own, all of which is ended afterwards."""
    options = {"stderr": subprocess.PIPE, "text": True} | options
    with subprocess.Popen([str(part) for part in command], start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.005)
    return result


def checkpoint_of(output):
    return output.with_name(f"{output.name}.partial") / "checkpoint"

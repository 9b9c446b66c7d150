"""Runs the examples of README.md and docs/, each page in order in an empty folder with a copy of examples/.

A `python` block is a doctest if it has prompts, and otherwise a script. In a `console` block, the commands
are the lines after `$ `, or in a block with no prompts the `jrcnorm` lines; output that is shown must match,
with `...` for what is left out. Blocks fenced `py` or `sh` need data, models or a cluster, and are not run.
"""

import doctest
import os
import re
import shutil
import subprocess
import sysconfig
import traceback
from pathlib import Path
from textwrap import dedent

import pytest

ROOT = Path(__file__).parents[1]
BLOCK = re.compile(r"^ *```(?P<kind>\w*)\n(?P<code>.*?)^ *```$", re.MULTILINE | re.DOTALL)
LINE = r"(?:.*\\\n)*.*\n"
PROMPTED = re.compile(rf"^\$ ({LINE})((?:(?!\$ ).*\n)*)", re.MULTILINE)
UNPROMPTED = re.compile(rf"^((?=jrcnorm ){LINE})()", re.MULTILINE)
# The others write or show an example's files. Whatever else a page shows, such as pip, is left alone.
PROGRAMS = ("jrcnorm", "cat", "cut", "echo", "head", "printf")
MATCHING = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def python_faults(code, namespace):
    if ">>> " not in code:
        try:
            exec(compile(code, "<example>", "exec"), namespace)
        except Exception:
            yield traceback.format_exc()
        return
    test = doctest.DocTestParser().get_doctest(code, namespace, "example", None, 0)
    reports = []
    doctest.DocTestRunner(verbose=False, optionflags=MATCHING).run(
        test, out=reports.append, clear_globs=False
    )
    namespace.update(test.globs)
    yield from reports


def console_faults(code, namespace):
    environment = os.environ | {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    for command, shown in PROMPTED.findall(code) or UNPROMPTED.findall(code):
        if command.split()[0] not in PROGRAMS:
            continue
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            input="",
            capture_output=True,
            encoding="utf-8",
            env=environment,
            timeout=600,
        )
        if shown.strip():
            # A terminal shows both streams, but a page may leave out the messages.
            outputs = (done.stdout, done.stdout + done.stderr)
            sound = any(doctest.OutputChecker().check_output(shown, output, MATCHING) for output in outputs)
        else:
            sound = done.returncode == 0
        if not sound:
            yield f"$ {command}exit status {done.returncode}\n{done.stdout[:3000]}{done.stderr[:3000]}"


RUNNERS = {"python": python_faults, "console": console_faults}


def faults_of(markdown):
    namespace = {"__name__": "__main__"}
    for block in BLOCK.finditer(markdown):
        if block["kind"] in RUNNERS:
            line = markdown.count("\n", 0, block.start()) + 1
            for fault in RUNNERS[block["kind"]](dedent(block["code"]), namespace):
                yield f"the block at line {line}:\n{fault}"


def pages_with_examples():
    pages = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    kinds = {page: {block["kind"] for block in BLOCK.finditer(page.read_text("utf-8"))} for page in pages}
    return [page for page in pages if kinds[page] & RUNNERS.keys()]


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("page", pages_with_examples(), ids=lambda page: page.name)
def test_the_examples_run(page):
    if faults := list(faults_of(page.read_text("utf-8"))):
        pytest.fail("\n".join(f"{page.name}, {fault}" for fault in faults), pytrace=False)


@pytest.mark.parametrize(
    ("kind", "code"),
    [
        ("python", ">>> 1 + 1\n3"),
        ("python", "open('missing')"),
        ("console", "jrcnorm find \\\n  missing.jsonl"),
        ("console", "$ jrcnorm --version\nanother program"),
    ],
)
def test_a_wrong_example_is_caught(kind, code):
    assert len(list(faults_of(f"```{kind}\n{code}\n```\n"))) == 1

"""A language is a folder of `rules/`: these tests add one to a clone, beside the same Python."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


@pytest.fixture
def clone(tmp_path):
    for folder in ("jrcnorm", "lexicons"):
        (tmp_path / folder).symlink_to(ROOT / folder)
    shutil.copytree(ROOT / "rules", tmp_path / "rules")
    return tmp_path


def add_language(clone, code, files):
    (clone / "rules" / code).mkdir()
    for name, text in files.items():
        (clone / "rules" / code / name).write_text(text, encoding="utf-8")


def jrcnorm(clone, *arguments, text=""):
    command, environment = (
        [sys.executable, "-m", "jrcnorm", *arguments],
        os.environ | {"PYTHONPATH": str(clone)},
    )
    done = subprocess.run(
        command, cwd=clone, env=environment, input=text, capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def lemmas(output):
    return [mention["lemma"] for mention in json.loads(output)["mentions"]]


def test_one_that_shares_tables_needs_only_its_description(clone):
    description = """
        name = "Slovene in Cyrillic"
        tables = "sl"
        [spelling]
        typed_letters = "а б в г д е ж з и ј к л м н о п р с т у ф х ц ч ш"
        read_as = "a b v g d e ž z i j k l m n o p r s t u f h c č š"
    """
    add_language(clone, "qaa", {"language.toml": description})
    output = jrcnorm(
        clone, "find", "--lang", "qaa", text="Министер се је сестал з Марком Зупаном в Марибору."
    )
    assert lemmas(output) == ["Марко Зупан", "Марибор"]


def test_one_with_paradigms_of_its_own_is_trained_and_declines_listed_names(clone):
    pytest.importorskip("torch")
    files = {
        "language.toml": 'name = "Upper Sorbian"\nscript = "Latin"\n[spelling]\nsame_letters = { "ó" = "o" }',
        "declension.tsv": "class\tstem\tending\tloc\nplace\t.\tka\tce\n",
        "glossary.tsv": "concept\twords\nupper\thornja\n",
    }
    add_language(clone, "hsb", files)
    stems = [first + second for first in ("Bal", "Dor", "Kem", "Lus") for second in ("ak", "en", "ov", "ur")]
    records = [
        {
            "text": f"rěčał z {stem}om dźensa",
            "mentions": [{"start": 8, "end": 15, "lemma": stem, "type": "PER"}],
        }
        for stem in stems
    ]
    (clone / "labels.jsonl").write_text("\n".join(map(json.dumps, records)))
    (clone / "names.csv").write_text("name,type\nHórka,LOC\n", encoding="utf-8")
    jrcnorm(clone, "train", "labels.jsonl", "--lang", "hsb", "--guesser", "-o", "model")
    options = ["--lang", "hsb", "--classifier", "model", "--names", "names.csv"]
    assert lemmas(jrcnorm(clone, "find", *options, text="rěčał z Pirakom dźensa w Horce")) == [
        "Pirak",
        "Hórka",
    ]

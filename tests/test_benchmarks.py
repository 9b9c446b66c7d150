import json
import sys
from importlib import import_module
from pathlib import Path

import pytest

from benchmarks.articles import up_to
from benchmarks.markdown import filled, page_of, table
from benchmarks.setting import REPOSITORY, Setting
from benchmarks.systems.interface import WordByWord
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.errors import JrcnormError

DOCUMENT = LabelledDocument("", "cs", "Jedu do Brna.", (Label(((8, 12),), "Brno"),), "")


def test_a_block_is_replaced_and_the_prose_stays():
    page = "before\n<!-- x -->\nold\n<!-- /x -->\nafter\n"
    block = table(("a", "b", "c"), [(1234, 0.26, None)])
    assert block == "| a | b | c |\n| --- | --- | --- |\n| 1,234 | 0.3 |  |"
    assert filled(page, {"x": block}) == page.replace("old", block)
    with pytest.raises(JrcnormError, match="<!-- y -->"):
        filled(page, {"y": ""})


def test_word_lemmatizers_get_their_capitals_and_punctuation_back():
    class DropsLastLetter(WordByWord):
        def lemma(self, word):
            return word.lower()[:-1]

    assert DropsLastLetter("cs").normalize("„McCaina“ z-ODSU 2") == "„McCain“ -ODS 2"


@pytest.mark.skipif(sys.platform != "linux", reason="pins cores and reads /proc")
@pytest.mark.parametrize(("system", "lemma"), [("unchanged", "Brna"), ("jrcnorm", "Brno")])
def test_a_job_answers_in_a_process_of_its_own(tmp_path, system, lemma):
    from benchmarks.processes import run_job, write_sample

    (tmp_path / "bin").mkdir()
    (tmp_path / "bin" / "python").symlink_to(sys.executable)
    setting = Setting(tmp_path, tmp_path, tmp_path, tmp_path, trial=True)
    sample = write_sample(setting, "sample", up_to(20, [DOCUMENT] * 9))
    run = run_job(setting, system, "cs", "spans", sample, answers=True)
    assert (sample.documents, sample.characters, sample.spans) == (2, 26, 2)
    assert run.answers == [[lemma]] * 3
    assert run.megabytes > 1


STEPS = [path.stem for path in sorted((REPOSITORY / "benchmarks" / "steps").glob("[!_]*.py"))]


@pytest.mark.parametrize("step", STEPS)
def test_the_results_page_shows_the_stored_figures(step):
    stored = Path(REPOSITORY, "benchmarks", "results", f"{step}.json")
    page = (REPOSITORY / "docs" / page_of(step)).read_text("utf-8")
    figures = json.loads(stored.read_text("utf-8"))["figures"]
    for name, block in import_module(f"benchmarks.steps.{step}").tables(figures).items():
        assert f"<!-- {name} -->\n{block}\n" in page

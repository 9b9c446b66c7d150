import pytest
from command_line import ARTICLES, CZECH, run, write

from jrcnorm import Normalizer


@pytest.fixture
def watchlist(tmp_path):
    path = tmp_path / "watch.txt"
    path.write_text("Zbyněk Kvasnok\n", encoding="utf-8")
    return path


def test_text_names_the_stage_the_known_name_its_rule_and_the_alternatives(capsys, watchlist):
    text = "Smlouvu podepsali se Zbyňkem Kvasnokem."
    status, out, _ = run(capsys, "explain", "--lang", "cs", "--names", watchlist, "--text", text)
    [explanation] = Normalizer("cs", names=watchlist).explain(text)
    heading, name, stage, known, classifier, *_ = [" ".join(line.split()) for line in out.splitlines()]
    assert (status, heading) == (0, "# text (cs)")
    assert name == f"Zbyňkem Kvasnokem → Zbyněk Kvasnok [21:38] PER {explanation.mention.entity_id}"
    assert stage.startswith("answered by list, score ")
    assert known.startswith("known name Zbyněk Kvasnok")
    assert f"{explanation.known.rule}, p = " in known
    assert classifier.startswith(f"classifier {explanation.alternatives[0].lemma}, p = ")


def test_what_the_filter_rejected_is_shown(capsys, watchlist):
    arguments = ["explain", "--lang", "cs", "--names", watchlist, "--text", "Řekl to Zbyněk Kvasnoš."]
    [explanation] = run(capsys, *arguments, "--json").records[0]["explanations"]
    assert explanation["known"] is None
    assert [reading["name"] for reading in explanation["rejected"]] == ["Zbyněk Kvasnok"]
    assert "rejected     Zbyněk Kvasnok" in run(capsys, *arguments).out


def test_a_long_list_of_rejected_names_is_cut_in_the_text_only(capsys, watchlist):
    watchlist.write_text("".join(f"Zbyněk Kvasno{letter}\n" for letter in "bdfgkpt"), encoding="utf-8")
    arguments = ["explain", "--lang", "cs", "--names", watchlist, "--text", "Řekl to Zbyněk Kvasnoš."]
    assert len(run(capsys, *arguments, "--json").records[0]["explanations"][0]["rejected"]) == 7
    assert "and 2 more; see --json" in run(capsys, *arguments).out


def test_json_has_the_mentions_of_find_and_every_field(capsys, tmp_path):
    corpus = write(tmp_path / "news.jsonl", ARTICLES)
    explained, found = run(capsys, "explain", corpus, "--json").records, run(capsys, "find", corpus).records
    assert [(record["id"], record["lang"]) for record in explained] == [("a", "ru"), ("b", "ru")]
    assert [[e["mention"] for e in r["explanations"]] for r in explained] == [r["mentions"] for r in found]
    [explanation] = Normalizer("ru").explain(ARTICLES[0]["text"])
    assert tuple(explained[0]["explanations"][0]) == explanation._fields


def test_the_language_is_detected(capsys):
    assert run(capsys, "explain", "--text", CZECH).out.startswith("# text (cs)\nPraze → Praha")


@pytest.mark.parametrize("arguments", [["--text", "nic se nestalo", "--lang", "cs"], ["--text", ""]])
def test_no_names_is_said(capsys, arguments):
    assert run(capsys, "explain", *arguments).out.endswith("\nno names\n\n")


def test_control_codes_do_not_reach_the_terminal(capsys, tmp_path):
    corpus = write(tmp_path / "news.jsonl", [{"id": "a\x1b[2J\nb", "lang": "cs", "text": CZECH}])
    assert run(capsys, "explain", corpus).out.startswith("# a\\x1b[2J\\nb (cs)\n")


@pytest.mark.parametrize(("good", "status"), [(ARTICLES, 3), ([], 1)])
def test_a_bad_record_is_reported_and_the_rest_explained(capsys, tmp_path, good, status):
    corpus = write(tmp_path / "news.jsonl", [{"lang": "de", "text": "In Berlin."}, *good])
    outcome = run(capsys, "explain", corpus, "--json")
    assert (outcome.status, len(outcome.records)) == (status, len(good))
    assert "line 1: its lang is 'de'" in outcome.err


def test_an_unquoted_text_is_an_error(capsys):
    status, out, err = run(capsys, "explain", "--lang", "cs", "--text", "v", "Praze")
    assert (status, out) == (1, "")
    assert "put the text in quotes" in err

import json

import pytest
from tiny_corpora import NEWS, span, write, write_bsnlp, write_records, write_runormas, write_slavicner

from jrcnorm.cli.main import main
from jrcnorm.evaluation.base_forms import same_base_form
from jrcnorm.evaluation.error_kinds import error_kind


@pytest.fixture
def evaluate(capsys):
    def run(*arguments):
        assert main(["evaluate", "--json", *map(str, arguments)]) == 0
        reports = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        return reports[0] if len(reports) == 1 else reports

    return run


def news_records(change=lambda lang, mention: mention, field="mentions"):
    records = []
    for lang, (text, names) in NEWS.items():
        mentions = [
            span(text, form, lemma=lemma, type=type_, entity_id=id_) for form, lemma, type_, id_ in names
        ]
        records.append({"id": lang, "lang": lang, "text": text, field: [change(lang, m) for m in mentions]})
    return records


@pytest.fixture
def gold(tmp_path):
    return write_records(tmp_path / "gold.jsonl", news_records())


@pytest.mark.parametrize(
    ("corpus", "predicted", "same"),
    [
        ("runormas-named", "Черное  море", True),
        ("runormas-named", "черное море", False),
        ("slavicner", "ЧЁРНОЕ море", True),
        ("slavicner", "Черноеморе", False),
        ("runormas-generic", "черноеморе", True),
    ],
)
def test_each_corpus_has_its_own_comparison(corpus, predicted, same):
    assert same_base_form(predicted, "Чёрное море", corpus) is same


@pytest.mark.parametrize(
    ("predicted", "kind"),
    [
        ("завод Луч", "punctuation"),
        ("завода «Луч»", "ending"),
        ("«Луч»", "missing words"),
        ("Завод «Луч»", "capitals"),
    ],
)
def test_error_kinds(predicted, kind):
    assert error_kind(predicted, "завод «Луч»") == kind


def test_one_bad_answer_shows_in_each_figure(tmp_path, gold, evaluate):
    def spoil(lang, mention):
        wrong = {"lemma": "Jan", "type": "ORG", "score": 0.1, "source": "guess"}
        return mention | wrong if (lang, mention["type"]) == ("pl", "PER") else mention

    predictions = write_records(tmp_path / "out.jsonl", news_records(spoil))
    seen = write(tmp_path / "seen.tsv", "lang\tmention\tlemma\ncs\tprahy\tPraha\ncs\tJan Novák\tJan Novák\n")
    report = evaluate(gold, "--predictions", predictions, "--errors", "--trained-on", seen)
    forms = report["base_forms"]
    assert (forms["accuracy"], forms["by_language"]["pl"]["accuracy"]) == (75, 50)
    assert forms["by_stage"]["guess"] == {"accuracy": 0, "count": 1}
    assert forms["unseen"] == {"accuracy": 50, "count": 2}
    assert forms["already_base"] == {"changed": 50, "count": 2}
    assert [(error["kind"], error["predicted"]) for error in report["error_list"]] == [
        ("missing words", "Jan")
    ]
    assert (report["recognition"]["f1"], report["recognition"]["by_type"]["PER"]["recall"]) == (75, 50)
    assert (report["linking_gold_spans"]["recall"], report["linking_end_to_end"]["recall"]) == (100, 50)


def write_letters(path, wrong):
    """Twenty documents, of which the first `wrong` have a wrong lemma and the lowest scores."""
    spans = [{"start": 0, "end": 1, "lemma": "b" if n < wrong else "a", "score": n / 20} for n in range(20)]
    return write_records(path, [{"text": "a", "lang": "cs", "spans": [one]} for one in spans])


def test_coverage_drops_the_least_sure_answers(tmp_path, evaluate):
    report = evaluate(
        write_letters(tmp_path / "a.jsonl", 0), "--predictions", write_letters(tmp_path / "b.jsonl", 2)
    )
    assert report["base_forms"]["by_coverage"] == {
        "90%": {"accuracy": 100, "count": 18},
        "95%": {"accuracy": pytest.approx(100 * 18 / 19), "count": 19},
    }


def test_the_bootstrap_is_paired_and_seeded(tmp_path, evaluate):
    perfect, nearly, half = (write_letters(tmp_path / f"{wrong}.jsonl", wrong) for wrong in (0, 1, 10))

    def interval(ours, theirs):
        return evaluate(perfect, "--predictions", ours, "--against", theirs)["against"]["base_forms"]

    assert interval(half, half) == {"difference": 0, "low": 0, "high": 0}
    assert interval(perfect, nearly)["low"] == 0
    clear = interval(perfect, half)
    assert 0 < clear["low"] < clear["difference"] == 50 < clear["high"]
    assert interval(perfect, half) == clear


def test_gold_spans_passed_through_a_command_are_not_taken_for_answers(tmp_path, evaluate):
    records = news_records(field="spans")
    passed = [r | {"mentions": [m | {"lemma": "x"} for m in r["spans"]]} for r in records]
    gold = write_records(tmp_path / "gold.jsonl", records)
    report = evaluate(gold, "--predictions", write_records(tmp_path / "out.jsonl", passed))
    assert report["base_forms"]["accuracy"] == 0


def test_a_document_with_no_answer_is_reported_and_counts_as_wrong(tmp_path, gold, evaluate):
    report = evaluate(gold, "--predictions", write_records(tmp_path / "out.jsonl", news_records()[:1]))
    assert (report["missing"], report["base_forms"]["accuracy"]) == (["pl"], 50)


def test_a_bsnlp_document_with_no_response_is_reported(tmp_path, capsys):
    response = write_bsnlp(tmp_path / "response") / "annotated"
    (response / "visits" / "pl" / "0.out").unlink()
    assert main(["evaluate", str(write_bsnlp(tmp_path / "gold")), "--predictions", str(response)]) == 0
    assert "no response for 1 documents: visits/pl/pl-0" in capsys.readouterr().out


def test_the_pipeline_is_scored_and_its_saved_answers_score_the_same(tmp_path, evaluate):
    options = (write_slavicner(tmp_path / "corpus"), "--split", "cross-topic")
    report = evaluate(*options, "--write-predictions", tmp_path / "out.jsonl")
    assert min(report[name]["accuracy"] for name in ("base_forms", "bare_names")) >= 75
    assert report["recognition"]["f1"] >= 50
    assert report["base_forms"]["unseen"]["count"] == 0
    again = evaluate(*options, "--predictions", tmp_path / "out.jsonl")
    assert again["signature"].startswith(report["signature"])
    for name in ("base_forms", "recognition", "linking_gold_spans", "linking_end_to_end"):
        assert again[name] == report[name]


def test_options_change_the_signature(gold, evaluate):
    signatures = [
        evaluate(gold, "--lang", "CS", *more)["signature"] for more in ([], [], ["--threshold", "0.5"])
    ]
    assert signatures[0] == signatures[1] != signatures[2]


@pytest.mark.parametrize("option", ["--write-submission", "--write-predictions"])
def test_runormas_answers_read_back(tmp_path, evaluate, option):
    corpus = write_runormas(tmp_path / "corpus")
    written = evaluate(corpus, option, tmp_path / "out")
    read = evaluate(corpus, "--predictions", tmp_path / "out")
    assert [report["set"] for report in read] == ["runormas-named test", "runormas-generic test"]
    assert [r["base_forms"]["accuracy"] for r in read] == [r["base_forms"]["accuracy"] for r in written]
    assert read[0]["base_forms"]["accuracy"] >= 50
    assert "unanswered" not in read[0]["base_forms"]["by_stage"]


def test_every_bsnlp_document_gets_a_response_file(tmp_path, evaluate):
    corpus = write_bsnlp(tmp_path / "corpus")
    written = evaluate(corpus, "--write-submission", tmp_path / "out")
    assert (tmp_path / "out" / "visits" / "cs" / "cs-1.out").read_text() == "cs-1\n"
    read = evaluate(corpus / "annotated", "--predictions", tmp_path / "out")
    assert (read["missing"], read["strict"]) == ([], written["strict"])
    assert read["strict"]["f1"] >= 50


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nowhere"], "no such file"),
        (["gold.jsonl", "--topic", "sport"], "no topic 'sport'"),
        (["gold.jsonl", "--lang", "ru"], "no document"),
        (["gold.jsonl", "--split", "dev"], "no split 'dev'"),
        (["gold.jsonl", "--write-predictions", "gold.jsonl"], "part of the input"),
        (["gold.jsonl", "--predictions", "gold.jsonl", "--threshold", "0"], "no effect"),
        (["gold.jsonl", "--predictions", "."], "answers no document"),
        (["gold.jsonl", "--predictions", "twice.jsonl"], "stands twice"),
        (["twice.jsonl"], "have the id"),
    ],
)
def test_bad_input_gives_one_line(gold, monkeypatch, capsys, arguments, message):
    monkeypatch.chdir(gold.parent)
    write_records(gold.with_name("twice.jsonl"), news_records() * 2)
    assert main(["evaluate", *arguments]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert message in line

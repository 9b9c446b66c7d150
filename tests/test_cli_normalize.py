import os
import pty
import subprocess

from command_line import COMMAND, RUSSIAN, as_lines, lemmas, parse, run, started, write

SPAN = [RUSSIAN.index("Москве"), RUSSIAN.index("Москве") + 6]


def test_lines_of_names_line_up_with_their_base_forms(capsys, tmp_path):
    (tmp_path / "a.txt").write_bytes("\r\nМоскве\r\n\r\n Берлине ".encode("utf-16"))
    assert run(capsys, "normalize", "--lang", "ru", tmp_path / "a.txt") == (0, "\nМосква\n\nБерлин\n", "")


def test_a_line_in_another_encoding_ends_the_list(capsys, tmp_path):
    (tmp_path / "a.txt").write_bytes("Praze\nBabišem\nBrnu\n".encode("cp1250"))
    status, out, err = run(capsys, "normalize", "--lang", "cs", tmp_path / "a.txt")
    assert (status, out) == (3, "Praha\n") and "a.txt, line 1" in err and "cp1250" in err


def test_bare_names_need_a_language(capsys, tmp_path):
    (tmp_path / "a.txt").write_text("Praze\n\nBrnu\n")
    status, out, err = run(capsys, "normalize", tmp_path / "a.txt")
    assert (status, out) == (1, "") and "pass --lang" in err and err.count("\n") == 1


def test_a_table_comes_back_with_a_lemma_column(capsys, tmp_path):
    table = "City;Lang;lemma;change\nМоскве;ru;old;-5\nPraze;CS;;=A1\n;ru;;x\n"
    (tmp_path / "a.csv").write_text(table, encoding="utf-8")
    assert run(capsys, "normalize", tmp_path / "a.csv", "--column", "City").out.splitlines() == [
        "\ufeffCity,lang,change,input_lemma,lemma",
        "Москве,ru,-5,old,Москва",
        "Praze,CS,'=A1,,Praha",
        ",ru,x,,",
    ]


def test_json_has_spans_or_a_name_and_a_bad_span_rejects_its_record(capsys, tmp_path):
    bad_spans = [[[0, 9999]], [[5]], ["Москве"], [None], SPAN]
    records = [
        {"text": RUSSIAN, "spans": [SPAN]},
        *({"text": RUSSIAN, "spans": spans} for spans in bad_spans),
        {"text": RUSSIAN, "spans": []},
        {"name": "Берлине"},
    ]
    outcome = run(capsys, "normalize", write(tmp_path / "a.jsonl", records), "--lang", "ru")
    assert [lemmas(record) for record in outcome.records] == [["Москва"], [], ["Берлин"]]
    assert outcome.records[2]["lemma"] == "Берлин"
    assert outcome.status == 3 and "a.jsonl, line 2" in outcome.err


def test_text_output_replaces_the_outer_of_nested_spans(capsys, tmp_path):
    records = [{"text": "Встреча с Владимиром Путиным.", "spans": [[21, 28], [10, 28]], "lang": "ru"}]
    out = run(capsys, "normalize", write(tmp_path / "a.jsonl", records), "--format", "text").out
    assert out == "Встреча с Владимир Путин.\n"


def test_json_on_standard_input_gives_json():
    given = as_lines([{"text": RUSSIAN, "spans": [SPAN], "lang": "ru"}])
    done = subprocess.run([*COMMAND, "normalize"], input=given, capture_output=True, encoding="utf-8")
    assert (lemmas(parse(done.stdout)[0]), done.stderr) == (["Москва"], "")


def test_a_typed_name_is_answered_at_once():
    ours, theirs = pty.openpty()
    with started([*COMMAND, "normalize", "--lang", "ru"], stdin=theirs, stdout=subprocess.PIPE) as process:
        os.write(ours, "Москве\n".encode())
        assert process.stdout.readline() == "Москва\n"
        os.write(ours, b"\x04")
        assert process.wait() == 0
    os.close(ours)
    os.close(theirs)

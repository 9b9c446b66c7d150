"""Whatever is handed over is processed, or named in a reject, a notice or an error. No other file is touched."""

import csv
import io
import json
import os
import select
import subprocess
import zipfile
from importlib import import_module
from pathlib import Path

import pytest
from command_line import ARTICLES, COMMAND, CZECH, POLISH, as_lines, lemmas, read, run, started, write

from jrcnorm.files.opening import COMPRESSIONS

IN_PRAGUE = {"lang": "cs", "text": "Jednal v Praze."}
FIELDS = "id,lang,start,end,text,lemma,type,entity_id,score,source"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(tmp_path / "news.jsonl", [IN_PRAGUE])


def saved(name, content):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def zipped(name, members):
    with zipfile.ZipFile(name, "w") as archive:
        for member, content in members.items():
            archive.writestr(member, content)
    return Path(name).read_bytes()


def rows(output):
    return list(csv.DictReader(io.StringIO(output.lstrip("\ufeff"))))


@pytest.mark.parametrize("extension", [".gz", ".bz2", ".xz", ".zst"])
def test_a_damaged_compressed_file_is_named(capsys, extension):
    whole = import_module(COMPRESSIONS[extension]).compress(as_lines([IN_PRAGUE] * 3).encode())
    assert len(run(capsys, "find", saved(f"a.jsonl{extension}", whole)).records) == 3
    for damaged in (whole[:-9], b"not compressed"):
        status, _, err = run(capsys, "find", saved(f"a.jsonl{extension}", damaged))
        assert status in (1, 3) and "damaged or cut short" in err


def test_a_damaged_archive_is_named(capsys):
    whole = zipped("a.zip", {"a.txt": "Byl v Praze.", "b.txt": "Byl v Brně."})
    saved("a.zip", whole.replace(b"Praze", b"Plzni"))
    outcome = run(capsys, "find", "zip://*.txt::a.zip", "--lang", "cs")
    assert (outcome.status, list(map(lemmas, outcome.records))) == (
        3,
        [["Brno"]],
    ) and "damaged" in outcome.err
    saved("a.zip", whole[:-30])
    status, _, err = run(capsys, "find", "zip://*.txt::a.zip")
    assert status == 1 and "damaged or cut short" in err


def test_odd_paths_mean_the_file_of_that_name(capsys):
    zipped("n[1].zip", {"a[1].txt": "Byl v Praze.", "a1.txt": "Byl v Brně."})
    saved("t::1.csv", "text\nByl v Ostravě.\n")
    records = run(capsys, "find", "zip://a[1].txt::n[1].zip", "t::1.csv", "--lang", "cs").records
    assert [record["text"] for record in records] == ["Byl v Praze.", "Byl v Ostravě."]


@pytest.mark.parametrize("url", ["zip://*.jsonl::n.zip", "zip://a.jsonl::file://{}/n.zip"])
def test_an_archive_that_is_read_is_not_overwritten(capsys, url):
    content = zipped("n.zip", {"a.jsonl": as_lines(ARTICLES)})
    status, _, err = run(capsys, "find", url.format(os.getcwd()), "-o", "n.zip", "--format", "jsonl")
    assert (status, Path("n.zip").read_bytes()) == (1, content) and "never overwritten" in err


@pytest.mark.parametrize("arguments", ["link --input-format csv -o a.csv < a.csv", "find a.csv >> a.csv"])
def test_a_redirected_input_is_not_overwritten(arguments):
    content = f"{FIELDS}\n1,cs,0,5,Praze,Praha,LOC,x,1,lexicon\n"
    saved("a.csv", content)
    done = subprocess.run(["sh", "-c", f'"$@" {arguments}', "sh", *COMMAND], capture_output=True, text=True)
    assert (done.returncode, Path("a.csv").read_text()) == (1, content) and "never overwritten" in done.stderr


@pytest.mark.parametrize("output", [[], ["-o", "out.jsonl"]])
def test_a_run_without_rejects_leaves_those_of_another(capsys, output):
    saved("bad.jsonl", "kept")
    assert run(capsys, "find", "news.jsonl", "--rejects", "bad.jsonl", *output).status == 0
    assert Path("bad.jsonl").read_text() == "kept"


@pytest.mark.parametrize(
    "arguments", ["find -o x.conllu", "find -o x.XML.gz", "normalize -o x.html", "link --records x.html"]
)
def test_a_format_that_is_not_written_is_refused(capsys, arguments):
    status, _, err = run(capsys, *arguments.split(), "news.jsonl")
    assert (status, os.listdir()) == (1, ["news.jsonl"]) and "does not write" in err


def test_the_output_gives_the_language_that_was_used(capsys):
    write(Path("news.jsonl"), [{"lang": "CS", "text": CZECH}, {"lang": "pl", "text": POLISH}])
    outcome = run(capsys, "find", "news.jsonl", "--lang", "cs")
    assert [(r["lang"], r.get("input_lang")) for r in outcome.records] == [("CS", None), ("cs", "pl")]
    assert outcome.status == 0 and "1 record with another lang read as cs" in outcome.err
    [row] = rows(run(capsys, "normalize", saved("a.csv", "name,lang\nPraze,pl\n"), "--lang", "cs").out)
    assert (row["lang"], row["input_lang"], row["lemma"]) == ("cs", "pl", "Praha")


def test_no_reject_of_a_mixed_corpus_advises_one_language_for_all(capsys):
    english = "The minister spoke in London yesterday and answered questions."
    write(Path("news.jsonl"), [IN_PRAGUE, {"text": english}, {"text": "Ok"}, {"lang": "de", "text": "Ja"}])
    err = run(capsys, "find", "news.jsonl").err
    assert "3 records rejected" in err and "--lang" not in err


@pytest.mark.parametrize("command", ["link", "explain", "learn -o learned"])
def test_every_command_names_the_files_that_it_skips(capsys, command):
    os.mkdir("found")
    run(capsys, "find", "news.jsonl", "-o", "found/day1.jsonl")
    saved("found/day2.jsonl.1", "{}")
    assert "day2.jsonl.1" in run(capsys, *command.split(), "found").err


@pytest.mark.parametrize("command", ["find", "link", "explain"])
def test_no_control_code_reaches_the_terminal(capsys, command):
    err = run(capsys, command, saved("a.jsonl", json.dumps({"\x1b[2J\x9bkey": 1}))).err
    assert r"\x1b[2J\x9bkey" in err and err.strip().isprintable()


def test_numbers_stay_and_formulas_are_guarded(capsys):
    numbers = ["-5%", "-1.5e-3", "-.5", "-1 234,50", "+420 123 456 789", "-", "--"]
    formulas = ["=1+1", "-1+A1", "+SUM(1)", "@x", "-e1", "-2+3|cmd"]
    table = "name;own\n" + "".join(f"Praze;{cell}\n" for cell in numbers + formulas)
    out = run(capsys, "normalize", saved("a.csv", table), "--lang", "cs").out
    assert [row["own"] for row in rows(out)] == numbers + [f"'{cell}" for cell in formulas]


def test_our_guard_is_undone_on_reading(capsys):
    ids = ["-aB3x", "=1+1", "'quoted'"]
    run(capsys, "find", write(Path("news.jsonl"), [IN_PRAGUE | {"id": id} for id in ids]), "-o", "found.csv")
    run(capsys, "link", "found.csv", "--records", "linked.jsonl")
    assert [record["id"] for record in read(Path("linked.jsonl"))] == ids


@pytest.mark.parametrize("header", [FIELDS, FIELDS.upper().replace("_", " ")])
def test_our_table_is_linked_after_a_spreadsheet_saved_it(capsys, header):
    saved("found.csv", header.replace(",", ";") + "\r\n1;cs;9,00;14;Praze;Praha;LOC;x:1;0,998;lexicon\r\n")
    assert run(capsys, "link", "found.csv", "--records", "linked.jsonl").status == 0
    [mention] = read(Path("linked.jsonl"))[0]["mentions"]
    assert (mention["start"], mention["lemma"], mention["score"]) == (9, "Praha", 0.998)


LINE = as_lines([IN_PRAGUE])


@pytest.mark.parametrize(
    ("options", "header", "record"),
    [
        ([], "", LINE),
        (["--workers", "2"], "", LINE),
        ([], "", json.dumps(IN_PRAGUE, indent=2) + "\n"),
        (["--input-format", "csv"], "lang,text\n", "cs,Jednal v Praze.\n"),
    ],
)
def test_an_open_pipe_is_answered_when_it_pauses(options, header, record):
    with started([*COMMAND, "find", *options], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for piece in (header + record, record):
            process.stdin.write(piece)
            process.stdin.flush()
            assert select.select([process.stdout], [], [], 120)[0]
            assert lemmas(json.loads(process.stdout.readline())) == ["Praha"]
        # It ends quietly while its input is still open.
        process.stdout.close()
        process.stdin.write(record)
        process.stdin.flush()
        assert (process.wait(120), process.stderr.read()) == (141, "")


@pytest.mark.parametrize(
    ("typed", "cause"), [("cs,0,5", None), ("cs.,0,5", "'cs.'"), ("cs,#REF!,5", "'#REF!'")]
)
def test_link_names_a_spoilt_cell(capsys, typed, cause):
    status, _, err = run(
        capsys, "link", saved("a.csv", f"{FIELDS}\n1,{typed},Praze,Praha,LOC,x:1,1,lexicon\n")
    )
    assert (status == 1 and cause in err) if cause else (status, err) == (0, "")

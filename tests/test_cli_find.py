import csv
import datetime
import gzip
import io
import json
import os
import pty
import subprocess
import termios
from contextlib import suppress

import pytest
from command_line import (
    ARTICLES,
    COMMAND,
    CZECH,
    POLISH,
    RUSSIAN,
    as_lines,
    lemmas,
    parse,
    read,
    run,
    started,
    write,
    write_archive,
)

from jrcnorm.normalizer import Normalizer


@pytest.fixture
def news(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return write(tmp_path / "news.jsonl", ARTICLES)


def test_records_come_back_with_their_own_fields_and_the_library_s_mentions(capsys, news):
    own = {"text": RUSSIAN, "lang": "RU", "views": 10**30, "tags": {"a": [1, None]}}
    status, out, err = run(capsys, "find", write(news, [own | {"mentions": ["@minister"]}]))
    [record] = parse(out)
    ru = Normalizer("ru")
    facts = ("label", "wikidata", "geonames", "country", "latitude", "longitude")
    expected = [m._asdict() | {name: getattr(ru.entity(m), name) for name in facts} for m in ru.find(RUSSIAN)]
    assert record == own | {"input_mentions": ["@minister"], "mentions": expected}
    assert "Москва" in lemmas(record)
    assert (status, err) == (0, "")


def test_the_language_is_the_record_s_or_detected_and_never_a_wrong_one(capsys, news):
    latvian = "Ārlietu ministrs vakar uzstājās Rīgā un atbildēja uz žurnālistu jautājumiem."
    kazakh = "Сыртқы істер министрі кеше Астанада сөз сөйлеп, журналистердің сұрақтарына жауап берді."
    good = [{"text": CZECH, "lang": "cs_CZ"}, {"text": POLISH}, {"text": RUSSIAN, "lang": ""}, {"text": ""}]
    bad = [{"text": latvian}, {"text": kazakh}, {"text": CZECH, "lang": "lv"}, {"text": "Ok"}]
    outcome = run(capsys, "find", write(news, good + bad))
    assert [record.get("lang") for record in outcome.records] == ["cs_CZ", "pl", "ru", None]
    for record, lemma in zip(outcome.records, ["Praha", "Warszawa", "Москва"], strict=False):
        assert lemma in lemmas(record)
    assert outcome.status == 3
    causes = ["detected as 'lv'", "detected as 'kk'", "lang is 'lv'", "unclear", "4 records rejected"]
    for line, cause in zip(outcome.err.splitlines(), causes, strict=True):
        assert cause in line


def test_the_given_language_wins(capsys, news):
    outcome = run(capsys, "find", write(news, [{"text": RUSSIAN, "lang": "en"}]), "--lang", "RU")
    assert "Москва" in lemmas(outcome.records[0])


def test_rejects_go_to_a_file_with_place_and_reason(capsys, news, tmp_path):
    news.write_text('{"text": \n' + as_lines(ARTICLES), encoding="utf-8")
    status, _, err = run(capsys, "find", "news.jsonl", "-o", "out.jsonl")
    assert status == 3 and "2 records" in err and "out.jsonl.rejects.jsonl" in err
    assert [record["id"] for record in read(tmp_path / "out.jsonl")] == ["a", "b"]
    assert read(tmp_path / "out.jsonl.rejects.jsonl") == [
        {"place": "news.jsonl, line 1", "reason": "broken JSON (Expecting value)", "record": '{"text":'}
    ]
    assert run(capsys, "find", write(news, ARTICLES), "-o", "out.jsonl", "--quiet") == (0, "", "")
    assert sorted(os.listdir()) == ["news.jsonl", "out.jsonl"]


def test_a_file_of_which_nothing_can_be_read_leaves_no_output(capsys, news, tmp_path):
    news.write_bytes(as_lines(ARTICLES).encode("cp1251"))
    for target in ([], ["-o", "out.csv"]):
        status, out, err = run(capsys, "find", news, "--format", "csv", *target)
        assert (status, out) == (1, "") and "--encoding" in err and err.count("\n") == 1
    assert not (tmp_path / "out.csv").exists()
    assert run(capsys, "find", news, "-o", "out.csv", "--encoding", "cp1251").status == 0


def test_csv_has_a_row_a_mention_and_no_formula(capsys, news, tmp_path):
    write(news, [{"id": "=1+1", "text": RUSSIAN}, {"text": RUSSIAN}])
    run(capsys, "find", "news.jsonl", "--lang", "ru", "-o", "out.csv")
    content = (tmp_path / "out.csv").read_text(encoding="utf-8")
    assert content.startswith(
        "\ufeffid,lang,start,end,text,lemma,type,entity_id,score,source,label,wikidata,"
    )
    rows = [row for row in csv.DictReader(io.StringIO(content[1:])) if row["lemma"] == "Москва"]
    assert [row["id"] for row in rows] == ["'=1+1", "news.jsonl, line 2"]
    assert RUSSIAN[int(rows[0]["start"]) : int(rows[0]["end"])] == "Москве"


def test_text_has_base_forms_in_place_of_names(capsys, news):
    out = run(capsys, "find", news, "--format", "text").out
    assert out.splitlines() == [
        RUSSIAN.replace("Москве", "Москва"),
        ARTICLES[1]["text"].replace("Берлине", "Берлин"),
    ]


def test_parquet_keeps_own_columns_whose_types_differ_between_shards(capsys, news):
    parquet = pytest.importorskip("pyarrow.parquet")
    first = {
        "id": 1,
        "views": 1,
        "note": None,
        "tags": ["a"],
        "extra": {},
        "text": f"{RUSSIAN}{' ' * 200_000}",
    }
    second = {"id": "b", "views": 0.5, "note": "late", "new": True, "text": f"\ud83d {RUSSIAN}"}
    news.write_text(json.dumps([first, second]))
    assert run(capsys, "find", news, "--lang", "ru", "-o", "out.parquet").status == 0
    table = parquet.read_table("out.parquet").to_pydict()
    assert table.pop("mentions") == [
        record["mentions"] for record in run(capsys, "find", "out.parquet").records
    ]
    assert table == {
        "id": ["1", "b"],
        "views": [1.0, 0.5],
        "note": [None, "late"],
        "tags": [["a"], None],
        "extra": ["{}", None],
        "text": [first["text"], f"? {RUSSIAN}"],
        "lang": ["ru", "ru"],
        "new": [None, True],
    }


def test_parquet_dates_become_iso_text_in_json(capsys, news):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    parquet.write_table(pyarrow.table({"text": [RUSSIAN], "day": [datetime.date(2024, 2, 1)]}), "a.parquet")
    assert run(capsys, "find", "a.parquet", "--lang", "ru").records[0]["day"] == "2024-02-01"


def test_any_string_survives_as_one_line_of_json(capsys, news):
    text = f"\ud83d\u2028\x00\x85 {RUSSIAN}"
    news.write_text(json.dumps({"text": text, "lang": "ru"}))
    assert run(capsys, "find", news).records[0]["text"] == text


def test_compressed_output(capsys, news, tmp_path):
    run(capsys, "find", news, "-o", "out.jsonl.gz")
    assert gzip.decompress((tmp_path / "out.jsonl.gz").read_bytes()).decode() == run(capsys, "find", news).out


def test_an_empty_input_gives_an_empty_output(capsys, news, tmp_path):
    assert run(capsys, "find", write(news, []), "-o", "out.jsonl").status == 0
    assert (tmp_path / "out.jsonl").read_bytes() == b""


def test_files_of_unknown_format_in_a_folder_are_mentioned(capsys, news, tmp_path):
    (tmp_path / "report.docx").write_bytes(b"PK")
    outcome = run(capsys, "find", tmp_path)
    assert len(outcome.records) == 2 and "report.docx" in outcome.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("news.jsonl --lang de", "unknown language 'de'"),
        ("missing.jsonl", "missing.jsonl: no such file"),
        ("news.jsonl --names missing.tsv -o out.jsonl --workers 2", "missing.tsv"),
        ("news.jsonl --text-field body", "no field 'body'"),
        ("news.jsonl --encoding cp9999", "unknown encoding"),
        ("news.jsonl --workers 0", "1 or more"),
        ("news.jsonl -o ./news.jsonl", "never overwritten"),
        ("news.jsonl -o link.jsonl", "never overwritten"),
        ("news.jsonl --rejects news.jsonl", "never overwritten"),
        ("link.jsonl --names list.txt -o list.txt", "never overwritten"),
        (". -o news.jsonl", "never overwritten"),
        ("news.jsonl -o out.jsonl --rejects out.jsonl", "cannot share a file"),
        ("news.jsonl -o .", "is a folder"),
        ("news.jsonl -o nowhere/out.jsonl", "no folder nowhere"),
        ("news.jsonl -o out.xlsx", ".csv file opens in Excel"),
        ("news.jsonl -o memory://out.jsonl", "local path"),
    ],
)
def test_bad_input_is_one_line_and_changes_nothing(capsys, news, tmp_path, arguments, message):
    (tmp_path / "link.jsonl").symlink_to(news)
    (tmp_path / "list.txt").write_text("Москва\n", encoding="utf-8")
    status, out, err = run(capsys, "find", *arguments.split())
    assert (status, out) == (1, "") and message in err and err.count("\n") == 1
    assert read(news) == ARTICLES
    assert sorted(os.listdir()) == ["link.jsonl", "list.txt", "news.jsonl"]


def test_a_named_pipe_as_output_stays_a_pipe(capsys, news, tmp_path):
    os.mkfifo("out")
    with open(os.open("out", os.O_RDONLY | os.O_NONBLOCK), encoding="utf-8") as pipe:
        assert run(capsys, "find", news, "-o", "out").status == 0
        assert len(parse(pipe.read())) == 2
    assert (tmp_path / "out").is_fifo()


def test_plain_text_on_standard_input_needs_no_optional_package():
    command = [COMMAND[0], "-X", "importtime", *COMMAND[1:], "find", "--lang", "ru"]
    done = subprocess.run(command, input=RUSSIAN, capture_output=True, encoding="utf-8", check=True)
    assert "Москва" in lemmas(parse(done.stdout)[0])
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert not imported & {"py3langid", "pyarrow", "dask", "fsspec", "tqdm", "torch"}


def test_a_closed_pipe_ends_the_run_silently(tmp_path):
    archive = write_archive(tmp_path / "a.jsonl", 600)
    command = [*COMMAND, "find", archive, "--workers", "2", "--rejects", tmp_path / "rejects"]
    with started(command, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


def test_a_terminal_shows_a_progress_bar_and_a_summary(news):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 100))
    shown = b""
    with started([*COMMAND, "find", news, "-o", "out.jsonl"], stderr=theirs), suppress(OSError):
        os.close(theirs)
        while more := os.read(ours, 4096):
            shown += more
    os.close(ours)
    assert b"%|" in shown and b"jrcnorm: 2 records" in shown

import gzip
import json
import zipfile

import fsspec
import pytest
from command_line import ARTICLES, RUSSIAN, as_lines, write

from jrcnorm.corpus.reader import Reading, read_corpus
from jrcnorm.errors import JrcnormError
from jrcnorm.files.records import Record, Reject
from jrcnorm.mention import MAX_DOCUMENT_CHARS

LINES = as_lines(ARTICLES)
ARRAY = json.dumps(ARTICLES, ensure_ascii=False, indent=2)
TABLE = "ID;Lang;Text\n" + "".join(
    f'{article["id"]};ru;"{article["text"].replace(chr(34), chr(34) * 2)}"\n' for article in ARTICLES
)


def entries(*inputs, **reading):
    return list(read_corpus([str(given) for given in inputs], Reading(**reading)))


def entries_of(path, content, **reading):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return entries(path, **reading)


SAVED_AS = {
    "clean.jsonl": LINES,
    "bom.jsonl": LINES.encode("utf-8-sig"),
    "utf16.jsonl": LINES.replace("\n", "\r\n").encode("utf-16"),
    "blank.jsonl": "\n" + LINES.replace("\n", "\n \n"),
    "joined.jsonl": LINES.replace("\n{", "\n\ufeff{"),
    "commas.jsonl": LINES.replace("}\n", "},\n"),
    "case.jsonl": LINES.replace('"text"', '"Text"').replace('"id"', '"ID"'),
    "pretty.json": ARRAY,
    "minified.jsonl": json.dumps(ARTICLES),
    "objects.json": "\n".join(json.dumps(article, indent=1) for article in ARTICLES),
    "no-extension": LINES,
    "packed.jsonl.gz": gzip.compress(LINES.encode()),
    "excel.csv": f"News\r\n\r\n{TABLE}".encode("utf-16"),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_corpus_as_people_save_it(tmp_path, name):
    assert [record.fields for record in entries_of(tmp_path / name, SAVED_AS[name])] == ARTICLES


@pytest.mark.parametrize(
    ("name", "content"), [("a.jsonl", LINES), ("a.json", ARRAY), ("a.csv", TABLE), ("a.txt", RUSSIAN)]
)
def test_a_legacy_encoding_is_never_garbled(tmp_path, name, content):
    rejects = entries_of(tmp_path / name, content.encode("cp1251"))
    assert rejects and all("--encoding" in reject.reason for reject in rejects)
    assert entries(tmp_path / name, encoding="cp1251")[0].text == RUSSIAN


def test_a_long_array_is_read_across_blocks_and_past_a_broken_record(tmp_path):
    articles = [{"id": number, "text": RUSSIAN * 20} for number in range(1500)]
    content = json.dumps(articles, indent=2, ensure_ascii=False).replace('"id": 700,', '"id": 700')
    read = entries_of(tmp_path / "a.json", content)
    assert read[700].place.endswith("line 2802, record 701") and "broken JSON" in read[700].reason
    assert [record.fields for record in read[:700] + read[701:]] == articles[:700] + articles[701:]


@pytest.mark.parametrize("cut", [2, 20])
def test_an_array_cut_short_is_reported(tmp_path, cut):
    first, *_, last = entries_of(tmp_path / "a.json", ARRAY[:-cut])
    assert first.fields == ARTICLES[0]
    assert isinstance(last, Reject)


def test_bad_records_are_rejected_one_by_one(tmp_path):
    bad = [
        b'{"text": "cut',
        b'"a string"',
        b'{"body": "x"}',
        b'{"text": null}',
        b'{"text": "\xff"}',
        b"[" * 9999,
    ]
    read = entries_of(tmp_path / "a.jsonl", b"\n".join([*bad, LINES.encode()]))
    causes = ["broken JSON", "not a JSON object", "it has body", "no text", "not UTF-8", "broken JSON"]
    for line, (reject, cause) in enumerate(zip(read, causes, strict=False), 1):
        assert reject.place.endswith(f"a.jsonl, line {line}") and cause in reject.reason
    assert [record.fields for record in read[len(bad) :]] == ARTICLES


def test_a_document_past_the_limit_is_rejected(tmp_path):
    long = "a" * (MAX_DOCUMENT_CHARS + 1)
    reject, record = entries(write(tmp_path / "a.jsonl", [{"id": 7, "text": long}, ARTICLES[0]]))
    assert "longer than" in reject.reason and reject.record == {"id": 7}
    assert record.fields == ARTICLES[0]
    assert "longer than" in entries_of(tmp_path / "a.txt", long)[0].reason


def test_a_damaged_file_gives_what_it_can_and_the_next_file_follows(tmp_path):
    many = as_lines({"text": f"{number} {RUSSIAN}"} for number in range(5000))
    (tmp_path / "a.jsonl.gz").write_bytes(gzip.compress(many.encode())[:-3000])
    write(tmp_path / "b.jsonl", ARTICLES)
    *good, reject, _, last = entries(tmp_path)
    assert good and all(isinstance(record, Record) for record in good)
    assert reject.place == f"all after {good[-1].place}" and "cut short" in reject.reason
    assert last.fields == ARTICLES[1]


def test_a_text_file_is_one_document_as_stored(tmp_path):
    [record] = entries_of(tmp_path / "a", "[Видео] Первая\r\nвторая")
    assert record.fields == {"id": str(tmp_path / "a"), "text": "[Видео] Первая\r\nвторая"}


def test_the_text_field_can_be_chosen(tmp_path):
    [record] = entries_of(tmp_path / "a.tsv", "text\tТекст статьи\nno\tyes\n", text_field="текст статьи")
    assert record.text == "yes"


def test_parquet(tmp_path):
    pyarrow, parquet = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")
    parquet.write_table(pyarrow.Table.from_pylist(ARTICLES), tmp_path / "a.parquet")
    assert [record.fields for record in entries(tmp_path / "a.parquet")] == ARTICLES
    assert "not a readable Parquet" in entries_of(tmp_path / "b.parquet", LINES)[0].reason


FILES = {"b.txt": "b", "a.txt": "a", "sub/c.txt": "c", ".hidden.txt": "no", "picture.png": "no"}


@pytest.mark.parametrize(
    "place", ["{folder}", "file://{folder}", "memory://news", "zip://news::{folder}.zip"]
)
@pytest.mark.parametrize(
    ("pattern", "texts"), [("", "abc"), ("/*.txt", "ab"), ("/**/*.txt", "abc"), ("/b.txt", "b")]
)
def test_folders_globs_and_urls(tmp_path, place, pattern, texts):
    folder = tmp_path / "news"
    (folder / "sub").mkdir(parents=True)
    with zipfile.ZipFile(f"{folder}.zip", "w") as archive:
        for name, text in FILES.items():
            (folder / name).write_text(text)
            archive.writestr(f"news/{name}", text)
            fsspec.filesystem("memory").pipe(f"/news/{name}", text.encode())
    first, chain, rest = place.format(folder=folder).partition("::")
    assert "".join(record.text for record in entries(f"{first}{pattern}{chain}{rest}")) == texts


def test_a_file_whose_name_looks_like_a_glob(tmp_path):
    assert entries_of(tmp_path / "news [1].txt", "a")[0].text == "a"


@pytest.mark.parametrize(
    ("given", "message"),
    [("{}/a.jsonl", "no such file"), ("{}/*.txt", "no files to read"), ("nowhere://a", "Protocol not known")],
)
def test_a_missing_input_is_an_error(tmp_path, given, message):
    with pytest.raises(JrcnormError, match=message):
        entries(given.format(tmp_path))


def test_a_zip_file_is_read_as_a_folder(tmp_path):
    with zipfile.ZipFile(tmp_path / "news.zip", "w") as archive:
        for name, text in FILES.items():
            archive.writestr(name, text)
    assert "".join(record.text for record in entries(str(tmp_path / "news.zip"))) == "abc"
    (tmp_path / "cut.zip").write_bytes((tmp_path / "news.zip").read_bytes()[:100])
    with pytest.raises(JrcnormError, match="damaged or cut short"):
        entries(str(tmp_path / "cut.zip"))

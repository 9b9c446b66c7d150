import bz2
import csv
import gzip
import io
import lzma
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import display_name, text_lines
from jrcnorm.files.tables import BadRow, MissingColumnError, table_rows

CLEAN = 'id,name\n1,Пётр Иванов\n2,"Банк ""Восток"", филиал"\n'
CELLS = [{"id": "1", "name": "Пётр Иванов"}, {"id": "2", "name": 'Банк "Восток", филиал'}]


def rows_of(path, content, **options):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(table_rows(path, ["name"], ["id"], **options))


SAVED_AS = {
    "clean.csv": CLEAN,
    "bom.csv": CLEAN.encode("utf-8-sig"),
    "utf16.txt": CLEAN.replace("id,", "id\t").replace("1,", "1\t").replace("2,", "2\t").encode("utf-16"),
    "utf32.csv": CLEAN.encode("utf-32"),
    "crlf.csv": CLEAN.replace("\n", "\r\n"),
    "cr.csv": CLEAN.replace("\n", "\r"),
    "semicolons.csv": 'sep=;\nid;name\n1;Пётр Иванов\n2;"Банк ""Восток"", филиал"\n',
    "title.csv": f"Name\nMy list, January\n\n{CLEAN}",
    "blank.csv": CLEAN.replace("\n", "\n\n,\n"),
    "case.csv": CLEAN.replace("id,name", " ID,Name "),
    "spaced.csv": 'id, name\n1, Пётр Иванов\n2, "Банк ""Восток"", филиал"',
    "trailing.csv": CLEAN.replace("\n", ",\n"),
    "joined.csv": CLEAN.replace("\n2", "\n\ufeffid,name\n2").encode("utf-8-sig"),
    "packed.CSV.GZ": gzip.compress(CLEAN.encode("utf-16")),
    "packed.csv.bz2": bz2.compress(CLEAN.encode()),
    "packed.csv.xz": lzma.compress(CLEAN.encode()),
}


@pytest.mark.parametrize("name", SAVED_AS)
def test_a_table_as_people_save_it(tmp_path, name):
    assert [row.cells for row in rows_of(tmp_path / name, SAVED_AS[name])] == CELLS


def test_a_bad_row_costs_only_its_own_line(tmp_path):
    rows = rows_of(tmp_path / "a.csv", 'id,name\n1,"two\nlines"\n2,"open\n3,a,b\n4,fine\n')
    assert [(row.line, isinstance(row, BadRow)) for row in rows] == [
        (2, False),
        (4, True),
        (5, True),
        (6, False),
    ]
    assert rows[1].place.endswith("a.csv, line 4")


def test_unquoted_tsv_keeps_its_quotation_marks(tmp_path):
    rows = rows_of(tmp_path / "a.tsv", 'id\tname\n1\t"Восток" и сын\n2\t"Запад\n3\tЮг\n')
    assert [row.cells["name"] for row in rows] == ['"Восток" и сын', '"Запад', "Юг"]


def test_a_single_column_is_not_split(tmp_path):
    rows = rows_of(tmp_path / "a.csv", 'name\nИванов, Пётр\n"Петров; Иван"\n')
    assert [row.cells["name"] for row in rows] == ["Иванов, Пётр", "Петров; Иван"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text(st.characters(codec="utf-8")), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_any_cell_written_by_the_csv_module_comes_back(tmp_path_factory, names, separator):
    content = io.StringIO()
    csv.writer(content, delimiter=separator).writerows([("name", "id"), *((name, 1) for name in names)])
    rows = rows_of(tmp_path_factory.mktemp("table") / "a.csv", content.getvalue())
    assert [row.cells["name"] for row in rows] == names


def test_a_legacy_encoding_is_named_or_given(tmp_path):
    with pytest.raises(JrcnormError, match=r"--encoding.*cp1251"):
        rows_of(tmp_path / "a.csv", CLEAN.encode("cp1251"))
    assert [
        row.cells for row in rows_of(tmp_path / "a.csv", CLEAN.encode("cp1251"), encoding="cp1251")
    ] == CELLS


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", CLEAN.encode("utf-16-le"), "UTF-16 with no byte-order mark"),
        ("a.csv", "name,Name\na,b\n", "two columns are called 'name'"),
        ("a.csv.gz", gzip.compress(CLEAN.encode())[:-12], "damaged or cut short"),
        ("a.csv.bz2", b"not compressed", "damaged or cut short"),
    ],
)
def test_an_unreadable_table_says_why(tmp_path, name, content, message):
    with pytest.raises(JrcnormError, match=message):
        rows_of(tmp_path / name, content)


def test_a_missing_column_shows_what_is_there(tmp_path):
    with pytest.raises(MissingColumnError, match=r"'name'.*'id,person'"):
        rows_of(tmp_path / "a.csv", "id,person\n1,x\n")


def test_every_sheet_with_the_header_is_read(tmp_path):
    openpyxl = pytest.importorskip("openpyxl")
    pytest.importorskip("python_calamine")
    book = openpyxl.Workbook()
    book.active.append(["Notes"])
    for title, cells in zip(("People", "Firms"), CELLS, strict=True):
        sheet = book.create_sheet(title)
        for row in ([], ["A title"], [None, "ID", "Name"], [None, int(cells["id"]), cells["name"]]):
            sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    rows = list(table_rows(tmp_path / "a.xlsx", ["name"], ["id"]))
    assert [row.cells for row in rows] == CELLS
    assert rows[1].place.endswith("a.xlsx, sheet Firms, row 4")
    with pytest.raises(JrcnormError, match="not a readable workbook"):
        rows_of(tmp_path / "b.xlsx", CLEAN)


def test_text_lines_are_numbered_and_stripped(tmp_path):
    (tmp_path / "a.txt").write_bytes(" Пётр \r\n\r\nИван".encode("utf-16"))
    assert list(text_lines(tmp_path / "a.txt")) == [(1, "Пётр"), (3, "Иван")]


def test_secrets_in_a_url_are_not_shown():
    assert display_name("https://user:secret@127.0.0.1/a.csv?token=secret") == "https://127.0.0.1/a.csv"


def test_quotation_marks_that_pair_up_do_not_join_rows_or_cells(tmp_path):
    rows = rows_of(tmp_path / "a.tsv", 'id\tname\n1\t"Восток\n2\tЮг\n3\tЗапад"\n"4\tСевер"\n5\t"два\nряда"\n')
    assert [row.cells["name"] for row in rows] == ['"Восток', "Юг", 'Запад"', 'Север"', "два\nряда"]


@pytest.mark.parametrize(
    "content",
    [
        "name\nPraze\nBrně\nname,id\nOstravě,1\n",
        "name;note\nPraze;\nBrně;\nid,name\n1,Ostravě\n",
        "id,name\n1,Praze\n2,Brně\n" + "\n" * 40 + "Name,ID,note\nOstravě,3,x\n",
    ],
)
def test_a_later_header_loses_no_row(tmp_path, content):
    assert [row.cells["name"] for row in rows_of(tmp_path / "a.csv", content)] == ["Praze", "Brně", "Ostravě"]


def test_rows_above_the_header_are_mentioned(tmp_path, caplog):
    rows_of(tmp_path / "a.csv", SAVED_AS["semicolons.csv"])
    assert not caplog.text
    rows_of(tmp_path / "a.csv", SAVED_AS["title.csv"])
    assert "skipped 2 rows above the header" in caplog.text


@pytest.fixture
def book():
    pytest.importorskip("python_calamine")
    book = pytest.importorskip("openpyxl").Workbook()
    for row in (["name"], ["Praze"]):
        book.active.append(row)
    return book


def test_a_sheet_that_is_not_read_is_named(tmp_path, caplog, book):
    book.create_sheet("Únor").append(["Brně"])
    book.create_sheet("Old").sheet_state = "hidden"
    book.create_sheet("Empty")
    book.save(tmp_path / "a.xlsx")
    assert [row.cells for row in table_rows(tmp_path / "a.xlsx", ["name"])] == [{"name": "Praze"}]
    assert "sheet Únor" in caplog.text and "sheet Old" in caplog.text and "Empty" not in caplog.text


@pytest.mark.parametrize(("column", "row"), [(16_384, 5000), (26, 1_048_576)])
def test_a_stray_cell_far_away_is_refused_before_it_takes_gigabytes(tmp_path, book, column, row):
    book.active.cell(row, column).number_format = "0.00"
    book.save(tmp_path / "a.xlsx")
    assert len(list(table_rows(tmp_path / "a.xlsx", ["name"]))) == 1
    book.active.cell(row, column, "x")
    book.save(tmp_path / "a.xlsx")
    with pytest.raises(JrcnormError, match=f"column {column:,} and row {row:,}"):
        list(table_rows(tmp_path / "a.xlsx", ["name"]))


@pytest.mark.parametrize("stray", [False, True])
def test_opendocument_repeats_count_only_up_to_a_filled_cell(tmp_path, stray):
    pytest.importorskip("python_calamine")
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'.format
    gap = '<table:table-cell table:number-columns-repeated="16000"/>'
    rows = [(1, cell("name")), (1, cell("Praze")), (4997, gap), (1, gap + cell("x") * stray)]
    table = "".join(
        f'<table:table-row table:number-rows-repeated="{n}">{row}</table:table-row>' for n, row in rows
    )
    spaces = " ".join(
        f'xmlns:{s}="urn:oasis:names:tc:opendocument:xmlns:{s}:1.0"' for s in ("office", "table", "text")
    )
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", "<manifest/>")
        book.writestr(
            "content.xml",
            f'<office:body {spaces}><table:table table:name="A">{table}</table:table></office:body>',
        )
    if stray:
        with pytest.raises(JrcnormError, match="column 16,001 and row 5,000"):
            list(table_rows(tmp_path / "a.ods", ["name"]))
    else:
        assert [row.cells for row in table_rows(tmp_path / "a.ods", ["name"])] == [{"name": "Praze"}]

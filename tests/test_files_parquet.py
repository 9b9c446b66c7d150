import json
import math
from decimal import Decimal

import pytest
from command_line import run

pa, pq = pytest.importorskip("pyarrow"), pytest.importorskip("pyarrow.parquet")

TEXTS = {"text": ["Jednal v Praze.", "Byl v Brně."], "lang": ["cs", "cs"]}
MOMENT = 1_706_781_600_000_000_001
OWN = {
    "id": pa.array([2**64 - 1, None], pa.uint64()),
    "small": pa.array([1, 2], pa.int8()),
    "ratio": pa.array([math.inf, 0.5], pa.float32()),
    "price": pa.array([Decimal("1.50"), None], pa.decimal128(20, 2)),
    "seen": pa.array([MOMENT, MOMENT - 1], pa.timestamp("ns", "UTC")),
    "far": pa.array([4 * 10**17, 0], pa.timestamp("us")),
    "edits": pa.array([[{"at": MOMENT}], None], pa.list_(pa.struct([("at", pa.timestamp("ns"))]))),
    "counts": pa.array([[("a", 1)], []], pa.map_(pa.string(), pa.int16())),
    "outlet": pa.array(["a", "b"]).dictionary_encode(),
    "nothing": pa.array([None, None], pa.date32()),
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("workers", [1, 2])
def test_own_columns_come_back_with_their_types(capsys, workers):
    pq.write_table(pa.table(TEXTS | OWN), "a.parquet")
    assert run(capsys, "find", "a.parquet", "-o", "found.parquet", "--workers", workers).status == 0
    assert run(capsys, "link", "found.parquet", "--records", "linked.parquet").status == 0
    for name in ("found.parquet", "linked.parquet"):
        assert pq.read_table(name).drop_columns("mentions").equals(pq.read_table("a.parquet"))


def test_files_with_other_columns_share_one_output(capsys):
    pq.write_table(pa.table(TEXTS | {"n": pa.array([1, 2], pa.int8()), "seen": OWN["seen"]}), "a.parquet")
    pq.write_table(pa.table({"Text": ["Byl v Plzni."], "lang": ["pl"], "n": [2**40]}), "b.parquet")
    run(capsys, "find", "a.parquet", "b.parquet", "--lang", "cs", "-o", "found.parquet")
    found = pq.read_table("found.parquet")
    assert found["seen"].cast("int64").to_pylist() == [MOMENT, MOMENT - 1, None]
    assert found.select(["n", "lang", "input_lang"]).to_pydict() == {
        "n": [1, 2, 2**40],
        "lang": ["cs"] * 3,
        "input_lang": [None, None, "pl"],
    }


def test_json_gets_only_what_json_can_hold(capsys):
    pq.write_table(pa.table(TEXTS | OWN | {"scores": [[math.nan], [-math.inf]]}), "a.parquet")
    lines = run(capsys, "find", "a.parquet").out.splitlines()
    first, second = (json.loads(line, parse_constant=pytest.fail) for line in lines)
    assert (first["ratio"], first["scores"], second["scores"]) == ("Infinity", [None], ["-Infinity"])
    assert (first["seen"], second["seen"]) == (
        "2024-02-01T10:00:00.000000001+00:00",
        "2024-02-01T10:00:00+00:00",
    )
    assert (first["id"], first["far"][:6]) == (2**64 - 1, "14645-")


def test_two_columns_of_one_name_are_both_kept(capsys):
    pq.write_table(pa.table([["V Praze."], ["cs"], [1], [2]], ["text", "lang", "x", "x"]), "a.parquet")
    [record] = run(capsys, "find", "a.parquet").records
    assert (record["x"], record["x_4"]) == (1, 2)


@pytest.mark.parametrize("padding", [0, 130_000])
@pytest.mark.parametrize(
    ("other", "ids"), [(math.nan, [1234567890123456789, None]), (0.5, ["1234567890123456789", "0.5"])]
)
def test_a_long_id_is_never_rounded(capsys, tmp_path, padding, other, ids):
    records = [{"id": id, "text": " " * padding} for id in (1234567890123456789, other)]
    (tmp_path / "a.json").write_text(json.dumps(records))
    run(capsys, "find", "a.json", "-o", "found.parquet")
    assert pq.read_table("found.parquet")["id"].to_pylist() == ids

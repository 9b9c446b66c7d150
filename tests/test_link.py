import csv
import io
from functools import cache

import pytest
from command_line import read, run, write
from hypothesis import given, settings
from hypothesis import strategies as st

from jrcnorm import Mention
from jrcnorm.linking.corpus import merge_ids
from jrcnorm.linking.linker import load_key_maker
from jrcnorm.storage.resources import Resources


@cache
def key_maker(lang):
    return load_key_maker(lang, Resources())


def seen(lang, lemma, kind="PER", times=1, entity_id=None, source="classifier", text=None):
    entity_id = entity_id or key_maker(lang).key(lemma, kind)
    return [(lang, Mention(0, len(lemma), text or lemma, lemma, kind, entity_id, 1.0, source))] * times


def final_ids(*groups):
    merged = merge_ids(pair for group in groups for pair in group)
    return [merged.get(group[0][1].entity_id, group[0][1].entity_id) for group in groups]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("cs", "Radim Šťovíček"), ("cs", "Šťovíček")),
        (("cs", "Radim Šťovíček"), ("cs", "R. Šťovíček")),
        (("pl", "Christian Drosten"), ("ru", "Дростен")),
        (("pl", "Christian Drosten"), ("bg", "Кристиан Дростън")),
        (("pl", "Agencja Rezerw Leśnych", "ORG"), ("pl", "ARL", "ORG")),
        (("cs", "Medi Grandex Ltd", "ORG"), ("ru", "МедиГрандекс", "ORG")),
        (("cs", "Grandex", "ORG", 9), ("cs", "Grandex", "LOC")),
        (("cs", "Grandex", "ORG"), ("cs", "Grandex", "PER")),
    ],
)
def test_what_is_merged(first, second):
    assert len(set(final_ids(seen(*first), seen(*second)))) == 1


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (("pl", "Austria", "LOC"), ("ru", "Австралия", "LOC")),
        (("pl", "Aleksander Zawiruchin"), ("ru", "Александра Завирухина")),
        (("ru", "Пётр Завирухин"), ("ru", "Завирухина")),
        (("cs", "Radim Šťovíček"), ("cs", "Šťovíčková")),
        (("cs", "Radim Šťovíček"), ("cs", "Karel Šťovíček")),
        (("cs", "Radim Šťovíček"), ("cs", "K. Šťovíček")),
        (("cs", "Radim Šťovíček"), ("cs", "Šťovíček", "PER", 50)),
        (("cs", "Grandov", "ORG", 5), ("cs", "Grandov", "LOC", 4)),
    ],
)
def test_what_stays_apart(first, second):
    assert len(set(final_ids(seen(*first), seen(*second)))) == 2


@pytest.mark.parametrize(("times", "joins"), [(2, False), (30, True)])
def test_a_surname_with_two_bearers_joins_only_a_dominant_one(times, joins):
    ids = final_ids(seen("cs", "Radim Kubát", times=times), seen("cs", "Karel Kubát"), seen("cs", "Kubát"))
    assert (ids[2] in ids[:2], ids[2] == ids[0]) == (joins, joins)


def test_a_wrong_base_form_joins_the_entity_that_is_written_alike():
    right = seen("ru", "Грандекс", "ORG", 5, text="Грандексом")
    assert len(set(final_ids(right, seen("ru", "Грандексом", "ORG")))) == 1


def test_an_abbreviation_does_not_join_its_different_expansions():
    def with_abbreviation(name):
        full = seen("pl", name, "ORG")
        return full + seen("pl", "ARL", "ORG", entity_id=full[0][1].entity_id)

    ids = final_ids(
        with_abbreviation("Agencja Rezerw Leśnych"), with_abbreviation("Akademicki Ruch Lotniczy")
    )
    assert ids[0] != ids[1]


def test_listed_and_known_ids_never_change():
    known = seen("cs", "Grandex", "ORG", entity_id="firm-1")
    listed = seen("cs", "Grandex Ltd", "ORG", source="list")
    assert merge_ids(known + listed + seen("cs", "Grandex", "ORG", entity_id="firm-2")) == {}
    assert final_ids(known, seen("cs", "Grandex Inc", "ORG", times=9)) == ["firm-1", "firm-1"]


NAMES = st.tuples(
    st.sampled_from(["cs", "ru"]),
    st.sampled_from(["Radim Kubát", "Kubát", "R. Kubát", "Радим Кубат", "RKU", "Rada Kubát Ltd", "!", "A"]),
    st.sampled_from(["PER", "ORG", "LOC", None]),
    st.integers(1, 9),
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(NAMES, max_size=8), st.randoms())
def test_the_order_of_mentions_does_not_matter(names, chance):
    mentions = [pair for name in names for pair in seen(*name)]
    merged = merge_ids(mentions)
    chance.shuffle(mentions)
    assert merge_ids(mentions) == merged
    assert merged.keys().isdisjoint(merged.values())


def found(*groups):
    pairs = [pair for group in groups for pair in group]
    return [{"lang": lang, "text": m.text, "desk": "home", "mentions": [m._asdict()]} for lang, m in pairs]


def table(text):
    return list(csv.DictReader(io.StringIO(text.lstrip("\ufeff"))))


def test_the_command_writes_the_table_and_the_relinked_records(tmp_path, capsys):
    full = seen("cs", "Radim Šťovíček", text="Radima Šťovíčka")
    records = found(full, seen("cs", "Šťovíček", times=2), seen("ru", "=Грандекс", "ORG"))
    outcome = run(capsys, "link", write(tmp_path / "in.jsonl", records), "--records", tmp_path / "out.jsonl")
    person, firm = table(outcome.out)
    assert person == {
        "id": full[0][1].entity_id,
        "type": "PER",
        "name": "Radim Šťovíček",
        "mentions": "3",
        "name_cs": "Radim Šťovíček",
        "name_ru": "",
        "mentions_cs": "3",
        "mentions_ru": "0",
        "variants": "Šťovíček (2) | Radima Šťovíčka (1)",
    }
    assert firm["name"] == "'=Грандекс"
    for record in records[1:3]:
        record["mentions"][0]["entity_id"] = person["id"]
    assert read(tmp_path / "out.jsonl") == records


@pytest.mark.parametrize("extension", ["jsonl.gz", "csv", "parquet"])
def test_every_output_of_find_can_be_linked_and_linked_again(tmp_path, capsys, extension):
    if extension == "parquet":
        pytest.importorskip("pyarrow")
    news = write(tmp_path / "news.jsonl", [{"lang": "cs", "text": "Ministr byl v Praze a odjel z Prahy."}])
    first, second = tmp_path / f"found.{extension}", tmp_path / f"linked.{extension}"
    run(capsys, "find", news, "-o", first)
    rows = table(run(capsys, "link", first, "--records", second).out)
    assert [(row["name"], row["mentions"]) for row in rows] == [("Praha", "2")]
    assert table(run(capsys, "link", second).out) == rows


def test_bad_input_is_named_and_nothing_is_overwritten(tmp_path, capsys):
    raw = {"lang": "cs", "text": "V Praze."}
    assert "give the output of find" in run(capsys, "link", write(tmp_path / "raw.jsonl", [raw])).err
    path = write(tmp_path / "in.jsonl", [raw, *found(seen("cs", "Kubát"))])
    outcome = run(capsys, "link", path)
    assert (outcome.status, "line 1" in outcome.err, len(table(outcome.out))) == (3, True, 1)
    assert run(capsys, "link", path, "--records", path).status == 1
    assert read(path)[0] == raw

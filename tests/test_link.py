import csv
import io
from functools import cache

import networkx
import pytest
from command_line import read, run, write
from hypothesis import given, settings
from hypothesis import strategies as st

from jrcnorm import JrcnormError, Mention
from jrcnorm.linking.corpus import merge_ids
from jrcnorm.linking.linker import Linker
from jrcnorm.storage.resources import Resources
from jrcnorm.table.spans import Answer


@cache
def own_id(lang, lemma, kind):
    """As `find` would give it to this base form."""
    answer = Answer(((0, len(lemma)),), lemma, kind, 1.0, "classifier")
    return Linker(lang, Resources()).ids(lemma, [answer])[0]


def seen(lang, lemma, kind="PER", times=1, entity_id=None, source="classifier", text=None):
    entity_id = entity_id or own_id(lang, lemma, kind)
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
        (("pl", "Marina Szewczukowa"), ("ru", "Шевчукова Марина Олеговна")),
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
        (("cs", "WTA", "ORG"), ("cs", "WTO", "ORG", 9)),
        (("cs", "Grandov", "LOC", 50), ("cs", "Grandov", "ORG")),
        (("ru", "Пётр Ильич Завирухин"), ("uk", "Петро Петрович Завірухін")),
        (("ru", "Пётр Завирухин"), ("pl", "Piotr Sawiruchin")),
        (("ru", "Минздрав", "ORG"), ("sl", "Ministrstvo za zdravje", "ORG")),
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
        "articles": "3",
        "label": "Radim Stovicek",
        **dict.fromkeys(["wikidata", "geonames", "country", "latitude", "longitude"], ""),
        "merged": f"{own_id('cs', 'Šťovíček', 'PER')}: the surname of one person, or mostly of one",
    }
    assert firm["name"] == "'=Грандекс"
    for record in records[1:3]:
        record["mentions"][0]["entity_id"] = person["id"]
    relinked = read(tmp_path / "out.jsonl")
    for record in relinked:
        record["mentions"] = [
            {name: mention[name] for name in Mention._fields} for mention in record["mentions"]
        ]
    assert relinked == records


@pytest.mark.parametrize("extension", ["jsonl.gz", "csv", "parquet"])
def test_every_output_of_find_can_be_linked_and_linked_again(tmp_path, capsys, extension):
    if extension == "parquet":
        pytest.importorskip("pyarrow")
    news = write(tmp_path / "news.jsonl", [{"lang": "cs", "text": "Ministr byl v Praze a odjel z Prahy."}])
    first, second = tmp_path / f"found.{extension}", tmp_path / f"linked.{extension}"
    run(capsys, "find", news, "-o", first)
    rows = table(run(capsys, "link", first, "--records", second).out)
    assert [(row["name"], row["mentions"], row["articles"]) for row in rows] == [("Praha", "2", "1")]
    assert (rows[0]["label"], rows[0]["country"], rows[0]["wikidata"]) == ("Prague", "CZ", rows[0]["id"])
    assert table(run(capsys, "link", second).out) == rows


def test_bad_input_is_named_and_nothing_is_overwritten(tmp_path, capsys):
    raw = {"lang": "cs", "text": "V Praze."}
    assert "give the output of find" in run(capsys, "link", write(tmp_path / "raw.jsonl", [raw])).err
    path = write(tmp_path / "in.jsonl", [raw, *found(seen("cs", "Kubát"))])
    outcome = run(capsys, "link", path)
    assert (outcome.status, "line 1" in outcome.err, len(table(outcome.out))) == (3, True, 1)
    assert run(capsys, "link", path, "--records", path).status == 1
    assert read(path)[0] == raw


def test_one_countrys_ministry_does_not_become_anothers(tmp_path, capsys):
    texts = [
        ("ru", "МИД России выразил протест. В МИД России ждут ответа."),
        ("pl", "MSZ Rosji wydało oświadczenie. Rosja czeka. MSZ Rosji milczy. MSZ Rosji protestuje."),
        ("pl", "Szef MSZ Ukrainy Dmytro Kułeba skrytykował decyzję. Ukraina czeka."),
    ]
    news = write(tmp_path / "news.jsonl", [{"lang": lang, "text": text} for lang, text in texts])
    run(capsys, "find", news, "-o", tmp_path / "found.jsonl")
    run(capsys, "link", tmp_path / "found.jsonl", "--records", tmp_path / "linked.jsonl")
    ministries = [record["mentions"][0] for record in read(tmp_path / "linked.jsonl")]
    assert [ministry["country"] for ministry in ministries] == ["RU", "RU", "UA"]
    assert ministries[0]["entity_id"] == ministries[1]["entity_id"] != ministries[2]["entity_id"]


def test_ids_that_an_older_release_gave_are_linked_and_their_ministries_kept_apart():
    russian = seen("pl", "MSZ", "ORG", 9, entity_id="name:country-ru-foreign-ministry")
    ukrainian = seen("pl", "MSZ", "ORG", entity_id="name:country-ua-foreign-ministry")
    full, surname = (
        seen("cs", "Radim Kubát", entity_id="PER-Radim-Kubat"),
        seen("cs", "Kubát", entity_id="name:kubat"),
    )
    assert merge_ids(russian + ukrainian + full + surname) == {"name:kubat": "PER-Radim-Kubat"}


def test_a_folder_of_data_is_read(tmp_path):
    (tmp_path / "lexicons" / "entities").mkdir(parents=True)
    with pytest.raises(JrcnormError, match="no entity table"):
        merge_ids(seen("cs", "Kubát"), data=tmp_path)


def corrected(tmp_path, capsys, corrections, *groups):
    (tmp_path / "pairs.csv").write_text(f"First;Second;Merge\r\n{corrections}", encoding="utf-8-sig")
    records = write(tmp_path / "in.jsonl", found(*groups))
    return run(capsys, "link", records, "--corrections", tmp_path / "pairs.csv")


@pytest.mark.parametrize(
    ("corrections", "entities"),
    [("", 3), ("Radim Kubát;kubát;Never", 4), ("Grandex;firm-1;must", 2), ("Veltra;Grandex;never", 3)],
)
def test_corrections_overrule_the_merges(tmp_path, capsys, corrections, entities):
    people = seen("cs", "Radim Kubát"), seen("cs", "Kubát")
    firms = seen("cs", "Grandex", "ORG"), seen("cs", "Veltra", "ORG", entity_id="firm-1")
    assert len(table(corrected(tmp_path, capsys, corrections, *people, *firms).out)) == entities


def test_a_correction_splits_two_names_that_came_with_one_id(tmp_path, capsys):
    names = [seen("cs", name, entity_id="per:jan-novak") for name in ("Jan Novák", "Jan Nowak")]
    rows = table(corrected(tmp_path, capsys, "Jan Novák;Jan Nowak;never", *names).out)
    assert {row["name"]: row["id"] == "per:jan-novak" for row in rows} == {
        "Jan Novák": True,
        "Jan Nowak": False,
    }


@pytest.mark.parametrize(
    ("corrections", "message"),
    [
        ("Grandex;Veltra;perhaps", "line 2: merge is 'perhaps'"),
        ("Grandex;Veltra;must\r\nVeltra;Grandex;never", "line 2: this pair would be both"),
        ("Grandex;Veltar;must", "no id or base form 'Veltar'"),
    ],
)
def test_a_correction_that_cannot_be_followed_is_named(tmp_path, capsys, corrections, message):
    firms = seen("cs", "Grandex", "ORG"), seen("cs", "Veltra", "ORG")
    assert message in corrected(tmp_path, capsys, corrections, *firms).err


def test_the_merges_are_written_as_corrections_that_undo_them(tmp_path, capsys):
    records = write(tmp_path / "in.jsonl", found(seen("cs", "Radim Kubát"), seen("cs", "Kubát")))
    merges = tmp_path / "merges.csv"
    assert len(table(run(capsys, "link", records, "--merges", merges).out)) == 1
    assert "surname" in table(merges.read_text(encoding="utf-8"))[0]["reason"]
    merges.write_bytes(merges.read_bytes().replace(b",must,", b",never,"))
    assert len(table(run(capsys, "link", records, "--corrections", merges).out)) == 2


def test_the_network_counts_the_articles_that_two_entities_share(tmp_path, capsys):
    def article(*names):
        return {
            "lang": "cs",
            "text": "",
            "mentions": [m._asdict() for name in names for _, m in seen("cs", *name)],
        }

    firm = ("Grandex", "ORG", 3)
    records = [article(["Radim Kubát"], firm), article(["Kubát"], firm, ["Veltra", "ORG"])]
    run(capsys, "link", write(tmp_path / "in.jsonl", records), "--network", tmp_path / "edges.tsv")
    columns = [("weight", int), ("type", str), ("source_label", str), ("target_label", str)]
    lines = (tmp_path / "edges.tsv").read_text(encoding="utf-8").splitlines()
    graph = networkx.parse_edgelist(lines[1:], delimiter="\t", data=columns)
    assert lines[0].startswith("source\ttarget\tweight\t")
    assert sorted(weight for *_, weight in graph.edges(data="weight")) == [1, 1, 2]
    assert graph["per:radim-kubat"]["name:grandex"]["weight"] == 2

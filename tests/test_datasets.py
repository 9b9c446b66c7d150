import json
import shutil

import pytest
from tiny_corpora import span, write, write_bsnlp, write_records, write_runormas, write_slavicner

from jrcnorm.datasets.archives import unpacked
from jrcnorm.datasets.document import Label
from jrcnorm.datasets.labelled import read_labelled
from jrcnorm.datasets.runormas import source_document
from jrcnorm.datasets.selection import select
from jrcnorm.datasets.splits import load_split
from jrcnorm.errors import JrcnormError
from jrcnorm.mention import NO_NAME, join_parts


def labelled(document):
    return [(join_parts(document.text, label.parts), label.lemma, label.type) for label in document.labels]


def test_runormas_offsets_count_carriage_returns_and_spans_have_parts(tmp_path):
    [document] = read_labelled(write_runormas(tmp_path) / "test" / "generic")
    assert document.corpus == "runormas-generic"
    assert labelled(document) == [("Москвы", "Москва", None), ("Тульскую области", "Тульская область", None)]


def test_runormas_with_too_few_answers_is_refused(tmp_path):
    folder = write_runormas(tmp_path) / "test" / "named"
    write(folder / "norm" / "test0.norm", "Москва\n")
    with pytest.raises(JrcnormError, match=r"test0\.ann"):
        read_labelled(folder)


def test_slavicner_offsets_count_the_file_as_stored(tmp_path):
    czech, _ = read_labelled(write_slavicner(tmp_path) / "SPLIT_cross-topic_test.txt")
    assert (czech.id, czech.topic, czech.labels[0].entity_id) == ("fairs/cs/a.b", "fairs", "prague")
    assert labelled(czech) == [("Prahy", "Praha", "LOC"), ("Jan Novák", "Jan Novák", "PER")]


def test_a_corpus_top_folder_never_gives_test_documents_for_training(tmp_path):
    assert {document.topic for document in read_labelled(write_slavicner(tmp_path / "a"))} == {"floods"}
    assert {document.id[:5] for document in read_labelled(write_runormas(tmp_path / "b", 4))} == {"train"}


def test_poleval_phrases_nest(tmp_path):
    phrases = '<phrase id="1">rynku w <phrase id="2">Kutnie</phrase></phrase>'
    write(
        tmp_path / "7.xml",
        f'<?xml version="1.0" encoding="UTF-8"?><document>A &amp; B na {phrases}.</document>',
    )
    write(tmp_path / "index.tsv", "1\t7\trynku w Kutnie\trynek w Kutnie\n2\t7\tKutnie\tKutno\n")
    [document] = read_labelled(tmp_path)
    assert labelled(document) == [("rynku w Kutnie", "rynek w Kutnie", None), ("Kutnie", "Kutno", None)]


def test_nerel_keeps_outermost_names_only(tmp_path):
    text = "Уволен мэр Тулы. Российский Банк Тулы купил «Ладу»."
    entities = [
        ("EVENT", "Уволен"),
        ("PROFESSION", "мэр Тулы"),
        ("CITY", "Тулы"),
        ("COUNTRY", "Российский"),
        ("ORGANIZATION", "Банк Тулы"),
        ("ORGANIZATION", "Банк"),
        ("PRODUCT", "Ладу»"),
    ]
    lines = [
        "T{}\t{} {start} {end}\t{}".format(n, *pair, **span(text, pair[1])) for n, pair in enumerate(entities)
    ]
    write(tmp_path / "nerel" / "dev" / "1.txt", text)
    write(tmp_path / "nerel" / "dev" / "1.ann", "\n".join([*lines, "N1\tReference T2 Wikidata:Q2770\t"]))
    write(tmp_path / "nerel" / "test" / "2.txt", "Нет имён.")
    write(tmp_path / "nerel" / "test" / "2.ann", "")
    assert [document.text for document in load_split(tmp_path, "nerel", "test")] == ["Нет имён."]
    [document] = load_split(tmp_path, "nerel", "train")
    assert labelled(document) == [("Тулы", None, "LOC"), ("Банк Тулы", None, "ORG"), ("Ладу", None, "PRO")]
    assert document.labels[0].entity_id == "Q2770"


def test_bsnlp_forms_are_located_in_the_text_below_the_header(tmp_path):
    document = read_labelled(write_bsnlp(tmp_path))[0]
    assert (document.id, document.text[:5]) == ("visits/cs/cs-0", "Včera")
    assert labelled(document) == [("Prahy", "Praha", "LOC"), ("Jan Novák", "Jan Novák", "PER")]


def test_development_documents_are_whole_and_never_in_training(tmp_path):
    write_runormas(tmp_path / "runormas", documents=200)
    train, dev = (load_split(tmp_path, "runormas-generic", split) for split in ("train", "dev"))
    assert len(train) + len(dev) == 200
    assert 0 < len(dev) < 30
    assert not {source_document(doc.id) for doc in train} & {source_document(doc.id) for doc in dev}


@pytest.mark.parametrize(
    ("corpus", "split", "message"),
    [("wiki", "dev", "unknown corpus"), ("nerel", "dev", "no split"), ("poleval", "dev", "holds no")],
)
def test_a_split_that_is_not_there_is_named(tmp_path, corpus, split, message):
    with pytest.raises(JrcnormError, match=message):
        load_split(tmp_path, corpus, split)


def test_archives_serve_like_unpacked_corpora(tmp_path):
    write_slavicner(tmp_path / "plain" / "slavicner")
    shutil.make_archive(tmp_path / "packed" / "slavicner", "xztar", tmp_path / "plain", "slavicner")
    assert unpacked(tmp_path / "plain", tmp_path / "work") == tmp_path / "plain"
    sets = select(tmp_path / "packed")
    assert sets == select(tmp_path / "plain") == select(tmp_path / "plain" / "slavicner")
    assert [found.name for found in sets] == ["slavicner cross-topic", "slavicner single-topic-out"]


def test_a_damaged_archive_leaves_nothing_behind(tmp_path):
    write(tmp_path / "packed" / "news.tar.xz", "not an archive")
    with pytest.raises(JrcnormError, match="cannot unpack"):
        unpacked(tmp_path / "packed", tmp_path / "work")
    assert not any((tmp_path / "work").iterdir())


@pytest.mark.parametrize(
    "content",
    [
        "lang\ttext\tmention\tlemma\ncs\tJanův syn viděl Jan a Petr.\tJan\tJan\n",
        "\ufeffMine\r\nLemma;Mention;Text;LANG\r\nJan ; Jan;Janův syn viděl Jan a Petr.;CS-cz\r\n;;;\r\n",
    ],
)
def test_a_case_is_found_as_a_whole_word(tmp_path, content):
    [document] = read_labelled(write(tmp_path / "cases.csv", content))
    assert (document.lang, document.labels) == ("cs", (Label(((16, 19),), "Jan"),))


def test_cases_split_into_odd_and_even_rows(tmp_path):
    path = write(tmp_path / "cases.tsv", "mention\tlemma\nA\tA\nB\tB\nC\tC\n")
    halves = [select(path, split=split, lang="cs")[0].documents for split in ("dev", "test")]
    assert [[document.text for document in half] for half in halves] == [["A", "C"], ["B"]]


@pytest.mark.parametrize(
    "dump", [json.dumps, lambda r: json.dumps(r, indent=2), lambda r: json.dumps([r], indent=2)]
)
def test_records_tell_no_name_from_no_type(tmp_path, dump):
    spans = [
        {"start": 0, "end": 1, "lemma": "A", "type": "per"},
        {"start": 2, "end": 3, "type": None},
        {"parts": [[4, 5], [0, 1]], "lemma": "c a"},
    ]
    [document] = read_labelled(write(tmp_path / "own.json", dump({"Text": "a b c", "spans": spans})), "PL")
    assert document.lang == "pl"
    assert labelled(document) == [("a", "A", "PER"), ("b", None, NO_NAME), ("c a", "c a", None)]


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"mentions": [{"start": 0, "end": 9}]}, "outside the text"),
        ({"mentions": [{"start": 0}]}, "whole numbers"),
        ({"mentions": [{"start": 0, "end": 2, "text": "Jan"}]}, "point at 'Ja'"),
        ({"mentions": [{"start": 0, "end": 3, "type": "HUMAN"}]}, "unknown type"),
        ({"mentions": [[0, 3]]}, "list of objects"),
        ({"mentions": [], "lang": None}, "no language"),
        ({}, 'no "mentions"'),
    ],
)
def test_a_bad_record_is_named_by_its_line(tmp_path, fields, message):
    good = {"text": "Jan", "lang": "cs"}
    path = write_records(tmp_path / "own.jsonl", [good | {"mentions": []}, good | fields])
    with pytest.raises(JrcnormError, match=f"line 2: .*{message}"):
        read_labelled(path)

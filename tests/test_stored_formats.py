"""What release 0.2.1 stored still opens. Its commands wrote everything in `stored_by_0_2_1`."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from jrcnorm import JrcnormError, Name, Normalizer
from jrcnorm.cli.main import main
from jrcnorm.lexicon.names import LEXICON, compile_names
from jrcnorm.linking.corpus import merge_ids
from jrcnorm.storage.resources import Resources
from jrcnorm.storage.tables import TableFormat

STORED = Path(__file__).with_name("stored_by_0_2_1")


def test_a_model_and_its_guesser_give_the_answers_that_they_gave():
    # Slovak had no tables then, so the model must not be shown today's.
    found = Normalizer("sk", classifier=STORED / "model").find("hovoril s Pirakom dnes a s Belom")
    assert [(mention.text, mention.lemma, mention.type, mention.score) for mention in found] == [
        ("Pirakom", "Pirak", "PER", 0.9999),
        ("Belom", "Bel", "PER", 0.9999),
    ]


def test_a_model_can_be_trained_on(tmp_path):
    pytest.importorskip("torch")
    stems = [first + second for first in ("Bal", "Dor", "Kem", "Lus") for second in ("ak", "en", "ov", "ur")]
    records = [
        {
            "text": f"hovoril s {stem}ovi dnes",
            "mentions": [{"start": 10, "end": 18, "lemma": stem, "type": "PER"}],
        }
        for stem in stems
    ]
    (tmp_path / "sk.jsonl").write_text("\n".join(map(json.dumps, records)))
    options = ["--lang", "sk", "--guesser", "--from", str(STORED / "model"), "-o", str(tmp_path / "model")]
    assert main(["train", str(tmp_path / "sk.jsonl"), *options]) == 0
    [mention] = Normalizer("sk", classifier=tmp_path / "model").find("hovoril s Pirakovi dnes")
    assert (mention.lemma, mention.type) == ("Pirak", "PER")


def test_a_learned_folder_keeps_its_names():
    [reason] = Normalizer("cs", learned=STORED / "learned").explain("Mluvil o Zbyňku Kvasnokovi.")
    assert (reason.mention.lemma, reason.known.name, reason.stage) == (
        "Zbyněk Kvasnok",
        "Zbyněk Kvasnok",
        "lexicon",
    )


@pytest.mark.parametrize(
    ("lang", "text", "found"),
    [
        (
            "cs",
            "Jednal se Zdeňkem Šťovíčkem v Horní Lhotce.",
            [("Zdeněk Šťovíček", "p1"), ("Horní Lhotka", "l1")],
        ),
        ("ru", "Он говорил с Артемом Щелоковым.", [("Артём Щёлоков", "p2")]),
    ],
)
def test_a_compiled_list_keeps_its_names_and_ids(lang, text, found):
    mentions = Normalizer(lang, names=[STORED / "list.tsv"], listed_only=True).find(text)
    assert [(mention.lemma, mention.entity_id) for mention in mentions] == found


@pytest.mark.parametrize("name", ["found.csv", "found.jsonl"])
def test_saved_output_can_be_linked(tmp_path, name):
    assert main(["link", str(STORED / name), "-o", str(tmp_path / "entities.csv")]) == 0
    with (tmp_path / "entities.csv").open(encoding="utf-8-sig") as file:
        counts = {row["name_cs"]: row["mentions"] for row in csv.DictReader(file)}
    assert counts == {"Zbyněk Kvasnok": "5", "Praha": "1", "Brno": "1"}


def test_a_rebuilt_folder_with_entity_keys_links_by_the_shipped_table(tmp_path):
    shipped, old = Resources(), Resources.under(tmp_path)
    shutil.copytree(shipped.models, old.models)
    for lang, name in (("cs", "Německo"), ("ru", "Германия")):
        LEXICON.write(old.names(lang), compile_names([Name(name, "iso:DE", "LOC")]))
        shutil.copy(shipped.words(lang), old.words(lang))
        shutil.copytree(shipped.rules / lang, old.rules / lang)
    TableFormat("entity keys", 2, ("key", "id")).write(
        old.lexicons / "entity_keys.tsv.gz", ["loc:nimsk\tiso:DE"]
    )
    texts = {"cs": "Byl v Německu.", "ru": "Он был в Германии с Бернардом Вишнякоффом."}
    found = [(lang, m) for lang, text in texts.items() for m in Normalizer(lang, data=tmp_path).find(text)]
    assert (
        found[0][1].entity_id
        == found[1][1].entity_id
        == Normalizer("pl").find("Był w Niemczech.")[0].entity_id
    )
    assert merge_ids(found, data=tmp_path) == {}


def test_a_later_format_is_refused(tmp_path):
    later = tmp_path / "list.tsv"
    later.write_bytes((STORED / "list.tsv").read_bytes().replace(b"format 1", b"format 99"))
    with pytest.raises(JrcnormError, match="format version 99"):
        Normalizer("cs", names=[later])


def test_a_folder_with_no_learned_tables_is_refused(tmp_path):
    shutil.copytree(STORED / "learned", tmp_path / "outer" / "learned")
    with pytest.raises(JrcnormError, match="holds no learned tables"):
        Normalizer("cs", learned=tmp_path / "outer")
    assert Normalizer("pl", learned=tmp_path / "outer" / "learned").normalize("Krakowie") == "Kraków"

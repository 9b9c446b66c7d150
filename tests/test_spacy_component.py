import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from jrcnorm import JrcnormError, Normalizer

spacy = pytest.importorskip("spacy")

TEXT = "Ministr včera jednal v Praze s Andrejem Babišem."
LISTED = "Novou smlouvu podepsali se Zbyňkem Kvasnokem."


def described(doc):
    return [(ent.text, ent.label_, ent._.lemma, ent._.entity_id, ent._.lemma_score) for ent in doc.ents]


def pipeline(**config):
    nlp = spacy.blank("cs")
    nlp.add_pipe("jrcnorm", config=config)
    return nlp


def with_ruler(patterns, **config):
    nlp = pipeline(**config)
    nlp.add_pipe("entity_ruler", first=True).add_patterns(patterns)
    return nlp


@pytest.fixture
def watchlist(tmp_path):
    path = tmp_path / "lists" / "watch.txt"
    path.parent.mkdir()
    path.write_text("Zbyněk Kvasnok\n", encoding="utf-8")
    return path


def test_sets_the_entities_that_find_gives():
    doc = pipeline()(TEXT)
    found = Normalizer("cs").find(TEXT)
    assert described(doc) == [(m.text, m.type, m.lemma, m.entity_id, m.score) for m in found]
    assert [ent._.lemma for ent in doc.ents] == ["Praha", "Andrej Babiš"]
    assert [ent.kb_id_ for ent in doc.ents] == [mention.entity_id for mention in found]


def test_existing_entities_keep_their_bounds_and_labels():
    [ent] = with_ruler([{"label": "GPE", "pattern": "Praze", "id": "own"}])(TEXT).ents
    assert (ent.text, ent.label_, ent.id_, ent._.lemma) == ("Praze", "GPE", "own", "Praha")
    assert ent.kb_id_ == ent._.entity_id == Normalizer("cs").find(TEXT)[0].entity_id


def test_a_date_is_no_name():
    [ent] = with_ruler([{"label": "date", "pattern": "včera"}])(TEXT).ents
    assert (ent.kb_id_, ent._.lemma, ent._.entity_id) == ("", None, None)


def test_another_linkers_id_stays():
    nlp = pipeline()
    doc = nlp.make_doc(TEXT)
    doc.set_ents([doc.char_span(23, 28, "LOC", kb_id="Q1085")])
    [ent] = nlp(doc).ents
    assert (ent.kb_id_, ent._.lemma) == ("Q1085", "Praha")


def test_an_earlier_component_that_found_nothing_is_believed_unless_overwritten():
    patterns = [{"label": "LOC", "pattern": "Brno"}]
    assert not with_ruler(patterns)(TEXT).ents
    assert described(with_ruler(patterns, overwrite_ents=True)(TEXT)) == described(pipeline()(TEXT))


def test_a_name_inside_a_token_takes_the_token():
    nlp = pipeline()
    doc = spacy.tokens.Doc(nlp.vocab, words=["Ministr", "jednal", "v", "Praze,", "pak", "odjel"])
    assert [(ent.text, ent._.lemma) for ent in nlp(doc).ents] == [("Praze,", "Praha")]


def test_two_names_in_one_token_give_the_longer():
    nlp = pipeline()
    [ent] = nlp(spacy.tokens.Doc(nlp.vocab, words=[TEXT])).ents
    assert ent._.lemma == "Andrej Babiš"


def test_the_language_can_differ_from_the_pipelines():
    nlp = spacy.blank("xx")
    nlp.add_pipe("jrcnorm", config={"lang": "ru"})
    assert [ent._.lemma for ent in nlp("Министр вчера выступил в Москве.").ents] == ["Москва"]


def test_an_unknown_language_is_named():
    nlp = spacy.blank("en")
    nlp.add_pipe("jrcnorm")
    with pytest.raises(JrcnormError, match="unknown language 'en'"):
        nlp("London")


@pytest.mark.parametrize("patterns", [None, [{"label": "LOC", "pattern": "Praze"}]])
def test_two_processes_give_what_one_gives(patterns, watchlist):
    config = {"names": [str(watchlist)]}
    nlp = with_ruler(patterns, **config) if patterns else pipeline(**config)
    texts = [TEXT, "", LISTED, " \n"] * 3
    docs = list(nlp.pipe(texts, n_process=2, batch_size=2))
    assert [described(doc) for doc in docs] == [described(nlp(text)) for text in texts]
    assert docs[0].ents[0].kb_id_ == docs[0].ents[0]._.entity_id


def test_a_saved_pipeline_carries_its_name_lists_to_a_new_process(tmp_path, watchlist):
    pipeline(names=str(watchlist), listed_only=True).to_disk(tmp_path / "saved")
    shutil.rmtree(watchlist.parent)
    (tmp_path / "saved").rename(tmp_path / "moved")
    # It never imports jrcnorm, and its workers start empty, as they do on macOS and Windows.
    program = f"""
import multiprocessing, spacy
multiprocessing.set_start_method("spawn")
docs = spacy.load("moved").pipe([{TEXT!r}, {LISTED!r}], n_process=2, batch_size=1)
assert [[ent._.lemma for ent in doc.ents] for doc in docs] == [[], ["Zbyněk Kvasnok"]]
"""
    subprocess.run([sys.executable, "-c", program], cwd=tmp_path, check=True, timeout=300)


def test_a_loaded_pipeline_can_be_saved_over_itself(tmp_path, watchlist):
    learned = shutil.copytree(
        Path(__file__).with_name("stored_by_0_2_1") / "learned", tmp_path / "lists" / "learned"
    )
    nlp = pipeline(names=[str(watchlist)], learned=str(learned))
    expected = described(nlp(LISTED))
    nlp.to_disk(tmp_path / "saved")
    shutil.rmtree(watchlist.parent)
    spacy.load(tmp_path / "saved").to_disk(tmp_path / "saved")
    assert described(spacy.load(tmp_path / "saved")(LISTED)) == expected != []


def test_a_newer_saved_format_is_refused(tmp_path):
    pipeline().to_disk(tmp_path)
    (tmp_path / "jrcnorm" / "manifest.json").write_text('{"format_version": 99}')
    with pytest.raises(JrcnormError, match="format version 99"):
        spacy.load(tmp_path)


def test_names_given_on_loading_replace_the_saved_ones(tmp_path, watchlist, caplog):
    pipeline(names=str(watchlist), listed_only=True).to_disk(tmp_path / "saved")
    (tmp_path / "other.txt").write_text("Praha\n")
    nlp = spacy.load(tmp_path / "saved", config={"components.jrcnorm.names": str(tmp_path / "other.txt")})
    assert [ent._.lemma for ent in nlp(f"{LISTED} {TEXT}").ents] == ["Praha"]
    watchlist.write_text("Brno\n")
    assert [ent._.lemma for ent in spacy.load(tmp_path / "saved")(LISTED).ents] == ["Zbyněk Kvasnok"]
    assert "has changed" in caplog.text

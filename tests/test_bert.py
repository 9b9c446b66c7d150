import argparse
import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pytest

from jrcnorm import Normalizer
from jrcnorm.bert.options import BertOptions, add_arguments
from jrcnorm.cli.main import main
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.errors import JrcnormError
from jrcnorm.lemmas.protocol import EndingClassifier, Phrase

pytest.importorskip("nltk")
pytest.importorskip("transformers")

import torch
from safetensors.torch import load_file
from transformers import BertConfig, BertModel, BertTokenizer

from jrcnorm.bert.classifier import load
from jrcnorm.bert.training import train

# The word before alone tells whether "Громова" is her, or of him.
EXAMPLES = [
    ("звонила", "Громова", "Громова", "PER"),
    ("ждали", "Громова", "Громов", "PER"),
    ("ждали", "Анну Белову", "Анна Белова", "PER"),
    ("около", "Москвы", "Москва", "LOC"),
    ("около", "Тулы", "Тула", "LOC"),
    ("около", "Афин", "Афины", "LOC"),
    ("около", "Санкт-Петербурга", "Санкт-Петербург", "LOC"),
    ("около", "Королёва", "Королёв", "LOC"),
    ("около", "САМАРЫ", "САМАРА", "LOC"),
    ("из", "газеты «Новости» (РИА)", "газета «Новости» (РИА)", "ORG"),
    ("из", "Telegram-канала", "Telegram-канал", "ORG"),
]


def phrase(before, name):
    start = len(before) + 1
    return Phrase("ru", f"{before} {name} вчера", ((start, start + len(name)),))


def bare(name, lang="ru"):
    return Phrase(lang, name, ((0, len(name)),))


PHRASES = [phrase(before, name) for before, name, _, _ in EXAMPLES]
LEMMAS = [lemma for _, _, lemma, _ in EXAMPLES]
DOCUMENTS = [
    LabelledDocument(str(number), "ru", item.document, (Label(item.parts, lemma, kind),), "examples")
    for number, (item, (_, _, lemma, kind)) in enumerate(zip(PHRASES, EXAMPLES, strict=True))
]


def lemmas(classifier, phrases):
    return [reading.lemma for reading in classifier.predict(phrases)]


@pytest.fixture(scope="module")
def options(tmp_path_factory):
    """Options with a two-layer encoder of random weights, whose pieces are letters."""
    folder = tmp_path_factory.mktemp("encoder")
    letters = sorted(set("".join(item.document for item in PHRASES)) - {" "})
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    vocabulary = {piece: number for number, piece in enumerate(pieces)}
    BertTokenizer(vocabulary, do_lower_case=False).save_pretrained(folder)
    torch.manual_seed(0)
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        hidden_dropout_prob=0.0,
        attention_probs_dropout_prob=0.0,
    )
    BertModel(config).save_pretrained(folder)
    return BertOptions(str(folder), epochs=120, learning_rate=2e-3, device="cpu")


@pytest.fixture(scope="module")
def folder(options, tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    train(DOCUMENTS, folder, options)
    return folder


@pytest.fixture(scope="module")
def classifier(folder):
    return load(folder)


def test_learns_endings_and_types_and_keeps_quotes_and_capitals(classifier):
    assert isinstance(classifier, EndingClassifier)
    readings = classifier.predict(PHRASES)
    assert [(reading.lemma, reading.type) for reading in readings] == [row[2:] for row in EXAMPLES]
    assert all(0.5 < reading.score <= 1 for reading in readings)


def test_one_step_is_not_enough_to_pass_that_test(options, tmp_path):
    train(DOCUMENTS, tmp_path, replace(options, epochs=1))
    assert lemmas(load(tmp_path), PHRASES) != LEMMAS


def test_the_papers_postprocessing_loses_quotes_brackets_and_inner_capitals(folder):
    assert lemmas(load(folder, postprocessing="paper"), PHRASES[6:10]) == [
        "Санкт-петербург",
        "Королев",
        "САМАРА",
        "газета Новости РИА",
    ]


def test_a_bigru_without_context_or_ner_learns_all_that_needs_no_context(options, tmp_path):
    variant = replace(options, head="bigru", context=0, ner=False, epochs=60, learning_rate=5e-4)
    train(DOCUMENTS, tmp_path, variant)
    her, him, *others = load(tmp_path).predict(PHRASES)
    assert her.lemma == him.lemma
    assert [(reading.lemma, reading.type) for reading in others] == [(lemma, None) for lemma in LEMMAS[2:]]


def test_words_beyond_the_window_change_nothing(classifier):
    far, other_far, near = (
        classifier.predict([phrase(before, "Громова")])[0]
        for before in ("из около ждали", "вчера около ждали", "из вчера ждали")
    )
    assert far == other_far != near


def test_a_batch_gives_what_single_calls_give(classifier):
    for item, together in zip(PHRASES, classifier.predict(PHRASES), strict=True):
        (alone,) = classifier.predict([item])
        assert (alone.lemma, alone.score) == (together.lemma, pytest.approx(together.score, abs=1e-4))
    assert classifier.predict([]) == []


def test_a_span_in_parts_is_read_as_one(classifier):
    item = Phrase("ru", "ждали Анну и Белову вчера", ((6, 10), (13, 19)))
    assert lemmas(classifier, [item]) == ["Анна Белова"]


@pytest.mark.parametrize("name", ["", " ", "«»", "—"])
def test_a_phrase_without_words_comes_back(classifier, name):
    assert lemmas(classifier, [bare(name)]) == [name]


def test_a_phrase_longer_than_the_encoder_takes_keeps_all_its_words(classifier):
    (lemma,) = lemmas(classifier, [bare("Москвы " * 400 + "Тулы")])
    assert len(lemma.split()) == 401
    assert lemma.endswith("Москвы Тулы")


@pytest.mark.parametrize(("count", "layers"), [(0, set()), (1, {"1"}), (2, {"0", "1"})])
def test_only_the_chosen_top_layers_learn(options, tmp_path, count, layers):
    train(DOCUMENTS, tmp_path, replace(options, epochs=2, trained_layers=count))
    before = load_file(f"{options.encoder}/model.safetensors")
    after = load_file(tmp_path / "encoder" / "model.safetensors")
    changed = [name for name in before if not torch.equal(before[name], after[name])]
    assert {name.removeprefix("encoder.layer.").partition(".")[0] for name in changed} == layers


def test_the_seed_fixes_the_weights(options, tmp_path):
    heads = []
    for seed in (1, 1, 2):
        train(DOCUMENTS, tmp_path, replace(options, epochs=2, batch_size=4, seed=seed))
        heads.append((tmp_path / "head.safetensors").read_bytes())
    assert heads[0] == heads[1] != heads[2]


def test_the_folder_describes_itself_and_holds_no_pickle(folder):
    manifest = json.loads((folder / "manifest.json").read_bytes())
    assert (manifest["kind"], manifest["languages"], manifest["sources"]) == ("bert", ["ru"], ["examples"])
    assert {path.suffix for path in folder.rglob("*.*")} <= {".json", ".safetensors", ".txt"}


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("manifest.json", "{", "damaged"),
        ("manifest.json", '{"kind": "bert", "format_version": 99}', "format version 99"),
        ("manifest.json", '{"kind": "endings"}', "not of kind"),
        ("head.safetensors", "cut short", "damaged"),
        ("encoder/model.safetensors", "cut short", "cannot load the encoder"),
    ],
)
def test_a_damaged_folder_is_named(folder, tmp_path, name, content, message):
    copy = shutil.copytree(folder, tmp_path / "copy")
    (copy / name).write_text(content)
    with pytest.raises(JrcnormError, match=message):
        load(copy)


def test_other_languages_are_refused(options, classifier, tmp_path):
    with pytest.raises(JrcnormError, match="Russian only"):
        classifier.predict([bare("Pragi", "pl")])
    with pytest.raises(JrcnormError, match="Russian only"):
        train([document._replace(lang="uk") for document in DOCUMENTS], tmp_path, options)


def test_the_ner_task_needs_types(options, tmp_path):
    untyped = [doc._replace(labels=(doc.labels[0]._replace(type=None),)) for doc in DOCUMENTS]
    with pytest.raises(JrcnormError, match="--no-ner"):
        train(untyped, tmp_path, options)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"trained_layers": 3}, "has 2 separate layers"),
        ({"device": "abacus"}, "cannot use the device"),
        ({"context": -1}, "--context is -1"),
        ({"head": "lstm"}, "linear or bigru"),
        ({"learning_rate": 0}, "--learning-rate"),
    ],
)
def test_bad_options_are_named_before_anything_is_written(options, tmp_path, change, message):
    with pytest.raises(JrcnormError, match=message):
        train(DOCUMENTS, tmp_path / "model", replace(options, **change))
    assert not (tmp_path / "model").exists()


def test_a_folder_that_is_no_encoder_is_named(options, tmp_path):
    with pytest.raises(JrcnormError, match="cannot load the encoder"):
        train(DOCUMENTS, tmp_path / "model", replace(options, encoder=str(tmp_path)))


def test_flags_fill_the_options():
    parser = argparse.ArgumentParser()
    parser.add_argument("--epochs", type=int)
    add_arguments(parser)
    assert BertOptions.from_arguments(parser.parse_args(["--encoder", "name"])) == BertOptions("name")
    flags = ["--encoder=name", "--head=bigru", "--no-ner", "--context=0", "--trained-layers=0", "--epochs=3"]
    assert BertOptions.from_arguments(parser.parse_args(flags)) == BertOptions(
        "name", head="bigru", ner=False, context=0, trained_layers=0, epochs=3
    )


def test_the_train_command_writes_what_a_normalizer_loads(options, tmp_path):
    corpus, model = tmp_path / "labels.jsonl", tmp_path / "model"
    spans = [{"start": 0, "end": 4, "lemma": "Тула"}]
    corpus.write_text(json.dumps({"text": "Тулы", "lang": "ru", "mentions": spans}))
    flags = ["--encoder", options.encoder, "--no-ner", "--epochs=2", "-o", str(model)]
    assert main(["train", str(corpus), *flags]) == 0
    # It has seen one ending, and so gives it to any word.
    assert load(model).predict([bare("Твери")])[0].lemma == "Твера"
    assert Normalizer("ru", classifier=model).normalize("Бвери") == "Бвера"


def test_a_missing_extra_is_named():
    hide = "import sys; sys.modules['transformers'] = None; import jrcnorm.bert.classifier"
    assert (
        "extra [bert]" in subprocess.run([sys.executable, "-c", hide], capture_output=True, text=True).stderr
    )


def test_the_options_import_no_torch():
    check = "import sys, jrcnorm.bert.options; assert 'torch' not in sys.modules"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0

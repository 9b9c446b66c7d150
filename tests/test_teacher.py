import json
import re
import string
from itertools import product
from random import Random
from zlib import crc32

import numpy as np
import pytest

from jrcnorm import JrcnormError
from jrcnorm.datasets import raw_text
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.datasets.tagged_words import TAGGED_CORPORA, read_tagged_corpus
from jrcnorm.language import TABLE_LANGUAGES
from jrcnorm.recognition.tags import FIRST, LAST, ONLY, OUTSIDE, TAGS, tag

torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")

from jrcnorm.build.examples.synthesis import Synthesiser  # noqa: E402
from jrcnorm.build.guesser.taught_text import taught_sentence, with_swapped_names  # noqa: E402
from jrcnorm.build.sources import Sources  # noqa: E402
from jrcnorm.build.teacher.beats import beat_sentences  # noqa: E402
from jrcnorm.build.teacher.conventions import allowed_tags  # noqa: E402
from jrcnorm.build.teacher.corpora import Corpora  # noqa: E402
from jrcnorm.build.teacher.sentences import wording  # noqa: E402
from jrcnorm.build.teacher.soft_labels import CERTAIN, SoftLabels, read_soft_labels, token_shares  # noqa: E402
from jrcnorm.build.teacher.step import Budget, run_teacher  # noqa: E402

NAMES = ["".join(letters).title() for letters in product("bdgkmp", "aeiou", "lnrst", "aeio", "kvz")]


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def sentence(text, corpus="slavicner", **names):
    spans = sorted((re.search(name, text).span(), kind) for kind, name in names.items())
    return LabelledDocument(
        text, "cs", text, tuple(Label((span,), None, kind) for span, kind in spans), corpus
    )


def names_of(document):
    return [(document.text[slice(*label.parts[0])], label.type) for label in document.labels]


def tiny_encoder(folder):
    from tokenizers import Tokenizer, models, pre_tokenizers, processors

    pieces = ["<s>", "<pad>", "</s>", "<unk>", "▁", ".", *string.ascii_letters]
    pieces += [f"▁{letter}" for letter in string.ascii_letters]
    tokenizer = Tokenizer(models.Unigram([(piece, -1.0) for piece in pieces], 3))
    tokenizer.pre_tokenizer = pre_tokenizers.Metaspace()
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "intermediate_size": 64, "num_attention_heads": 2, "num_hidden_layers": 2}
    transformers.RobertaModel(transformers.RobertaConfig(vocab_size=len(pieces), **sizes)).save_pretrained(
        folder
    )
    return str(folder)


def test_the_teacher_labels_raw_text_once_and_never_a_test_sentence(tmp_path):
    raw = [f"Vcera tam prisel pan {name} a zase odesel." for name in NAMES[1:120:2]]
    write(
        tmp_path / "text" / "cs" / "web.jsonl",
        "\n".join(json.dumps({"genre": "web", "text": it}) for it in raw),
    )
    corpora = Corpora(Sources(tmp_path, tmp_path, tmp_path))
    corpora.training = [
        sentence(f"Vcera tam prisel pan {name} a zase odesel.", PER=name) for name in NAMES[::2]
    ] * 3
    corpora.tests = {wording(raw[0])}

    def run(words):
        budget = Budget(tiny_encoder(tmp_path / "encoder"), 2, 40_000, words)
        run_teacher(
            corpora, tmp_path / "work", budget, lambda _, texts: [text == raw[7] for text in texts], 0
        )
        texts = corpora.raw_texts("cs")
        return [taught_sentence(soft, texts).document for soft in read_soft_labels(tmp_path / "work", "cs")]

    first = run(80)
    trained = (tmp_path / "work" / "finished.safetensors").stat().st_mtime_ns
    assert len(first) == 10 and first[0].text == raw[7]
    everything = run(10_000)
    assert (tmp_path / "work" / "finished.safetensors").stat().st_mtime_ns == trained
    assert sorted(document.text for document in everything) == sorted(raw[1:])
    assert np.mean([names_of(it) == [(it.text.split()[4], "PER")] for it in everything]) > 0.9


def test_a_token_of_several_words_ends_as_its_last_does():
    shares = np.eye(TAGS, dtype=np.uint8)[[OUTSIDE, tag("ORG", FIRST), OUTSIDE, tag("ORG", LAST)]] * CERTAIN
    soft = SoftLabels("z PiS-u", np.array([0, 2, 5, 6]), np.array([1, 5, 6, 7]), shares)
    tags = token_shares(soft, np.array([-1, 0, 2]), np.array([0, 1, 7])).argmax(axis=1)
    assert tags.tolist() == [OUTSIDE, OUTSIDE, tag("ORG", ONLY)]


@pytest.mark.parametrize(("corpus", "kinds"), [("slavicner", ["ORG"]), ("senticoref", ["ORG", "PRO"])])
def test_another_corpus_s_organisation_may_be_a_newspaper(corpus, kinds):
    allowed = allowed_tags(sentence("piše Delo", corpus, ORG="Delo"), np.array([0, 5]), np.array([4, 9]))
    assert allowed[1].nonzero()[0].tolist() == [tag(kind, ONLY) for kind in kinds]


def test_swapped_names_keep_their_type_and_ending():
    sentences = [
        sentence(f"Mluvil s {name} v Brně.", PER=name) for name in ("Novákem", "Vlkem", "Černou")
    ] * 9
    swapped = [names_of(it)[0] for it in with_swapped_names(sentences, Random(0))]
    assert set(swapped[::3]) == {("Novákem", "PER"), ("Vlkem", "PER")}
    assert set(swapped[2::3]) == {("Černou", "PER")}


@pytest.mark.parametrize("lang", TABLE_LANGUAGES)
def test_every_language_has_sentences_on_clubs_and_media(lang):
    sentences = list(beat_sentences(lang, Synthesiser(lang, {}, set(), Random(0)), ["Korvex"], 200))
    assert any("Korvex" in it.text for it in sentences)
    assert {label.type for it in sentences for label in it.labels} == {"PER", "ORG", "LOC", "PRO"}


def test_tagged_words_become_text_with_names(tmp_path):
    rows = ["Klub\tO", '"\tO', "Nova\tB-ORG", "Gorica\tI-ORG", '"\tO', "Kopru\tB-LOC", ".\tO"]
    lines = [f"{number}\t{row}" for number, row in enumerate(rows, 1)]
    write(tmp_path / TAGGED_CORPORA["senticoref"][1], "\n".join(["# newdoc id = 1", *lines]))
    [document] = read_tagged_corpus(tmp_path, "senticoref", test=False)
    assert document.text == 'Klub "Nova Gorica" Kopru.\n'
    assert names_of(document) == [("Nova Gorica", "ORG"), ("Kopru", "LOC")]


def test_model_labels_fit_only_the_text_that_was_labelled(tmp_path, monkeypatch):
    write(tmp_path / "labels.tsv", f"header\nplace\t4\t11\t{crc32(b'Do Brna'):08x}\ttest\t3-7-LOC\n")
    monkeypatch.setattr(raw_text, "MODEL_LABELS", tmp_path / "labels.tsv")
    texts = {"place": raw_text.RawText("cs", "web", "Ne. Do Brna")}
    assert list(map(names_of, raw_text.model_labelled(texts, "test"))) == [[("Brna", "LOC")]]
    assert raw_text.model_labelled(texts, "train") == []
    with pytest.raises(JrcnormError, match="not the text that was labelled"):
        raw_text.model_labelled({"place": raw_text.RawText("cs", "web", "Ne. Do Brdy")}, "test")

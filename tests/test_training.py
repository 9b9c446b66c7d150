import json
import shutil
from itertools import product

import numpy as np
import pytest

from jrcnorm import JrcnormError, Normalizer
from jrcnorm.cli.main import main
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.lemmas.endings import EndingModel
from jrcnorm.lemmas.weights import read_ending_model
from jrcnorm.lexicon.word_lookup import Lookup
from jrcnorm.model.embedding import as_floats
from jrcnorm.model.keys import KeyIndex
from jrcnorm.model.word_table import load_word_table
from jrcnorm.recognition.features import guesser_input
from jrcnorm.recognition.network import GuesserNetwork, read_guesser
from jrcnorm.recognition.tags import ONLY, OUTSIDE, TAGS, tag
from jrcnorm.recognition.word_vectors import WordVectors, vector_rows
from jrcnorm.settings import Settings
from jrcnorm.storage.arrays import read_model
from jrcnorm.storage.resources import Resources
from jrcnorm.table.spans import SpanTable
from jrcnorm.text.alphabet import ANY_LANGUAGE
from jrcnorm.text.tokens import PADDING, Tokens

torch = pytest.importorskip("torch")

from jrcnorm.build.endings.network import TorchEndingNetwork, Widths  # noqa: E402
from jrcnorm.build.endings.training import train_endings  # noqa: E402
from jrcnorm.build.fitting import restore  # noqa: E402
from jrcnorm.build.guesser import network as guesser_network  # noqa: E402
from jrcnorm.build.guesser.examples import TokenBatch  # noqa: E402
from jrcnorm.build.guesser.step import distil_guesser  # noqa: E402
from jrcnorm.build.guesser.word_vectors import PretrainedVectors  # noqa: E402
from jrcnorm.build.teacher.soft_labels import CERTAIN, SoftLabels  # noqa: E402
from jrcnorm.build.training_set import Schedule, TrainingSet  # noqa: E402

TEXT = "Ministerstvu životního prostředí psal s Petrem Vomáčkou z Lhoty. Vomáčka mlčí."
STEMS = [
    first + second
    for first in ("Bal", "Dor", "Kem", "Lus", "Tiv", "Zan")
    for second in ("ak", "en", "ov", "ur")
]


def labelled(path, lang, ending):
    records = [
        {
            "lang": lang,
            "text": f"hovoril s {stem}{ending} dnes",
            "mentions": [{"start": 10, "end": 10 + len(stem + ending), "lemma": stem, "type": "PER"}],
        }
        for stem in STEMS
    ]
    path.write_text("\n".join(map(json.dumps, records)))
    return str(path)


def training_set(documents):
    resources = Resources()
    return TrainingSet(
        documents, Settings(documents[0].lang, Lookup(), resources, resources.classifier).matcher()
    )


def test_numpy_and_torch_agree_on_endings():
    resources = Resources()
    model, (_, arrays) = (
        EndingModel(resources.classifier, "cs", load_word_table(resources.words("cs"))),
        read_ending_model(resources.classifier),
    )
    batch = model.batch(
        SpanTable.given([TEXT], [[((span,), None) for span in [(58, 63), (0, 32), (40, 55)]]], ANY_LANGUAGE)
    )
    index = KeyIndex(arrays["feature_keys"])
    network = TorchEndingNetwork(len(index.keys), len(arrays["edits"]), Widths.of(arrays)).eval()
    restore(network, arrays, index)
    expected = network(
        index.rows(batch.words),
        index.rows(batch.context),
        batch.cues.T,
        batch.evidence.transpose(1, 2, 0),
        batch.lengths,
    )
    for ours, theirs in zip(model.network(batch), expected, strict=True):
        np.testing.assert_allclose(ours, theirs.detach(), atol=0.25)


def test_numpy_and_torch_agree_on_tags():
    resources = Resources()
    arrays = read_guesser(resources.guesser)
    words, families = guesser_input(
        Tokens([TEXT], ANY_LANGUAGE, PADDING), [], load_word_table(resources.words("cs")), "cs"
    )
    index = KeyIndex(arrays["feature_keys"])
    network = guesser_network.TorchGuesserNetwork(len(index.keys), guesser_network.Widths.of(arrays)).eval()
    restore(network, arrays, index)
    word_vectors = WordVectors(arrays)
    forms = words.forms()
    vectors = torch.from_numpy(as_floats(word_vectors(vector_rows(word_vectors.index, forms))))
    _, passed, expected = network(
        TokenBatch(forms._replace(features=index.rows(forms.features)), families, words.distances), vectors
    )
    chosen, logits = GuesserNetwork(resources.guesser)(words, families)
    assert chosen.tolist() == passed.tolist() and 7 <= len(chosen) < len(forms.features) - 2 * PADDING
    np.testing.assert_allclose(logits, expected.detach(), atol=0.25)


def test_a_distilled_guesser_knows_an_unlabelled_word_by_its_vector(tmp_path):
    words = ["".join(letters) for letters in product("bdgkmp", "aeio", "lnrs", "aeio")]
    kinds = dict(
        zip(words, np.random.default_rng(0).choice(["PER", "LOC"], len(words)).tolist(), strict=True)
    )
    labelled, unlabelled = words[::2], words[1::2]

    def taught(word):
        shares = np.eye(TAGS, dtype=np.uint8)[[OUTSIDE, tag(kinds[word], ONLY), OUTSIDE]] * CERTAIN
        return SoftLabels(word, np.array([0, 3, 8]), np.array([2, 7, 10]), shares)

    def embed(spellings):
        return torch.tensor([[3.0, 0] if kinds[word.lower()] == "PER" else [0, 3.0] for word in spellings])

    resources = Resources()
    documents = [LabelledDocument(word, "cs", f"to {word.title()} je", (), "teacher") for word in labelled]
    shutil.copytree(resources.classifier, tmp_path / "model")
    distil_guesser(
        [([training_set(documents)], {word: taught(word) for word in labelled})],
        PretrainedVectors(words, embed),
        tmp_path / "model" / "guesser",
        resources,
        Schedule(8),
    )
    found = Normalizer("cs", classifier=tmp_path / "model").pipe(
        f"to {word.title()} je" for word in unlabelled
    )
    right = [
        [mention.type for mention in own] == [kinds[word]]
        for word, own in zip(unlabelled, found, strict=True)
    ]
    assert np.mean(right) > 0.95


@pytest.mark.parametrize(("corpus", "lemma"), [("slavicner", "Hami"), ("own", "Howie")])
def test_only_ones_own_labels_teach_an_edit_that_one_word_takes(tmp_path, corpus, lemma):
    pairs = [(f"{stem}om", stem) for stem in STEMS] + [("Hami", "Howie")] * 8
    documents = [
        LabelledDocument(form, "hsb", f"s {form}", (Label(((2, 2 + len(form)),), base, "PER"),), corpus)
        for form, base in pairs
    ]
    train_endings([([training_set(documents)], {})], tmp_path, Resources(), Schedule(8))
    assert Normalizer("hsb", classifier=tmp_path).normalize_spans("s Hami", [(2, 6)])[0].lemma == lemma


def test_a_new_language_needs_only_data(tmp_path):
    data, model = labelled(tmp_path / "sk.jsonl", "hsb", "om"), tmp_path / "model"
    assert main(["train", data, "-o", str(model), "--guesser"]) == 0
    [mention] = Normalizer("hsb", classifier=model).find("hovoril s Pirakom dnes")
    assert (mention.lemma, mention.type) == ("Pirak", "PER")
    with pytest.raises(JrcnormError, match="knows hsb, not cs"):
        Normalizer("cs", classifier=model)


def test_training_is_seeded(tmp_path):
    data = labelled(tmp_path / "sk.jsonl", "hsb", "om")
    for name in "ab":
        assert main(["train", data, "-o", str(tmp_path / name), "--epochs", "1"]) == 0
    first, second = (read_model(tmp_path / name, "endings")[1] for name in "ab")
    assert all(np.array_equal(first[name], second[name]) for name in first)


def test_the_shipped_model_learns_a_new_ending_and_keeps_the_old(tmp_path, shipped):
    data, model = labelled(tmp_path / "cs.jsonl", "cs", "ovicojc"), tmp_path / "model"
    assert main(["train", data, "-o", str(model), "--from", "shipped"]) == 0
    assert shipped("cs").normalize("Pirakovicojc") != "Pirak"
    assert Normalizer("cs", classifier=model).normalize_many(["Pirakovicojc", "Karlem Hrubešem"]) == [
        "Pirak",
        "Karel Hrubeš",
    ]


def test_conllu_teaches_agreeing_phrases(tmp_path):
    rows = []
    for stem in map(str.lower, STEMS):
        for case, adjective, noun in (("Nom", "á", "a"), ("Ins", "ou", "ou")):
            features = f"Case={case}|Gender=Fem|Number=Sing"
            rows += [
                "1\tide\tísť\tVERB\t_\t_\t0\troot\t_\t_",
                f"2\tnov{adjective}\tnový\tADJ\t_\t{features}\t3\tamod\t_\t_",
                f"3\t{stem}{noun}\t{stem}a\tNOUN\t_\t{features}\t1\tobl\t_\t_\n",
            ]
    (tmp_path / "sk.conllu").write_text("\n".join(rows), encoding="utf-8")
    assert main(["train", str(tmp_path / "sk.conllu"), "--lang", "hsb", "-o", str(tmp_path / "model")]) == 0
    assert Normalizer("hsb", classifier=tmp_path / "model").normalize("novou pirakou") == "nová piraka"


def test_an_existing_model_is_not_overwritten(tmp_path, capsys):
    assert main(["train", labelled(tmp_path / "sk.jsonl", "hsb", "om"), "-o", str(tmp_path)]) == 1
    assert "exists already" in capsys.readouterr().err

import json

import numpy as np
import pytest

from jrcnorm import JrcnormError, Normalizer, Phrase
from jrcnorm.classifier.endings import EndingModel
from jrcnorm.cli.main import main
from jrcnorm.guesser.features import PADDING, token_batch
from jrcnorm.guesser.network import GuesserNetwork
from jrcnorm.neural.keys import KeyIndex
from jrcnorm.neural.word_table import load_word_table
from jrcnorm.resources import Resources
from jrcnorm.stored import read_model
from jrcnorm.text.tokens import Tokens

torch = pytest.importorskip("torch")

from jrcnorm.training.ending_network import TorchEndingNetwork  # noqa: E402
from jrcnorm.training.fitting import restore  # noqa: E402
from jrcnorm.training.guesser_network import TorchGuesserNetwork  # noqa: E402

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


def test_numpy_and_torch_agree_on_endings():
    resources = Resources()
    model, (_, arrays) = (
        EndingModel(resources.classifier, resources),
        read_model(resources.classifier, "endings"),
    )
    batch = model.batch([Phrase("cs", TEXT, (span,)) for span in [(58, 63), (0, 32), (40, 55)]])
    index = KeyIndex(arrays["feature_keys"])
    network = TorchEndingNetwork(len(index.keys), len(arrays["edits"])).eval()
    restore(network, arrays, index)
    expected = network(
        index.rows(batch.words), index.rows(batch.context), batch.evidence.transpose(1, 2, 0), batch.lengths
    )
    for ours, theirs in zip(model.network(batch), expected, strict=True):
        np.testing.assert_allclose(ours, theirs.detach(), atol=0.25)


def test_numpy_and_torch_agree_on_tags():
    resources = Resources()
    _, arrays = read_model(resources.guesser, "guesser")
    batch = token_batch(Tokens([TEXT], PADDING), [], load_word_table(resources.words("cs")), "cs")
    index = KeyIndex(arrays["feature_keys"])
    network = TorchGuesserNetwork(len(index.keys)).eval()
    restore(network, arrays, index)
    expected = network(index.rows(batch.words), batch.capitalised, batch.family_sizes).detach()
    inner = slice(PADDING, -PADDING)
    np.testing.assert_allclose(GuesserNetwork(resources.guesser)(batch)[inner], expected[inner], atol=0.25)


def test_a_new_language_needs_only_data(tmp_path):
    data, model = labelled(tmp_path / "sk.jsonl", "sk", "om"), tmp_path / "model"
    assert main(["train", data, "-o", str(model), "--guesser"]) == 0
    [mention] = Normalizer("sk", classifier=model).find("hovoril s Pirakom dnes")
    assert (mention.lemma, mention.type) == ("Pirak", "PER")
    with pytest.raises(JrcnormError, match="knows sk, not cs"):
        Normalizer("cs", classifier=model)


def test_training_is_seeded(tmp_path):
    data = labelled(tmp_path / "sk.jsonl", "sk", "om")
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
    assert main(["train", str(tmp_path / "sk.conllu"), "--lang", "sk", "-o", str(tmp_path / "model")]) == 0
    assert Normalizer("sk", classifier=tmp_path / "model").normalize("novou pirakou") == "nová piraka"


def test_an_existing_model_is_not_overwritten(tmp_path, capsys):
    assert main(["train", labelled(tmp_path / "sk.jsonl", "sk", "om"), "-o", str(tmp_path)]) == 1
    assert "exists already" in capsys.readouterr().err

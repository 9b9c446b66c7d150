import json
from itertools import product

import conllu
import numpy as np
import pytest
from command_line import ARTICLES, RUSSIAN, read, run, write

from jrcnorm import Normalizer, Token

TREEBANK = """\
# newdoc id = d1
# sent_id = s1
# text = Jel do Prahy, aby pracoval.
1	Jel	jet	VERB	Vp	Gender=Masc	0	root	_	_
2	do	do	ADP	RR	_	3	case	_	_
3	Prahy	Praha	PROPN	NN	Case=Gen	1	obl	_	SpaceAfter=No
4	,	,	PUNCT	Z	_	7	punct	_	_
5-6	aby	_	_	_	_	_	_	_	_
5	aby	aby	SCONJ	J	_	7	mark	_	_
6	by	být	AUX	Vc	_	7	aux	_	_
7	pracoval	pracovat	VERB	Vp	_	1	advcl	_	SpaceAfter=No
8	.	.	PUNCT	Z	_	1	punct	_	_

# sent_id = s2
1	Měl	mít	VERB	Vp	_	0	root	_	_
2	10 000	10 000	NUM	C	_	3	nummod	_	_
3	korun	koruna	NOUN	NN	Case=Gen	1	obj	_	_

"""


@pytest.fixture
def articles(tmp_path):
    return write(tmp_path / "news.jsonl", [*ARTICLES, {"id": "c", "text": "12 + 3"}, {"id": "d", "text": ""}])


def saved(path, text):
    path.write_bytes(text.encode())
    return path


def blanked(treebank):
    rows = [line.split("\t") for line in treebank.splitlines()]
    return "".join("\t".join([*row[:2], "_", "_", *row[4:]] if row[1:] else row) + "\n" for row in rows)


def test_json_lines_and_parquet_hold_the_library_s_tokens(capsys, articles, shipped, tmp_path):
    records = run(capsys, "lemmatize", articles).records
    expected = shipped("ru").lemmatize(RUSSIAN)
    assert [tuple(token[name] for name in Token._fields[:5]) for token in records[0]["tokens"]] == [
        token[:5] for token in expected
    ]
    [name] = [token for token in records[0]["tokens"] if token["text"] == "Москве"]
    assert records[0]["mentions"][name["mention"]]["lemma"] == "Москва"
    assert [[token["text"] for token in record["tokens"]] for record in records[2:]] == [["12", "+", "3"], []]

    run(capsys, "lemmatize", articles, "-o", tmp_path / "out.parquet", "--workers", 2)
    table = pytest.importorskip("pyarrow.parquet").read_table(tmp_path / "out.parquet")
    assert table["tokens"].to_pylist() == [record["tokens"] for record in records]


def test_text_has_a_line_for_each_document(capsys, tmp_path):
    path = write(tmp_path / "in.jsonl", [{"text": "Заводы\nстоят в Нижнем Новгороде."}, {"text": "…"}])
    command = ("lemmatize", path, "--lang", "ru", "--format", "text")
    assert run(capsys, *command).out == "завод стоять в Нижний_Новгород\n\n"
    [record, _] = run(capsys, "find", path, "--lang", "ru").records
    assert (
        run(capsys, *command, "--pos", "noun,PROPN", "--ids").out
        == f"завод {record['mentions'][0]['entity_id']}\n\n"
    )


@pytest.mark.parametrize(
    ("options", "message"), [(["--pos", "N"], "no part of speech"), (["--ids"], "--format text")]
)
def test_options_that_cannot_work_are_refused(capsys, articles, options, message):
    outcome = run(capsys, "lemmatize", articles, *options)
    assert outcome.status == 1 and message in outcome.err


def test_the_conllu_package_reads_the_output(capsys, tmp_path):
    path = write(
        tmp_path / "in.jsonl", [{"id": "a\nb", "text": "Он жил в Нижнем\tНовгороде. Потом уехал | пропал."}]
    )
    run(capsys, "lemmatize", path, "--lang", "ru", "-o", tmp_path / "out.conllu")
    first, second = conllu.parse((tmp_path / "out.conllu").read_text("utf-8"))
    assert first.metadata == {"newdoc id": "a b", "sent_id": "a_b-1", "text": "Он жил в Нижнем Новгороде."}
    assert first[3]["misc"]["NameLemma"] == "Нижний Новгород"
    assert [(word["misc"] or {}).get("Name") for word in first] == [None, None, None, "B-LOC", "I-LOC", None]
    assert [word["lemma"] for word in second] == ["потом", "уехать", "|", "пропасть", "."]


@pytest.mark.parametrize("name", ["in.conllu", "in.dat"])
@pytest.mark.parametrize("as_saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n").rstrip()])
def test_conllu_input_keeps_all_but_lemmas_and_tags(capsys, tmp_path, name, as_saved):
    path = saved(tmp_path / name, as_saved(blanked(TREEBANK)))
    out = run(capsys, "lemmatize", path, "--lang", "cs", "--format", "conllu").out
    assert [line.split("\t")[:9] for line in out.splitlines()] == [
        line.split("\t")[:9] for line in TREEBANK.splitlines()
    ]
    assert conllu.parse(out)[0][2]["misc"].keys() == {"Name", "NameId", "NameLemma", "SpaceAfter"}
    again = run(
        capsys, "lemmatize", saved(tmp_path / "again.conllu", out), "--lang", "cs", "--format", "conllu"
    )
    assert again.out == out


def test_a_malformed_sentence_is_rejected_and_the_rest_is_done(capsys, tmp_path):
    path = saved(tmp_path / "in.conllu", TREEBANK.replace("2\tdo\tdo", "2 do do"))
    run(capsys, "lemmatize", path, "--lang", "cs", "-o", tmp_path / "out.jsonl")
    assert [(record["id"], record["text"]) for record in read(tmp_path / "out.jsonl")] == [
        ("d1", "Měl 10 000 korun")
    ]
    assert "line 5" in (tmp_path / "out.jsonl.rejects.jsonl").read_text("utf-8")


def test_evaluate_scores_the_words(capsys, tmp_path):
    path = saved(tmp_path / "gold.conllu", TREEBANK.replace("\tkoruna\t", "\tkorunka\t"))
    report = json.loads(run(capsys, "evaluate", path, "--lang", "cs", "--json").out)
    assert report["words"] == {"tokens": 11, "content_lemmas": 80.0, "all_lemmas": 90.91, "upos": 100.0}


@pytest.mark.parametrize("start", [[], ["--from", "shipped"]])
def test_train_learns_a_treebank_s_conventions(capsys, tmp_path, start):
    pytest.importorskip("torch")
    nouns = ["domy", "hrady", "stromy", "mosty", "vlaky", "byty"]
    rows = "1\tViděl\tviděl\tVERB\t_\t_\t_\t_\t_\t_\n2\t{0}\t{0}\tNOUN\t_\t_\t_\t_\t_\t_\n\n"
    path = saved(tmp_path / "own.conllu", "".join(map(rows.format, nouns * 20)))
    assert run(capsys, "train", path, "--lang", "cs", "-o", tmp_path / "model", *start).status == 0
    tokens = Normalizer("cs", classifier=tmp_path / "model").lemmatize("Viděl hrady")
    assert [token[3:5] for token in tokens] == [("viděl", "VERB"), ("hrady", "NOUN")]
    assert Normalizer("ru", classifier=tmp_path / "model").lemmatize("книги")[0].lemma == "книга"


def test_rebuilding_learns_from_treebanks_and_text_but_from_no_test_sentence(tmp_path):
    pytest.importorskip("torch"), pytest.importorskip("wordfreq")
    from jrcnorm.build.training_set import Schedule
    from jrcnorm.build.words.step import build_words
    from jrcnorm.language import load_language
    from jrcnorm.storage.resources import Resources
    from jrcnorm.words.lemmatizer import Lemmatizer

    def sentence(form, lemma):
        return f"1\tBez\tbez\tADP\t_\t_\t_\t_\t_\t_\n2\t{form}\t{lemma}\tNOUN\t_\t_\t_\t_\t_\t_\n\n"

    stems = ["".join(letters) for letters in product("žšč", "aeiou", "bdlmnr")]
    treebanks, texts = tmp_path / "treebanks", tmp_path / "text" / "hsb"
    treebanks.mkdir(), texts.mkdir(parents=True)
    tested = sentence("čłowjeky", "secret")
    saved(treebanks / "hsb_own-train.conllu", "".join(sentence(f"{s}y", f"{s}a") for s in stems) + tested)
    saved(treebanks / "hsb_own-dev.conllu", tested)
    write(texts / "web.jsonl", [{"genre": "web", "text": f"Bez {stem}y. To je {stem}a."} for stem in stems])
    built = Resources.under(tmp_path / "built")
    build_words(tmp_path, ["hsb"], built, Schedule(5))
    lemmatizer = Lemmatizer(load_language("hsb"), built.lemmatizer, built)
    lemmas, tags = lemmatizer(["Bez", "wody", "bez", "čłowjeky"], np.array([0, 0, 1, 1]))
    assert (lemmas, tags) == (["bez", "woda", "bez", "čłowjeka"], ["ADP", "NOUN"] * 2)

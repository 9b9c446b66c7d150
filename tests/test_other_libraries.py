"""Spans from Hugging Face and Stanza, and columns from pandas and Polars, as those libraries give them."""

import pytest

from jrcnorm import Normalizer, Phrase, Reading

TEXT = "Ministr jednal v Praze s Andrejem Babišem ."
WORDS = TEXT.split()
TAGS = ["O", "O", "O", "B-LOC", "O", "B-PER", "I-PER", "O"]
EXPECTED = [("Praha", "LOC"), ("Andrej Babiš", "PER")]


@pytest.fixture(scope="module")
def cs():
    return Normalizer("cs")


def answers(normalizer, spans):
    return [(mention.lemma, mention.type) for mention in normalizer.normalize_spans(TEXT, spans)]


def hugging_face_pipeline(sentencepiece, **options):
    """A real pipeline around a BERT with no layers, whose weights give each word its tag."""
    transformers = pytest.importorskip("transformers")
    torch = pytest.importorskip("torch")
    from tokenizers import Tokenizer, models, pre_tokenizers

    pieces = [*(f"▁{word}" if sentencepiece else word for word in WORDS), "[UNK]"]
    words = Tokenizer(models.WordLevel({piece: number for number, piece in enumerate(pieces)}, "[UNK]"))
    words.pre_tokenizer = pre_tokenizers.Metaspace() if sentencepiece else pre_tokenizers.Whitespace()
    tokenizer = transformers.PreTrainedTokenizerFast(tokenizer_object=words, unk_token="[UNK]")
    labels = sorted(set(TAGS))
    config = transformers.BertConfig(
        vocab_size=len(pieces),
        hidden_size=len(labels),
        num_hidden_layers=0,
        num_attention_heads=1,
        id2label=dict(enumerate(labels)),
    )
    model = transformers.BertForTokenClassification(config).eval()
    one_hot = torch.eye(len(labels))
    model.bert.embeddings.word_embeddings.weight.data = one_hot[[labels.index(tag) for tag in [*TAGS, "O"]]]
    model.classifier.weight.data = one_hot
    return transformers.pipeline("ner", model=model, tokenizer=tokenizer, device="cpu", **options)


@pytest.mark.parametrize("sentencepiece", [False, True])
def test_hugging_face_entities(cs, sentencepiece):
    entities = hugging_face_pipeline(sentencepiece, aggregation_strategy="simple")(TEXT)
    # SentencePiece's offsets take in the space before a word.
    assert TEXT[entities[0]["start"]] == (" " if sentencepiece else "P")
    assert answers(cs, entities) == EXPECTED
    assert [m.entity_id for m in cs.normalize_spans(TEXT, entities)] == [m.entity_id for m in cs.find(TEXT)]


def test_hugging_face_words_with_bio_tags(cs):
    entities = hugging_face_pipeline(sentencepiece=False)(TEXT)
    assert answers(cs, entities) == [("Praha", "LOC"), ("Andrej", "PER"), ("Babiš", "PER")]


def stanza_entities(place, person):
    stanza = pytest.importorskip("stanza")
    tags = {"Praze": f"S-{place}", "Andrejem": f"B-{person}", "Babišem": f"E-{person}"}
    tokens, start = [], 0
    for number, word in enumerate(WORDS, 1):
        offsets = {"start_char": start, "end_char": start + len(word)}
        tokens.append({"id": number, "text": word, "ner": tags.get(word, "O"), **offsets})
        start += len(word) + 1
    return stanza.Document([tokens], text=TEXT).build_ents()


@pytest.mark.parametrize("labels", [("LOC", "PER"), ("placeName", "persName"), ("GPE", "PERS")])
def test_stanza_entities(cs, labels):
    entities = stanza_entities(*labels)
    assert answers(cs, entities) == answers(cs, [entity.to_dict() for entity in entities]) == EXPECTED


def test_a_label_is_a_hint_and_an_unknown_one_is_none(cs):
    assert [kind for _, kind in answers(cs, stanza_entities("ORG", "MISC"))] == ["ORG", "PER"]


NAMES = ["Praze", None, "Andrejem Babišem", "", "Praze"]
LEMMAS = ["Praha", None, "Andrej Babiš", "", "Praha"]


@pytest.mark.parametrize("dtype", [None, object, "string", "category"])
def test_a_pandas_column(cs, dtype):
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"name": pd.Series(NAMES, index=[9, 7, 5, 3, 1], dtype=dtype)})
    frame["lemma"] = cs.normalize_many(frame["name"])
    assert [None if pd.isna(lemma) else lemma for lemma in frame["lemma"]] == LEMMAS


@pytest.mark.parametrize("dtype", ["String", "Categorical"])
def test_a_polars_column(cs, dtype):
    pl = pytest.importorskip("polars")
    frame = pl.DataFrame({"name": NAMES}, schema={"name": getattr(pl, dtype)})
    frame = frame.with_columns(lemma=pl.Series(cs.normalize_many(frame["name"])))
    assert frame["lemma"].to_list() == LEMMAS


def test_a_column_is_one_batch_of_its_distinct_names():
    pd = pytest.importorskip("pandas")
    batches = []

    class Counting:
        def predict(self, phrases: list[Phrase]) -> list[Reading]:
            batches.append([phrase.text for phrase in phrases])
            return [Reading(phrase.text) for phrase in phrases]

    Normalizer("cs", classifier=Counting()).normalize_many(pd.Series(["Kvasnokem", "Brzdolou"] * 500))
    assert batches == [["Kvasnokem", "Brzdolou"]]

from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from jrcnorm.language import LANGUAGES
from jrcnorm.text.alphabet import ANY_LANGUAGE
from jrcnorm.text.tokens import Tokens, folded_words

FRAGMENTS = [
    "Andrejem Babišem",
    "Praze",
    "Путиным",
    "в Москве",
    "ЕС",
    "(EU)",
    "PiS-u",
    "O’Neill",
    "İß",
    "«",
    "*",
]
FRAGMENTS += [" ", " ", ". ", "\n", "\r\n", "-", "'", "\u0301", "\xad", "\xa0", "\0", "\ud800", "\x1c", "😀"]
texts = st.lists(st.sampled_from(FRAGMENTS) | st.text(max_size=5), max_size=25).map("".join)
languages = st.sampled_from(LANGUAGES)


def spans_in(text):
    offsets = st.integers(0, len(text))
    return st.lists(st.tuples(offsets, offsets).map(sorted), max_size=6)


@given(languages, texts)
def test_found_mentions_are_ordered_slices_of_the_text(shipped, lang, text):
    mentions = shipped(lang).find(text)
    assert all(text[m.start : m.end] == m.text and m.lemma and m.type and m.entity_id for m in mentions)
    assert all(0 <= m.score <= 1 for m in mentions)
    assert all(left.end <= right.start for left, right in pairwise(mentions))
    assert [explanation.mention for explanation in shipped(lang).explain(text)] == mentions


@given(languages, texts, st.data())
def test_any_span_gets_a_mention(shipped, lang, text, data):
    spans = data.draw(spans_in(text))
    assert [m[:3] for m in shipped(lang).normalize_spans(text, spans)] == [
        (a, b, text[a:b]) for a, b in spans
    ]


@given(languages, st.lists(texts, max_size=6))
def test_one_call_equals_a_batch(shipped, lang, batch):
    normalizer = shipped(lang)
    assert list(normalizer.pipe(batch)) == [normalizer.find(text) for text in batch]
    assert normalizer.normalize_names(batch) == [normalizer.normalize_names([text])[0] for text in batch]


@given(languages, st.lists(texts, max_size=4), st.data())
def test_spans_of_one_document_equal_those_of_a_batch(shipped, lang, batch, data):
    documents = [(text, data.draw(spans_in(text))) for text in batch * 2]
    normalizer = shipped(lang)
    assert list(normalizer.pipe_spans(documents)) == [normalizer.normalize_spans(*pair) for pair in documents]


@given(texts)
def test_a_phrase_has_the_words_that_it_has_in_a_document(text):
    tokens = Tokens([text], ANY_LANGUAGE)
    words = [tokens.folded[start:end] for start, end in zip(tokens.starts, tokens.ends, strict=True)]
    assert folded_words(text, ANY_LANGUAGE) == [word for word in words if word != "\n"]


def test_a_repeated_document_changes_nothing_for_its_copy(shipped):
    text = "Jednal s Hurvínkem a Spejblem v Lhotce."
    assert list(shipped("cs").pipe([text, text])) == [shipped("cs").find(text)] * 2

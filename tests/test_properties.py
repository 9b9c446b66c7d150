from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from jrcnorm.languages import LANGUAGES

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


@given(languages, texts)
def test_found_mentions_are_ordered_slices_of_the_text(shipped, lang, text):
    mentions = shipped(lang).find(text)
    assert all(text[m.start : m.end] == m.text and m.lemma and m.type and m.entity_id for m in mentions)
    assert all(0 <= m.score <= 1 for m in mentions)
    assert all(left.end <= right.start for left, right in pairwise(mentions))
    assert [explanation.mention for explanation in shipped(lang).explain(text)] == mentions


@given(languages, texts, st.data())
def test_any_span_gets_a_mention(shipped, lang, text, data):
    offsets = st.integers(0, len(text))
    spans = data.draw(st.lists(st.tuples(offsets, offsets).map(sorted), max_size=6))
    assert [m[:3] for m in shipped(lang).normalize_spans(text, spans)] == [
        (a, b, text[a:b]) for a, b in spans
    ]


@given(languages, st.lists(texts, max_size=6))
def test_one_call_equals_a_batch(shipped, lang, batch):
    normalizer = shipped(lang)
    assert list(normalizer.pipe(batch)) == [normalizer.find(text) for text in batch]
    assert normalizer.normalize_names(batch) == [normalizer.normalize_names([text])[0] for text in batch]


def test_a_repeated_document_changes_nothing_for_its_copy(shipped):
    text = "Jednal s Hurvínkem a Spejblem v Lhotce."
    assert list(shipped("cs").pipe([text, text])) == [shipped("cs").find(text)] * 2

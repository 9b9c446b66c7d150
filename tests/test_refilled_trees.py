from random import Random

from jrcnorm.build.examples.refilled_trees import TreeRefiller
from jrcnorm.build.tables.dictionaries import Entry
from jrcnorm.datasets.treebank_phrases import Word
from jrcnorm.mention import join_parts

DICTIONARY = {
    "polaków": [("subst:pl:gen.acc:m1", "polacy")],
    "polacy": [("subst:pl:nom.voc:m1", "polacy")],
    "szkół": [("subst:pl:gen:f", "szkoły")],
    "szkoły": [("subst:pl:nom.acc:f", "szkoły")],
    "nowych": [("adj:pl:gen:m1.m2.m3.f.n", "nowi"), ("adj:pl:gen:m1.m2.m3.f.n", "nowe")],
    "nowi": [("adj:pl:nom.voc:m1", "nowi")],
    "nowe": [("adj:pl:nom.voc:m2.m3.f.n", "nowe")],
}


def sentence(noun, **gender):
    features = {"Case": "Gen", "Number": "Plur", **gender}
    return [
        Word("szukam", "szukać", "VERB", {}, -1, "root", True),
        Word("starych", "stary", "ADJ", features, 2, "amod", True),
        Word(noun, noun, "NOUN", features, 0, "obj", False),
    ]


def test_new_words_keep_the_case_and_agree_in_their_base_form():
    sentences = [sentence("panów", Gender="Masc", Animacy="Hum"), sentence("pań", Gender="Fem")]
    dictionary = {word: Entry(analyses) for word, analyses in DICTIONARY.items()}
    refiller = TreeRefiller(sentences, dictionary, dict.fromkeys(dictionary, 4.0), Random(0))
    pairs = {
        (join_parts(document.text, label.parts).lower(), label.lemma.lower())
        for document in refiller.documents(40, "pl")
        for label in document.labels
    }
    assert pairs == {("nowych polaków", "nowi polacy"), ("nowych szkół", "nowe szkoły")}

from random import Random

import pytest

from jrcnorm.build.examples.alignment import align
from jrcnorm.build.examples.synthesis import Synthesiser
from jrcnorm.language import TABLE_LANGUAGES, load_language
from jrcnorm.mention import join_parts


@pytest.mark.parametrize("lang", TABLE_LANGUAGES)
def test_each_grammar_gives_sentences_whose_labels_only_change_endings(lang):
    sentences = list(Synthesiser(lang, {}, (), Random(0)).sentences(300))
    pairs = [(join_parts(doc.text, label.parts), label.lemma) for doc in sentences for label in doc.labels]
    assert not any("{" in doc.text for doc in sentences)
    assert sum(map(bool, align(pairs, load_language(lang).alphabet))) > 0.97 * len(pairs)
    assert sum(form != lemma for form, lemma in pairs) > 0.1 * len(pairs)


def test_withheld_names_are_not_generated():
    def words(withheld):
        sentences = Synthesiser("cs", {}, withheld, Random(0)).sentences(3000)
        return {word for doc in sentences for label in doc.labels for word in label.lemma.lower().split()}

    assert "univerzita" in words(()) - words({"univerzita"})

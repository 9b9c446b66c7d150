"""How unsure a guesser is of each sentence, so that the teacher's time goes where it is needed."""

from collections.abc import Sequence

import numpy as np

from jrcnorm.build.guesser.examples import read_as_guesser
from jrcnorm.lexicon.word_lookup import Lookup
from jrcnorm.model.layers import log_softmax
from jrcnorm.recognition.network import GuesserNetwork
from jrcnorm.settings import Settings
from jrcnorm.storage.resources import Resources
from jrcnorm.text.cleaning import clean

_AT_ONCE = 200


def doubts(resources: Resources, lang: str, sentences: Sequence[str]) -> list[float]:
    """The number of tokens in each that the network itself expects to get wrong."""
    settings = Settings(lang, Lookup(), resources, resources.classifier)
    network, matcher, table = GuesserNetwork(resources.guesser), settings.matcher(), settings.word_table()
    alphabet = settings.language.alphabet
    expected: list[float] = []
    for start in range(0, len(sentences), _AT_ONCE):
        texts = [clean(sentence, alphabet).text for sentence in sentences[start : start + _AT_ONCE]]
        words, families = read_as_guesser(texts, lang, matcher, table)
        chosen, logits = network(words, families)
        misses = 1 - np.exp(log_softmax(logits).max(axis=1))
        expected += np.bincount(words.tokens.owners.take(chosen), misses, len(texts))[: len(texts)].tolist()
    return expected

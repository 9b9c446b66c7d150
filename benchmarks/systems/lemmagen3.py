"""lemmagen3's rule trees."""

from lemmagen3 import Lemmatizer

from benchmarks.systems.interface import WordByWord


class Adapter(WordByWord):
    def __init__(self, lang: str) -> None:
        self._lemmatizer = Lemmatizer(lang)

    def lemma(self, word: str) -> str:
        return str(self._lemmatizer.lemmatize(word))

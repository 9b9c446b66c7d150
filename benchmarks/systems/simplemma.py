"""simplemma, with its default strategy."""

from simplemma import lemmatize

from benchmarks.systems.interface import WordByWord


class Adapter(WordByWord):
    def lemma(self, word: str) -> str:
        return str(lemmatize(word, lang=self.lang))

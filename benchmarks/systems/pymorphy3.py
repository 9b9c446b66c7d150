"""pymorphy3: the normal form of each word's likeliest parse."""

from pymorphy3 import MorphAnalyzer

from benchmarks.systems.interface import WordByWord


class Adapter(WordByWord):
    def __init__(self, lang: str) -> None:
        self._analyzer = MorphAnalyzer(lang=lang)

    def lemma(self, word: str) -> str:
        return str(self._analyzer.parse(word)[0].normal_form)

"""Morfeusz 2. It lists analyses without ranking them: we take the first with the word's capitalisation."""

from morfeusz2 import Morfeusz

from benchmarks.systems.interface import WordByWord


class Adapter(WordByWord):
    def __init__(self, lang: str) -> None:
        self._morfeusz = Morfeusz(generate=False)

    def lemma(self, word: str) -> str:
        analyses = (analysis for _, _, analysis in self._morfeusz.analyse(word))
        lemmas = [lemma.partition(":")[0] for form, lemma, *_ in analyses if form == word] or [word]
        return str(min(lemmas, key=lambda lemma: lemma[:1].isupper() != word[0].isupper()))

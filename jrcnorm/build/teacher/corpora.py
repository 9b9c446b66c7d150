"""The text that the teacher and the guesser learn from, and the sentences that they must never see."""

from functools import cached_property
from random import Random

from jrcnorm.build.examples.grammar import Grammar
from jrcnorm.build.examples.synthesis import Synthesiser
from jrcnorm.build.sources import Sources
from jrcnorm.build.teacher.sentences import sentence_bounds, wording
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.raw_text import RawText, model_labelled, read_raw_texts
from jrcnorm.datasets.splits import SPLITS, load_split
from jrcnorm.datasets.tagged_words import TAGGED_CORPORA, read_tagged_corpus

_MARKING_ALL_NAMES = ("slavicner", "nerel", "runormas-named")


class Corpora:
    def __init__(self, sources: Sources) -> None:
        self._sources, self._data = sources, sources.data
        self.languages = sorted({path.parent.name for path in self._data.glob("text/*/*.jsonl")})

    def synthesiser(self, lang: str, random: Random) -> Synthesiser:
        """With only the names of the grammar's own lists."""
        lists = Grammar(lang, random).entries
        given_names = {word for word, _ in lists["given_m"] + lists["given_f"]}
        return Synthesiser(lang, {}, self._sources.withheld(lang, given_names), random)

    def raw_texts(self, lang: str) -> dict[str, RawText]:
        return read_raw_texts(self._data, lang)

    @cached_property
    def training(self) -> list[LabelledDocument]:
        given = [it for lang in self.languages for it in self._sources.labelled(lang, *_MARKING_ALL_NAMES)]
        return [*given, *self._tagged(test=False)]

    @cached_property
    def tests(self) -> set[str]:
        """The wordings of all development and test sentences."""
        splits = [(corpus, split) for corpus in ("slavicner", "nerel") for split in SPLITS[corpus][1:]]
        documents = [
            document for corpus, split in splits for document in load_split(self._data, corpus, split)
        ]
        documents += self._tagged(test=True)
        documents += [it for lang in self.languages for it in model_labelled(self.raw_texts(lang), "test")]
        return {wording(it.text[start:end]) for it in documents for start, end in sentence_bounds(it.text)}

    def _tagged(self, test: bool) -> list[LabelledDocument]:
        return [it for corpus in TAGGED_CORPORA for it in read_tagged_corpus(self._data, corpus, test)]

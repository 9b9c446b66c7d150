"""Runs jrcnorm itself on labelled documents."""

from collections.abc import Sequence
from hashlib import sha256
from typing import Any

from jrcnorm.corpus.tasks import Normalizers
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.treebank_phrases import Word
from jrcnorm.evaluation.breakdown import Figures
from jrcnorm.evaluation.predictions import Answers, Predictions, gold_mentions, labels_all_names
from jrcnorm.evaluation.word_lemmas import lemmatized, score_words
from jrcnorm.mention import Mention
from jrcnorm.version import VERSION


class OwnSystem:
    """One `Normalizer` for each language, all made with the same keyword arguments."""

    def __init__(self, **options: Any) -> None:
        self._normalizers = Normalizers(options)

    def word_figures(self, sentences: Sequence[Sequence[Word]], lang: str) -> Figures:
        tokens = lemmatized(self._normalizers[lang], sentences)
        figures = score_words(sentences, [token.lemma for token in tokens], [token.pos for token in tokens])
        return {name: figure for name, figure in figures.items() if figure is not None}

    def predict(self, documents: Sequence[LabelledDocument]) -> Predictions:
        """Every task that the documents' labels can score."""
        signature = self.signature(documents)
        if documents[0].corpus == "bsnlp":
            return Predictions(signature, found=self.found(documents))
        found = self.found(documents) if labels_all_names(documents) else None
        return Predictions(signature, self.on_spans(documents), found, self.bare(documents))

    def on_spans(self, documents: Sequence[LabelledDocument]) -> Answers:
        return [
            self._normalizers[doc.lang].normalize_spans(doc.text, [label.parts for label in doc.labels])
            for doc in documents
        ]

    def found(self, documents: Sequence[LabelledDocument]) -> Answers:
        found: dict[int, list[Mention]] = {}
        for lang in _languages(documents):
            texts = {number: doc.text for number, doc in enumerate(documents) if doc.lang == lang}
            found.update(zip(texts, self._normalizers[lang].pipe(texts.values()), strict=True))
        return [found[number] for number in range(len(documents))]

    def bare(self, documents: Sequence[LabelledDocument]) -> dict[tuple[str, str], str]:
        """Each labelled form, and each labelled base form, normalized without context."""
        lemmas: dict[tuple[str, str], str] = {}
        for lang in _languages(documents):
            gold = [m for doc in documents if doc.lang == lang for m in gold_mentions(doc) if m.lemma]
            names = sorted({name for mention in gold for name in (mention.text, mention.lemma)})
            answers = self._normalizers[lang].normalize_many(names)
            lemmas.update({(lang, name): lemma for name, lemma in zip(names, answers, strict=True)})
        return lemmas

    def signature(self, documents: Sequence[LabelledDocument]) -> str:
        """The version, the preset, and a digest of the models and options of the documents' languages."""
        signatures = " ".join(self._normalizers[lang].signature for lang in _languages(documents))
        preset = self._normalizers.options.get("preset") or "default"
        return f"jrcnorm:{VERSION}|preset:{preset}|digest:{sha256(signatures.encode()).hexdigest()[:12]}"


def _languages(documents: Sequence[LabelledDocument]) -> list[str]:
    return sorted({document.lang for document in documents})

"""Accuracy of base forms."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from math import ceil
from statistics import fmean
from typing import NamedTuple

from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.evaluation.breakdown import Figures
from jrcnorm.evaluation.predictions import Answers, gold_mentions
from jrcnorm.evaluation.tally import percent
from jrcnorm.mention import Mention, join_parts

_IGNORES_CASE = {"runormas-generic", "slavicner", "poleval", "bsnlp"}
_IGNORES_SPACES = {"runormas-generic"}


def comparable(lemma: str, corpus: str) -> str:
    """The lemma as the corpus compares it. Everywhere, ё is read as е and a run of spaces as one."""
    if corpus in _IGNORES_CASE:
        lemma = lemma.lower()
    space = "" if corpus in _IGNORES_SPACES else " "
    return space.join(lemma.replace("ё", "е").replace("Ё", "Е").split())


def same_base_form(predicted: str, gold: str, corpus: str) -> bool:
    return comparable(predicted, corpus) == comparable(gold, corpus)


COVERAGES = (90, 95)

Forms = Set[tuple[str, str]]


class Outcome(NamedTuple):
    """A labelled base form and the answer to it."""

    document: LabelledDocument
    gold: Mention
    answer: Mention
    correct: bool


def judge(documents: Sequence[LabelledDocument], on_spans: Answers) -> list[Outcome]:
    return [
        Outcome(document, gold, answer, same_base_form(answer.lemma, gold.lemma, document.corpus))
        for document, answers in zip(documents, on_spans, strict=True)
        for gold, answer in zip(gold_mentions(document), answers, strict=True)
        if gold.lemma
    ]


def labelled_forms(documents: Iterable[LabelledDocument]) -> Forms:
    """What a training set has shown, for the accuracy on unseen forms."""
    return {_form(doc.lang, join_parts(doc.text, label.parts)) for doc in documents for label in doc.labels}


def accuracy(outcomes: Sequence[Outcome]) -> Figures:
    correct = sum(outcome.correct for outcome in outcomes)
    return {"accuracy": percent(correct, len(outcomes)), "count": len(outcomes)}


def base_form_figures(outcomes: Sequence[Outcome], seen: Forms | None = None) -> Figures:
    figures = accuracy(outcomes)
    figures["by_language"] = _accuracy_by(outcomes, lambda outcome: outcome.document.lang)
    figures["language_mean"] = {"accuracy": fmean(row["accuracy"] for row in figures["by_language"].values())}
    figures["by_stage"] = _accuracy_by(outcomes, lambda outcome: outcome.answer.source)
    if seen is not None:
        figures["unseen"] = accuracy([o for o in outcomes if _form(o.document.lang, o.gold.text) not in seen])
    if len({outcome.answer.score for outcome in outcomes}) > 1:
        ranked = sorted(outcomes, key=lambda outcome: -outcome.answer.score)
        figures["by_coverage"] = {
            f"{coverage}%": accuracy(ranked[: ceil(len(ranked) * coverage / 100)]) for coverage in COVERAGES
        }
    at_base = [o for o in outcomes if same_base_form(o.gold.text, o.gold.lemma, o.document.corpus)]
    figures["already_base"] = _changed([not outcome.correct for outcome in at_base])
    return figures


def bare_name_figures(outcomes: Sequence[Outcome], bare: Mapping[tuple[str, str], str]) -> Figures:
    """The same spans without context, and each distinct gold base form given back as input."""
    corpus = outcomes[0].document.corpus
    without_context = [
        o._replace(correct=same_base_form(bare[o.document.lang, o.gold.text], o.gold.lemma, corpus))
        for o in outcomes
    ]
    lemmas = {(outcome.document.lang, outcome.gold.lemma) for outcome in outcomes}
    figures = accuracy(without_context)
    figures["by_language"] = _accuracy_by(without_context, lambda outcome: outcome.document.lang)
    figures["already_base"] = _changed([not same_base_form(bare[key], key[1], corpus) for key in lemmas])
    return figures


def _form(lang: str, text: str) -> tuple[str, str]:
    return lang, comparable(text.lower(), corpus="")


def _changed(changes: Sequence[bool]) -> Figures:
    return {"changed": percent(sum(changes), len(changes)), "count": len(changes)}


def _accuracy_by(outcomes: Sequence[Outcome], key: Callable[[Outcome], str]) -> Figures:
    groups = defaultdict(list)
    for outcome in outcomes:
        groups[key(outcome)].append(outcome)
    return {name: accuracy(groups[name]) for name in sorted(groups)}

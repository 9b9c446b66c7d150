"""Wrong base forms, sorted into the four kinds of the RuBERT paper's error analysis."""

from collections import Counter
from collections.abc import Iterable

import regex

from jrcnorm.evaluation.base_forms import Outcome, comparable
from jrcnorm.evaluation.breakdown import Figures

KINDS = ("punctuation", "ending", "missing words", "capitals")

_WORD = regex.compile(r"\w+")


def error_kind(predicted: str, gold: str) -> str:
    """The kind of a wrong answer. Extra words count as "missing words", any other letters as "ending"."""
    predicted, gold = (comparable(lemma, corpus="").lower() for lemma in (predicted, gold))
    if predicted == gold:
        return "capitals"
    predicted_words, gold_words = _WORD.findall(predicted), _WORD.findall(gold)
    if "".join(predicted_words) == "".join(gold_words):
        return "punctuation"
    return "ending" if len(predicted_words) == len(gold_words) else "missing words"


def error_counts(outcomes: Iterable[Outcome]) -> Figures:
    counts = Counter(error_kind(o.answer.lemma, o.gold.lemma) for o in outcomes if not o.correct)
    return {kind: {"count": counts[kind]} for kind in KINDS}


def list_errors(outcomes: Iterable[Outcome]) -> list[Figures]:
    """Each distinct error with its count and first document, by kind, the commonest first."""
    errors: dict[tuple[str, ...], Figures] = {}
    for document, gold, answer, correct in outcomes:
        if not correct:
            first = {
                "kind": error_kind(answer.lemma, gold.lemma),
                "count": 0,
                "lang": document.lang,
                "form": gold.text,
                "gold": gold.lemma,
                "predicted": answer.lemma,
                "stage": answer.source,
                "document": document.id,
            }
            errors.setdefault((document.lang, gold.text, gold.lemma, answer.lemma), first)["count"] += 1
    return sorted(errors.values(), key=lambda error: (KINDS.index(error["kind"]), -error["count"]))

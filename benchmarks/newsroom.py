"""Base forms of invented newsroom sentences: with given spans and end to end, and how well the score shows errors.

Odd rows of tests/cases/newsroom.tsv are the development half, even rows the test half.
"""

import argparse
import csv
from collections import defaultdict

import numpy as np

from benchmarks.setting import REPOSITORY
from benchmarks.side_results import save
from jrcnorm.datasets.cases import read_cases
from jrcnorm.evaluation.tally import percent
from jrcnorm.mention import Mention
from jrcnorm.normalizer import Normalizer

_CASES = REPOSITORY / "tests" / "cases" / "newsroom.tsv"
_WITH_CORPUS = ("ru", "pl", "cs", "bg", "uk", "sl")
_QUOTES = '"«»„“”'
_MEDIA = {"ORG", "PRO"}


def _is_found(found: list[Mention], wanted: Mention, lemma: str, kind: str) -> bool:
    """Quotes around the whole span do not count, and a medium may be of either type."""
    return any(
        mention.start <= wanted.start + 1 < mention.end
        and mention.text.strip(_QUOTES) == wanted.text.strip(_QUOTES)
        and mention.lemma.strip(_QUOTES) == lemma.strip(_QUOTES)
        and (mention.type == kind or {mention.type, kind} == _MEDIA)
        for mention in found
    )


def _auc(scores: list[float], right: list[bool]) -> float:
    """The chance that a right answer scores above a wrong one."""
    higher = np.subtract.outer(np.compress(right, scores), np.compress(np.logical_not(right), scores))
    return round(float(np.sign(higher).mean() + 1) / 2, 3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--save", action="store_true", help="write benchmarks/results/newsroom.json")
    args = parser.parse_args()
    with _CASES.open(encoding="utf-8", newline="") as file:
        types = [row["type"] for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)]
    cases = read_cases(_CASES)
    normalizers = {lang: Normalizer(lang) for lang in {case.lang for case in cases}}
    given: dict[str, list[bool]] = defaultdict(list)
    found: dict[str, list[bool]] = defaultdict(list)
    scores: dict[str, list[float]] = defaultdict(list)
    for number, (case, kind) in enumerate(zip(cases, types, strict=True)):
        normalizer, lemma = normalizers[case.lang], case.labels[0].lemma or ""
        [mention] = normalizer.normalize_spans(case.text, [case.labels[0].parts])
        is_found = _is_found(normalizer.find(case.text), mention, lemma, kind)
        family = "with a corpus" if case.lang in _WITH_CORPUS else "without a corpus"
        for group in (case.lang, family, "all", ("development half", "test half")[number % 2]):
            given[group].append(mention.lemma == lemma)
            scores[group].append(mention.score)
            found[group] += [is_found] * bool(kind)
    figures = {
        group: {
            "rows": len(right),
            "given spans": round(percent(sum(right), len(right)), 1),
            "end to end": round(percent(sum(found[group]), len(found[group])), 1),
            "AUC": None if all(right) or group in normalizers else _auc(scores[group], right),
        }
        for group, right in sorted(given.items(), key=lambda item: item[0] not in normalizers)
    }
    save("newsroom", figures, args.save)


if __name__ == "__main__":
    main()

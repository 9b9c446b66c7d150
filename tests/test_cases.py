from pathlib import Path

import pytest

from jrcnorm.datasets.cases import read_cases
from jrcnorm.language import LANGUAGES

CASES = Path(__file__).parent / "cases"
WITH_A_CORPUS = ("ru", "pl", "cs", "bg", "uk", "sl")
FLOORS = {True: 0.95, False: 0.8}


def lemma_of(shipped, case):
    return shipped(case.lang).normalize_spans(case.text, [case.labels[0].parts])[0].lemma


@pytest.mark.parametrize(
    "case",
    read_cases(CASES / "reported.tsv") + read_cases(CASES / "other_lemmatizers.tsv"),
    ids=lambda case: f"{case.lang}-{case.topic}",
)
def test_reported_case(shipped, case):
    assert lemma_of(shipped, case) == case.labels[0].lemma


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_suites_development_half_stays_right(shipped, lang):
    cases = read_cases(CASES / f"{lang}.tsv")[::2]
    assert sum(lemma_of(shipped, case) == case.labels[0].lemma for case in cases) >= FLOORS[
        lang in WITH_A_CORPUS
    ] * len(cases)

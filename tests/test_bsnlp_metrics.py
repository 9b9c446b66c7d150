import re
from itertools import combinations
from math import log2

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from tiny_corpora import SHARED_DATA, write

from jrcnorm.datasets.archives import unpacked
from jrcnorm.datasets.bsnlp import DocumentKey, Row, read_annotations
from jrcnorm.evaluation.breakdown import breakdown
from jrcnorm.evaluation.bsnlp import METRICS, bsnlp_tallies
from jrcnorm.evaluation.lea import Occurrence, lea
from jrcnorm.evaluation.tally import total

KEY = DocumentKey("visits", "cs", "1")


def rows(*lines):
    return [Row(*line.split("|")) for line in lines]


@pytest.mark.parametrize(
    ("metric", "expected"),
    [
        ("strict", (1, 4, 1, 3)),
        ("relaxed_exact", (1, 3, 1, 3)),
        ("relaxed_partial", (2, 3, 2, 3)),
        ("normalization", (1, 2, 1, 1)),
        ("document_linking", (0, 1, 0, 1)),
    ],
)
def test_counts_on_a_small_document(metric, expected):
    gold = rows("Prahy|Praha|LOC|1", "Praha|Praha|LOC|1", "Nové Paky|Nová Paka|LOC|2", "Brno|Brno|LOC|3")
    response = rows("PRAHY|praha|LOC|a", "Paky|Paky|LOC|a", "Brno|Brno|ORG|b")
    assert total(bsnlp_tallies(metric, {KEY: gold}, {KEY: response}).values()) == expected


def test_files_are_read_by_the_official_rules(tmp_path):
    lines = "\r\n 1 \r\nPrahy\t Praha \tloc\r\nshort\tline\r\nx\tx\tMISC\t1\r\n\xa0A\tA\tPER\tid\textra\r\n"
    write(tmp_path / "visits" / "cs" / "any-name.out", lines)
    assert read_annotations(tmp_path) == {KEY: rows("Prahy|Praha|LOC|-1", "\xa0A|A|PER|id")}


OCCURRENCES = st.builds(Occurrence, st.sampled_from(["cs", "pl", "ru"]), st.just(""), st.sampled_from("abc"))
ENTITIES = st.lists(st.sets(OCCURRENCES, min_size=1), max_size=4)


@settings(derandomize=True, deadline=None)
@given(ENTITIES, ENTITIES, st.booleans())
def test_lea_counts_what_listing_every_link_gives(gold, response, cross_language):
    found = weights = 0
    for entity in gold:
        links = [{a, b} for a, b in combinations(entity, 2) if a.lang != b.lang or not cross_language]
        hits = [sum(link <= other for other in response) for link in links]
        if links:
            found += log2(len(entity)) * sum(hits if cross_language else map(bool, hits)) / len(links)
            weights += log2(len(entity))
    assert lea(gold, response, cross_language=cross_language)[:2] == pytest.approx((found, weights))
    assert lea(response, gold, cross_language=cross_language)[2:] == pytest.approx((found, weights))


@pytest.mark.skipif(not SHARED_DATA.is_dir(), reason="needs ../shared/data")
def test_all_seven_metrics_equal_the_official_report(tmp_path):
    folder = unpacked(SHARED_DATA, tmp_path, only={"bsnlp-check"}) / "bsnlp-check"
    gold, response = read_annotations(folder / "golden"), read_annotations(folder / "response")
    sections = (folder / "official-report.txt").read_text("utf-8").split("All corpora")[1:]
    for metric, section in zip(METRICS, sections, strict=True):
        figures = breakdown(bsnlp_tallies(metric, gold, response))
        ours = {"": figures, **figures["by_language"], **figures["by_type"]}
        official = re.findall(r"^\t?(\w{0,3}):\tR=(\S+)\tP=(\S+)\tF=(\S+)", section, re.MULTILINE)
        assert len(official) >= 5
        for name, *expected in official:
            scores = [ours[name][key] / 100 for key in ("recall", "precision", "f1")]
            assert scores == pytest.approx(list(map(float, expected)), abs=2e-5), (metric, name)

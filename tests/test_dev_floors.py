"""Fails when a change lowers the development sets' figures below those in dev_floors.json."""

import json
from pathlib import Path

import pytest
from tiny_corpora import SHARED_DATA

from jrcnorm.datasets.selection import select
from jrcnorm.evaluation.breakdown import figure_at
from jrcnorm.evaluation.own_system import OwnSystem
from jrcnorm.evaluation.report import score

FLOORS = json.loads(Path(__file__).with_name("dev_floors.json").read_text())


@pytest.mark.skipif(not SHARED_DATA.is_dir(), reason="needs ../shared/data")
@pytest.mark.parametrize("corpus", FLOORS)
def test_development_figures_hold(corpus):
    [labelled] = select(SHARED_DATA, corpus, "dev")
    report = score(labelled, OwnSystem().predict(labelled.documents))
    measured = {path: figure_at(report, path) for path in FLOORS[corpus]}
    assert {path: value for path, value in measured.items() if value < FLOORS[corpus][path]} == {}

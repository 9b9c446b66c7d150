"""Whether one system really beats another: a paired bootstrap over documents."""

from collections.abc import Mapping

import numpy as np

from jrcnorm.evaluation.breakdown import Figures
from jrcnorm.evaluation.tally import Tally, total

RESAMPLES = 1000


def paired_bootstrap(ours: Mapping[str, Tally], theirs: Mapping[str, Tally], seed: int = 0) -> Figures:
    """The difference in F1, ours less theirs, with its 95% interval. The tallies are per document.

    Documents are drawn, not mentions, because the mentions of one article are far from independent.
    """
    documents = sorted(ours.keys() | theirs.keys())
    tables = [np.array([side.get(doc, Tally()) for doc in documents], float) for side in (ours, theirs)]
    generator = np.random.default_rng(seed)
    differences = []
    for _ in range(RESAMPLES):
        drawn = generator.integers(len(documents), size=len(documents))
        our_sum, their_sum = (Tally(*table[drawn].sum(axis=0)) for table in tables)
        differences.append(our_sum.f1 - their_sum.f1)
    low, high = np.percentile(differences, [2.5, 97.5])
    difference = total(ours.values()).f1 - total(theirs.values()).f1
    return {"difference": difference, "low": float(low), "high": float(high)}

"""The counts behind precision, recall and F1."""

from collections.abc import Iterable, Set
from typing import NamedTuple


class Tally(NamedTuple):
    """The two sides have numerators of their own, since relaxed matching and LEA are not symmetric."""

    recalled: float = 0
    gold: float = 0
    precise: float = 0
    predicted: float = 0

    @property
    def precision(self) -> float:
        return percent(self.precise, self.predicted)

    @property
    def recall(self) -> float:
        return percent(self.recalled, self.gold)

    @property
    def f1(self) -> float:
        both = self.precision + self.recall
        return 2 * self.precision * self.recall / both if both else 0.0

    def figures(self) -> dict[str, float]:
        return {"precision": self.precision, "recall": self.recall, "f1": self.f1}


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


def total(tallies: Iterable[Tally]) -> Tally:
    return Tally(*map(sum, zip(*tallies, strict=True)))


def overlap(gold: Set[object], predicted: Set[object]) -> Tally:
    shared = len(gold & predicted)
    return Tally(shared, len(gold), shared, len(predicted))

"""What every step is given."""

from dataclasses import dataclass
from pathlib import Path

from jrcnorm.datasets.selection import LabelledSet, select

REPOSITORY = Path(__file__).resolve().parent.parent


@dataclass(frozen=True)
class Setting:
    data: Path
    """The unpacked corpora."""
    work: Path
    peers: Path
    """The peers' virtual environment."""
    rebuilt: Path
    """Models built without BSNLP 2019's test topics."""
    trial: bool
    """Development sets stand in for test sets, and samples are small."""

    def test_set(self, corpus: str, split: str = "test") -> LabelledSet:
        [labelled] = select(self.data, corpus, "dev" if self.trial else split)
        return labelled

    def sized(self, full: int) -> int:
        return full // 20 if self.trial else full

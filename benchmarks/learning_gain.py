"""What `learn` adds on a topic that the models never saw. It reads the text, and no labels."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.side_results import save
from jrcnorm.corpus.shards import Position, Shard
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.selection import LabelledSet
from jrcnorm.datasets.splits import load_split
from jrcnorm.evaluation.breakdown import figure_at
from jrcnorm.evaluation.own_system import OwnSystem
from jrcnorm.evaluation.report import score
from jrcnorm.files.records import Record, Reject
from jrcnorm.learning.evidence import Evidence, Thresholds
from jrcnorm.learning.folder import Learned, write_learned
from jrcnorm.learning.observer import Observer

_MEASURES = (
    "base_forms.accuracy",
    *(
        f"{task}.{part}"
        for task in ("recognition", "linking_gold_spans")
        for part in ("precision", "recall", "f1")
    ),
    "linking_end_to_end.f1",
)


def _learn(documents: Sequence[LabelledDocument], folder: Path, rebuilt: Path | None) -> Learned:
    observer, evidence = Observer({"data": rebuilt}), Evidence(Thresholds())
    records: list[Record | Reject] = [Record(doc.id, doc.text, {"lang": doc.lang}) for doc in documents]
    evidence.add(seen for seen in observer(Shard(records, Position())) if not isinstance(seen, Reject))
    sizes = write_learned(folder, evidence, observer.known_names)
    return Learned(*map(sum, zip(*sizes.values(), strict=True)))


def _scores(
    documents: Sequence[LabelledDocument], rebuilt: Path | None, learned: Path | None
) -> dict[str, float]:
    figures = score(LabelledSet("", documents), OwnSystem(data=rebuilt, learned=learned).predict(documents))
    return {measure: round(figure_at(figures, measure), 2) for measure in _MEASURES}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.learning_gain", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of unpacked corpora")
    parser.add_argument(
        "--topic", help="for development: a training topic in place of the test; nothing is saved"
    )
    parser.add_argument(
        "--rebuilt", type=Path, help="a folder from jrcnorm rebuild, built without that topic"
    )
    args = parser.parse_args()
    if bool(args.topic) != bool(args.rebuilt):
        parser.error("--topic and --rebuilt go together")
    documents = load_split(args.data, "slavicner", "train" if args.topic else "single-topic-out")
    documents = [doc for doc in documents if args.topic in (None, doc.topic)]
    with TemporaryDirectory() as folder:
        learned = _learn(documents, Path(folder), args.rebuilt)
        figures = {
            "learned": {"documents": len(documents), **learned._asdict()},
            "before": _scores(documents, args.rebuilt, None),
            "after": _scores(documents, args.rebuilt, Path(folder)),
        }
    save("learning_gain", figures, keep=not args.topic)


if __name__ == "__main__":
    main()

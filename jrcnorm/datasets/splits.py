"""The fixed training, development and test splits of the public corpora."""

from pathlib import Path
from zlib import crc32

from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.nerel import read_nerel
from jrcnorm.datasets.poleval import read_poleval
from jrcnorm.datasets.runormas import read_runormas, source_document
from jrcnorm.datasets.slavicner import read_slavicner
from jrcnorm.errors import JrcnormError

SPLITS = {
    "runormas-named": ("train", "dev", "test"),
    "runormas-generic": ("train", "dev", "test"),
    "slavicner": ("train", "dev", "cross-topic", "single-topic-out"),
    "poleval": ("train", "dev", "test"),
    "nerel": ("train",),
}

_SLAVICNER_TESTS = {
    "cross-topic": "SPLIT_cross-topic_test.txt",
    "single-topic-out": "SPLIT_single_out_topic_test.txt",
}
_DEV_PERCENT = 6
_POLEVAL_DEV_PERCENT = 8
_POLEVAL_TEST_PERCENT = 15


def load_split(data: Path, corpus: str, split: str) -> list[LabelledDocument]:
    """One split of a corpus in `data`, the folder of unpacked archives. No document is in two splits."""
    if corpus not in SPLITS:
        raise JrcnormError(f"unknown corpus {corpus!r}; choose from {', '.join(SPLITS)}")
    if split not in SPLITS[corpus]:
        raise JrcnormError(f"{corpus} has no split {split!r}; choose from {', '.join(SPLITS[corpus])}")
    documents = _read(data, corpus, split)
    if not documents:
        raise JrcnormError(f"{data} holds no {corpus} documents; give the folder with the corpora")
    return documents


def _read(data: Path, corpus: str, split: str) -> list[LabelledDocument]:
    if corpus == "nerel":
        return read_nerel(data / "nerel")
    if corpus == "poleval":
        return _carve(read_poleval(data / "poleval2019"), split, _POLEVAL_DEV_PERCENT, _POLEVAL_TEST_PERCENT)
    if corpus == "slavicner":
        if split in _SLAVICNER_TESTS:
            return read_slavicner(data / "slavicner" / _SLAVICNER_TESTS[split])
        return _carve(read_slavicner(data / "slavicner" / "train.txt"), split, _DEV_PERCENT)
    track = corpus.removeprefix("runormas-")
    if split == "test":
        return read_runormas(data / "runormas" / "test" / track)
    return _carve(read_runormas(data / "runormas" / "train" / track), split, _DEV_PERCENT)


def _carve(documents: list[LabelledDocument], split: str, dev: int, test: int = 0) -> list[LabelledDocument]:
    """By a checksum of the id, so that a document keeps its split when others come or go."""
    percentiles = {"dev": range(dev), "test": range(dev, dev + test), "train": range(dev + test, 100)}[split]
    return [doc for doc in documents if crc32(source_document(doc.id).encode()) % 100 in percentiles]

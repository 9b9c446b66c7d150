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
    "nerel": ("train", "test"),
}

# Each corpus's folder among the unpacked archives, and a path that only that corpus has.
_LAYOUTS = {
    "runormas-named": ("runormas", "*/named/texts_and_ann"),
    "runormas-generic": ("runormas", "*/generic/texts_and_ann"),
    "slavicner": ("slavicner", "SPLIT_*_test.txt"),
    "poleval": ("poleval2019", "index.tsv"),
    "nerel": ("nerel", "train/*.ann"),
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
    return read_split(data / folder_name(corpus), corpus, split)


def folder_name(corpus: str) -> str:
    if corpus not in SPLITS:
        raise JrcnormError(f"unknown corpus {corpus!r}; choose from {', '.join(SPLITS)}")
    return _LAYOUTS[corpus][0]


def corpora_at(root: Path) -> list[str]:
    """The corpora whose own top folder is `root`, whatever it is called."""
    return [corpus for corpus, (_, marker) in _LAYOUTS.items() if any(root.glob(marker))]


def read_split(root: Path, corpus: str, split: str) -> list[LabelledDocument]:
    """One split of the corpus whose own top folder is `root`."""
    if split not in SPLITS[corpus]:
        raise JrcnormError(f"{corpus} has no split {split!r}; choose from {', '.join(SPLITS[corpus])}")
    documents = _read(root, corpus, split) if root.is_dir() else []
    if not documents:
        raise JrcnormError(f"{root} holds no {split} documents of {corpus}; give the folder with the corpora")
    return documents


def _read(root: Path, corpus: str, split: str) -> list[LabelledDocument]:
    if corpus == "nerel":
        parts = ("test",) if split == "test" else ("dev", "train")
        return [document for part in parts for document in read_nerel(root / part)]
    if corpus == "poleval":
        return _carve(read_poleval(root), split, _POLEVAL_DEV_PERCENT, _POLEVAL_TEST_PERCENT)
    if corpus == "slavicner":
        if split in _SLAVICNER_TESTS:
            return read_slavicner(root / _SLAVICNER_TESTS[split])
        return _carve(read_slavicner(root / "train.txt"), split, _DEV_PERCENT)
    track = corpus.removeprefix("runormas-")
    if split == "test":
        return read_runormas(root / "test" / track)
    return _carve(read_runormas(root / "train" / track), split, _DEV_PERCENT)


def _carve(documents: list[LabelledDocument], split: str, dev: int, test: int = 0) -> list[LabelledDocument]:
    """By a checksum of the id, so that a document keeps its split when others come or go."""
    percentiles = {"dev": range(dev), "test": range(dev, dev + test), "train": range(dev + test, 100)}[split]
    return [doc for doc in documents if crc32(source_document(doc.id).encode()) % 100 in percentiles]

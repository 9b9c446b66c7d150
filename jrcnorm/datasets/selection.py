"""Turns a path, a corpus and a split into the sets of documents to score."""

from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from jrcnorm.datasets.archives import unpacked
from jrcnorm.datasets.bsnlp import Annotations, document_key, read_annotations
from jrcnorm.datasets.cases import HALVES
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.labelled import read_labelled
from jrcnorm.datasets.splits import SPLITS, corpora_at, folder_name, read_split
from jrcnorm.errors import JrcnormError

SCORED_CORPORA = tuple(corpus for corpus, splits in SPLITS.items() if "dev" in splits)


class LabelledSet(NamedTuple):
    name: str
    documents: Sequence[LabelledDocument]
    training: Sequence[LabelledDocument] = ()
    """The corpus's training split, where known: it says which forms are unseen."""
    annotations: Annotations | None = None
    """BSNLP's gold, which is scored as lists of forms."""

    def narrowed(self, topics: Collection[str] = (), lang: str | None = None) -> "LabelledSet":
        documents = [
            doc for doc in self.documents if (not topics or doc.topic in topics) and lang in (None, doc.lang)
        ]
        keys = set(map(document_key, documents))
        annotations = self.annotations and {k: rows for k, rows in self.annotations.items() if k in keys}
        return self._replace(documents=documents, annotations=annotations)


def select(
    path: Path, corpus: str | None = None, split: str | None = None, lang: str | None = None
) -> list[LabelledSet]:
    """The sets at `path`: a folder of corpora or of their archives, one corpus, or any labelled data.

    Of the public corpora, the test splits are taken unless `split` names another.
    """
    wanted = [corpus] if corpus else SCORED_CORPORA
    if path.is_dir():
        with TemporaryDirectory() as work:
            data = unpacked(path, Path(work), only={folder_name(name) for name in wanted})
            roots = {
                name: root
                for name in wanted
                for root in (data, data / folder_name(name))
                if name in corpora_at(root)
            }
            # PolEval is published as one set, so its own folder is scored whole unless a split is named.
            if roots and (split or roots.get("poleval") != path):
                return _public_sets(roots, split or "test")
    sets = _own_sets(path, lang)
    if corpus and not (sets := [found for found in sets if found.documents[0].corpus == corpus]):
        raise JrcnormError(f"{path} does not hold {corpus}; give its folder, or leave out --corpus")
    return [_half(found, split) for found in sets] if split else sets


def _public_sets(roots: dict[str, Path], split: str) -> list[LabelledSet]:
    sets = []
    for corpus, root in roots.items():
        tests = [name for name in SPLITS[corpus] if name not in ("train", "dev")]
        names = tests if split == "test" else [name for name in SPLITS[corpus] if name == split]
        training = _training(root, corpus) if names else []
        sets += [LabelledSet(f"{corpus} {name}", read_split(root, corpus, name), training) for name in names]
    if not sets:
        choices = dict.fromkeys(name for corpus in roots for name in SPLITS[corpus])
        raise JrcnormError(f"no split {split!r} in {', '.join(roots)}; choose from {', '.join(choices)}")
    return sets


def _training(root: Path, corpus: str) -> list[LabelledDocument]:
    published_with_it = corpus == "poleval" or any(root.glob("train*"))
    return read_split(root, corpus, "train") if published_with_it else []


def _own_sets(path: Path, lang: str | None) -> list[LabelledSet]:
    if any(path.glob("*/*/*.out")):
        gold = read_annotations(path)
        blanks = [LabelledDocument("/".join(key), key.lang, "", (), "bsnlp", key.topic) for key in gold]
        return [LabelledSet(str(path), blanks, annotations=gold)]
    documents = read_labelled(path, lang)
    [(commonest, count)] = Counter(map(document_key, documents)).most_common(1)
    if count > 1:
        raise JrcnormError(f"{path}: {count} documents have the id {commonest.id!r}; give each its own")
    corpora = list(dict.fromkeys(document.corpus for document in documents))
    if corpora == ["bsnlp"]:
        return [LabelledSet(str(path), documents, annotations=read_annotations(path / "annotated"))]
    return [
        LabelledSet(
            f"{path} {corpus}" if len(corpora) > 1 else str(path),
            [document for document in documents if document.corpus == corpus],
            _training_above(path, corpus),
        )
        for corpus in corpora
    ]


def _training_above(path: Path, corpus: str) -> list[LabelledDocument]:
    """For a part of a public corpus, such as `runormas/test/named`."""
    if corpus not in SCORED_CORPORA:
        return []
    roots = [root for root in path.resolve().parents[:2] if corpus in corpora_at(root)]
    return _training(roots[0], corpus) if roots else []


def _half(labelled: LabelledSet, split: str) -> LabelledSet:
    if labelled.documents[0].corpus != "cases" or split not in HALVES:
        raise JrcnormError(f"{labelled.name} has no split {split!r}; leave out --split")
    # In a folder of tables, each file's rows are numbered from 1.
    documents = [doc for doc in labelled.documents if int(doc.id.rpartition("/")[2]) % 2 == HALVES[split]]
    return LabelledSet(f"{labelled.name} {split}", documents)

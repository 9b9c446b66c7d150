from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from jrcnorm.build.tables.dictionaries import Entry, load_dictionary, treebank_files
from jrcnorm.datasets.cases import read_cases
from jrcnorm.datasets.conllu import read_conllu
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.splits import SPLITS, load_split
from jrcnorm.text.alphabet import fold


@dataclass
class Sources:
    data: Path
    work: Path
    cldr: Path
    topics: Collection[str] = ()
    """The topics of SlavicNER to use; all of its training list if empty."""
    withhold: Path | None = None
    """A folder of test cases, whose names are not to be generated."""

    @cached_property
    def _labelled(self) -> list[LabelledDocument]:
        return [doc for corpus in SPLITS for doc in self._of_topics(load_split(self.data, corpus, "train"))]

    def _of_topics(self, documents: list[LabelledDocument]) -> list[LabelledDocument]:
        return [
            doc
            for doc in documents
            if doc.corpus != "slavicner" or not self.topics or doc.topic in self.topics
        ]

    def labelled(self, lang: str, *corpora: str) -> list[LabelledDocument]:
        return [doc for doc in self._labelled if doc.lang == lang and (not corpora or doc.corpus in corpora)]

    def development(self) -> list[LabelledDocument]:
        """For calibrating scores only."""
        corpora = [corpus for corpus, splits in SPLITS.items() if "dev" in splits]
        return [doc for corpus in corpora for doc in self._of_topics(load_split(self.data, corpus, "dev"))]

    def treebanks(self, lang: str) -> list[LabelledDocument]:
        return [
            doc for path in treebank_files(self.data, lang) for doc in read_conllu(path, lang) if doc.labels
        ]

    def news(self, lang: str) -> list[str]:
        """Unlabelled articles and sentences."""
        import pycountry

        folder = self.data / "news"
        by_line = [
            *folder.glob(f"wmt/{lang}.txt"),
            *folder.glob(f"ntrex/*.{pycountry.languages.lookup(lang).alpha_3}.txt"),
        ]
        articles = sorted(folder.glob("vzglyad/*.txt")) if lang == "ru" else []
        lines = [line for path in by_line for line in path.read_text(encoding="utf-8").splitlines()]
        return lines + [path.read_text(encoding="utf-8") for path in articles]

    def texts(self, lang: str) -> list[str]:
        return self.news(lang) + [document.text for document in self.labelled(lang)]

    def dictionary(self, lang: str) -> dict[str, Entry]:
        from wordfreq import get_frequency_dict

        return load_dictionary(self.data, lang, get_frequency_dict(lang), self.work)

    def withheld(self, lang: str, given_names: Collection[str]) -> set[str]:
        """The cases' base forms, their surnames, and the watch list's names other than given names."""
        if self.withhold is None:
            return set()
        cases = read_cases(self.withhold / f"{lang}.tsv")
        lemmas = [label.lemma or "" for case in cases for label in case.labels]
        surnames = [lemma.split()[-1] for lemma in lemmas if lemma.split()[0].capitalize() in given_names]
        names = set(map(fold, lemmas + surnames))
        rows = (self.withhold / "watchlist" / f"{lang}.tsv").read_text(encoding="utf-8").splitlines()
        return names | {fold(row.split("\t")[2]) for row in rows[1:] if not row.startswith("given")}

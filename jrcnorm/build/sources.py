"""The data that a rebuild may learn from. No development or test document is among it."""

import json
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from jrcnorm.build.tables.dictionaries import Entry, analyses
from jrcnorm.build.tables.lexicons import public_names
from jrcnorm.build.tables.places import places
from jrcnorm.build.tables.usage import Usage, usage
from jrcnorm.build.tables.wikidata_names import wikidata_names
from jrcnorm.datasets.cases import read_cases
from jrcnorm.datasets.conllu import read_sentences
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.raw_text import read_raw_texts
from jrcnorm.datasets.splits import SPLITS, load_split
from jrcnorm.datasets.treebank_phrases import Word
from jrcnorm.language import TABLE_LANGUAGES, load_language, sharing_tables
from jrcnorm.lexicon.names import Name
from jrcnorm.text.cleaning import clean


@dataclass
class Sources:
    """`lang` is always a language with tables of its own, and stands also for those that share them."""

    data: Path
    work: Path
    """Keeps what takes long to compute. Empty it when the data or the rules change."""
    cldr: Path
    topics: Collection[str] = ()
    """The topics of SlavicNER to use; all of its training list if empty."""
    withhold: Path | None = None
    """A folder of test cases, whose names are not to be generated."""
    _latest: dict[str, tuple[str, Any]] = field(default_factory=dict, repr=False)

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
        """For calibrating scores only: the one corpus with clean labels, and the development half of the cases."""
        suites = (
            [path for code in TABLE_LANGUAGES for path in self.withhold.glob(f"{code}.tsv")]
            if self.withhold
            else []
        )
        return load_split(self.data, "runormas-named", "dev") + [
            case for path in suites for case in read_cases(path)[::2]
        ]

    def trees(self, lang: str) -> list[list[Word]]:
        """The treebanks' sentences, without those that a development file of `morphology` repeats."""
        paths = sorted((self.data / "treebanks").glob(f"*/{lang}_*.conllu"))
        patterns = load_language(lang).sources

        def sentences(kind: str) -> list[list[Word]]:
            found = [path for pattern in patterns.get(kind, ()) for path in sorted(self.data.glob(pattern))]
            return [words for path in found for words in read_sentences(path)]

        def text(words: list[Word]) -> str:
            return "".join(word.form for word in words)

        held_out = set(map(text, sentences("held_out")))
        own = [words for path in paths for words in read_sentences(path)] + sentences("treebanks")
        return [words for words in own if text(words) not in held_out]

    def texts(self, lang: str) -> list[str]:
        """Running text, labelled or not, in the script of the tables."""
        language, news = load_language(lang), self.data / "news"
        parallel = [
            path.read_text(encoding="utf-8") for path in news.glob(f"ntrex/*.{language.iso_639_3}.txt")
        ]
        texts = [line for text in parallel for line in text.splitlines()]
        for folder in language.sources.get("articles", ()):
            texts += [path.read_text(encoding="utf-8") for path in sorted(news.glob(f"{folder}/*.txt"))]
        for member in sharing_tables(lang):
            raw = [text for _, _, text in read_raw_texts(self.data, member.code).values()]
            texts += (
                [clean(text, member.alphabet).text for text in raw]
                if member.alphabet.transliteration
                else raw
            )
        return texts + [document.text for document in self.labelled(lang)]

    def usage(self, lang: str) -> Usage:
        return Usage(*self._kept("usage", lang, lambda: usage(load_language(lang), self.texts(lang))))

    def frequencies(self, lang: str) -> dict[str, float]:
        return self.usage(lang).frequencies

    def dictionary(self, lang: str) -> dict[str, Entry]:
        """By folded word."""
        kept = self._kept(
            "analyses",
            lang,
            lambda: analyses(
                self.data, load_language(lang), self.frequencies(lang), lambda: self.trees(lang)
            ),
        )
        return {word: Entry(own) for word, own in kept.items()}

    def public_names(self, lang: str) -> dict[str, Name]:
        """Those that come from no corpus, by key."""

        def compute() -> dict[str, Name]:
            language, (frequencies, capitals) = load_language(lang), self.usage(lang)
            known = wikidata_names(self.data, language)
            return public_names(
                language, places(language, self.cldr, frequencies), known, capitals, frequencies
            )

        return {key: Name(*fields) for key, fields in self._kept("names", lang, compute).items()}

    def _kept(self, kind: str, lang: str, compute: Callable[[], Any]) -> Any:
        """As JSON in `work`. The latest language's stays in memory."""
        path = self.work / f"{kind}-{lang}.json"
        if self._latest.get(kind, ("", None))[0] != lang:
            if not path.exists():
                self.work.mkdir(parents=True, exist_ok=True)
                path.write_text(json.dumps(compute(), ensure_ascii=False), encoding="utf-8")
            self._latest[kind] = lang, json.loads(path.read_text(encoding="utf-8"))
        return self._latest[kind][1]

    def withheld(self, lang: str, given_names: Collection[str]) -> set[str]:
        """The cases' base forms, their surnames, and the watch lists' names other than given names."""
        if self.withhold is None:
            return set()
        members, fold = (
            {member.code: member for member in sharing_tables(lang)},
            load_language(lang).alphabet.fold,
        )
        lemmas = [
            clean(label.lemma or "", members[case.lang].alphabet).text
            for path in sorted(self.withhold.glob("*.tsv"))
            for case in read_cases(path)
            if case.lang in members
            for label in case.labels
        ]
        surnames = [lemma.split()[-1] for lemma in lemmas if lemma.split()[0].capitalize() in given_names]
        lists = [path.read_text(encoding="utf-8") for path in self.withhold.glob(f"watchlist/{lang}.tsv")]
        rows = [row for text in lists for row in text.splitlines()[1:] if not row.startswith("given")]
        return set(map(fold, lemmas + surnames + [row.split("\t")[2] for row in rows]))

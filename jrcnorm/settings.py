"""A Normalizer's checked options: all that is needed to build its pipeline again in another process."""

import hashlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from jrcnorm.errors import JrcnormError
from jrcnorm.language import Language, load_language
from jrcnorm.lemmas.endings import EndingModel
from jrcnorm.lemmas.protocol import EndingClassifier, PhraseAdapter, SpanClassifier
from jrcnorm.lexicon.matcher import Matcher
from jrcnorm.lexicon.names import LEXICON, Lexicon, without_ids
from jrcnorm.lexicon.suffix_rules import read_suffix_rules
from jrcnorm.lexicon.word_lookup import Lookup
from jrcnorm.model.word_table import WordTable, load_word_table
from jrcnorm.spelling.matcher import load_matcher
from jrcnorm.storage.arrays import WITH_TABLES, loading, read_manifest
from jrcnorm.storage.resources import RULES, Resources
from jrcnorm.version import RESULTS_VERSION
from jrcnorm.watch.stage import Watch

LIST_THRESHOLD = 0.25
_WITH_TABLES_IN_FORMAT_2 = ("bg", "cs", "pl", "ru", "sl", "uk")


@dataclass(frozen=True)
class Settings:
    lang: str
    lookup: Lookup
    resources: Resources
    classifier: Path | EndingClassifier
    own_rows: tuple[str, ...] = ()
    """The user's names, as lines in the format `LEXICON`."""
    listed_only: bool = False
    learned: Path | None = None
    list_threshold: float = LIST_THRESHOLD

    def __getstate__(self) -> dict[str, object]:
        """Another process loads the language itself."""
        return {name: value for name, value in vars(self).items() if name != "language"}

    @cached_property
    def language(self) -> Language:
        """A model that was trained without a language's tables goes on without them."""
        manifest = read_manifest(self.classifier) if isinstance(self.classifier, Path) else {}
        own = set(manifest.get("languages", ())) - set(manifest.get(WITH_TABLES, _WITH_TABLES_IN_FORMAT_2))
        return Language(self.lang, self.lang) if self.lang in own else load_language(self.lang)

    @property
    def _has_tables(self) -> bool:
        return self.language.folder is not None and self.resources.names(self.language.tables).parent.exists()

    def _tables(self, shipped: Path, learned_name: str) -> list[Path]:
        """`learn` may have seen no text of the language."""
        learned = [self.learned / self.lang / learned_name] if self.learned else []
        return [shipped] * self._has_tables + [path for path in learned if path.exists()]

    @property
    def _name_tables(self) -> list[Path]:
        return self._tables(self.resources.names(self.language.tables), "names.tsv")

    @property
    def _suffix_tables(self) -> list[Path]:
        return self._tables(self.resources.suffixes(self.language.tables), "suffixes.tsv")

    def matcher(self) -> Matcher:
        lexicon = Lexicon((), self.language.alphabet)
        for path in self._name_tables:
            with loading(path, LEXICON.kind):
                rows = LEXICON.read(path)
                old = self.resources.has_old_ids and path.is_relative_to(self.resources.lexicons)
                lexicon.add(without_ids(rows) if old else rows)
        lexicon.add(self.own_rows)
        return Matcher(lexicon, read_suffix_rules(self._suffix_tables), self.language.declension, self.lookup)

    def watch(self) -> Watch | None:
        """Nothing without listed names, or for one of the paper's systems."""
        rows = [row for row in self.own_rows if row.endswith("\tTrue") and not row.rsplit("\t", 3)[1]]
        if not rows or self.lookup.as_published:
            return None
        return Watch(
            rows, self.language, load_matcher(self.resources), self.word_table(), self.list_threshold
        )

    def word_table(self) -> WordTable:
        return load_word_table(self.resources.words(self.language.tables) if self._has_tables else None)

    def load_classifier(self) -> SpanClassifier:
        folder, lang = self.classifier, self.language.tables
        if not isinstance(folder, Path):
            return PhraseAdapter(folder, self.lang)
        manifest = read_manifest(folder)
        if lang not in (languages := manifest.get("languages", [])):
            raise JrcnormError(
                f"the model at {folder} knows {', '.join(languages)}, not {lang}; train it on {lang}"
            )
        if manifest.get("kind") == "bert":
            from jrcnorm.bert.classifier import load

            return PhraseAdapter(load(folder), self.lang)
        return EndingModel(folder, lang, self.word_table())

    def signature(self) -> str:
        resources = self.resources
        files = [*self._name_tables, *self._suffix_tables, *sorted(resources.entities.glob("*.npz"))]
        files += [
            resources.words(self.language.tables),
            *sorted(RULES.glob(f"{self.lang}/*.toml")),
            *(RULES / self.language.tables / name for name in ("declension.tsv", "glossary.tsv")),
            *sorted(RULES.glob("*.tsv")),
        ]
        files += [
            *sorted(RULES.glob("matcher/*")),
            resources.spelling_weights,
            resources.given_names,
            resources.legal_forms,
        ]
        files += sorted(resources.guesser_for(self.classifier).glob("*"))
        options: list[object] = [self.lang, self.lookup, self.listed_only, self.list_threshold]
        if isinstance(self.classifier, Path):
            files += sorted(self.classifier.rglob("*"))
        else:
            options.append(type(self.classifier).__qualname__)
        digest = hashlib.sha256(repr(options).encode())
        for row in self.own_rows:
            digest.update(row.encode(errors="replace"))
        for path in filter(Path.is_file, files):
            with path.open("rb") as file:
                digest.update(hashlib.file_digest(file, "sha256").digest())
        return f"{RESULTS_VERSION}+{self.lang}.{digest.hexdigest()[:12]}"

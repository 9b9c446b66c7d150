"""What one shard of a corpus shows. This is the part of learning that runs in workers."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from jrcnorm.corpus.language_choice import by_language
from jrcnorm.corpus.shards import Shard
from jrcnorm.corpus.tasks import Normalizers
from jrcnorm.files.records import Record, Reject
from jrcnorm.language import load_language
from jrcnorm.learning.suffixes import VariantFinder
from jrcnorm.lexicon.lists.formats import list_rows
from jrcnorm.lexicon.names import LEXICON, Lexicon
from jrcnorm.mention import Mention
from jrcnorm.storage.resources import Resources


class Observation(NamedTuple):
    """Of one document."""

    lang: str
    checksum: int
    """Copies of one article are one witness."""
    source: str
    mentions: list[Mention]
    variants: Counter[tuple[str, str]]


class Observer:
    def __init__(
        self, options: dict[str, Any], lang: str | None = None, source_field: str = "source"
    ) -> None:
        self._normalizers, self._lang, self._source_field = Normalizers(options), lang, source_field
        self._finders: dict[str, VariantFinder] = {}

    def __call__(self, shard: Shard) -> list[Observation | Reject]:
        groups, rejects = by_language(shard.entries, self._lang)
        groups.pop("", None)
        seen = (self._observe(lang, list(records.values())) for lang, records in groups.items())
        return [*rejects.values(), *chain.from_iterable(seen)]

    def known_names(self, lang: str) -> Lexicon:
        """The shipped names and the user's. What was learned before has to earn its place again."""
        options, language = self._normalizers.options, load_language(lang)
        shipped = (Resources.under(Path(options["data"])) if options.get("data") else Resources()).names(
            language.tables
        )
        lexicon = Lexicon(LEXICON.read(shipped) if shipped.exists() else (), language.alphabet)
        for path in options.get("names", ()):
            lexicon.add(list_rows(path, lang))
        return lexicon

    def _observe(self, lang: str, records: list[Record]) -> Iterator[Observation]:
        normalizer = self._normalizers[lang]
        if lang not in self._finders:
            self._finders[lang] = VariantFinder(self.known_names(lang))
        for record, mentions in zip(
            records, normalizer.pipe([record.text for record in records]), strict=True
        ):
            checksum = crc32("".join(record.text.split()).encode(errors="replace"))
            variants = Counter(self._finders[lang].variants([record.text]))
            yield Observation(lang, checksum, self._source(record) or str(checksum), mentions, variants)

    def _source(self, record: Record) -> str:
        source = str(record.fields.get(self._source_field) or record.fields.get("url") or "").strip().lower()
        return (
            source.split("/")[2].removeprefix("www.")
            if source.startswith(("http://", "https://"))
            else source
        )

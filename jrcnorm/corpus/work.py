"""The work on one shard, which is the same in this process, in a local worker and on a cluster."""

from collections import defaultdict
from dataclasses import dataclass
from typing import NamedTuple

from jrcnorm.corpus.formats.format import Format
from jrcnorm.corpus.language_choice import choose_language
from jrcnorm.corpus.normalizers import Normalizers
from jrcnorm.corpus.shards import Position, Shard
from jrcnorm.corpus.tasks import Task
from jrcnorm.files.records import Record, Reject, Result


class Finished(NamedTuple):
    output: bytes
    rejects: list[Reject]
    records: int
    mentions: int
    signatures: dict[str, str]
    """Of the Normalizers that were used, by language."""
    end: Position


@dataclass(frozen=True)
class Work:
    task: Task
    normalizers: Normalizers
    lang: str | None
    format: Format

    def __call__(self, shard: Shard) -> Finished:
        outcomes: dict[int, Result | Reject] = {}
        by_language: dict[str, dict[int, Record]] = defaultdict(dict)
        for index, entry in enumerate(shard.entries):
            if isinstance(entry, Reject):
                outcomes[index] = entry
            elif isinstance(lang := choose_language(entry, self.lang), Reject):
                outcomes[index] = lang
            elif lang:
                by_language[lang][index] = entry
            else:
                outcomes[index] = Result(entry, "", [])
        for lang, records in by_language.items():
            answers = self.task(self.normalizers[lang], list(records.values()))
            for (index, record), answer in zip(records.items(), answers, strict=True):
                outcomes[index] = answer if isinstance(answer, Reject) else Result(record, lang, answer)
        ordered = [outcomes[index] for index in range(len(outcomes))]
        results = [outcome for outcome in ordered if isinstance(outcome, Result)]
        return Finished(
            output=self.format.chunk(results),
            rejects=[outcome for outcome in ordered if isinstance(outcome, Reject)],
            records=len(results),
            mentions=sum(len(result.mentions) for result in results),
            signatures={lang: self.normalizers[lang].signature for lang in by_language},
            end=shard.end,
        )

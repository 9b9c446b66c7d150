from dataclasses import dataclass
from typing import NamedTuple

from jrcnorm.corpus.formats.format import Format
from jrcnorm.corpus.language_choice import by_language
from jrcnorm.corpus.shards import Position, Shard
from jrcnorm.corpus.tasks import Normalizers, Task
from jrcnorm.files.records import Reject, Result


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
        groups, rejects = by_language(shard.entries, self.lang)
        outcomes: dict[int, Result | Reject] = dict(rejects)
        outcomes |= {index: Result(record, "", []) for index, record in groups.pop("", {}).items()}
        for lang, records in groups.items():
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
            signatures={lang: self.normalizers[lang].signature for lang in groups},
            end=shard.end,
        )

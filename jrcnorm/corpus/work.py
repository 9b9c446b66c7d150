"""The work on one shard, which is the same in this process, in a local worker and on a cluster."""

from dataclasses import dataclass
from typing import NamedTuple

from jrcnorm.corpus.formats.format import Format
from jrcnorm.corpus.language_choice import by_language
from jrcnorm.corpus.shards import Position, Shard
from jrcnorm.corpus.tasks import TOKEN_TASKS, Lemmatized, Normalizers, Task
from jrcnorm.files.records import Reject, Result
from jrcnorm.language import LANGUAGES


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
        if self.task not in TOKEN_TASKS:
            outcomes |= {index: Result(record, "", []) for index, record in groups.pop("", {}).items()}
        # Any language can read numbers and signs.
        normalizers = {lang: self.normalizers[lang or LANGUAGES[0]] for lang in groups}
        for lang, records in groups.items():
            answers = self.task(normalizers[lang], list(records.values()))
            for (index, record), answer in zip(records.items(), answers, strict=True):
                if isinstance(answer, Lemmatized):
                    outcomes[index] = Result(record, lang, *answer)
                else:
                    outcomes[index] = answer if isinstance(answer, Reject) else Result(record, lang, answer)
        ordered = [outcomes[index] for index in range(len(outcomes))]
        results = [outcome for outcome in ordered if isinstance(outcome, Result)]
        return Finished(
            output=self.format.chunk(results),
            rejects=[outcome for outcome in ordered if isinstance(outcome, Reject)],
            records=len(results),
            mentions=sum(len(result.mentions) for result in results),
            signatures={own.lang: own.signature for own in normalizers.values()},
            end=shard.end,
        )

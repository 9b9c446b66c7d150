"""What a command does with a batch of records in one language."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from jrcnorm.corpus.records import Record, Reject
from jrcnorm.errors import JrcnormError
from jrcnorm.mention import Mention
from jrcnorm.normalizer import Normalizer

Task = Callable[[Normalizer, Sequence[Record]], Iterable[list[Mention] | Reject]]


def find_names(normalizer: Normalizer, records: Sequence[Record]) -> Iterable[list[Mention]]:
    return normalizer.pipe([record.text for record in records])


def normalize_given(normalizer: Normalizer, records: Sequence[Record]) -> Iterator[list[Mention] | Reject]:
    names = iter(normalizer.normalize_names([r.text for r in records if r.is_name and r.text]))
    for record in records:
        if record.is_name:
            yield [next(names)] if record.text else []
            continue
        try:
            yield normalizer.normalize_spans(record.text, record.fields["spans"])
        except JrcnormError as error:
            yield Reject(record.place, str(error), record.fields)

"""Documents made of the teacher's sentences: as they are, and with other names in them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import regex

from jrcnorm.build.teacher.soft_labels import CERTAIN, SoftLabels
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.datasets.raw_text import RawText
from jrcnorm.mention import TYPES
from jrcnorm.recognition.tags import decode

TAUGHT, SWAPPED = "teacher", "swapped"

_SURE = 0.55 * CERTAIN
_ENDING_LETTERS = 2
_SWAPPED_SHARE = 0.8
_CYRILLIC = regex.compile(r"\p{Cyrillic}")


class Taught(NamedTuple):
    document: LabelledDocument
    """With the likeliest names as its labels."""
    soft: SoftLabels

    @property
    def is_sure(self) -> bool:
        return bool(self.soft.shares.max(axis=1).min() > _SURE)


def taught_sentence(soft: SoftLabels, texts: Mapping[str, RawText]) -> Taught:
    (lang, _, text), first = texts[soft.place], soft.starts.item(0)
    starts, ends = soft.starts - first, soft.ends - first
    logits = np.log(soft.shares + np.float32(0.2))
    names = decode(np.arange(len(starts)), logits, np.zeros(len(starts), bool))
    labels = tuple(Label(((starts.item(a), ends.item(b - 1)),), None, TYPES[kind]) for a, b, kind in names.T)
    document = LabelledDocument(f"{soft.place}:{first}", lang, text[first : soft.ends[-1]], labels, TAUGHT)
    return Taught(document, soft._replace(starts=starts, ends=ends))


def joined_labels(document: LabelledDocument, sentences: Sequence[Taught]) -> SoftLabels:
    """For a document that has the sentences in this order."""
    shifts, position = [], 0
    for sentence, _ in sentences:
        shifts.append(document.text.index(sentence.text, position))
        position = shifts[-1] + len(sentence.text)
    _, starts, ends, shares = zip(*(soft for _, soft in sentences), strict=True)
    shift = np.repeat(shifts, [len(own) for own in starts])
    return SoftLabels(
        document.id, np.concatenate(starts) + shift, np.concatenate(ends) + shift, np.concatenate(shares)
    )


def with_swapped_names(sentences: Sequence[LabelledDocument], random: Random) -> Iterator[LabelledDocument]:
    """A name gives way to another of its type that ends alike, and so is likely to be in the same case."""

    def sort(text: str, label: Label) -> tuple[object, ...]:
        start, end = label.parts[0]
        name = text[start:end]
        # A person's last word declines, but an institution's first does.
        word = name.split()[-1 if label.type == "PER" else 0]
        cyrillic = bool(_CYRILLIC.search(name))
        undeclined = word.isupper() or (not cyrillic and _CYRILLIC.search(text))
        ending = "" if undeclined else word[-_ENDING_LETTERS:]
        return label.type, ending, name[0].isupper(), cyrillic, text[start - 1 : start].strip()

    alike = defaultdict(set)
    for sentence in sentences:
        for label in sentence.labels:
            alike[sort(sentence.text, label)].add(sentence.text[slice(*label.parts[0])])
    choices = {key: sorted(names) for key, names in alike.items()}
    for sentence in sentences:
        text, position, labels = "", 0, []
        for label in sentence.labels:
            start, end = label.parts[0]
            swap = random.random() < _SWAPPED_SHARE
            name = random.choice(choices[sort(sentence.text, label)]) if swap else sentence.text[start:end]
            text += sentence.text[position:start] + name
            labels.append(label._replace(parts=((len(text) - len(name), len(text)),)))
            position = end
        yield LabelledDocument(
            SWAPPED, sentence.lang, text + sentence.text[position:], tuple(labels), SWAPPED
        )

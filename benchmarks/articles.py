"""Distinct news articles, for timing."""

import random
from collections.abc import Iterable, Iterator

from benchmarks.setting import Setting
from benchmarks.systems.catalogue import SLAVICNER_LANGUAGES
from jrcnorm.datasets.archives import corpus_text
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.raw_text import read_raw_texts
from jrcnorm.datasets.splits import load_split


def plain(text: str, lang: str) -> LabelledDocument:
    return LabelledDocument("", lang, text, (), "")


def articles(setting: Setting, lang: str) -> list[LabelledDocument]:
    """Russian: the unlabelled news and RuNormAS's. Others: SlavicNER's, or else web pages. None is of a test."""
    if lang == "ru":
        texts = [corpus_text(path) for path in (setting.data / "news" / "vzglyad").glob("*.txt")]
        texts += [document.text for document in load_split(setting.data, "runormas-named", "train")]
    elif lang not in SLAVICNER_LANGUAGES:
        texts = [raw.text for raw in read_raw_texts(setting.data, lang).values() if raw.genre == "web"]
    else:
        texts = [doc.text for doc in load_split(setting.data, "slavicner", "train") if doc.lang == lang]
    return shuffled(plain(text, lang) for text in sorted(set(texts)))


def shuffled(documents: Iterable[LabelledDocument]) -> list[LabelledDocument]:
    pool = list(documents)
    random.Random(0).shuffle(pool)
    return pool


def up_to(characters: int, documents: Iterable[LabelledDocument]) -> Iterator[LabelledDocument]:
    """The first document, which a job does not time, and then about that many characters."""
    for number, document in enumerate(documents):
        if characters <= 0:
            return
        yield document
        characters -= len(document.text) if number else 0

"""The `text` archive of unlabelled articles and sentences, and the sentences of it that a model has labelled."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from jrcnorm.datasets.archives import corpus_lines
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.errors import JrcnormError

MODEL_LABELLED = "model-labelled"
MODEL_LABELS = Path(__file__).with_name("model_labels.tsv")


class RawText(NamedTuple):
    lang: str
    genre: str
    text: str


def read_raw_texts(data: Path, lang: str) -> dict[str, RawText]:
    """By their place among the unpacked archives: a file, a colon, and the number of a line that is not blank."""
    texts = {}
    lines = [*data.glob(f"text/sentences/dslcc/{lang}.txt"), *data.glob(f"news/wmt/{lang}.txt")]
    for path in [*sorted(data.glob(f"text/{lang}/*.jsonl")), *lines]:
        name = path.relative_to(data).as_posix()
        for number, line in enumerate(corpus_lines(path), 1):
            record = {"genre": "news", "text": line} if path in lines else json.loads(line)
            texts[f"{name}:{number}"] = RawText(lang, record["genre"], record["text"])
    return texts


def model_labelled(texts: Mapping[str, RawText], split: str) -> list[LabelledDocument]:
    """The labelled sentences of those texts, for `train` or `test`."""
    sentences = []
    for row in corpus_lines(MODEL_LABELS)[1:]:
        place, start, end, checksum, use, names = row.split("\t")
        if use == split and place in texts:
            lang, genre, text = texts[place]
            sentence = text[int(start) : int(end)]
            if f"{crc32(sentence.encode()):08x}" != checksum:
                raise JrcnormError(f"{place} is not the text that was labelled; use the archive as published")
            fields = [name.split("-") for name in names.split() if name != "none"]
            labels = tuple(Label(((int(a), int(b)),), None, kind) for a, b, kind in fields)
            sentences.append(
                LabelledDocument(f"{place}:{start}", lang, sentence, labels, MODEL_LABELLED, genre)
            )
    return sentences

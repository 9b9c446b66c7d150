from collections.abc import Iterator
from pathlib import Path

from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.treebank_phrases import Nominatives, Word, labelled_sentence
from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import open_text

_COLUMNS = 10


def read_sentences(path: Path) -> Iterator[list[Word]]:
    sentence: list[Word] = []
    with open_text(str(path)) as lines:
        for number, line in enumerate(lines, 1):
            fields = line.rstrip("\r\n").split("\t")
            if not line.strip() or line.startswith("#"):
                continue
            if len(fields) < _COLUMNS:
                raise JrcnormError(
                    f"{path}, line {number}: CoNLL-U needs {_COLUMNS} columns separated by tabs"
                )
            position, form, lemma, pos, _, features, head, relation, _, extra = fields[:_COLUMNS]
            if position == "1" and sentence:
                yield sentence
                sentence = []
            if position.isdecimal():
                named = dict(feature.partition("=")[::2] for feature in features.split("|"))
                parent = int(head) - 1 if head.isdecimal() else -1
                sentence.append(Word(form, lemma, pos, named, parent, relation, "SpaceAfter=No" not in extra))
    if sentence:
        yield sentence


def read_conllu(path: Path, lang: str) -> list[LabelledDocument]:
    """One document per sentence."""
    sentences = list(read_sentences(path))
    nominatives = Nominatives(sentences)
    return [
        LabelledDocument(f"{path.name}:{number}", lang, *labelled_sentence(sentence, nominatives), "conllu")
        for number, sentence in enumerate(sentences, 1)
    ]

import re
from collections.abc import Iterator
from pathlib import Path

from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.treebank_phrases import Nominatives, Word, labelled_sentence
from jrcnorm.errors import JrcnormError
from jrcnorm.files.opening import open_text

_COLUMNS = 10
# The South Slavic corpora may have only a MULTEXT-East tag.
_MULTEXT = re.compile("(N[cp]|A[gsp][pcs])([mfn])([sp])([ngdavli])")
_MULTEXT_VALUES = (
    {"Nc": "NOUN", "Np": "PROPN"},
    {"m": "Masc", "f": "Fem", "n": "Neut"},
    {"s": "Sing", "p": "Plur"},
    dict(zip("ngdavli", ("Nom", "Gen", "Dat", "Acc", "Voc", "Loc", "Ins"), strict=True)),
)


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
            position, form, lemma, pos, own_tag, features, head, relation, _, extra = fields[:_COLUMNS]
            if position == "1" and sentence:
                yield sentence
                sentence = []
            if position.isdecimal():
                named = dict(feature.partition("=")[::2] for feature in features.split("|"))
                if features == "_" and (nominal := _MULTEXT.match(own_tag)):
                    pos, *values = (
                        _MULTEXT_VALUES[place].get(code, "ADJ") for place, code in enumerate(nominal.groups())
                    )
                    named = dict(zip(("Gender", "Number", "Case"), values, strict=True))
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

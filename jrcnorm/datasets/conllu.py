"""CoNLL-U treebanks. Their noun phrases, put in the nominative, become labels."""

from collections.abc import Iterator
from pathlib import Path

from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.treebank_phrases import Nominatives, Word, labelled_sentence
from jrcnorm.errors import JrcnormError
from jrcnorm.files.conllu import NO_SPACE, conllu_sentences
from jrcnorm.files.opening import open_text


def read_sentences(path: Path) -> Iterator[list[Word]]:
    with open_text(str(path)) as lines:
        for sentence in conllu_sentences(lines):
            if sentence.fault:
                raise JrcnormError(f"{path}, line {sentence.line}: {sentence.fault}")
            if words := list(map(_word, sentence.words)):
                yield words


def _word(row: list[str]) -> Word:
    _, form, lemma, pos, _, features, head, relation, _, extra, *_ = row
    named = dict(feature.partition("=")[::2] for feature in features.split("|"))
    return Word(
        form, lemma, pos, named, int(head) - 1 if head.isdecimal() else -1, relation, NO_SPACE not in extra
    )


def read_conllu(path: Path, lang: str) -> list[LabelledDocument]:
    """One document per sentence."""
    sentences = list(read_sentences(path))
    nominatives = Nominatives(sentences)
    return [
        LabelledDocument(f"{path.name}:{number}", lang, *labelled_sentence(sentence, nominatives), "conllu")
        for number, sentence in enumerate(sentences, 1)
    ]

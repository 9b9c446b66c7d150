"""Corpora with a word and its IOB tag on each line: UNER, WikiGoldSK, SentiCoref, and CoNLL-U with `NER=` notes."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from jrcnorm.datasets.archives import corpus_text
from jrcnorm.datasets.document import Label, LabelledDocument

# A corpus's language, its training file and its test file, among the unpacked archives.
TAGGED_CORPORA = {
    "uner-sk": ("sk", *(f"ner/uner/UNER_Slovak-SNK/sk_snk-ud-{part}.iob2" for part in ("train", "dev"))),
    "uner-hr": ("hr", *(f"ner/uner/UNER_Croatian-SET/hr_set-ud-{part}.iob2" for part in ("train", "dev"))),
    "uner-sr": ("sr", *(f"ner/uner/UNER_Serbian-SET/sr_set-ud-{part}.iob2" for part in ("train", "dev"))),
    "wikigoldsk": ("sk", "ner/wikigoldsk/train.txt", "ner/wikigoldsk/dev.txt"),
    "senticoref": ("sl", "ner/senticoref/train.iob2", "morphology/suk/SUK_senticoref_ud_dev.conllu"),
}
# Neither jrcnorm nor the systems that it is compared with learn from this one.
TAGGED_TESTS = TAGGED_CORPORA | {"wikiner": ("ru", "", "ner/wikiner-ru/dev.txt")}
MISCELLANEOUS = "MISC"

_TAG = re.compile(r"(?:^|NER=)([BI])-(?:deriv-)?(per|org|loc|misc)\b", re.IGNORECASE)
_SENTENCES_PER_DOCUMENT = 20  # Where the corpus marks no documents, or very long ones.
_OPENING, _CLOSING, _QUOTES = "([", ".,:;!?)]%", '"„“”«»'

_Sentence = list[tuple[str, str, str]]  # A word, B, I or O, and a type.


def read_tagged_corpus(data: Path, corpus: str, test: bool) -> list[LabelledDocument]:
    """Documents with a sentence on each line. A person's possessive is a person."""
    lang, *files = TAGGED_TESTS[corpus]
    return [
        LabelledDocument(f"{corpus}/{number}", lang, *_written_out(sentences), corpus)
        for number, sentences in enumerate(_documents(data / files[test]))
    ]


def _documents(path: Path) -> Iterator[list[_Sentence]]:
    sentences: list[_Sentence] = []
    for block in re.split(r"\n\s*\n", corpus_text(path).strip()):
        if sentences and ("# newdoc" in block or len(sentences) == _SENTENCES_PER_DOCUMENT):
            yield sentences
            sentences = []
        sentences.append([_word(line) for line in block.splitlines() if not line.startswith("# ")])
    yield sentences


def _word(line: str) -> tuple[str, str, str]:
    word, *columns = line.split("\t")[1:] if "\t" in line else line.replace(" X B-X ", " ").rsplit(" ", 1)
    tag = next(filter(None, map(_TAG.search, columns)), None)
    return (word, tag[1], tag[2].upper()) if tag else (word, "O", "")


def _written_out(sentences: Sequence[_Sentence]) -> tuple[str, tuple[Label, ...]]:
    """Puts spaces where a writer would."""
    text = ""
    names: list[tuple[int, int, str]] = []
    for sentence in sentences:
        attached, quoted, previous = True, False, ""
        for word, place, kind in sentence:
            quote = word in _QUOTES
            text += word if attached or word in _CLOSING or (quote and quoted) else f" {word}"
            quoted ^= quote
            attached = word in _OPENING or (quote and quoted)
            if kind:
                start = names.pop()[0] if place == "I" and kind == previous else len(text) - len(word)
                names.append((start, len(text), kind))
            previous = kind
        text += "\n"
    return text, tuple(Label(((start, end),), None, kind) for start, end, kind in names)

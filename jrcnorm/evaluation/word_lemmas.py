"""Scores every word's lemma and tag on a treebank's own tokens."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from jrcnorm.datasets.treebank_phrases import Word
from jrcnorm.files.conllu import written_out
from jrcnorm.mention import Token
from jrcnorm.normalizer import Normalizer
from jrcnorm.text.alphabet import fold

CONTENT_WORDS = ("NOUN", "PROPN", "ADJ", "VERB", "ADV")
_SENTENCES_PER_DOCUMENT = 10


def documents_of(sentences: Sequence[Sequence[Word]]) -> Iterator[tuple[str, list[tuple[int, int]]]]:
    for first in range(0, len(sentences), _SENTENCES_PER_DOCUMENT):
        own = sentences[first : first + _SENTENCES_PER_DOCUMENT]
        yield written_out([(word.form, word.space_after) for word in words] for words in own)


def lemmatized(normalizer: Normalizer, sentences: Sequence[Sequence[Word]]) -> list[Token]:
    return list(chain.from_iterable(normalizer.pipe_tokens(documents_of(sentences))))


def score_words(
    sentences: Iterable[Sequence[Word]], lemmas: Sequence[str], tags: Sequence[str] | None
) -> dict[str, float | None]:
    """In percent. What the treebank leaves blank is not counted.

    `content_lemmas` ignores letter case and reads ё as е. `all_lemmas` is exact, as in the CoNLL 2018 shared task.
    """
    words = list(chain.from_iterable(sentences))
    pairs = [(word, lemma) for word, lemma in zip(words, lemmas, strict=True) if word.lemma != "_"]
    return {
        "tokens": len(words),
        "content_lemmas": _percent(
            [fold(w.lemma) == fold(lemma) for w, lemma in pairs if w.pos in CONTENT_WORDS]
        ),
        "all_lemmas": _percent([word.lemma == lemma for word, lemma in pairs]),
        "upos": _percent([w.pos == tag for w, tag in zip(words, tags or (), strict=False) if w.pos != "_"]),
    }


def _percent(hits: Sequence[bool]) -> float | None:
    return round(100 * sum(hits) / len(hits), 2) if hits else None

"""The stage as the pipeline sees it: a batch's token tables and names in, each document's `Token`s out."""

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jrcnorm.language import Language
from jrcnorm.mention import Mention, Token
from jrcnorm.storage.resources import Resources
from jrcnorm.table.pieces import Piece
from jrcnorm.table.spans import Answer, rows_of
from jrcnorm.text.alphabet import code_points
from jrcnorm.text.cleaning import Cleaned, clean
from jrcnorm.text.tokens import Ints, Tokens
from jrcnorm.text.transliteration import transliteration
from jrcnorm.words.conventions import conventions_of
from jrcnorm.words.lemmatizer import Lemmatizer, model_for
from jrcnorm.words.sentences import split_sentences
from jrcnorm.words.tokenization import token_spans

Spans = NDArray[np.intp]
"""A row of starts and a row of ends."""


class Document(NamedTuple):
    text: str
    spans: Spans
    typed: list[str]
    words: list[str]
    """The tokens as cleaned."""
    lines: Ints
    """For each token, the number of its line."""


class Annotator:
    def __init__(self, language: Language, classifier: object, resources: Resources) -> None:
        if not resources.lemmatizer.is_dir():
            resources = Resources()  # A folder that was rebuilt without the step "words".
        self._alphabet, self._joined = language.alphabet, conventions_of(language).joined
        self._lemmatizer = Lemmatizer(language, model_for(language, classifier, resources), resources)
        self._abbreviations = self._lemmatizer.abbreviations

    def sentences(self, cleaned: Cleaned, tokens: Sequence[Token]) -> list[list[Token]]:
        def is_abbreviation(word: str) -> bool:
            read = word if word.isascii() else clean(word, self._alphabet).text
            return self._alphabet.fold(read) in self._abbreviations

        spans = np.array([[token.start for token in tokens]], np.intp)
        moved = spans if cleaned.origins is None else cleaned.origins[0].searchsorted(spans)
        return split_sentences(tokens, _lines(cleaned.text, moved).tolist(), is_abbreviation)

    def spans(self, pieces: Sequence[Piece], table: Tokens, names: Sequence[Sequence[Answer]]) -> list[Spans]:
        """Each piece's tokens, those of its margins too, with offsets into its cleaned document."""
        shifts: Ints = table.offsets[:-1] - np.array([piece.origin for piece in pieces], np.intp)
        bounds = [
            at + shift
            for own, shift in zip(names, shifts.tolist(), strict=True)
            for name in own
            for at in name.parts[0]
        ]
        spans = np.array(token_spans(table, self._joined, self._abbreviations, np.array(bounds, np.intp)))
        spans = spans[:, code_points(table.text).take(spans[0]) != ord("\n")]
        firsts = spans[0].searchsorted(table.offsets)
        spans -= shifts.repeat(np.diff(firsts))
        return [spans[:, first:last] for first, last in pairwise(firsts.tolist())]

    def tokenized(self, text: str, cleaned: Cleaned, pieces: Sequence[tuple[Piece, Spans]]) -> Document:
        spans = pieces[0][1] if len(pieces) == 1 else _joined(pieces)
        words, lines = _slices(cleaned.text, spans), _lines(cleaned.text, spans)
        if cleaned.origins is not None:
            spans = np.array(
                [cleaned.origins[0].take(spans[0]), cleaned.origins[1].take(spans[1] - 1)], np.intp
            )
        return Document(text, spans, words if cleaned.text == text else _slices(text, spans), words, lines)

    def as_given(self, text: str, given: Sequence[tuple[int, int]]) -> Document:
        spans = np.array(given, np.intp).reshape(-1, 2).T
        typed = _slices(text, spans)
        words, joined = typed, " ".join(typed)
        if (
            clean(joined, self._alphabet).text != joined
            or len(joined.split()) != len(typed)
            or "\n" in joined
        ):
            read = {word: " ".join(clean(word, self._alphabet).text.split()) or "_" for word in set(typed)}
            words = [read[word] for word in typed]
        return Document(text, spans, typed, words, _lines(text, spans))

    def __call__(
        self, documents: Sequence[Document], mentions: Iterable[Sequence[Mention]]
    ) -> list[list[Token]]:
        sizes = [len(document.words) for document in documents]
        lines = np.concatenate([document.lines for document in documents]) * len(sizes)
        words = [word for document in documents for word in document.words]
        lemmas, tags = self._lemmatizer(words, lines + np.arange(len(sizes)).repeat(sizes))
        bounds = pairwise(accumulate(sizes, initial=0))
        return [
            self._tokens(document, lemmas[first:last], tags[first:last], own)
            for document, (first, last), own in zip(documents, bounds, mentions, strict=True)
        ]

    def _tokens(
        self, document: Document, lemmas: list[str], tags: list[str], mentions: Sequence[Mention]
    ) -> list[Token]:
        typed = document.typed
        if self._alphabet.transliteration and typed != document.words:
            pairs = list(zip(lemmas, typed, strict=True))
            as_typed = transliteration(self._alphabet).as_typed
            retyped = {pair: as_typed(*pair) for pair in set(pairs)}
            lemmas = [retyped[pair] for pair in pairs]
        names: list[Mention | None] = [None] * len(typed)
        if mentions:
            firsts = document.spans[1].searchsorted([mention.start for mention in mentions], "right").tolist()
            lasts = document.spans[0].searchsorted([mention.end for mention in mentions]).tolist()
            for mention, first, last in zip(mentions, firsts, lasts, strict=True):
                names[first:last] = [mention] * (last - first)
                if mention.type == "PER" or last - first == 1:
                    _take_base_forms(mention, range(first, last), typed, lemmas, tags)
        return rows_of(Token, *document.spans.tolist(), typed, lemmas, tags, names)


def _take_base_forms(
    mention: Mention, places: range, typed: list[str], lemmas: list[str], tags: list[str]
) -> None:
    """The words of a person's name, and a name of one word, are best known to the stage that reads names."""
    words, bases = mention.text.split(), mention.lemma.split()
    if len(words) == len(bases):
        base_of = dict(zip(words, bases, strict=True))
        for place in places:
            word = typed[place]
            # A name of one word may be a possessive adjective, or an ordinary noun that names a body.
            is_proper = len(places) > 1 or (mention.type in ("PER", "LOC") and tags[place] != "ADJ")
            if is_proper and word[0].isupper() and word in base_of and tags[place] != "PROPN":
                lemmas[place], tags[place] = word, "PROPN"
            # A listed name may have its words in another order.
            if tags[place] == "PROPN" and base_of.get(word, "")[:1].lower() == word[:1].lower():
                lemmas[place] = base_of[word]


def _joined(pieces: Sequence[tuple[Piece, Spans]]) -> Spans:
    """A token belongs to the piece that it starts in. What it has beyond that piece's margin is another token."""
    kept, done = [], 0
    for piece, spans in pieces:
        own = spans[:, (spans[1] > done) & (spans[0] < piece.end)].clip(done)
        kept.append(own)
        done = own[1].max(initial=done)
    return np.concatenate(kept, axis=1)


def _slices(text: str, spans: Spans) -> list[str]:
    return [text[start:end] for start, end in zip(*spans.tolist(), strict=True)]


def _lines(text: str, spans: Spans) -> Ints:
    lines: Ints = (code_points(text) == ord("\n")).nonzero()[0].searchsorted(spans[0])
    return lines

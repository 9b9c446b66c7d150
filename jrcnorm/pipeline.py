"""The stages in order: cleaning → tokens → spans → base forms → ids → mentions."""

import gc
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import TYPE_CHECKING

from jrcnorm.lemmas.base_forms import BaseForms
from jrcnorm.lemmas.explanation import Explanation, explanation
from jrcnorm.linking.linker import Linker
from jrcnorm.mention import Mention, Parts, Token, join_parts
from jrcnorm.recognition.line_breaks import LineBreaks
from jrcnorm.recognition.recogniser import Recogniser, overlay
from jrcnorm.settings import Settings
from jrcnorm.table.pieces import Piece, pieces_by_table
from jrcnorm.table.spans import Answer, GivenSpan, SpanTable, enclosing, rows_of
from jrcnorm.text.cleaning import Cleaned, clean
from jrcnorm.text.tokens import PADDING, Tokens
from jrcnorm.text.transliteration import transliteration

if TYPE_CHECKING:
    from jrcnorm.words.annotator import Annotator, Spans


@contextmanager
def gc_paused() -> Iterator[None]:
    """A batch's objects form no cycles and die with it. Collecting meanwhile would count them as old ones,
    and so set off passes over all the caches."""
    # Only the thread that pauses it lets it go on, so it is never left paused.
    if not gc.isenabled():
        yield
        return
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


class Pipeline:
    @gc_paused()
    def __init__(self, settings: Settings) -> None:
        self._settings, self._language = settings, settings.language
        self._matcher = settings.matcher()
        self._base_forms = BaseForms(
            self._language, settings.load_classifier(), settings.lookup, settings.word_table()
        )
        self._line_breaks = LineBreaks(self._matcher, settings.word_table())
        self._watch = settings.watch()
        self._linker = Linker(settings.lang, settings.resources)

    @cached_property
    def _recogniser(self) -> Recogniser:
        settings = self._settings
        guesser = settings.resources.guesser_for(settings.classifier)
        return Recogniser(self._language.tables, self._matcher, guesser, settings.word_table())

    @cached_property
    def annotator(self) -> "Annotator":
        from jrcnorm.words.annotator import Annotator

        settings = self._settings
        return Annotator(self._language, settings.classifier, settings.resources)

    @gc_paused()
    def find(self, texts: Sequence[str]) -> list[list[Mention]]:
        cleaned = list(map(self.clean, texts))
        return list(map(self.found_mentions, texts, cleaned, self._found([each.text for each in cleaned])))

    @gc_paused()
    def normalize(
        self, texts: Sequence[str], given: Sequence[Sequence[GivenSpan]], gender: str = ""
    ) -> list[list[Mention]]:
        """`gender` is a hint for all the spans."""
        cleaned = list(map(self.clean, texts))
        # The stages read the spans in the order of the text, whichever the caller's.
        orders = [sorted(range(len(own)), key=[_order(span) for span in own].__getitem__) for own in given]
        ordered = [[own[at] for at in order] for own, order in zip(given, orders, strict=True)]
        moved = [
            own if each.origins is None else [(each.clean_parts(parts), kind) for parts, kind in own]
            for each, own in zip(cleaned, ordered, strict=True)
        ]
        answers: list[list[Answer]] = [[] for _ in texts]
        for pieces, spans in self._given_tables([each.text for each in cleaned], moved):
            spans.genders = [gender] * len(spans) if gender else []
            self._base_forms.add_to(spans)
            for piece, own_answers in zip(pieces, spans.answers(len(pieces)), strict=True):
                answers[piece.document] += _moved(own_answers, piece.origin)
        results = []
        for text, each, own, own_answers, order in zip(texts, cleaned, ordered, answers, orders, strict=True):
            if self._watch:
                own_answers = self._watch.given(each.text, own_answers)
            mentions = self._mentions(text, each, [parts for parts, _ in own], own_answers)
            results.append([mentions[at] for at in sorted(range(len(order)), key=order.__getitem__)])
        return results

    @gc_paused()
    def lemmatize(self, texts: Sequence[str]) -> list[list[Token]]:
        annotator, cleaned = self.annotator, list(map(self.clean, texts))
        answers: list[list[Answer]] = [[] for _ in texts]
        spans: list[list[tuple[Piece, Spans]]] = [[] for _ in texts]
        for pieces, tokens, found in self.found_by_table([each.text for each in cleaned]):
            for piece, own, own_spans in zip(
                pieces, found, annotator.spans(pieces, tokens, found), strict=True
            ):
                answers[piece.document] += own
                spans[piece.document].append((piece, own_spans))
        documents = list(map(annotator.tokenized, texts, cleaned, spans))
        watched = map(self.watched, [each.text for each in cleaned], answers)
        return annotator(documents, map(self.found_mentions, texts, cleaned, watched))

    @gc_paused()
    def lemmatize_given(self, texts: Sequence[str], tokens: Sequence[Parts]) -> list[list[Token]]:
        return self.annotator(list(map(self.annotator.as_given, texts, tokens)), self.find(texts))

    def explain(self, text: str) -> list[Explanation]:
        cleaned = self.clean(text)
        [answers] = self._found([cleaned.text])
        mentions = {mention.start: mention for mention in self.found_mentions(text, cleaned, answers)}
        reasons = [
            row
            for _, spans in self._given_tables(
                [cleaned.text], [[(each.parts, each.type) for each in answers]]
            )
            for row in zip(
                spans.phrases, self._base_forms.classifier.alternatives(spans) if spans else (), strict=True
            )
        ]
        return [
            explanation(
                mention,
                answer,
                phrase,
                self._matcher,
                [reading._replace(lemma=self._as_typed(reading.lemma, mention.text)) for reading in readings],
                self._watch.parts(answer) if self._watch else (),
            )
            for answer, (phrase, readings) in zip(answers, reasons, strict=True)
            if (mention := mentions.get(cleaned.original_parts(answer.parts)[0][0]))
        ]

    def clean(self, text: str) -> Cleaned:
        cleaned = clean(text, self._language.alphabet)
        return cleaned.replaced(self._line_breaks.soft(cleaned.text)) if "\n" in cleaned.text else cleaned

    def found_by_table(
        self, texts: Sequence[str]
    ) -> Iterator[tuple[list[Piece], Tokens, list[list[Answer]]]]:
        """For cleaned texts: the pieces of each token table, and their names, with offsets into their documents."""
        free = [0] * len(texts)
        for pieces in pieces_by_table(texts):
            tokens = Tokens([piece.text(texts) for piece in pieces], self._language.alphabet, PADDING)
            spans, forced = self._recogniser.spans(tokens)
            self._base_forms.add_to(spans)
            found = list(map(overlay, spans.answers(len(pieces)), forced))
            for at, piece in enumerate(pieces):
                if piece.start or piece.end < len(texts[piece.document]):
                    # The margins' names are the neighbours', and the last piece's may reach into this one.
                    own = range(max(piece.start, free[piece.document]), piece.end)
                    found[at] = [each for each in _moved(found[at], piece.origin) if each.parts[0][0] in own]
                    free[piece.document] = found[at][-1].parts[0][1] if found[at] else 0
            yield pieces, tokens, found

    def watched(self, text: str, answers: list[Answer]) -> list[Answer]:
        """A whole cleaned document's names, with the listed ones in any spelling."""
        return self._watch.found(text, answers) if self._watch else answers

    def found_mentions(self, text: str, cleaned: Cleaned, answers: Sequence[Answer]) -> list[Mention]:
        places = [answer.parts for answer in answers]
        if cleaned.origins is not None:
            places = list(map(cleaned.original_parts, places))
        mentions = self._mentions(text, cleaned, places, answers)
        if self._settings.listed_only:
            listed = {mention.entity_id for mention in mentions if mention.source == "list"}
            return [mention for mention in mentions if mention.entity_id in listed]
        return mentions

    def _found(self, texts: Sequence[str]) -> list[list[Answer]]:
        answers: list[list[Answer]] = [[] for _ in texts]
        for pieces, _, found in self.found_by_table(texts):
            for piece, own in zip(pieces, found, strict=True):
                answers[piece.document] += own
        return list(map(self.watched, texts, answers))

    def _given_tables(
        self, texts: Sequence[str], given: Sequence[Sequence[GivenSpan]]
    ) -> Iterator[tuple[list[Piece], SpanTable]]:
        """Each document's spans are in order."""
        for pieces in pieces_by_table(texts):
            own = [_spans_of(piece, given[piece.document]) for piece in pieces]
            reaches = [
                piece.origin + max((enclosing(parts)[1] for parts, _ in spans), default=0)
                if len(pieces) == 1
                else 0
                for piece, spans in zip(pieces, own, strict=True)
            ]
            piece_texts = [piece.text(texts, reach) for piece, reach in zip(pieces, reaches, strict=True)]
            spans = SpanTable.given(piece_texts, own, self._language.alphabet)
            spans.matches = self._matcher.spanning(spans.tokens, spans.firsts, spans.lasts)
            yield pieces, spans

    def _mentions(
        self, text: str, cleaned: Cleaned, places: Sequence[Parts], answers: Sequence[Answer]
    ) -> list[Mention]:
        if not answers:
            return []
        ids = self._linker.ids(cleaned.text, answers)
        _, lemmas, types, scores, sources, _ = zip(*answers, strict=True)
        starts, ends = zip(*map(enclosing, places), strict=True)
        typed = [join_parts(text, parts) for parts in places]
        if self._language.alphabet.transliteration:
            # A listed name keeps the list's spelling.
            lemmas = tuple(
                a.lemma if a.listed else self._as_typed(a.lemma, own)
                for a, own in zip(answers, typed, strict=True)
            )
        return rows_of(Mention, starts, ends, typed, lemmas, types, ids, scores, sources)

    def _as_typed(self, lemma: str, typed: str) -> str:
        alphabet = self._language.alphabet
        return transliteration(alphabet).as_typed(lemma, typed) if alphabet.transliteration else lemma


def _order(span: GivenSpan) -> tuple[int, Parts, str]:
    parts, kind = span
    return min(parts)[0], parts, kind or ""


def _spans_of(piece: Piece, spans: Sequence[GivenSpan]) -> Sequence[GivenSpan]:
    first, last = (
        bisect_left(spans, at, key=lambda span: min(span[0])[0]) for at in (piece.start, piece.end)
    )
    own = spans[first:last]
    return [(_shifted(parts, -piece.origin), kind) for parts, kind in own] if piece.origin else own


def _moved(answers: list[Answer], origin: int) -> list[Answer]:
    return [each._replace(parts=_shifted(each.parts, origin)) for each in answers] if origin else answers


def _shifted(parts: Parts, shift: int) -> Parts:
    return tuple([(start + shift, end + shift) for start, end in parts])

"""Joins the stages: text → known names and guesser → spans → base forms → linker → mentions."""

import gc
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from jrcnorm.lemmas.base_forms import BaseForms
from jrcnorm.lemmas.explanation import Explanation, KnownMatch
from jrcnorm.lexicon.matcher import Match
from jrcnorm.lexicon.spans import Answer, Span
from jrcnorm.linking.linker import Linker
from jrcnorm.mention import Mention, Parts, join_parts
from jrcnorm.recognition.recogniser import Recogniser, overlay
from jrcnorm.settings import Settings
from jrcnorm.text.caching import text_cache
from jrcnorm.text.cleaning import Cleaned, clean
from jrcnorm.text.endings import tidy
from jrcnorm.text.tokens import folded_words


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


GivenSpan = tuple[Parts, str | None]

_REMEMBERED_PHRASES = 20_000
_SCORE_STEPS = 10_000  # Rounding to a whole number is much quicker than to digits.


class Pipeline:
    @gc_paused()
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._alphabet = settings.language.alphabet
        self._matcher = settings.matcher()
        self._base_forms = BaseForms(settings.language.tables, settings.load_classifier(), settings.lookup)
        self._linker = Linker(settings.lang, settings.resources)
        self._known_as = text_cache(self._look_up, _REMEMBERED_PHRASES)

    @cached_property
    def _recogniser(self) -> Recogniser:
        lang, resources = self._settings.language.tables, self._settings.resources
        return Recogniser(lang, self._matcher, resources.guesser_for(self._settings.classifier), resources)

    @gc_paused()
    def normalize(self, texts: Sequence[str], given: Sequence[Sequence[GivenSpan]]) -> list[list[Mention]]:
        cleaned = [clean(text, self._alphabet) for text in texts]
        spans = [self._spans(*document) for document in zip(cleaned, given, strict=True)]
        answers = self._base_forms.answers([c.text for c in cleaned], spans)
        return [
            _mentions(text, [parts for parts, _ in own], found, self._linker.ids(c.text, found))
            for text, c, own, found in zip(texts, cleaned, given, answers, strict=True)
        ]

    @gc_paused()
    def find(self, texts: Sequence[str]) -> list[list[Mention]]:
        cleaned = [clean(text, self._alphabet) for text in texts]
        answers = self._found_answers([c.text for c in cleaned])
        return [self._found_mentions(*document) for document in zip(texts, cleaned, answers, strict=True)]

    def explain(self, text: str) -> list[Explanation]:
        cleaned = clean(text, self._alphabet)
        [answers] = self._found_answers([cleaned.text])
        answer_at = {cleaned.original_parts(answer.parts)[0][0]: answer for answer in answers}
        mentions = self._found_mentions(text, cleaned, answers)
        own = [answer_at[mention.start] for mention in mentions]
        words = [folded_words(join_parts(cleaned.text, answer.parts), self._alphabet) for answer in own]
        spans = [Span(a.parts, a.type, self._matcher.whole(w)) for a, w in zip(own, words, strict=True)]
        readings = self._base_forms.alternatives(cleaned.text, spans)
        return [
            Explanation(
                mention,
                answer.source,
                KnownMatch.of(answer.match) if answer.match else None,
                tuple(KnownMatch.of(match) for match in span.matches if match != answer.match),
                tuple(KnownMatch.of(m) for m in self._matcher.unfiltered(typed) if m not in span.matches),
                tuple(likeliest),
            )
            for mention, answer, typed, span, likeliest in zip(
                mentions, own, words, spans, readings, strict=True
            )
        ]

    def _spans(self, cleaned: Cleaned, given: Sequence[GivenSpan]) -> list[Span]:
        moved = [(cleaned.clean_parts(parts), kind) for parts, kind in given]
        return [Span(parts, kind, self._known_as(join_parts(cleaned.text, parts))) for parts, kind in moved]

    def _look_up(self, phrase: str) -> Sequence[Match]:
        return self._matcher.whole(folded_words(tidy(phrase), self._alphabet))

    def _found_answers(self, texts: Sequence[str]) -> list[list[Answer]]:
        candidates = self._recogniser.candidates(texts)
        spans = [[s for s in guessed if not _blocked(s)] + forced for guessed, forced in candidates]
        found = []
        for answers, (_, forced) in zip(self._base_forms.answers(texts, spans), candidates, strict=True):
            split = len(answers) - len(forced)
            known = [answer for answer in answers[split:] if answer.source != "classifier"]
            found.append(overlay(answers[:split], known) if known else answers[:split])
        return found

    def _found_mentions(self, text: str, cleaned: Cleaned, answers: Sequence[Answer]) -> list[Mention]:
        places = [cleaned.original_parts(answer.parts) for answer in answers]
        mentions = _mentions(text, places, answers, self._linker.ids(cleaned.text, answers))
        if self._settings.listed_only:
            listed = {mention.entity_id for mention in mentions if mention.source == "list"}
            return [mention for mention in mentions if mention.entity_id in listed]
        return mentions


def _blocked(span: Span) -> bool:
    return bool(span.matches) and any(match.name.blocked and match.declined for match in span.matches)


def _mentions(
    text: str, places: Sequence[Parts], answers: Sequence[Answer], ids: Sequence[str]
) -> list[Mention]:
    mentions = []
    for parts, (_, lemma, kind, score, source, _), entity_id in zip(places, answers, ids, strict=True):
        start, end = parts[0] if len(parts) == 1 else (min(parts)[0], max(end for _, end in parts))
        typed, score = join_parts(text, parts), round(score * _SCORE_STEPS) / _SCORE_STEPS
        mentions.append(Mention(start, end, typed, lemma, kind, entity_id, score, source))
    return mentions

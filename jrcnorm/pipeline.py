"""Joins the stages: text → known names and guesser → spans → base forms → linker → mentions."""

from bisect import bisect_right
from collections.abc import Sequence
from functools import cached_property

from jrcnorm.answer import Answer, Span
from jrcnorm.base_forms import BaseForms
from jrcnorm.classifier.endings import EndingModel
from jrcnorm.explanation import Explanation, KnownReading
from jrcnorm.linking.linker import Linker
from jrcnorm.mention import Mention, Parts, join_parts
from jrcnorm.recognition import Recogniser
from jrcnorm.settings import Settings
from jrcnorm.text.cleaning import Cleaned, clean
from jrcnorm.text.endings import tidy
from jrcnorm.text.tokens import folded_words

GivenSpan = tuple[Parts, str | None]

_SCORE_DIGITS = 4


class Pipeline:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._matcher = settings.matcher()
        self._base_forms = BaseForms(settings.lang, settings.load_classifier(), settings.lookup)
        self._linker = Linker(settings.lang, settings.resources)

    @cached_property
    def _recogniser(self) -> Recogniser:
        lang, resources = self._settings.lang, self._settings.resources
        return Recogniser(lang, self._matcher, resources.guesser_for(self._settings.classifier), resources)

    def normalize(self, texts: Sequence[str], given: Sequence[Sequence[GivenSpan]]) -> list[list[Mention]]:
        cleaned = [clean(text) for text in texts]
        moved = [
            [(c.clean_parts(parts), kind) for parts, kind in own]
            for c, own in zip(cleaned, given, strict=True)
        ]
        phrases = [
            tidy(join_parts(c.text, parts)) for c, own in zip(cleaned, moved, strict=True) for parts, _ in own
        ]
        matches = iter(self._matcher.lookup_phrases(phrases))
        spans = [[Span(parts, kind, next(matches)) for parts, kind in own] for own in moved]
        answers = self._base_forms.answers([c.text for c in cleaned], spans)
        return [
            _mentions(text, [parts for parts, _ in own], found, self._linker.ids(c.text, found))
            for text, c, own, found in zip(texts, cleaned, given, answers, strict=True)
        ]

    def find(self, texts: Sequence[str]) -> list[list[Mention]]:
        cleaned = [clean(text) for text in texts]
        answers = self._found_answers([c.text for c in cleaned])
        return [self._found_mentions(*document) for document in zip(texts, cleaned, answers, strict=True)]

    def explain(self, text: str) -> list[Explanation]:
        cleaned = clean(text)
        [answers] = self._found_answers([cleaned.text])
        answer_at = {cleaned.original_parts(answer.parts)[0][0]: answer for answer in answers}
        mentions = self._found_mentions(text, cleaned, answers)
        return [self._explanation(cleaned.text, mention, answer_at[mention.start]) for mention in mentions]

    def _found_answers(self, texts: Sequence[str]) -> list[list[Answer]]:
        candidates = self._recogniser.candidates(texts)
        spans = [[s for s in guessed if not _blocked(s)] + insisting for guessed, insisting in candidates]
        found = []
        for answers, (_, insisting) in zip(self._base_forms.answers(texts, spans), candidates, strict=True):
            split = len(answers) - len(insisting)
            known = [answer for answer in answers[split:] if answer.source != "classifier"]
            found.append(_overlay(answers[:split], known) if known else answers[:split])
        return found

    def _found_mentions(self, text: str, cleaned: Cleaned, answers: Sequence[Answer]) -> list[Mention]:
        places = [cleaned.original_parts(answer.parts) for answer in answers]
        mentions = _mentions(text, places, answers, self._linker.ids(cleaned.text, answers))
        if self._settings.listed_only:
            listed = {mention.entity_id for mention in mentions if mention.source == "list"}
            return [mention for mention in mentions if mention.entity_id in listed]
        return mentions

    def _explanation(self, text: str, mention: Mention, answer: Answer) -> Explanation:
        [words] = folded_words([join_parts(text, answer.parts)])
        passing = self._matcher.whole(words)
        rejected = [match for match in self._matcher.whole(words, filtered=False) if match not in passing]
        [phrase] = self._base_forms.phrases(text, [Span(answer.parts, answer.type, passing)])
        classifier = self._base_forms.classifier
        readings = (
            classifier.alternatives(phrase)
            if isinstance(classifier, EndingModel)
            else classifier.predict([phrase])
        )
        return Explanation(
            mention,
            answer.source,
            KnownReading.of(answer.match) if answer.match else None,
            tuple(KnownReading.of(match) for match in passing if match != answer.match),
            tuple(map(KnownReading.of, rejected)),
            tuple(readings),
        )


def _blocked(span: Span) -> bool:
    return bool(span.matches) and any(match.name.blocked and match.declined for match in span.matches)


def _overlay(guessed: list[Answer], known: list[Answer]) -> list[Answer]:
    """Known names replace the guesses that they overlap, unless they are only a part of a longer name."""
    ends = [answer.parts[0][1] for answer in guessed]
    kept: list[Answer] = []
    replaced: set[int] = set()
    for answer in known:
        start, end = answer.parts[0]
        if kept and start < kept[-1].parts[0][1]:
            continue
        first = last = bisect_right(ends, start)
        while last < len(guessed) and guessed[last].parts[0][0] < end:
            last += 1
        guess = guessed[first] if last > first else None
        inside = guess and guess.parts != answer.parts and guess.parts[0][0] <= start and end <= ends[first]
        # A listed name is wanted even inside a longer one, but the town Martin is not in "Martin Novák".
        if guess and inside and (not answer.listed or (guess.type == "PER" and answer.type == "LOC")):
            continue
        replaced.update(range(first, last))
        kept.append(answer if answer.type else answer._replace(type=guess.type if guess else "PRO"))
    kept += [guess for index, guess in enumerate(guessed) if index not in replaced]
    return sorted(kept, key=lambda answer: answer.parts)


def _mentions(
    text: str, places: Sequence[Parts], answers: Sequence[Answer], ids: Sequence[str]
) -> list[Mention]:
    return [
        Mention(
            min(parts)[0],
            parts[0][1] if len(parts) == 1 else max(end for _, end in parts),
            join_parts(text, parts),
            answer.lemma,
            answer.type,
            entity_id,
            round(answer.score, _SCORE_DIGITS),
            answer.source,
        )
        for parts, answer, entity_id in zip(places, answers, ids, strict=True)
    ]

"""Gives spans their base forms: from the known name where one reading survives, else from the classifier."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from jrcnorm.errors import JrcnormError
from jrcnorm.language import load_language
from jrcnorm.lemmas.endings import EndingModel
from jrcnorm.lemmas.listed import SURE_OF_ANOTHER_PERSON, is_listed_name
from jrcnorm.lemmas.protocol import EndingClassifier, Phrase, Reading
from jrcnorm.lexicon.matcher import Match
from jrcnorm.lexicon.names import ATTESTED, Name
from jrcnorm.lexicon.spans import PIECE_CHARS, Answer, Span
from jrcnorm.lexicon.word_lookup import Lookup
from jrcnorm.mention import NO_NAME, join_parts
from jrcnorm.text.alphabet import fold
from jrcnorm.text.endings import differing_tails, replace_ending, tidy

_MARGIN_CHARS = 200


class BaseForms:
    def __init__(self, lang: str, classifier: EndingClassifier, lookup: Lookup) -> None:
        self._lang, self._classifier, self._lookup = lang, classifier, lookup
        self._declension = load_language(lang).declension

    def answers(self, texts: Sequence[str], spans: Sequence[Sequence[Span]]) -> list[list[Answer]]:
        answers: list[list[Answer]] = []
        waiting: list[tuple[int, int]] = []
        phrases: list[Phrase] = []
        readings: list[Reading] = []
        for number, (text, own_spans) in enumerate(zip(texts, spans, strict=True)):
            looked_up = [self._looked_up(text, span) for span in own_spans]
            unsettled = [index for index, answer in enumerate(looked_up) if answer is _UNSETTLED]
            if len(text) > PIECE_CHARS:
                unsettled.sort(key=lambda index: min(own_spans[index].parts))
            waiting += [(number, index) for index in unsettled]
            own = self._phrases(text, [own_spans[index] for index in unsettled])
            if own and phrases and own[0].document == phrases[-1].document:
                # A classifier would take two copies of a text for one, and let their spans settle each other.
                readings += self._predict(phrases)
                phrases = []
            phrases += own
            answers.append(looked_up)
        for (number, index), reading in zip(waiting, readings + self._predict(phrases), strict=True):
            answers[number][index] = self._classified(texts[number], spans[number][index], reading)
        return answers

    def alternatives(self, text: str, spans: Sequence[Span]) -> Iterator[list[Reading]]:
        """For each span, the classifier's likeliest base forms. The spans are in order."""
        for _, group in groupby(self._phrases(text, spans), key=lambda phrase: phrase.document):
            if isinstance(self._classifier, EndingModel):
                yield from self._classifier.alternatives(list(group))
            else:
                yield from ([reading] for reading in self._predict(list(group)))

    def _phrases(self, text: str, spans: Sequence[Span]) -> list[Phrase]:
        """What the classifier is asked. In a long text, the document is the piece around the span."""
        pieces: dict[tuple[int, int], str] = {}
        phrases = []
        for parts, kind, matches in spans:
            document = text
            if len(text) > PIECE_CHARS:
                piece = min(parts)[0] // PIECE_CHARS * PIECE_CHARS
                start, end = (
                    max(piece - _MARGIN_CHARS, 0),
                    max(piece + PIECE_CHARS, max(parts)[1]) + _MARGIN_CHARS,
                )
                document = pieces.get((start, end)) or pieces.setdefault((start, end), text[start:end])
                parts = tuple((left - start, right - start) for left, right in parts)
            phrases.append(
                Phrase(self._lang, document, parts, None if kind == NO_NAME else kind, known_names(matches))
            )
        return phrases

    def _predict(self, phrases: Sequence[Phrase]) -> list[Reading]:
        readings: list[Reading] = []
        first = size = 0
        for last, phrase in enumerate(phrases, 1):
            if last == len(phrases) or phrases[last].document is not phrase.document:
                size += len(phrase.document)
                if last == len(phrases) or size > PIECE_CHARS:
                    readings += self._classifier.predict(phrases[first:last])
                    first, size = last, 0
        if len(readings) != len(phrases):
            raise JrcnormError(
                f"the classifier gave {len(readings)} readings for {len(phrases)} phrases; give one each"
            )
        return readings

    def _looked_up(self, text: str, span: Span) -> Answer:
        parts, kind, matches = span
        typed = join_parts(text, parts)
        if not matches or kind == NO_NAME:
            return _UNSETTLED if typed.strip() else Answer(parts, "", None, 1.0, "unchanged")
        match = matches[0]
        name = match.name
        if self._lookup.as_published and name.type:
            source = "list" if name.listed else "lexicon"
            return Answer(parts, name.lemma or name.name, name.type, match.probability, source, match)
        if name.reliability > ATTESTED and not name.listed and (len(matches) == 1 or not _has_rival(matches)):
            lemma = _in_base_form(typed, name.name) if match.declined else None
            if lemma and (kind is None or (kind == "PER") == (name.type == "PER")):
                return Answer(parts, lemma, kind or name.type, name.reliability, "lexicon", match)
        return _UNSETTLED

    def _classified(self, text: str, span: Span, reading: Reading) -> Answer:
        parts, kind, matches = span
        if kind == NO_NAME:
            return Answer(parts, reading.lemma, None, reading.score, "classifier")
        kind = kind or reading.type
        spelling = _spelling(reading.lemma) if matches else ""
        for match in matches:
            name = match.name
            agrees = match.key.replace(" ", "") == spelling
            if name.listed and not name.blocked:
                typed = join_parts(text, parts)
                if self._lookup.as_published or is_listed_name(
                    typed, match, reading, agrees, self._declension
                ):
                    score = reading.score if agrees else SURE_OF_ANOTHER_PERSON
                    return Answer(parts, name.lemma or name.name, name.type or kind, score, "list", match)
            elif agrees and name.type:
                # A corpus knows a name's type better than the classifier does; a gazetteer has many homographs.
                own_kind = name.type if name.reliability and not span.type else kind
                if own_kind == name.type or (name.reliability and "PER" not in (own_kind, name.type)):
                    lemma = self._with_known_capital(reading.lemma, text[parts[0][0] : parts[0][1]], name)
                    return Answer(parts, lemma, own_kind, reading.score, "classifier", match)
        return Answer(parts, reading.lemma, kind, reading.score, "classifier")

    def _with_known_capital(self, lemma: str, typed: str, name: Name) -> str:
        """The default classifier does not see that a known name has its capital inside sentences too."""
        lowered = typed[:1] == lemma[0].upper() != lemma[0]
        known = lowered and name.reliability and name.name[0].isupper()
        return typed[0] + lemma[1:] if known and isinstance(self._classifier, EndingModel) else lemma


_UNSETTLED = Answer((), "", None, 0.0, "")


def _has_rival(matches: Sequence[Match]) -> bool:
    """Another reliable name, or another entity written just so. Gazetteers list declined forms of one entity."""
    best = matches[0]
    return any(
        other.name.reliability > ATTESTED
        or (other.exact and (other.name.reliability or other.name.id != best.name.id))
        for other in matches
        if other.key != best.key
    )


def known_names(matches: Sequence[Match]) -> tuple[str, ...]:
    return tuple([match.key for match in matches])


@lru_cache(maxsize=20_000)
def _spelling(lemma: str) -> str:
    return "".join(fold(lemma).split())


@lru_cache(maxsize=20_000)
def _in_base_form(typed: str, name: str) -> str | None:
    """The typed words with the name's endings. None where the capitals or the spacing are not the name's."""
    words, bases = tidy(typed).split(), name.split()
    if len(words) != len(bases) or typed[0].isupper() != name[0].isupper():
        return None
    tails = map(differing_tails, fold(tidy(typed)).split(), fold(name).split())
    edits = [(len(strip), add) for strip, add in tails]
    if any(not add.isalpha() for _, add in edits if add):
        return None
    return " ".join(replace_ending(word, *edit) for word, edit in zip(words, edits, strict=True))

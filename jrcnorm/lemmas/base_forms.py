"""Gives spans their base forms: from the known name where one reading survives, else from the classifier."""

from collections.abc import Sequence

import regex

from jrcnorm.language import Language
from jrcnorm.lemmas.gender import may_be_a_woman
from jrcnorm.lemmas.listed import SURE_OF_ANOTHER_PERSON, is_listed_name
from jrcnorm.lemmas.protocol import Reading, SpanClassifier
from jrcnorm.lexicon.matcher import Match
from jrcnorm.lexicon.names import ATTESTED
from jrcnorm.lexicon.word_lookup import Lookup
from jrcnorm.mention import NO_NAME
from jrcnorm.model.word_table import WordTable
from jrcnorm.table.spans import SpanTable
from jrcnorm.text.caching import text_cache
from jrcnorm.text.endings import differing_tails, replace_ending, tidy

_REMEMBERED_PHRASES = 20_000
_LONGEST_ABBREVIATION = 4


class BaseForms:
    def __init__(
        self, language: Language, classifier: SpanClassifier, lookup: Lookup, word_table: WordTable
    ) -> None:
        self._language, self._word_table = language, word_table
        self.classifier, self._lookup = classifier, lookup
        self._declension, self._fold = language.declension, language.alphabet.fold
        self._in_base_form = text_cache(self._with_endings_of, _REMEMBERED_PHRASES)

    def add_to(self, spans: SpanTable) -> None:
        """Fills the table's lemmas, scores, sources and known names, and settles its types."""
        spans.lemmas, spans.scores = [""] * len(spans), [1.0] * len(spans)
        spans.sources, spans.known = ["classifier"] * len(spans), [None] * len(spans)
        if spans.genders:
            spans.matches = list(map(_of_gender, spans.matches, spans.genders))
        unsettled = []
        for row, (phrase, matches) in enumerate(zip(spans.phrases, spans.matches, strict=True)):
            if matches and len(phrase) <= _LONGEST_ABBREVIATION and phrase.isupper():
                # Its last letter is no ending: WTA is no form of WTO.
                matches = spans.matches[row] = [m for m in matches if m.exact or not m.name.name.isupper()]
            if not phrase:
                spans.sources[row], spans.types[row] = "unchanged", None
            elif not (matches and self._looked_up(spans, row)):
                unsettled.append(row)
        if not unsettled:
            return
        readings = self.classifier.read(spans.only(unsettled))
        for row, lemma, score, kind, lowered in zip(unsettled, *readings, strict=True):
            hint = spans.types[row]
            lemma = (
                self._with_first_letters(lemma, spans.phrases[row]) if self._language.after_vowel else lemma
            )
            spans.lemmas[row], spans.scores[row] = lemma, score
            spans.types[row] = None if hint == NO_NAME else hint or kind
            if spans.matches[row] and hint != NO_NAME:
                self._identify(spans, row, Reading(lemma, score, kind), hint, lowered)

    def _looked_up(self, spans: SpanTable, row: int) -> bool:
        """Answers from the known names alone, if they leave no doubt."""
        kind, matches = spans.types[row], spans.matches[row]
        match = matches[0]
        name = match.name
        if kind == NO_NAME:
            return False
        if self._lookup.as_published and name.type:
            lemma, kind, score = name.lemma or name.name, name.type, match.probability
        elif (
            name.reliability > ATTESTED
            and match.declined
            and not name.listed
            and (kind is None or (kind == "PER") == (name.type == "PER"))
            and (len(matches) == 1 or not _has_rival(matches))
        ):
            lemma, kind, score = (
                self._in_base_form(spans.phrases[row], name.name, name.type),
                kind or name.type,
                name.reliability,
            )
        else:
            return False
        if lemma:
            spans.lemmas[row], spans.types[row], spans.scores[row] = lemma, kind, score
            spans.sources[row], spans.known[row] = "list" if name.listed else "lexicon", match
        return bool(lemma)

    def _identify(
        self, spans: SpanTable, row: int, reading: Reading, hint: str | None, lowered: bool
    ) -> None:
        """Finds the known name, if any, that the classifier's reading is."""
        phrase, kind = spans.phrases[row], spans.types[row]
        spelling = "".join(self._fold(reading.lemma).split())
        for match in spans.matches[row]:
            name = match.name
            agrees = match.key.replace(" ", "") == spelling
            if name.listed and not name.blocked:
                if self._lookup.as_published or is_listed_name(
                    phrase, match, reading, agrees, self._declension
                ):
                    spans.lemmas[row], spans.types[row] = name.lemma or name.name, name.type or kind
                    spans.scores[row] = reading.score if agrees else SURE_OF_ANOTHER_PERSON
                    spans.sources[row], spans.known[row] = "list", match
                    return
            elif agrees and name.type:
                # A corpus knows a name's type better than the classifier does; a gazetteer has many homographs.
                own_kind = name.type if name.reliability and not hint else kind
                if own_kind == name.type or (name.reliability and "PER" not in (own_kind, name.type)):
                    spans.types[row], spans.known[row] = own_kind, match
                    # A known name has its capital inside sentences too.
                    if lowered and name.reliability and name.name[0].isupper():
                        spans.lemmas[row] = phrase[0] + reading.lemma[1:]
                    return

    def _with_first_letters(self, lemma: str, typed: str) -> str:
        """A Belarusian word starts with ў after a vowel, and the base form has other endings before it."""
        for letter, variant in self._language.after_vowel.items():
            lemma = regex.sub(
                rf"^{variant}", letter, regex.sub(rf"^{variant.upper()}", letter.upper(), lemma)
            )
            if lemma[1:] != typed[1:]:
                lemma = regex.sub(rf"(?<=\w ){variant}(?=\w)", letter, lemma)
                lemma = regex.sub(rf"(?<=[{self._language.vowels}] ){letter}(?=\w)", variant, lemma)
        return lemma

    def _with_endings_of(self, typed: str, name: str, kind: str) -> str:
        """The typed words with the name's endings.

        Nothing where the capitals or the spacing are not the name's, or where only the context can tell.
        """
        words = tidy(typed).split()
        alone = kind == "PER" and len(words) == 1
        if alone and may_be_a_woman(self._fold(typed), self._fold(name), self._language, self._word_table):
            return ""
        if len(words) != len(name.split()) or typed[0].isupper() != name[0].isupper():
            return ""
        tails = map(differing_tails, self._fold(tidy(typed)).split(), self._fold(name).split())
        edits = [(len(strip), add) for strip, add in tails]
        if any(not add.isalpha() for _, add in edits if add):
            return ""
        return " ".join(replace_ending(word, *edit) for word, edit in zip(words, edits, strict=True))


def _of_gender(matches: Sequence[Match], gender: str) -> Sequence[Match]:
    """The hint outranks a known name: with "f", Путина is no form of Путин."""
    if not gender:
        return matches
    return [
        match
        for match in matches
        if match.name.gender == gender or (match.name.listed and not match.name.gender)
    ]


def _has_rival(matches: Sequence[Match]) -> bool:
    """Another reliable name, or another name written just so."""
    best = matches[0]
    return any(other.name.reliability > ATTESTED or other.exact for other in matches if other.key != best.key)

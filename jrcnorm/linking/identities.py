"""What a name alone says about its entity: the known ones that it may be, and an id in case it is none."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass

from jrcnorm.language import load_language
from jrcnorm.language.rule_files import name_part
from jrcnorm.linking.glossary import COUNTRY, concepts_of, country_of
from jrcnorm.linking.keys import (
    ABBREVIATED,
    COMPUTED,
    ONLY_ONE,
    PERSON,
    SPELLED,
    STEM,
    SURNAME,
    KeyMaker,
    PersonName,
    Phrase,
    coarse_name_keys,
    coarse_person_keys,
    company_words,
    is_abbreviation,
    name_words,
    phrase_of,
    spelled_key,
    spelled_out,
    stem,
)
from jrcnorm.linking.table import Kind, is_wikidata_id, load_entity_table
from jrcnorm.spelling.legal_forms import without_legal_form
from jrcnorm.spelling.matcher import load_matcher
from jrcnorm.storage.resources import Resources
from jrcnorm.text.caching import text_cache

# Points, on the scale of the table's scores.
ACCEPTED = 30
_MARGIN = 6
_OWN_LANGUAGE, _AT_HOME, _IN_DOCUMENT = 8, 8, 14
_BY_SOUND, _SHORT_BY_SOUND, _OTHER_TYPE = 4, 16, 14
_BEYOND_DOUBT = 60
HOPELESS = ACCEPTED - _OWN_LANGUAGE - _AT_HOME - _IN_DOCUMENT

_SHORTEST_SOUND, _LONG_SOUND = 4, 7  # Letters. A shorter word is another word in each script.
_PERSONS = frozenset({Kind.PERSON, Kind.PERSON_WITH_PATRONYMIC})
_PLACES = frozenset({Kind.PLACE, Kind.TOWN, Kind.COUNTRY})
# Organisations, products and events are confused too often to be kept apart. A country acts as a body too.
_BODIES = frozenset({Kind.ORGANISATION, Kind.PRODUCT, Kind.EVENT, Kind.CLUB, Kind.COUNTRY})
_PLACES_OR_BODIES = (_PLACES | _BODIES) - {Kind.CLUB}
_NO_PHRASE, _NO_PERSON = Phrase(""), PersonName(())
_REMEMBERED_NAMES = 30_000
_DESCRIBED = re.compile(r'([^"«„“]*\w) ["«„“]([^"«»„“”]+)["»“”]')
_QUOTES = "\"'«»„“”"

ADJECTIVE = "name:adjective-"
SAME_NAME = 0.75
"""The least probability, by the matcher, at which two spellings count as one name."""

Scores = dict[int, int]


Candidate = tuple[int, int, str]
"""A score, a row of the table, and its country."""


@dataclass(slots=True, eq=False)
class Identity:
    id: str
    type: str | None
    words: Sequence[str]
    phrase: Phrase = _NO_PHRASE
    person: PersonName = _NO_PERSON
    short: bool = False
    """It is an abbreviation."""
    known: bool = False
    sure: bool = False
    """Known beyond doubt."""
    listed: bool = False
    kind: int = -1
    country: str = ""
    candidates: Sequence[Candidate] = ()
    """Those that the document must choose between."""
    unknown_id: str = ""


def chosen(candidates: Sequence[Candidate], countries: Container[str]) -> int | None:
    """The row of the one that is likely enough and clearly ahead."""
    best, second, choice = 0, 0, None
    for score, row, country in candidates:
        score += _IN_DOCUMENT * (country in countries)
        if score > best:
            best, second, choice = score, best, row
        elif score > second:
            second = score
    return choice if best >= max(ACCEPTED, second + _MARGIN) else None


class Identities:
    def __init__(self, lang: str, resources: Resources) -> None:
        language, table = load_language(lang), load_entity_table(resources)
        self._resources = resources
        self.table, self.keys = table, KeyMaker(lang, table.words)
        self.lang, self.home = lang, language.country
        self._own_bits = sum(
            1 << at for at, code in enumerate(table.languages) if code in (lang, language.tables)
        )
        self.of = text_cache(self._identity, _REMEMBERED_NAMES)
        self.club = text_cache(self._club, _REMEMBERED_NAMES)
        self.place_country = text_cache(self._place_country, _REMEMBERED_NAMES)
        self.institution = text_cache(self._institution, _REMEMBERED_NAMES)

    def _identity(self, lemma: str, kind: str | None, own_id: str, listed: bool) -> Identity:
        """`own_id` is from a user's list or from learned names."""
        words = name_words(lemma)
        if not words:
            identity = Identity("text:" + "".join(lemma.split()), None, words)
        elif len(words) == 1 and lemma.islower() and (country := self.adjective_country(words[0])):
            identity = Identity(ADJECTIVE + country, None, words, country=country)
        elif (kind is None or (kind == "PER" and len(words) == 1)) and self._is_surely_a_body(words):
            identity = self._named(lemma, "ORG", words)
        elif kind is None:
            identity = Identity("text:" + "-".join(words), None, words)
        elif kind == "PER":
            identity = self._person(words)
        else:
            identity = self._named(lemma, kind, words)
        identity.listed = listed
        if own_id and (listed or not _overrules(identity, own_id)):
            identity.id, identity.candidates = own_id, ()
            identity.known = identity.sure = True
            identity.phrase = identity.phrase._replace(national=False)
        return identity

    def _is_surely_a_body(self, words: Sequence[str]) -> bool:
        """Whatever type it was given: many languages write a ministry in lower case."""
        return self.keys.concept(words[0]) in concepts_of("always_a_body")

    def adjective_country(self, word: str) -> str:
        return self.word_country(word) if name_part("place_adjective").fullmatch(word) else ""

    def word_country(self, word: str) -> str:
        return country_of(self.keys.concept(word) or self.keys.stem(word))

    def _place_country(self, word: str) -> str:
        """Of a country or a well-known town in any form, or of an adjective made from one."""
        if country := self.word_country(word):
            return country
        place = self.table.words.get(STEM + stem(word))
        return self.of(place, "LOC", "", False).country if place else ""

    def _person(self, words: Sequence[str]) -> Identity:
        person, scores = self.keys.person(words), Scores()
        if len(words) == 1:
            # One unknown word does not tell a person from a company, so its id must not depend on that guess.
            identity = Identity("name:" + person.key, "PER", words, person=person)
            self._add(scores, SPELLED + words[0], _PERSONS)
            self._add(scores, SURNAME + person.key, _PERSONS)
            return self._settled(identity, scores)
        # "Владимир Ильич" is seldom the footballer Vladimir Ilić.
        familiar = len(words) == 2 and _is_transcribed(words) and name_part("patronymic").fullmatch(words[1])
        self._add(scores, PERSON + person.key, _PERSONS, _OTHER_TYPE if familiar else 0)
        if not scores and (person.patronymic or len(person.parts) > 2):
            # "Donald J. Trump" is "Donald Trump", but one with another patronymic is another man.
            plain = "-".join([part for at, part in enumerate(person.parts) if len(part) > 1 or not at])
            self._add(scores, PERSON + plain, {Kind.PERSON} if person.patronymic else _PERSONS, _BY_SOUND)
        if not scores and (added := name_part("added_feminine").search(words[-1])):
            self._add(
                scores, PERSON + self.keys.person([*words[:-1], words[-1][: added.start()]]).key, _PERSONS
            )
        if not scores and person.is_full and not familiar and _is_transcribed(words):
            self._add_transcribed(scores, words, coarse_person_keys(person), _PERSONS)
        return self._settled(Identity("per:" + person.key, "PER", words, person=person), scores)

    def _named(self, lemma: str, kind: str, words: Sequence[str]) -> Identity:
        if len(words) > 1:
            own = _DESCRIBED.fullmatch(lemma) if lemma[-1] in _QUOTES else None
            if own and self._describes(own[1]) and (inner := name_words(own[2])):
                # In 'агентство "Интерфакс"' the first word is no part of the name.
                return self._named(own[2], kind, inner)
            bare = bare_name(lemma, kind, words)
            lemma, words = (lemma, words) if bare == lemma else (bare, name_words(bare) or words)
        elif lemma[-1] == "+":
            words = [*words, "plus"]
        elif lemma[0] in _QUOTES:
            # No town is put in quotes, but its club is.
            lemma, kind = lemma.strip(_QUOTES), "ORG" if kind == "LOC" else kind
        if kind == "LOC" and len(lemma) > _SHORTEST_SOUND and lemma.isupper():
            lemma = lemma.title()  # A dateline.
        spelled = spelled_key(lemma, words)
        short = spelled[0] == ABBREVIATED
        fitting = (_PLACES_OR_BODIES if short else _PLACES) if kind == "LOC" else _BODIES
        scores = self._add({}, spelled, fitting)
        if scores and max(scores.values()) >= _BEYOND_DOUBT and (len(words) == 1 or kind == "LOC"):
            # Most names end here, before the costly key.
            identity = self._settled(Identity("", kind, words, short=short), scores)
            if identity.known and not (short and self.keys.concept(words[0]).count(" ")):
                return identity
        phrase = self.keys.phrase(lemma, words)
        if phrase.national and any(self.table.kinds[row] == Kind.TOWN for row in scores):
            phrase = Phrase(phrase.key)  # Police is a town in Poland.
        if phrase.national:
            identity = Identity(f"name:{phrase.key}@{self.lang}", kind, words, phrase)
            return self._settled(identity, self._add({}, ONLY_ONE + spelled, _BODIES))
        # The same few letters in another script seldom stand for the same words.
        as_typed = len(words) == 1 and len(lemma) <= _SHORTEST_SOUND and (short or lemma.isascii())
        group = "loc:" if kind == "LOC" and not phrase.institution else "name:"
        identity = Identity(group + (words[0] if as_typed else phrase.key), kind, words, phrase, short=short)
        if phrase.institution and kind == "LOC":
            # A town and its club share a name, but the White House is one thing under either type.
            self._add(scores, spelled, fitting := _PLACES_OR_BODIES)
        if not scores or max(scores.values()) < _BEYOND_DOUBT:
            self._add_by_sound(scores, identity, fitting, -_IN_DOCUMENT if phrase.institution else _BY_SOUND)
        if not scores and len(words) == 1 and (country := self.adjective_country(words[0])):
            return Identity(ADJECTIVE + country, None, words, country=country)
        if not scores:
            self._add_unlikely(scores, identity, lemma, spelled)
        if not scores and not (short or phrase.concepts) and _is_transcribed(words):
            self._add_transcribed(scores, words, coarse_name_keys(words), fitting)
        return self._settled(identity, scores)

    def _describes(self, phrase: str) -> bool:
        return phrase.islower() or self.keys.concept(phrase.split()[-1].lower()) in concepts_of("descriptor")

    def _add_by_sound(self, scores: Scores, identity: Identity, kinds: Container[int], penalty: int) -> None:
        words, key = identity.words, identity.phrase.key
        if len(words) == 1 and len(words[0]) >= _SHORTEST_SOUND - 1:
            # In a headline's capitals, or as a newspaper writes Nato.
            other = SPELLED if identity.short else ABBREVIATED
            self._add(scores, other + words[0], kinds, _SHORT_BY_SOUND * (len(words[0]) < _SHORTEST_SOUND))
        if len(words) > 1 or len(words[0]) >= _SHORTEST_SOUND:
            self._add(scores, key, kinds, penalty if len(key) >= _LONG_SOUND else _SHORT_BY_SOUND)

    def _add_unlikely(self, scores: Scores, identity: Identity, lemma: str, spelled: str) -> None:
        """A well-known body taken for a place, or a name after a word such as "agency"."""
        words, is_place = identity.words, identity.type == "LOC"
        if is_place:
            self._add(scores, spelled, _BODIES - {Kind.CLUB}, _OTHER_TYPE * (1 if len(words) > 1 else 2))
        elif identity.phrase.concepts:
            self._add(scores, spelled, {Kind.PLACE}, _OTHER_TYPE)
        # With a capital, the word is a part of the name: "Gazeta Polska".
        if not scores and len(words) > 1 and (is_place or lemma[0].islower()):
            concept = self.keys.concept(words[0])
            if concept in concepts_of("descriptor"):
                # The state of New York is not the city.
                places = {Kind.TOWN, Kind.PLACE} if concept in ("city", "village") else _PLACES - {Kind.TOWN}
                rest = spelled_key(lemma.partition(" ")[2].strip(_QUOTES), words[1:])
                self._add(scores, rest, places if is_place else _BODIES - _PLACES)

    def _add_transcribed(
        self, scores: Scores, words: Sequence[str], keys: Sequence[str], kinds: Container[int]
    ) -> None:
        """Most entities have only an English name. Coarse keys find them, and the matcher decides."""
        found: Scores = {}
        for key in keys:
            self._add(found, key, kinds, _BY_SOUND)
        for row, score in found.items():
            english = name_words(self.table.details(row).label)
            if len(english) == len(words):
                pairs = zip(words, english, strict=True)
            elif self.table.kinds[row] not in _PERSONS and 1 in (len(words), len(english)):
                pairs = zip(["".join(words)], ["".join(english)], strict=True)
            else:
                continue
            if all(self._transcribes(*pair) for pair in pairs):
                scores[row] = score

    def _transcribes(self, word: str, english: str) -> bool:
        own, other = self.keys.usual(word), self.keys.usual(english)
        if own == other or own.endswith("a") != other.endswith(("a", "ah")):
            return own == other
        return load_matcher(self._resources).words(word, english, self.lang, "en") >= SAME_NAME

    def _club(self, word: str) -> str:
        """The id of the club that has a town's name, if there is one."""
        scores = self._add({}, SPELLED + word, {Kind.CLUB})
        self._add(scores, self.keys.phrase(word, [word]).key, {Kind.CLUB})
        return self.table.id(max(scores, key=scores.__getitem__)) if scores else ""

    def _institution(self, whose: str, phrase: Phrase) -> Identity:
        """A national institution of a country, by its ISO code, or of a place, by its stem."""
        own = phrase_of([*phrase.concepts, COUNTRY + whose.lower() if whose.isupper() else whose])
        scores = Scores()
        self._add(scores, own.key, _BODIES, -_IN_DOCUMENT)
        return self._settled(Identity("name:" + own.key, "ORG", (), own), scores)

    def _add(self, scores: Scores, key: str, kinds: Container[int], penalty: int = 0) -> Scores:
        table = self.table
        for entry in table.entries(key):
            if table.kinds[row := table.rows[entry]] in kinds:
                score = table.scores[entry] - penalty
                score += _OWN_LANGUAGE if table.language_bits[entry] & self._own_bits else 0
                if score > scores.get(row, ACCEPTED - _AT_HOME - _IN_DOCUMENT - 1):
                    scores[row] = score
        return scores

    def _settled(self, identity: Identity, scores: Scores) -> Identity:
        if not scores:
            return identity
        candidates: list[Candidate] = []
        for row, score in scores.items():
            country = self.table.country(row)
            candidates.append((score + _AT_HOME * (country == self.home), row, country))
        candidates.sort(reverse=True)
        best, row, country = candidates[0]
        rival = candidates[1][0] + _IN_DOCUMENT + _MARGIN if len(candidates) > 1 else 0
        identity.unknown_id = identity.id
        if best >= max(ACCEPTED, rival):
            identity.id, identity.known, identity.sure = self.table.id(row), True, best >= _BEYOND_DOUBT
            identity.kind, identity.country = self.table.kinds[row], country
        else:
            identity.candidates = candidates
            if self.table.kinds[row] == Kind.TOWN:
                identity.kind, identity.country = Kind.TOWN, "" if chosen(candidates, ()) is None else country
        return identity


def _overrules(identity: Identity, unlisted_id: str) -> bool:
    """A row knows nothing of the document, which alone tells whose ministry is meant. Nor does an extract of
    Wikidata tell which namesake is the famous one, or a learned name that its entity is known."""
    if is_wikidata_id(unlisted_id):
        return identity.phrase.national or identity.sure
    return identity.phrase.national or (identity.known and unlisted_id.startswith(COMPUTED))


def _is_transcribed(words: Sequence[str]) -> bool:
    """In Latin letters, another spelling is mostly another name."""
    return words[-1] > "Ѐ"


def bare_name(lemma: str, kind: str, words: Sequence[str]) -> str:
    """Without what does not tell one entity from another: a legal form, an article, its abbreviation."""
    if lemma.endswith(")"):
        name, _, inside = lemma[:-1].rpartition(" (")
        lemma = name if name and is_abbreviation(inside) else lemma
    if name_part("article").fullmatch(words[0]):
        return lemma.partition(" ")[2] or lemma
    if len(words[0]) <= _SHORTEST_SOUND and (letters := spelled_out(words)):
        return letters
    if kind == "LOC":
        return lemma
    # Few names have a legal form, and looking for one is slow.
    if len(words[-1]) <= _SHORTEST_SOUND or lemma[:2].isupper() or lemma[-1] in _QUOTES:
        lemma = without_legal_form(lemma) or lemma
    first, _, last = lemma.rpartition(" ")
    return first if first and last.lower() in company_words() else lemma

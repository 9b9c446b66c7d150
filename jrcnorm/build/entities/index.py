"""The keys under which each entity is found, each with a score for how likely it is the one meant."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
from math import log2

from jrcnorm.build.entities.records import ALIAS, ENGLISH, LABEL, VOUCHED, Record, spelling_of, words_of
from jrcnorm.language.rule_files import name_part
from jrcnorm.linking.glossary import COUNTRY, country_of
from jrcnorm.linking.identities import ACCEPTED, HOPELESS, bare_name
from jrcnorm.linking.keys import (
    ABBREVIATED,
    ONLY_ONE,
    PERSON,
    SPELLED,
    SURNAME,
    KeyMaker,
    Phrase,
    coarse_name_keys,
    coarse_person_keys,
    phrase_of,
)
from jrcnorm.linking.table import Kind

Index = dict[str, dict[Record, tuple[int, int]]]
"""By key, each entity's score and languages."""

_FULL_NAME, _DOUBLED_NAMESAKES, _DOUBLED_ARTICLES, _MONONYM = 22, 5, 5, -20
_TWO_WORDS, _MORE_WORDS, _SHORT_ALIAS = 10, 18, -10
_FAMOUS_SURNAME, _FEWEST_ARTICLES, _BEARERS_SHARE = 50, 8, 0.85
_MOST_FOR_LETTERS, _WORTH_TRANSCRIBING = 40, 38
_MOST_CANDIDATES, _HIGHEST = 8, 255


class Indexer:
    def __init__(
        self, keys: Mapping[str, KeyMaker], languages: Sequence[str], news: Counter[tuple[str, ...]]
    ) -> None:
        self._keys, self._news = keys, news
        self._bits = {lang: 1 << at for at, lang in enumerate(languages)}
        self._index: Index = defaultdict(dict)
        self._person = cache(lambda name: keys[ENGLISH].person(words_of(name)))

    def index(self, records: Collection[Record]) -> Index:
        persons = [record for record in records if record.kind.type == "PER"]
        bearers = Counter(self._person(r.label).parts[-1] for r in persons if words_of(r.label))
        for record in records:
            if record.kind.type == "PER":
                self._add_person(record, bearers)
            else:
                self._add_named(record)
        self._add_famous_surnames()
        return {key: _likeliest(own) for key, own in self._index.items()}

    def _add(self, key: str, record: Record, lang: str, points: float) -> None:
        score = min(round(record.score + points), _HIGHEST)
        if score > HOPELESS:
            best, bits = self._index[key].get(record, (0, 0))
            self._index[key][record] = max(best, score), bits | self._bits.get(lang, 0)

    def _add_person(self, record: Record, bearers: Counter[str]) -> None:
        names = [
            (lang, name, self._person(name), n) for (lang, name), n in record.names.items() if words_of(name)
        ]
        articles = sum(
            self._news[parts] for parts in dict.fromkeys(person.parts for _, _, person, _ in names)
        )
        for lang, name, person, points in names:
            if len(person.parts) == 1:
                # An alias of one word is a surname or a nickname, which others have too.
                if points == VOUCHED or (
                    points == LABEL and not self._keys[ENGLISH].is_given_name(person.key)
                ):
                    self._add(SPELLED + words_of(name)[0], record, lang, points + _MONONYM)
                continue
            # The commoner the surname, the more namesakes the table lacks.
            bonus = points / 2 + _FULL_NAME - _DOUBLED_NAMESAKES * log2(max(1, bearers[person.parts[-1]]))
            bonus += _DOUBLED_ARTICLES * log2(1 + articles) + (_MONONYM if len(person.parts[0]) == 1 else 0)
            self._add(PERSON + "-".join(person.parts), record, lang, bonus)
            if len(plain := [part for part in person.parts if len(part) > 1]) == 2 < len(person.parts):
                self._add(PERSON + "-".join(plain), record, lang, bonus + ALIAS / 2)
            if name == record.label and person.is_full and record.score + bonus >= ACCEPTED:
                for key in coarse_person_keys(person):
                    self._add(key, record, "", bonus)
            if person.patronymic:
                record.kind = Kind.PERSON_WITH_PATRONYMIC
                self._add(PERSON + person.key, record, lang, bonus + _FULL_NAME)

    def _add_famous_surnames(self) -> None:
        """A surname alone means the one whom nearly all articles with that surname are about."""
        totals: Counter[str] = Counter()
        for parts, count in self._news.items():
            totals[parts[-1]] += count
        articles: Counter[tuple[str, Record]] = Counter()
        for parts, count in self._news.items():
            if own := self._index.get(PERSON + "-".join(parts)):
                articles[parts[-1], max(own, key=own.__getitem__)] += count
        for (surname, record), count in articles.items():
            famous = count >= max(_FEWEST_ARTICLES, _BEARERS_SHARE * totals[surname])
            if famous and record.score >= _FAMOUS_SURNAME and not self._keys[ENGLISH].is_given_name(surname):
                self._add(SURNAME + surname, record, "", 0)
                for lang, name in record.names if record.female else ():
                    if name_part("added_feminine").search(name):
                        self._add(SURNAME + self._person(name.split()[-1]).key, record, lang, 0)

    def _add_named(self, record: Record) -> None:
        names = list(self._phrases(record))
        institutions = [p for *_, p in names if p.institution]
        countries = {country_of(concept) for phrase in institutions for concept in phrase.concepts} - {""}
        if len(countries) == 1 and record.kind == Kind.ORGANISATION:
            record.country = record.country or countries.pop()
        for lang, name, points, phrase in names:
            spelled, length = spelling_of(name), len(words_of(name))
            if phrase.national:
                if points == VOUCHED:
                    self._add(ONLY_ONE + spelled, record, lang, points)
                if record.country:
                    self._add(
                        phrase_of([*phrase.concepts, COUNTRY + record.country.lower()]).key,
                        record,
                        lang,
                        points,
                    )
                continue
            if length > 1:
                points += _TWO_WORDS if length == 2 else _MORE_WORDS
            elif record.kind == Kind.CLUB:
                points = LABEL  # A club goes by its town's name.
            elif points <= ALIAS and (
                (lang in ("", ENGLISH) and name.isascii()) or spelled[0] == ABBREVIATED
            ):
                points += _SHORT_ALIAS
            if spelled[0] == ABBREVIATED and points < LABEL:
                # However famous the entity, its letters stand for much else.
                points = min(points, _MOST_FOR_LETTERS - round(record.score))
            self._add(spelled, record, lang, points)
            if name == record.label and not phrase.concepts and record.score + points >= _WORTH_TRANSCRIBING:
                for key in coarse_name_keys(words_of(name)):
                    self._add(key, record, "", points + _SHORT_ALIAS * (length == 1))
            if (spelled[0] != ABBREVIATED or len(name) > 3) and (length > 1 or points >= ALIAS):
                self._add(phrase.key, record, "", points)

    def _phrases(self, record: Record) -> Iterator[tuple[str, str, int, Phrase]]:
        for (lang, typed), points in record.names.items():
            if words_of(typed) and not (lang == ENGLISH and points < LABEL and ", " in typed):
                name = (
                    bare_name(typed, record.kind.type, words_of(typed)) if len(words_of(typed)) > 1 else typed
                )
                if words_of(name):
                    yield (
                        lang,
                        name,
                        points,
                        self._keys.get(lang, self._keys[ENGLISH]).phrase(name, words_of(name)),
                    )


def _likeliest(candidates: dict[Record, tuple[int, int]]) -> dict[Record, tuple[int, int]]:
    if len(candidates) <= _MOST_CANDIDATES:
        return candidates
    kept: Counter[str] = Counter()
    chosen = {}
    for record in sorted(candidates, key=candidates.__getitem__, reverse=True):
        kept[record.kind.type] += 1
        if kept[record.kind.type] <= _MOST_CANDIDATES:
            chosen[record] = candidates[record]
    return chosen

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

_FULL_NAME, _DOUBLED_NAMESAKES, _DOUBLED_ARTICLES, _MONONYM = 20, 5, 5, -20
_TWO_WORDS, _MORE_WORDS, _SHORT_ALIAS = 10, 18, -10
_FAMOUS_SURNAME, _FEWEST_ARTICLES, _BEARERS_SHARE = 50, 8, 0.85
_MOST_FOR_LETTERS, _MOST_FOR_TWO_LETTERS, _WORTH_TRANSCRIBING, _SMALL_PLACE = 40, 26, 38, -6
_DISTINCTIVE_LETTERS, _COMMON_GIVEN_NAME = 6, 100
_COMMON_SURNAME, _COMMON_WORD = 2e-6, 1e-5  # Shares of all words.
_FAMOUS, _DOUBLED_FREQUENCY, _MOST_DOUBT = 48, 8, 24
_MOST_CANDIDATES, _HIGHEST = 8, 255


class Indexer:
    def __init__(
        self, keys: Mapping[str, KeyMaker], languages: Sequence[str], news: Counter[tuple[str, ...]]
    ) -> None:
        self._keys, self._news = keys, news
        self._bits = {lang: 1 << at for at, lang in enumerate(languages)}
        self._towns: dict[str, Record] = {}
        self._given_names: Counter[str] = Counter()
        self._index: Index = defaultdict(dict)
        self._person = cache(lambda name: keys[ENGLISH].person(words_of(name)))

    def index(self, records: Collection[Record]) -> Index:
        persons = [record for record in records if record.kind.type == "PER"]
        bearers = Counter(self._person(r.label).parts[-1] for r in persons if words_of(r.label))
        self._given_names.update(self._person(r.label).parts[0] for r in persons if words_of(r.label))
        towns = [record for record in records if record.kind == Kind.TOWN and record.score >= _FAMOUS]
        for town in sorted(towns, key=lambda town: town.score):
            self._towns |= {
                spelling_of(name): town for (_, name), points in town.names.items() if points >= LABEL
            }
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
            # A person has one name in all languages, and must not be known in only some.
            own = sum(self._bits.values()) if key[0] == PERSON else self._bits.get(lang, 0)
            self._index[key][record] = max(best, score), bits | own

    def _add_person(self, record: Record, bearers: Counter[str]) -> None:
        names = [
            (lang, name, self._person(name), n) for (lang, name), n in record.names.items() if words_of(name)
        ]
        articles = sum(
            self._news[parts] for parts in dict.fromkeys(person.parts for _, _, person, _ in names)
        )
        surnames = {(lang, words_of(name)[-1]) for lang, name, _, points in names if points == LABEL}
        namesakes = max((_doubt(record, *surname, _COMMON_SURNAME) for surname in surnames), default=0)
        for lang, name, person, points in names:
            if len(person.parts) == 1:
                # An alias of one word is a surname or a nickname, which others have too.
                if points == VOUCHED or (
                    points == LABEL and not self._keys[ENGLISH].is_given_name(person.key)
                ):
                    own = bearers[person.key] <= 1 and len(person.key) >= _DISTINCTIVE_LETTERS
                    self._add(SPELLED + words_of(name)[0], record, lang, points + (0 if own else _MONONYM))
                continue
            # The commoner both names, the more namesakes the table lacks.
            bonus = (
                points / 2
                - namesakes
                + _FULL_NAME
                - _DOUBLED_NAMESAKES
                * log2(max(1, min(bearers[person.parts[-1]], self._given_names[person.parts[0]])))
            )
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
            if phrase.national and record.kind.type != "LOC":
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
            elif points < VOUCHED:
                points = self._one_word_points(record, lang, name, points)
            self._add(spelled, record, lang, points)
            if name == record.label and not phrase.concepts and record.score + points >= _WORTH_TRANSCRIBING:
                for key in coarse_name_keys(words_of(name)):
                    self._add(key, record, "", points + _SHORT_ALIAS * (length == 1))
            if (spelled[0] != ABBREVIATED or len(name) > 3) and (length > 1 or points >= ALIAS):
                self._add(phrase.key, record, "", points)

    def _one_word_points(self, record: Record, lang: str, name: str, points: int) -> int:
        word, is_alias = words_of(name)[0], points < LABEL
        if spelling_of(name)[0] == ABBREVIATED:
            # However famous the entity, its letters stand for much else. Two need their own language too.
            foreign = lang == ENGLISH and len(word) == 3
            most = _MOST_FOR_LETTERS if is_alias or foreign else _HIGHEST
            most = _MOST_FOR_TWO_LETTERS + points if len(word) == 2 else most
            return min(points + _SHORT_ALIAS * is_alias, most - round(record.score))
        if record.kind == Kind.CLUB and spelling_of(name) in self._towns:
            return LABEL
        if (
            is_alias
            and record.kind.type == "LOC"
            and self._towns.get(spelling_of(name), record) is not record
        ):
            points += 2 * _SHORT_ALIAS  # A town's old name is another's present one.
        if is_alias and lang in ("", ENGLISH) and name.isascii():
            points += _SHORT_ALIAS
        if record.kind.type == "LOC" and record.country and record.score < _FAMOUS:
            points += _SMALL_PLACE
        if self._keys[ENGLISH].is_given_name(word) and (is_alias or record.score < _FAMOUS):
            points += _SHORT_ALIAS * (1 + is_alias)
        return points - _doubt(record, lang, word, _COMMON_WORD)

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


@cache
def _frequencies(lang: str) -> Mapping[str, float]:
    from wordfreq import available_languages, get_frequency_dict

    return get_frequency_dict(lang, "small") if lang in available_languages("small") else {}


def _doubt(record: Record, lang: str, word: str, common: float) -> int:
    """A word that is far commoner than its entity is famous mostly means something else."""
    frequency = _frequencies(lang or ENGLISH).get(word, 0)
    if frequency < common or record.score >= _FAMOUS:
        return 0
    return min(_MOST_DOUBT, round(_DOUBLED_FREQUENCY * (1 + log2(frequency / common))))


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

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from jrcnorm.language.rule_files import name_part
from jrcnorm.linking.keys import country_of, in_country, is_national, name_words
from jrcnorm.linking.known_keys import load_key_maker, load_known_keys
from jrcnorm.storage.resources import Resources
from jrcnorm.table.spans import Answer
from jrcnorm.text.caching import text_cache

_LONGEST_ABBREVIATION = 6
_MOST_NAMESAKES = 20
_COUNTRY = re.compile("iso:[A-Z]{2}")


class Identity(NamedTuple):
    id: str
    known: bool
    words: tuple[str, ...]
    national: bool = False
    """Each country has one of this name."""


class Linker:
    def __init__(self, lang: str, resources: Resources) -> None:
        self._keys = load_key_maker(lang, resources)
        self._known = load_known_keys(resources)
        self.identity = text_cache(self._identity, 30_000)

    def _identity(self, lemma: str, kind: str | None, known_id: str) -> Identity:
        words = tuple(name_words(lemma))
        if known_id:
            return Identity(known_id, True, words)
        # "польский" stands for Poland. With a capital it might be a surname.
        adjective = len(words) == 1 and lemma.islower() and name_part("place_adjective").fullmatch(words[0])
        if adjective and (country := country_of(self._keys.concept(words[0]))):
            return Identity("iso:" + country, True, words)
        key = self._keys.key(lemma, kind)
        if entity_id := self._known.get(key) or self._without_descriptor(lemma, kind, words):
            return Identity(entity_id, True, words)
        if is_national(key):
            return Identity(key, False, words, national=True)
        # One unknown word does not tell a person from a company, so its id must not depend on that guess.
        return Identity(
            key.replace("per:", "name:") if kind == "PER" and len(words) == 1 else key, False, words
        )

    def _without_descriptor(self, lemma: str, kind: str | None, words: Sequence[str]) -> str | None:
        """The known name in "Republika Slovenija" or "агентство Reuters"."""
        # With a capital, the word is a part of the name: "Gazeta Polska".
        describes = len(words) > 1 and (kind == "LOC" or (lemma[0].islower() and kind != "PER"))
        concept = self._keys.concept(words[0]) if describes else ""
        if not concept or not name_part("descriptor").fullmatch(concept):
            return None
        entity_id = self._known.get(self._keys.key(lemma.partition(" ")[2], kind), "")
        # The state of New York is not the city.
        return entity_id if entity_id.startswith("geonames:") == (concept == "city") else None

    def _join_countries(self, identities: Sequence[Identity], ids: list[str]) -> None:
        """An institution that every country has is that of the country which the document names most."""
        countries = Counter(entity for entity in ids if _COUNTRY.fullmatch(entity)).most_common(2)
        if not countries or (len(countries) > 1 and countries[0][1] == countries[1][1]):
            return
        for index, identity in enumerate(identities):
            if identity.national:
                key = in_country(identity.id, countries[0][0].removeprefix("iso:"))
                ids[index] = self._known.get(key, key)

    def ids(self, text: str, answers: Sequence[Answer]) -> list[str]:
        identities = [self.identity(a.lemma, a.type, a.match.name.id if a.match else "") for a in answers]
        ids = [identity.id for identity in identities]
        if len(answers) > 1:
            self._join_persons(answers, identities, ids)
            if any(identity.national for identity in identities):
                self._join_countries(identities, ids)
            _join_abbreviations(text, answers, identities, ids)
        return ids

    def _join_persons(
        self, answers: Sequence[Answer], identities: Sequence[Identity], ids: list[str]
    ) -> None:
        """A surname, a given name or a name with initials joins the full name that it is part of."""
        bearers: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)
        introduced: dict[str, int] = {}
        partial: dict[Identity, list[int]] = defaultdict(list)
        for index, (answer, identity) in enumerate(zip(answers, identities, strict=True)):
            if answer.type == "PER" and identity.words:
                if len(identity.words) > 1 and len(identity.words[0]) > 1:
                    introduced.setdefault(identity.id, index)
                    for word in identity.words:
                        bearers[word].setdefault(identity.id, identity.words)
                if not answer.listed:
                    partial[identity].append(index)
        for identity, places in partial.items():
            candidates = bearers.get(identity.words[-1], {})
            if len(candidates) > _MOST_NAMESAKES:
                continue
            fuller = [person for person, words in candidates.items() if _is_part(identity.words, words)]
            if len(fuller) > 1 and identity.id not in fuller:
                # Of several bearers, it is the one whom the text had named before first using the short name.
                fuller = [person for person in fuller if introduced[person] < places[0]]
            if len(fuller) == 1:
                for index in places:
                    ids[index] = fuller[0]


def _is_part(short: tuple[str, ...], full: tuple[str, ...]) -> bool:
    if len(short) == 1:
        return len(short[0]) > 1
    if len(short[0]) == 1:
        return full[0].startswith(short[0]) or (short[-1] == full[0] and full[1].startswith(short[0]))
    return len(short) < len(full) and (
        short == full[-len(short) :]
        or (short == full[: len(short)] and bool(name_part("patronymic").fullmatch(short[-1])))
    )


def _join_abbreviations(
    text: str, answers: Sequence[Answer], identities: Sequence[Identity], ids: list[str]
) -> None:
    """An abbreviation joins the name that it follows in brackets, or the only name with its initials."""
    short = [
        index
        for index, answer in enumerate(answers)
        if 1 < len(answer.lemma) <= _LONGEST_ABBREVIATION
        and answer.lemma[-1].isupper()
        and answer.type != "PER"
    ]
    if not short:
        return
    by_initials: dict[str, set[str]] = defaultdict(set)
    for identity in {identities[at] for at, answer in enumerate(answers) if answer.type not in ("PER", None)}:
        if len(identity.words) > 1:
            by_initials["".join([word[0] for word in identity.words])].add(identity.id)
            by_initials["".join([word[0] for word in identity.words if len(word) > 2])].add(identity.id)
    ending_at = {answer.parts[-1][1]: index for index, answer in enumerate(answers)}
    renamed: dict[str, str] = {}
    for index in short:
        start, abbreviation = answers[index].parts[0][0], identities[index]
        before = ending_at.get(start - 2) if text[start - 2 : start] == " (" else None
        expansions = by_initials.get("".join(abbreviation.words), set())
        if (
            before is not None
            and len(identities[before].words) > 1
            and answers[before].type == answers[index].type
        ):
            if answers[index].listed or (abbreviation.known and not identities[before].known):
                renamed[ids[before]] = abbreviation.id
            elif not abbreviation.known or ids[before] in expansions:
                renamed[abbreviation.id] = ids[before]
        elif len(expansions) == 1 and not abbreviation.known:
            renamed.setdefault(abbreviation.id, next(iter(expansions)))
    ids[:] = [renamed.get(entity, entity) for entity in ids]

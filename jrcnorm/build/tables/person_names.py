"""Given names and surnames from outside the corpora, by the grammar's lists: given_m, surname_f and so on."""

import csv
from collections import Counter, defaultdict
from functools import cache
from importlib import import_module
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from random import Random

import regex

from jrcnorm.build.tables.wikidata_names import wikidata_names
from jrcnorm.language import Language, sharing_tables
from jrcnorm.language.rule_files import name_part

NameLists = dict[str, set[str]]

_FAKER_LISTS = {
    "first_names_male": ["given_m"],
    "first_names_female": ["given_f"],
    "last_names_male": ["surname_m"],
    "male_last_names": ["surname_m"],
    "last_names_female": ["surname_f"],
    "unisex_last_names": ["surname_m", "surname_f"],
}
_ONE_WORD = regex.compile(r"\p{Lu}\p{Ll}{2,}")
_FOREIGN_SURNAMES = 12_000
_FEWEST_BEARERS, _ONE_GENDER_SHARE = 2, 0.8
_DECLINED_PEOPLE = 5_000  # The best known, whose surnames the word table has in every case.
_FOREIGN_LOCALES = (
    "en",
    "de_DE",
    "fr_FR",
    "es_ES",
    "it_IT",
    "nl_NL",
    "pt_BR",
    "sv_SE",
    "tr_TR",
    "en_IN",
    "hu_HU",
)
MASCULINE_SURNAME = regex.compile(r"(?:[oeоеє][vwв]|[иі]н|[sсcц]ь?[kк][iyýиі][jйy]?)$")
_FEMININE_SURNAME = regex.compile(r"(?:[oeоеє][vwв]|[иі]н|[sсcц]ь?[kк])[aáа](?:я|ya|ja)?$")


def _faker_names(locale: str) -> NameLists:
    module = f"faker.providers.person.{locale}"
    lists: NameLists = defaultdict(set)
    for attribute, targets in _FAKER_LISTS.items() if find_spec(module) else ():
        provider = import_module(module).Provider
        for target in targets:
            lists[target].update(filter(_ONE_WORD.fullmatch, vars(provider).get(attribute, ())))
    return lists


def _wikidata_people(data: Path, language: Language, most: int | None) -> NameLists:
    """The surnames of the `most` best known people have their gender; the others are just name parts."""
    lists: NameLists = defaultdict(set)
    genders: dict[str, Counter[str]] = defaultdict(Counter)
    homes = {member.country for member in sharing_tables(language.code)}
    people = [name for name in wikidata_names(data, language) if name.type == "PER"]
    for number, person in enumerate(people):
        given, *others = person.name.split()
        lists["name_part"].update(filter(_ONE_WORD.fullmatch, [given, *others]))
        if person.gender and len(others) == 1 and all(map(_ONE_WORD.fullmatch, (given, *others))):
            native = person.country in homes
            genders[given][person.gender] += _FEWEST_BEARERS if native else 1
            if most is None or number < most:
                lists[f"{'' if native or most else 'foreign_'}surname_{person.gender}"].add(others[0])
    for given, counts in genders.items():
        [(gender, count)] = counts.most_common(1)
        if count >= max(_FEWEST_BEARERS, _ONE_GENDER_SHARE * counts.total()):
            lists[f"given_{gender}"].add(given)
    lists["name_part"] -= lists["given_m"] | lists["given_f"]
    return lists


def shippable_names(data: Path, language: Language, people: int | None = _DECLINED_PEOPLE) -> NameLists:
    """Native names, foreign given names in the language's letters, and `name_part`: any part of any name."""
    lists, alphabet = _wikidata_people(data, language, people), set(language.letters)
    for kind, names in _faker_names(f"{language.code}_{language.country}").items():
        lists[kind] |= names
    foreign = [_faker_names(locale) for locale in _FOREIGN_LOCALES]
    men, women = (
        {name.lower() for names in foreign for name in names[kind]} for kind in ("given_m", "given_f")
    )
    for group in spelling_groups():
        spelled = {word.capitalize() for word in group if len(word) > 2 and alphabet.issuperset(word)}
        lists["name_part"] |= spelled
        for kind, own, other in (("given_m", men, women), ("given_f", women, men)):
            if not own.isdisjoint(group) and other.isdisjoint(group):
                lists[kind] |= {word for word in spelled if language.script != "Latin" or word.lower() in own}
    return lists


@cache
def spelling_groups() -> list[list[str]]:
    """Spellings of one name part across scripts, in lower case, from rigour."""
    text = (files("rigour") / "data" / "names" / "persons.txt").read_text(encoding="utf-8")
    return [line.partition(" => ")[0].split(", ") for line in text.splitlines()]


def training_names(data: Path, language: Language, native: NameLists, random: Random) -> NameLists:
    """Adds to the `shippable_names` of all people those that may be trained on but not shipped."""
    lists = defaultdict(set, {kind: set(words) for kind, words in native.items()})
    alphabet = set(language.letters)
    for kind in ("surname_m", "surname_f"):
        foreign = sorted(lists.pop(f"foreign_{kind}", ()))
        lists[kind].update(random.sample(foreign, min(len(foreign), _FOREIGN_SURNAMES // 2)))
    parts = sorted(lists.pop("name_part") - lists["given_m"] - lists["given_f"])
    for part in random.sample(parts, min(len(parts), _FOREIGN_SURNAMES)):
        feminine, masculine = _FEMININE_SURNAME.search(part), MASCULINE_SURNAME.search(part)
        lists["surname_f" if feminine or (not masculine and random.random() < 0.3) else "surname_m"].add(part)
    if language.script == "Cyrillic":
        lines = (data / "names" / "wd-translit-ru" / "wd_russian_80").read_text(encoding="utf-8").splitlines()
        for line in random.sample(lines, _FOREIGN_SURNAMES):
            surname = line.split("\t")[1].replace(" ", "")
            if alphabet.issuperset(surname) and not name_part("feminine").search(surname):
                lists["surname_m"].add(surname.capitalize())
    for folder in language.sources.get("name_lists", ()):
        for kind, name in (("given", "firstnames"), ("surname", "surnames")):
            with (data / "names" / folder / f"{name}.gender.tsv").open(encoding="utf-8-sig") as file:
                for row in csv.DictReader(file, delimiter="\t"):
                    if gender := {"мр": "m", "жр": "f"}.get(row["gender"]):
                        lists[f"{kind}_{gender}"].add(row["lemma"].capitalize())
    return {name: set(filter(_ONE_WORD.fullmatch, words)) for name, words in lists.items()}

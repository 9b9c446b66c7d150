import csv
from collections import defaultdict
from functools import cache
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from random import Random

import regex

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
_MASCULINE_SURNAME = regex.compile(r"(?:[oeоеє][vwв]|[иі]н|[sсcц]ь?[kк][iyýиі][jйy]?)$")
_FEMININE_SURNAME = regex.compile(r"(?:[oeоеє][vwв]|[иі]н|[sсcц]ь?[kк])[aáа](?:я|ya|ja)?$")


def _faker_names(locale: str) -> NameLists:
    provider = import_module(f"faker.providers.person.{locale}").Provider
    lists: NameLists = defaultdict(set)
    for attribute, targets in _FAKER_LISTS.items():
        for target in targets:
            lists[target].update(filter(_ONE_WORD.fullmatch, vars(provider).get(attribute, ())))
    return lists


def shippable_names(lang: str, alphabet: set[str]) -> NameLists:
    """Native names, foreign given names in the language's letters, and `name_part`: any part of any name."""
    from babel.core import get_global

    lists = _faker_names(f"{lang}_{get_global('likely_subtags')[lang][-2:]}")
    foreign = [_faker_names(locale) for locale in _FOREIGN_LOCALES]
    men, women = (
        {name.lower() for names in foreign for name in names[kind]} for kind in ("given_m", "given_f")
    )
    for group in spelling_groups():
        spelled = {word.capitalize() for word in group if len(word) > 2 and alphabet.issuperset(word)}
        lists["name_part"] |= spelled
        for kind, own, other in (("given_m", men, women), ("given_f", women, men)):
            if not own.isdisjoint(group) and other.isdisjoint(group):
                lists[kind] |= {word for word in spelled if "a" not in alphabet or word.lower() in own}
    return lists


@cache
def spelling_groups() -> list[list[str]]:
    """Spellings of one name part across scripts, in lower case, from rigour."""
    text = (files("rigour") / "data" / "names" / "persons.txt").read_text(encoding="utf-8")
    return [line.partition(" => ")[0].split(", ") for line in text.splitlines()]


def training_names(data: Path, lang: str, alphabet: set[str], random: Random) -> NameLists:
    """Adds the names that may be trained on but not shipped. Those outside the alphabet are left out."""
    lists = defaultdict(set, shippable_names(lang, alphabet))
    parts = sorted(lists.pop("name_part") - lists["given_m"] - lists["given_f"])
    for part in random.sample(parts, min(len(parts), _FOREIGN_SURNAMES)):
        feminine, masculine = _FEMININE_SURNAME.search(part), _MASCULINE_SURNAME.search(part)
        lists["surname_f" if feminine or (not masculine and random.random() < 0.3) else "surname_m"].add(part)
    latin = "a" in alphabet
    with (data / "names" / "politicians" / "wikidata_labels.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            words, gender = row["label"].split(), row["gender"][:1]
            foreign = latin and row["lang"] == "en" and row["label"].isascii()
            if len(words) == 2 and gender in ("m", "f") and (row["lang"] == lang or foreign):
                lists[f"given_{gender}"].add(words[0])
                lists[f"surname_{gender}"].add(words[1])
    if not latin:
        lines = (data / "names" / "wd-translit-ru" / "wd_russian_80").read_text(encoding="utf-8").splitlines()
        for line in random.sample(lines, _FOREIGN_SURNAMES):
            surname = line.split("\t")[1].replace(" ", "")
            if alphabet.issuperset(surname) and not name_part("feminine").search(surname):
                lists["surname_m"].add(surname.capitalize())
        for kind, name in (("given", "firstnames"), ("surname", "surnames")):
            with (data / "names" / "petrovich-eval" / f"{name}.gender.tsv").open(
                encoding="utf-8-sig"
            ) as file:
                for row in csv.DictReader(file, delimiter="\t"):
                    gender = {"мр": "m", "жр": "f"}.get(row["gender"])
                    if gender and "ы" in alphabet:
                        lists[f"{kind}_{gender}"].add(row["lemma"].capitalize())
    return {name: set(filter(_ONE_WORD.fullmatch, words)) for name, words in lists.items()}

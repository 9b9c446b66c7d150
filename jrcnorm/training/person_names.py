"""Given names and surnames from outside the corpora, by the grammar's lists: given_m, surname_f and so on."""

import csv
from collections import defaultdict
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from random import Random

import regex

from jrcnorm.linking.keys import name_part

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


def shippable_names(lang: str) -> NameLists:
    from babel.core import get_global

    provider = import_module(f"faker.providers.person.{lang}_{get_global('likely_subtags')[lang][-2:]}").Provider
    lists = defaultdict(set)
    for attribute, targets in _FAKER_LISTS.items():
        for target in targets:
            lists[target].update(filter(_ONE_WORD.fullmatch, vars(provider).get(attribute, ())))
    return lists


def spelling_groups() -> list[list[str]]:
    """Spellings of one name part across scripts, in lower case, from rigour."""
    text = (files("rigour") / "data" / "names" / "persons.txt").read_text(encoding="utf-8")
    return [line.partition(" => ")[0].split(", ") for line in text.splitlines()]


def training_names(data: Path, lang: str, alphabet: set[str], random: Random) -> NameLists:
    """Adds the names that may be trained on but not shipped. Those outside the alphabet are left out."""
    lists = defaultdict(set, shippable_names(lang))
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
            with (data / "names" / "petrovich-eval" / f"{name}.gender.tsv").open(encoding="utf-8-sig") as file:
                for row in csv.DictReader(file, delimiter="\t"):
                    gender = {"мр": "m", "жр": "f"}.get(row["gender"])
                    if gender and "ы" in alphabet:
                        lists[f"{kind}_{gender}"].add(row["lemma"].capitalize())
    return {name: set(filter(_ONE_WORD.fullmatch, words)) for name, words in lists.items()}

"""The names that generated examples are filled with."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from random import Random

from jrcnorm.build.tables.dictionaries import Entry
from jrcnorm.build.tables.grammar_tags import slots
from jrcnorm.build.tables.person_names import MASCULINE_SURNAME, NameLists
from jrcnorm.build.tables.wikidata_names import KnownName
from jrcnorm.language import Language

_KNOWN_PEOPLE, _FROM_DICTIONARY, _COMMON_WORDS, _COINED = 8_000, 8_000, 2_000, 20_000
_LIST_OF_TAG = (
    (re.compile("PROPN:Nom/Sing/MascAnim"), "surname_m"),
    (re.compile("PROPN:Nom/Sing/FemAnim"), "surname_f"),
    (re.compile(r"PROPN:Nom/Sing/\w+Inan|NOUN:nomn:sing.*Geox"), "place"),
)
_SHORTEST_TAIL = 4


def known_entries(
    names: Sequence[KnownName], language: Language, dictionary: Mapping[str, Entry]
) -> NameLists:
    """People, and the organisations and places whose head the dictionary knows, with their word classes."""
    lists: NameLists = defaultdict(set)
    people = [name for name in names if name.type == "PER" and name.gender and name.name.count(" ") == 1]
    for person in people[:_KNOWN_PEOPLE]:
        given, surname = person.name.split()
        if (given + surname).isalpha():
            lists[f"PER_{person.gender}"].add(
                f"{given}/given_{person.gender} {surname}/surname_{person.gender}"
            )
    for name in names if "gen" in language.declension.cases else ():
        if name.own and name.type != "PER" and (entry := _declining(name.name.split(), language, dictionary)):
            lists[name.type].add(entry)
    return lists


def _declining(words: list[str], language: Language, dictionary: Mapping[str, Entry]) -> str | None:
    entries = [dictionary.get(language.alphabet.fold(word)) if word.isalpha() else None for word in words]
    own = [
        {slot for tag in entry.tags.split() for slot in slots(tag)} if entry else set() for entry in entries
    ]

    def genders(at: int, pos: str) -> set[str]:
        return {slot.gender[0].lower() for slot in own[at] if slot[:3] == (pos, "Nom", "Sing")}

    head = next((at for at in range(len(words)) if not genders(at, "ADJ")), len(words))
    if len(words) < 2 or head == len(words) or len(genders(head, "NOUN")) != 1:
        return None
    [gender], end = genders(head, "NOUN"), head + 1
    # Where no genitive can start, an adjective follows its noun.
    while end < len(words) and gender in genders(end, "ADJ") and all(slot.case != "Gen" for slot in own[end]):
        end += 1
    unclear = end < len(words) and (not entries[end] or genders(end, "ADJ") or genders(end, "NOUN"))
    if unclear or any(gender not in genders(at, "ADJ") for at in range(head)):
        return None
    declining = [f"{word}/{'noun' if at == head else 'adj'}_{gender}" for at, word in enumerate(words[:end])]
    return " ".join(declining + words[end:])


def dictionary_names(
    dictionary: Mapping[str, Entry], frequencies: Mapping[str, float], random: Random
) -> NameLists:
    """Its proper names, and common words, which are surnames and brands too: Заяц, Мельников."""
    proper, common = defaultdict(list), defaultdict(list)
    for word, entry in dictionary.items():
        if len(word) < _SHORTEST_TAIL or not word.isalpha():
            continue
        tags = entry.tags
        if kind := next((kind for pattern, kind in _LIST_OF_TAG if pattern.search(tags)), None):
            proper[kind].append(word)
        elif frequencies.get(word, 0) > 2:
            own = {(*slot[:3], slot.gender[0]) for tag in tags.split() for slot in slots(tag)}
            if ("NOUN", "Nom", "Sing", "M") in own:
                common["surname_m"].append(word)
                common["brand"].append(word)
            elif ("NOUN", "Gen", "Plur", "M") in own and MASCULINE_SURNAME.search(word):
                common["surname_m"].append(word)
    lists: NameLists = defaultdict(set)
    for pools, most in ((proper, _FROM_DICTIONARY), (common, _COMMON_WORDS)):
        for kind, words in pools.items():
            lists[kind].update(map(str.capitalize, random.sample(words, min(len(words), most))))
    return lists


def coined(names: Iterable[str], random: Random) -> set[str]:
    """One name's start and another's end, joined where they share two letters.

    Most names in the news are in no table, and the network must learn what to make of such.
    """
    known = sorted({name for name in names if name.isalpha() and len(name) > _SHORTEST_TAIL})
    heads = defaultdict(list)
    for name in known:
        for at in range(1, min(len(name) - 2, 6)):
            heads[name[at : at + 2]].append(name[:at])
    made = set()
    for name in random.choices(known, k=_COINED) if known else ():
        at = random.randint(max(len(name) - _SHORTEST_TAIL - 3, 1), len(name) - _SHORTEST_TAIL)
        if starts := heads.get(name[at : at + 2]):
            made.add(random.choice(starts) + name[at:])
    return made.difference(known)

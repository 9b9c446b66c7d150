from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

import regex

from jrcnorm.build.tables.corpus_names import commonest
from jrcnorm.build.tables.person_names import spelling_groups
from jrcnorm.build.tables.places import Place
from jrcnorm.language.rule_files import rule_rows
from jrcnorm.lexicon.names import ATTESTED, Name, name_key
from jrcnorm.linking.keys import KeyMaker, is_national, sound_key
from jrcnorm.linking.known_keys import weight
from jrcnorm.text.alphabet import fold

Lexicons = dict[str, list[Name]]
ByLanguage = Mapping[str, Mapping[str, Name]]  # And then by key.

_CYRILLIC, _LATIN = regex.compile(r"\p{Cyrillic}{3,}"), regex.compile(r"\p{Latin}{2,}")
_SLAVIC_ENDING = regex.compile(r"(?:[оеє]ва?|[ую]к|нко|вич|[сц]ь?к(?:ий|ая|а|и))$")
_SLAVIC_SPELLING = regex.compile("[čć]|cz")
_CONSONANTS = str.maketrans("jsk", "ggg", "aioeu")  # English g and ch may sound as any.


def place_names(places: Sequence[Place], capitals: Mapping[str, float]) -> dict[str, Name]:
    """One place per key, leaving out those that news mostly writes as a common word."""
    names: dict[str, Name] = {}
    for place in places:
        key = name_key(place.name)
        if capitals.get(key, 1) > 0.5 or not place.rank:
            names.setdefault(key, Name(place.name, place.id, "LOC"))
    return names


def joined_names(corpus: Mapping[str, Name], public: Mapping[str, Name]) -> list[Name]:
    """A corpus's name comes first. A place stays beside it only as a homograph of another type."""
    own = {key: name for key, name in corpus.items() if name.type or key not in public}
    others = (name for key, name in public.items() if key not in own or name.type == "LOC" != own[key].type)
    return [*own.values(), *others]


def unified_lexicons(corpus: ByLanguage, public: ByLanguage, keys: Mapping[str, KeyMaker]) -> Lexicons:
    """A corpus's name takes the public id of that name, and a person labelled twice keeps one id."""
    namesakes: dict[str, list[str]] = defaultdict(list)
    for lang, names in corpus.items():
        for key, name in names.items():
            if name.id and name.type == "PER" and " " in key:
                namesakes[keys[lang].key(name.name, "PER")] += [name.id] * weight(name)
    renamed = _renamed_ids(corpus, public)

    def entity_id(lang: str, key: str, name: Name) -> str:
        if name.type == "PER" and " " in key and (ids := namesakes.get(keys[lang].key(name.name, "PER"))):
            return commonest(ids)[0]
        twin = public[lang].get(key)
        unsure_place = twin and twin.type == name.type == "LOC" and (weight(name) == 1 or not name.id)
        if twin and (twin.reliability or unsure_place):
            return twin.id
        # "Supreme Court" names another entity in each country.
        return "" if is_national(keys[lang].key(name.name, name.type)) else renamed.get(name.id, name.id)

    return {
        lang: joined_names(
            {key: name._replace(id=entity_id(lang, key, name)) for key, name in names.items()}, public[lang]
        )
        for lang, names in corpus.items()
    }


def _renamed_ids(corpus: ByLanguage, public: ByLanguage) -> dict[str, str]:
    """A corpus's id becomes a public one if it is a place of that name, or if most of its names are well known."""
    votes: dict[str, list[str]] = defaultdict(list)
    totals: Counter[str] = Counter()
    for lang, names in corpus.items():
        for key, name in names.items():
            totals[name.id] += weight(name) * (name.type != "LOC")
            twin = public[lang].get(key)
            if name.id and twin and (twin.type == name.type == "LOC" or twin.reliability):
                votes[name.id] += [twin.id] * weight(name)
    return {old: commonest(new)[0] for old, new in votes.items() if len(new) * 2 >= totals[old]}


def spellings() -> dict[str, str]:
    """Cyrillic name parts whose usual Latin spelling the rules miss, such as Джордж and George."""
    from wordfreq import zipf_frequency

    originals: dict[str, set[str]] = defaultdict(set)
    for group in spelling_groups():
        for word in filter(_CYRILLIC.fullmatch, group):
            originals[fold(word)].update(filter(_LATIN.fullmatch, group))
    table = {}
    for word, latin in sorted(originals.items()):
        key = sound_key(word)
        # Slavic news spells a Slavic name by its sound, whatever English does: Ševčuk, not Shevchuk.
        if _SLAVIC_ENDING.search(word) or any(
            _SLAVIC_SPELLING.search(n) and sound_key(n) == key for n in latin
        ):
            continue
        exact = max((zipf_frequency(name, "en") for name in latin if sound_key(name) == key), default=0)
        # A spelling by sound that is in use yields only to a far commoner one with the same consonants.
        near = [
            (zipf_frequency(name, "en"), name)
            for name in latin
            if _sounds_near(key, sound_key(name), not exact)
        ]
        if near and max(near)[0] > exact + 1:
            table[word] = max(near)[1]
    written = {
        word: original for original, words in rule_rows("name_spellings.tsv") for word in words.split()
    }
    table |= written
    # Each word leads straight to its last original.
    return {word: table.get(original, original) for word, original in table.items()}


def _sounds_near(first: str, second: str, loosely: bool) -> bool:
    """The same gender ending, and nearly the same consonants: Иван is not John."""
    left, right = first.translate(_CONSONANTS), second.translate(_CONSONANTS)
    near = regex.fullmatch(f"(?:{regex.escape(left)}){{e<={int(loosely)}}}", right)
    shared = len(set(left) & set(right))
    return first.endswith("a") == second.endswith("a") and near is not None and shared >= min(len(left), 2)


def well_known_names(lang: str) -> dict[str, Name]:
    """By key."""
    header, *rows = rule_rows("well_known.tsv")
    names = [
        Name(name, row[0], row[1], reliability=ATTESTED)
        for row in rows
        for column in ("any", lang)
        for name in row[header.index(column)].split("/")
        if name
    ]
    return {name_key(name.name): name for name in names}

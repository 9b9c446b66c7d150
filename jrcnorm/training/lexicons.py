"""Joins the corpora's names and the public places into lexicons with one id per entity."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import regex

from jrcnorm.known.lexicon import name_keys
from jrcnorm.known.name import ATTESTED, Name
from jrcnorm.linking.keys import KeyMaker, sound_key
from jrcnorm.text.alphabet import fold
from jrcnorm.training.corpus_names import commonest
from jrcnorm.training.person_names import spelling_groups
from jrcnorm.training.places import Place

Lexicons = dict[str, list[Name]]

_CYRILLIC, _LATIN = regex.compile(r"\p{Cyrillic}{3,}"), regex.compile(r"\p{Latin}{2,}")
_SLAVIC_ENDING = regex.compile(r"(?:[оеє]ва?|[ую]к|нко|вич|[сц]ь?к(?:ий|ая|а|и))$")
_SLAVIC_SPELLING = regex.compile("[čć]|cz")
_CONSONANTS = str.maketrans("jsk", "ggg", "aioeu")  # English g and ch may sound as any.


def place_names(places: Sequence[Place], capitals: Mapping[str, float]) -> dict[str, Name]:
    """One place per key, leaving out those that news mostly writes as a common word."""
    names: dict[str, Name] = {}
    for key, place in zip(name_keys(place.name for place in places), places, strict=True):
        if capitals.get(key, 1) > 0.5 or not place.rank:
            names.setdefault(key, Name(place.name, place.id, "LOC"))
    return names


def joined_names(corpus: Mapping[str, Name], places: Mapping[str, Name]) -> list[Name]:
    """A corpus's name comes first. A place stays beside it only as a homograph of another type."""
    own = [name for key, name in corpus.items() if name.type or key not in places]
    return own + [place for key, place in places.items() if key not in corpus or corpus[key].type != "LOC"]


def unified_lexicons(
    corpus: Mapping[str, Mapping[str, Name]],
    places: Mapping[str, Mapping[str, Name]],
    keys: Mapping[str, KeyMaker],
) -> Lexicons:
    """A corpus's place takes the public id of its name, and a person labelled twice keeps one id."""
    votes: dict[str, list[str]] = defaultdict(list)
    namesakes: dict[str, list[str]] = defaultdict(list)
    for lang, names in corpus.items():
        for key, name in names.items():
            if name.id and name.type == "LOC" and key in places[lang]:
                votes[name.id] += [places[lang][key].id] * _weight(name)
            elif name.id and name.type == "PER" and " " in key:
                namesakes[keys[lang].key(name.name, "PER")] += [name.id] * _weight(name)
    public_ids = {entity_id: commonest(public)[0] for entity_id, public in votes.items()}

    def unified(lang: str, key: str, name: Name) -> Name:
        if name.type == "PER" and " " in key and (ids := namesakes.get(keys[lang].key(name.name, "PER"))):
            return name._replace(id=commonest(ids)[0])
        if name.type == "LOC" and key in places[lang] and (_weight(name) == 1 or not name.id):
            return name._replace(id=places[lang][key].id)
        return name._replace(id=public_ids.get(name.id, name.id))

    return {
        lang: joined_names({key: unified(lang, key, name) for key, name in names.items()}, places[lang])
        for lang, names in corpus.items()
    }


def _weight(name: Name) -> int:
    return 5 if name.reliability > ATTESTED else 1


def entity_key_rows(lexicons: Lexicons, keys: Mapping[str, KeyMaker]) -> Iterator[str]:
    """The id of each computed key, so that a name known in one language is known in all."""
    votes: dict[str, Counter[str]] = defaultdict(Counter)
    for lang, names in lexicons.items():
        for name in names:
            if name.id:
                votes[keys[lang].key(name.name, name.type)][name.id] += _weight(name) + (name.reliability > 0)
    for key, ids in sorted(votes.items()):
        entity_id, count = ids.most_common(1)[0]
        if count > ids.total() / 2:
            yield f"{key}\t{entity_id}"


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
    return table


def _sounds_near(first: str, second: str, loosely: bool) -> bool:
    """The same gender ending, and nearly the same consonants: Иван is not John."""
    left, right = first.translate(_CONSONANTS), second.translate(_CONSONANTS)
    near = regex.fullmatch(f"(?:{regex.escape(left)}){{e<={int(loosely)}}}", right)
    shared = len(set(left) & set(right))
    return first.endswith("a") == second.endswith("a") and near is not None and shared >= min(len(left), 2)

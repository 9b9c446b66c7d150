"""Learns the usual Latin spelling of each sound from names in several languages: Джордж is George."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from importlib.resources import files

import regex

from jrcnorm.build.entities.records import ENGLISH, LABEL, Record, words_of
from jrcnorm.language.rule_files import rule_rows
from jrcnorm.linking import sounds
from jrcnorm.linking.glossary import COUNTRY
from jrcnorm.linking.keys import STEM, slug, stem
from jrcnorm.linking.table import Kind
from jrcnorm.spelling.keys import word_keys
from jrcnorm.spelling.latin import romanised
from jrcnorm.text.alphabet import fold

_CYRILLIC = regex.compile(r"\p{Cyrillic}{3,}")
_LISTED_VOTE = 0.3  # Of a list of variants, beside one entity's two labels.
_ENGLISH_WORDS, _SHORT = 60_000, 3
_NOTABLE, _PLACE_IN_OTHER_NAMES, _SHORTEST_STEM = 28, 60, 4

sound, _keys = cache(sounds.sound), cache(word_keys)


def usual_spellings(records: Collection[Record]) -> dict[str, str]:
    """By sound, and for places by `STEM` and their stem. A given name has a capital."""
    from wordfreq import top_n_list

    spelled: dict[str, Counter[str]] = defaultdict(Counter)
    votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    as_given: Counter[str] = Counter()
    for record in records:
        is_person, english = record.kind.type == "PER", words_of(record.label)
        if not (is_person or record.score >= _NOTABLE):
            continue
        for word in filter(_is_word, english):
            spelled[sound(word)][word] += 1
            votes[sound(word)][sound(word)] += 1
        if is_person and len(english) > 1:
            as_given[sound(english[0])] += 1
            as_given[sound(english[-1])] -= 1
        for word, original in dict.fromkeys(_aligned(record, english)):
            votes[sound(word)][sound(original)] += 1
    for word in filter(_is_word, top_n_list("en", _ENGLISH_WORDS)):
        # They show how to spell a sound that no name has, and claim no other sound.
        if (key := sound(word)) not in spelled:
            spelled[key][word], votes[key][key] = 1, _LISTED_VOTE / 2
    for word, original in _listed_variants(spelled):
        votes[sound(word)][sound(original)] += _LISTED_VOTE * (1 - 1 / (1 + spelled[sound(original)].total()))
    best = {key: max(own, key=own.__getitem__) for key, own in votes.items()}
    best |= {key: key for key in spelled if len(key) <= _SHORT and as_given[best[key]] <= 0}
    for usual, others in rule_rows("name_spellings.tsv"):
        best |= {sound(fold(word)): sound(usual) for word in (usual, *others.split())}
        spelled[sound(usual)], as_given[sound(usual)] = Counter([usual]), 1
    table = {}
    for key, target in best.items():
        target = best[target]
        word = romanised(max(spelled[target], key=lambda own: (spelled[target][own], own == target))).replace(
            "'", ""
        )
        # A short sound is as likely to be a preposition or an abbreviation.
        table[key] = word.capitalize() if as_given[target] > 0 else word if len(key) > _SHORT else key
    return table | _place_stems(records)


def _is_word(word: str) -> bool:
    return len(word) > 1 and romanised(word).isascii() and word.replace("'", "").isalpha()


def _is_transcription(word: str, original: str) -> bool:
    if not _is_word(original) or len(word) < 2:
        return False
    key, other = sound(word), sound(original)
    # A feminine ending must not be lost or gained.
    same_gender = key.endswith("a") == other.endswith(("a", "ah"))
    return key == other or (same_gender and not set(_keys(word)).isdisjoint(_keys(original)))


def _aligned(record: Record, english: list[str]) -> Iterator[tuple[str, str]]:
    """The words of its labels in other languages, each with the English word that it transcribes."""
    for (lang, name), points in record.names.items():
        words = words_of(name)
        if points >= LABEL and lang not in ("", ENGLISH) and english and words:
            ends = (0, -1) if record.kind.type == "PER" else ()
            pairs = (
                zip(words, english, strict=True)
                if len(words) == len(english)
                else ((words[at], english[at]) for at in ends)
            )
            # The Latin name of a place or a firm is seldom a transcription: Lublaň is not Lublin.
            yield from (p for p in pairs if (ends or p[0] > "Ѐ") and _is_transcription(*p))


def _listed_variants(spelled: Collection[str]) -> Iterator[tuple[str, str]]:
    """From rigour's groups of spellings of one name."""
    for line in (files("rigour") / "data/names/persons.txt").read_text(encoding="utf-8").splitlines():
        if _CYRILLIC.search(line):
            group = line.partition(" => ")[0].split(", ")
            originals = [word for word in group if _is_word(word) and word < "Ѐ" and sound(word) in spelled]
            for word in map(fold, filter(_CYRILLIC.fullmatch, group)):
                yield from ((word, original) for original in originals if _is_transcription(word, original))


def _place_stems(records: Collection[Record]) -> dict[str, str]:
    """Warszawski and Варшавский stand for Warsaw."""
    places = [r for r in records if r.kind.type == "LOC" and r.label and r.score >= _PLACE_IN_OTHER_NAMES]
    stems: dict[str, Counter[Record]] = defaultdict(Counter)
    for record in places:
        for (_, name), points in record.names.items():
            if (
                points >= LABEL
                and len(words := words_of(name)) == 1
                and len(key := stem(words[0])) >= _SHORTEST_STEM
            ):
                stems[key][record] += 1
    table = {}
    for key, votes in stems.items():
        record = max(votes, key=lambda record: record.score)
        # Niger and Nigeria have one stem.
        if sum(other.kind == Kind.COUNTRY for other in votes) < 2:
            table[STEM + key] = (
                COUNTRY + record.country.lower() if record.kind == Kind.COUNTRY else slug(record.label)
            )
    return table

"""Tells a form of a name on the user's list from a near miss."""

from jrcnorm.language.declension import Declension
from jrcnorm.language.rule_files import name_part
from jrcnorm.lemmas.protocol import Reading
from jrcnorm.lexicon.matcher import Match
from jrcnorm.text.alphabet import fold

SURE_OF_ANOTHER_PERSON = 0.8
_LIKELY_NOMINATIVE, _SURE_OF_LISTED = 0.5, 0.95
_OTHER_GENDER = {"m": "f", "f": "m"}


def is_listed_name(typed: str, match: Match, reading: Reading, agrees: bool, declension: Declension) -> bool:
    """A form that the paradigms give is the listed name, unless it is clearly another person's.

    `agrees` says whether the classifier's reading is that name.
    """
    name, words = match.name, fold(typed).split()
    person = (name.type or reading.type) == "PER"
    if name.lemma and match.exact:
        return True
    if name.gender != "m" and len(words) > 1 and _without_added_feminine(reading.lemma) == fold(name.name):
        return True
    if name.gender and _of_other_gender(words, name.name.lower().split(), name.gender, declension):
        return False
    if person and _only_given_name_declined(words, fold(name.name).split(), declension):
        return agrees and reading.score >= _SURE_OF_LISTED
    if agrees or not match.declined:
        return agrees
    if not person:
        return True
    if fold(reading.lemma).split() == words:
        return reading.score < _LIKELY_NOMINATIVE  # "Leo Rutar" is a man, or a case of Lea Rutar.
    return bool(name.gender) or reading.score < SURE_OF_ANOTHER_PERSON


def _without_added_feminine(lemma: str) -> str | None:
    """Czech calls Angela Merkel "Angela Merkelová"."""
    foreign, found = name_part("added_feminine").subn("", fold(lemma))
    return foreign if found else None


def _only_given_name_declined(words: list[str], bases: list[str], declension: Declension) -> bool:
    """A man's surname would change too: "Федора Яцишин" is a woman, not a case of Федір Яцишин."""
    if words[0] == bases[0] or words[-1] != bases[-1] or not words[0].endswith(("a", "а", "я")):
        return False
    return bases[-1] not in (declension.inflect(bases[-1], "surname_m", "gen") or bases)


def _of_other_gender(words: list[str], bases: list[str], gender: str, declension: Declension) -> bool:
    def declines(base: str, word: str, as_gender: str) -> bool:
        return word in map(fold, declension.forms(base, f"given_{as_gender}", f"surname_{as_gender}"))

    return any(
        declines(base, word, _OTHER_GENDER[gender]) and not declines(base, word, gender)
        for base, word in zip(bases, words, strict=False)
    )

"""How likely two whole names are one: firms and places word by word, persons part by part."""

from collections.abc import Iterator
from functools import cache, cached_property
from math import prod
from typing import NamedTuple

from jrcnorm.spelling.given_names import GIVEN_NAMES, GivenNames
from jrcnorm.spelling.latin import romanised
from jrcnorm.spelling.legal_forms import firm_words
from jrcnorm.spelling.persons import Person, assembled, is_initial, parse_person
from jrcnorm.spelling.sounds import letter_table, script_of, sounds, word_pattern
from jrcnorm.spelling.words import WEIGHTS, WordMatcher
from jrcnorm.storage.resources import Resources

LIKELY = 0.5
_VARIANT, _REORDERED, _MIDDLE_NAME_LEFT_OUT = 0.95, 0.97, 0.9
_HOPELESS = 0.02
_LONGEST_ACRONYM = 4

Langs = tuple[str, str]


class PartMatch(NamedTuple):
    part: str
    """surname, given name, initial, middle name, patronymic, gender or generation; for a firm, word."""
    first: str
    second: str
    probability: float


class PersonMatch(NamedTuple):
    probability: float
    """That no part which both names have differs."""
    parts: tuple[PartMatch, ...]
    complete: bool
    """Whether both have a given name in full. If not, many people fit."""


class Matcher:
    def __init__(self, resources: Resources) -> None:
        self._resources = resources
        rows = (row.split("\t") for row in WEIGHTS.read(resources.spelling_weights))
        self.words = WordMatcher({feature: float(weight) for feature, weight in rows})

    @cached_property
    def given_names(self) -> GivenNames:
        return GivenNames(GIVEN_NAMES.read(self._resources.given_names), self.words)

    def names(self, first: str, second: str, first_lang: str = "", second_lang: str = "") -> float:
        """For anything but a person. It transcribes and does not translate."""
        return prod(part.probability for part in self.name_parts(first, second, first_lang, second_lang))

    def name_parts(
        self, first: str, second: str, first_lang: str = "", second_lang: str = ""
    ) -> list[PartMatch]:
        a, b = firm_words(first), firm_words(second)
        if not a or not b:
            return [PartMatch("word", first, second, float(first == second))]
        if len(a) != len(b):
            # Only a space or a hyphen may be missing, not a short word such as the B of a second team.
            if abs(len(sounds("".join(a))) - len(sounds("".join(b)))) >= min(map(len, a + b)):
                return [PartMatch("word", " ".join(a), " ".join(b), 0.0)]
            a, b = ["".join(a)], ["".join(b)]
        langs = first_lang, second_lang
        return [PartMatch("word", x, y, self.name_word(x, y, langs)) for x, y in zip(a, b, strict=True)]

    def name_word(self, a: str, b: str, langs: Langs) -> float:
        if list(filter(str.isdigit, a)) != list(filter(str.isdigit, b)):
            return 0.0
        shorter = min(len(a), len(b))
        if shorter <= _LONGEST_ACRONYM and (shorter < 3 or (a.isupper() and b.isupper())):
            return float(a.lower() == b.lower() or _same_letters(a, b, langs))
        return self.words(a, b, *langs)

    def persons(self, first: str, second: str, first_lang: str = "", second_lang: str = "") -> PersonMatch:
        return self.parsed_persons(parse_person(first), parse_person(second), (first_lang, second_lang))

    def parsed_persons(self, a: Person, b: Person, langs: Langs) -> PersonMatch:
        best = self._in_order(a, b, langs, 1.0)
        if best.probability < LIKELY:
            for x, y in self._other_readings(a, b):
                best = max(best, self._in_order(x, y, langs, _REORDERED), key=lambda match: match.probability)
        return best

    def _other_readings(self, a: Person, b: Person) -> Iterator[tuple[Person, Person]]:
        for reread in self._reordered(a, b):
            yield reread, b
        for reread in self._reordered(b, a):
            yield a, reread

    def _reordered(self, person: Person, other: Person) -> Iterator[Person]:
        if person.ordered:
            return
        generation = person.generation
        if person.patronymic:
            # Ana Marija Petrović has none.
            yield assembled((person.patronymic,), person.surname + person.given, generation, True)
            return
        words, count = person.words, len(other.surname)
        if len(person.surname) < count < len(words):
            yield assembled(words[-count:], words[:-count], generation, True)
        # Petr Pavel is not Pavel Petr, but Novák Jan is Jan Novák.
        known = self.given_names
        may_lead = words[0] not in known or (other.ordered and words[-1] not in known)
        if count < len(words) and may_lead and (other.given or words[-1] in known):
            yield assembled(words[:count], words[count:], generation, True)

    def gender(self, person: Person) -> str:
        """A patronymic tells best, then the given name: Casanova is no woman."""
        if person.patronymic or not person.given or is_initial(person.given[0]):
            return person.gender
        return self.given_names.gender(person.given[0]) or person.gender

    def _in_order(self, a: Person, b: Person, langs: Langs, prior: float) -> PersonMatch:
        complete = all(person.given and not is_initial(person.given[0]) for person in (a, b))
        parts = [PartMatch("surname", " ".join(a.surname), " ".join(b.surname), self._surnames(a, b, langs))]
        if parts[0].probability > _HOPELESS:
            parts += self._other_parts(a, b, langs, complete)
        return PersonMatch(prior * prod(part.probability for part in parts), tuple(parts), complete)

    def _surnames(self, a: Person, b: Person, langs: Langs) -> float:
        if not a.surname or not b.surname:
            return 0.0
        if len(a.surname) != len(b.surname):
            joined = "".join(a.surname), "".join(b.surname)
            return _VARIANT if sounds(joined[0]) == sounds(joined[1]) else 0.0
        pairs = zip(a.surname, b.surname, strict=True)
        return prod(self._surname_word(x, y, a, b, langs) for x, y in pairs)

    def _surname_word(self, x: str, y: str, a: Person, b: Person, langs: Langs) -> float:
        probability = self.words(x, y, *langs)
        added = word_pattern("added_feminine")
        for word, other_word, other, sides in ((x, y, b, langs), (y, x, a, langs[::-1])):
            # Kamenická is feminine already, and is not Kameníková.
            suffix = added.search(word) if word[-1].isascii() or word[-1] != other_word[-1] else None
            if probability < LIKELY and suffix and self._may_be_woman(other, a, b):
                # Merkelová is Merkel, and Ivanovová is Ivanova.
                stem = word[: suffix.start()]
                bare = max(self.words(stem + ending, other_word, *sides) for ending in ("", "a"))
                probability = max(probability, bare * _VARIANT)
        return probability

    def _may_be_woman(self, person: Person, a: Person, b: Person) -> bool:
        gender = self.gender(person)
        return gender == "f" or (not gender and bool(a.given and b.given))

    def _other_parts(self, a: Person, b: Person, langs: Langs, complete: bool) -> Iterator[PartMatch]:
        if a.given and b.given:
            yield self._given("given name", a.given[0], b.given[0], langs)
            middle, other_middle = (person.words[1 : -len(person.surname)] for person in (a, b))
            if a.patronymic and b.patronymic:
                yield self._patronymics(a.patronymic, b.patronymic, langs)
            elif middle and other_middle:
                for x, y in zip(middle, other_middle, strict=False):
                    yield self._given("middle name", x, y, langs)
            elif len(a.given) != len(b.given):
                yield PartMatch(
                    "middle name", " ".join(middle), " ".join(other_middle), _MIDDLE_NAME_LEFT_OUT
                )
        same_given = complete and sounds(a.given[0]) == sounds(b.given[0])
        genders = ("", "") if same_given else (self.gender(a), self.gender(b))
        if all(genders):
            yield PartMatch("gender", *genders, float(genders[0] == genders[1]))
        if a.generation != b.generation and (complete or (a.generation and b.generation)):
            yield PartMatch("generation", a.generation, b.generation, 0.0)

    def _given(self, part: str, x: str, y: str, langs: Langs) -> PartMatch:
        if is_initial(x) or is_initial(y):
            return PartMatch("initial", x, y, float(_same_start(x, y)))
        known, feminine = self.given_names, word_pattern("feminine_given").search
        # One letter makes Bojana of Bojan, but Nikola is Николай.
        one_gender = bool(feminine(sounds(x))) == bool(feminine(sounds(y)))
        if not (one_gender or known.gender(x) == known.gender(y) != ""):
            return PartMatch(part, x, y, 0.0)
        probability = self.words(x, y, *langs)
        if probability < _VARIANT and known.are_variants(x, y, *langs):
            probability = _VARIANT
        return PartMatch(part, x, y, probability)

    def _patronymics(self, x: str, y: str, langs: Langs) -> PartMatch:
        match = self._given("patronymic", x, y, langs)
        fathers = {word_pattern("patronymic").sub("", sounds(word)) for word in (x, y)}
        return match._replace(probability=max(match.probability, _VARIANT)) if len(fathers) == 1 else match


def _same_letters(a: str, b: str, langs: Langs) -> bool:
    if romanised(a, langs[0]).lower() == romanised(b, langs[1]).lower():
        return True
    # Only across scripts may a letter stand for another: ЦСКА is CSKA.
    alike = str.maketrans(letter_table("alike"))
    return a.isascii() != b.isascii() and sounds(a).translate(alike) == sounds(b).translate(alike)


def _same_start(x: str, y: str) -> bool:
    """Whether an initial fits a name, or another initial: Ю. fits Yuriy and Jurij, but not Yakov."""
    initial, name = sorted((x, y), key=lambda word: (not is_initial(word), len(word)))
    if name.startswith(initial[:-1]):
        return True
    if script_of(initial) == script_of(name) == "C":
        return any({x[0], y[0]} <= set(alike) for alike in letter_table("initials"))
    cyrillic, latin = (name, initial) if script_of(name) == "C" else (initial, name)
    start = romanised(latin).rstrip(".")
    if script_of(cyrillic) != "C":
        other = romanised(cyrillic)
        return (
            other.startswith(start)
            or start.startswith(other.rstrip("."))
            or {other[0], start[0]} == set("jy")
        )
    spellings = [romanised(cyrillic[0]), *letter_table("latin initials").get(cyrillic[0], "").split("/")]
    return any(start.startswith(s) or (is_initial(latin) and s.startswith(start)) for s in spellings if s)


@cache
def load_matcher(resources: Resources = Resources()) -> Matcher:  # noqa: B008
    """Data that was rebuilt without the matcher uses the one that ships."""
    return Matcher(resources) if resources.spelling_weights.exists() else load_matcher()

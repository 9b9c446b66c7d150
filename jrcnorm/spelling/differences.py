"""Where two words' sounds differ, as the features that the matcher weighs."""

from typing import NamedTuple

from rapidfuzz.distance import Levenshtein

from jrcnorm.spelling.sounds import CLASSES, script_of, sounds, word_pattern

_LONGEST, _LONG_WORD = 4, 10

Difference = tuple[str, str, str, str]
"""What the first word has, what the second has, and the sounds before and after."""


class Setting(NamedTuple):
    """What is known about the two words, besides their sounds."""

    scripts: str
    first_lang: str
    second_lang: str
    regular: bool


def compared(
    first: str, second: str, first_lang: str, second_lang: str
) -> tuple[Setting, list[Difference], int]:
    """The setting, the differences and the shorter word's length, the same in either order of the words."""
    one, other = (
        (script_of(first), sounds(first), first_lang),
        (script_of(second), sounds(second), second_lang),
    )
    (script, a, lang), (other_script, b, other_lang) = (one, other) if one <= other else (other, one)
    regular = word_pattern("regular").search
    setting = Setting(script + other_script, lang, other_lang, bool(regular(a) and regular(b)))
    shorter = min(len(a), len(b), _LONG_WORD)
    differences = []
    a_from = b_from = 0
    padded = f"^{a}$"
    for a_to, b_to, size in Levenshtein.editops(a, b).as_matching_blocks():
        # Two usual differences side by side are no unusual one: Gorbachev and Gorbačov.
        longest = max(a_to - a_from, b_to - b_from)
        if longest > 1 and a_to > a_from and b_to > b_from and _are_kin(a[a_from], b[b_from]):
            differences.append((a[a_from], b[b_from], padded[a_from], padded[a_from + 2]))
            a_from, b_from = a_from + 1, b_from + 1
        if longest:
            differences.append((a[a_from:a_to], b[b_from:b_to], padded[a_from], padded[a_to + 1]))
        a_from, b_from = a_to + size, b_to + size
    return setting, differences, shorter


def _are_kin(sound: str, other: str) -> bool:
    """Two consonants of one class. Щ is two sounds, and may stand for both of the other word's."""
    return sound.translate(CLASSES) == other.translate(CLASSES) != "a" and "ŝ" not in (sound, other)


def _kinship(setting: Setting) -> str:
    one_language = setting.first_lang == setting.second_lang != "" and setting.scripts.count("C") != 1
    return "one" if one_language else setting.scripts


def pair_features(setting: Setting, count: int, shorter: int) -> list[str]:
    count = min(count, _LONGEST)
    return [f"#{count} {shorter}", f"#{count} {_kinship(setting)} {setting.regular:d}"]


def difference_features(setting: Setting, difference: Difference) -> list[str]:
    a, b, before, after = difference
    kinship, regular = _kinship(setting), f"{setting.regular:d}"
    place = "^" if before == "^" else "$" if after == "$" else "-"
    size = "/".join(str(min(length, _LONGEST)) for length in sorted((len(a), len(b))))
    shape = "/".join(sorted((a.translate(CLASSES), b.translate(CLASSES))))
    change = "/".join(sorted((a, b)))
    return [
        f"={size} {place} {regular}",
        f"={size} {kinship}",
        f"~{shape}",
        f"~{shape} {place} {regular}",
        change,
        f"{change} {regular}",
        f"{change} <{before}",
        f"{change} >{after}",
        f"{change} {before.translate(CLASSES)}_{after.translate(CLASSES)} {regular}",
        f"{change} {before}_{after}",
        f"{a}/{b} {kinship} {place}",
        f"{a}/{b} @{setting.first_lang or setting.scripts[0]}",
        f"{b}/{a} @{setting.second_lang or setting.scripts[1]}",
    ]

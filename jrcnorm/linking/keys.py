import re
import unicodedata
from collections.abc import Callable, Mapping
from functools import cache, partial

from jrcnorm.language import LANGUAGES, load_language
from jrcnorm.language.rule_files import name_part, table_rows
from jrcnorm.storage.resources import RULES
from jrcnorm.text.alphabet import fold
from jrcnorm.text.caching import text_cache

_WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")
_ABBREVIATION_AFTER = re.compile(r" \((?<=\w..)\w{2,6}\)$")
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_LONGEST_ENDING, _SHORTEST_STEM = 3, 3
_FUNCTION_WORD = 2  # Letters. Prepositions and conjunctions differ between languages.


@cache
def _spelling_rules(loose: bool) -> tuple[dict[int, str], list[Callable[[str], str]]]:
    letters, patterns = (RULES / "spelling.tsv").read_text(encoding="utf-8").split("\n\n")
    table: dict[int, str] = {}
    for old, new in table_rows(letters):
        table |= {ord(letter): new[at] if len(old) == len(new) else new for at, letter in enumerate(old)}
    return table, [_rewriting(old, new) for old, new, *marks in table_rows(patterns) if loose or not marks]


def _rewriting(old: str, new: str) -> Callable[[str], str]:
    # Given a template with groups, `sub` would make a Python call for every word, with or without a match.
    template = re.sub(r"\\(\d)", r"{\1}", new)
    replacement = new if template == new else lambda match: template.format("", *match.groups(""))
    return partial(re.compile(old).sub, replacement)


def sound_key(word: str, loose: bool = True) -> str:
    letters, rewritings = _spelling_rules(loose)
    spelled = key = unicodedata.normalize("NFD", word.translate(letters)).translate(_ACCENTS)
    for rewritten in rewritings:
        key = rewritten(key)
    return key or spelled


def _transliterated(word: str) -> str:
    return word.translate(_spelling_rules(True)[0])


def name_words(name: str) -> list[str]:
    folded = fold(name)
    words = folded.split()
    return words if "".join(words).isalnum() else _WORD.findall(folded)


def is_national(key: str) -> bool:
    """Whether a key is of an institution that every country has, and does not say whose: "Ministry of Health"."""
    group, _, name = key.partition(":")
    words = name.split("-")
    return (
        group == "name"
        and _concepts().issuperset(words)
        and any(map(name_part("national").fullmatch, words))
        and not any(map(name_part("supranational").fullmatch, words))
    )


def country_of(concept: str) -> str:
    """The ISO code, if the concept is a country."""
    return concept.partition("country-")[2].upper()


def in_country(key: str, country: str) -> str:
    """The key that a national institution has when its name says whose it is. `country` is an ISO code."""
    return "name:" + "-".join(sorted([f"country-{country.lower()}", *key.removeprefix("name:").split("-")]))


@cache
def _concepts() -> frozenset[str]:
    return frozenset(concept for lang in LANGUAGES for concept, _ in load_language(lang).glossary)


class KeyMaker:
    def __init__(self, lang: str, spellings: Mapping[str, str]) -> None:
        """`spellings` gives the original of a transcribed word whose sound the rules cannot guess."""
        self._spellings = spellings
        cells = load_language(lang).glossary
        bases = [(concept, word) for concept, cell in cells for word in fold(cell).split("/") if word]
        self._concepts = {
            word[:-cut]: concept for cut in (2, 1) for concept, word in bases if len(word) > cut + 3
        }
        self._concepts |= {word: concept for concept, word in bases}
        self.sound = text_cache(self._sound, 30_000)

    def _sound(self, word: str, loose: bool = True) -> str:
        if name_part("numeral").fullmatch(word):
            return _transliterated(word)
        return sound_key(self._spellings.get(word, word), loose)

    def key(self, name: str, kind: str | None) -> str:
        words = name_words(_ABBREVIATION_AFTER.sub("", name))
        if kind is None or not words:
            return "text:" + ("-".join(words) or "".join(fold(name).split()))
        if kind == "PER":
            return "per:" + "-".join(self.person_parts(words))
        if len(words) > 1 and name_part("legal_form").fullmatch(words[-1]):
            return self.key(name[: fold(name).rindex(words[-1])], kind)
        if len(words) > 1 and name_part("article").fullmatch(words[0]):
            words = words[1:]
        if len(words) > 1:
            return "name:" + self._phrase_key(words, set(name.split()))
        group = "loc:" if kind == "LOC" else "name:"
        if kind == "ORG" and is_national(key := group + "-".join(sorted(self.concept(words[0]).split()))):
            return key
        if name.isupper() and len(name) <= _SHORTEST_STEM + 1:
            return group + _transliterated(words[0]).upper()
        return group + self.sound(words[0], kind != "LOC")

    def _phrase_key(self, words: list[str], typed: set[str]) -> str:
        """A name with a common word is translated, in any order. Any other is only spelled out, in its own."""
        content = [w for w in words if len(w) > _FUNCTION_WORD or w not in typed or w.isdigit()] or words
        concepts = list(map(self.concept, content))
        if not any(concepts):
            # A last letter or number tells models and sequels apart, and would be lost as a word's ending.
            marked = len(content) > 1 and (
                len(content[-1]) == 1 or name_part("numeral").fullmatch(content[-1])
            )
            mark = "-" + _transliterated(content.pop()) if marked else ""
            return self.sound("".join([self._spellings.get(word, word) for word in content])) + mark
        ending, implied = name_part("derived_ending").sub, name_part("implied").fullmatch
        parts = [part for concept in concepts for part in concept.split() if not implied(part)]
        unknown = [word for word, concept in zip(content, concepts, strict=True) if not concept]
        parts += [self.sound(ending("", w)) for w in unknown if not name_part("function_word").fullmatch(w)]
        return "-".join(sorted(parts or concepts))

    def person_parts(self, words: list[str]) -> list[str]:
        """The first and last words' keys, in an order that does not depend on which came first."""
        if len(words) == 1:
            return [self.sound(words[0])]
        patronymic = name_part("patronymic").fullmatch
        if len(words) == 3 and patronymic(words[2]) and not patronymic(words[1]):
            words = words[:2]
        # A son's "Jr." or a monarch's number follows the surname, and both are needed.
        last = words[-2:] if len(words) > 2 and name_part("suffix").fullmatch(words[-1]) else words[-1:]
        # Angela Merkelová is Angela Merkel. The given name still keeps her apart from a man.
        return sorted(self.sound(name_part("feminine").sub("", word)) for word in (words[0], *last))

    def concept(self, word: str) -> str:
        """The glossary's concept for a word in any case, or nothing. An abbreviation has several, with spaces."""
        shortest = min(len(word), max(len(word) - _LONGEST_ENDING, _SHORTEST_STEM + 1))
        for length in range(len(word), shortest - 1, -1):
            if concept := self._concepts.get(word[:length]):
                return concept
        return ""

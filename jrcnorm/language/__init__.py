"""All that differs by language. A language is a folder of `rules/`, as CONTRIBUTING.md describes."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from jrcnorm.language.declension import Declension
from jrcnorm.language.rule_files import table_rows
from jrcnorm.storage.arrays import read_manifest
from jrcnorm.storage.resources import RULES, Resources
from jrcnorm.text.alphabet import ANY_LANGUAGE, Alphabet


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    tables: str
    """The language whose paradigms, tables and weights it uses: its own code, unless it shares another's."""
    alphabet: Alphabet = ANY_LANGUAGE
    folder: Path | None = None
    """Of its paradigms, grammar and glossary. A language that came with a user's model has none."""
    name: str = ""
    iso_639_3: str = ""
    aliases: Sequence[str] = ()
    country: str = ""
    script: str = ""
    letters: str = ""
    feminine_endings: Sequence[str] = ()
    vowels: str = ""
    after_vowel: Mapping[str, str] = field(default_factory=dict)
    """First letters of a word that change when the word before ends in one of `vowels`."""
    sources: Mapping[str, Any] = field(default_factory=dict)
    """What `jrcnorm rebuild` reads for it."""

    def rule_file(self, name: str) -> str:
        return (self.folder / name).read_text(encoding="utf-8") if self.folder else ""

    @cached_property
    def declension(self) -> Declension:
        return Declension(self.rule_file("declension.tsv"), self.alphabet)

    @cached_property
    def glossary(self) -> list[list[str]]:
        """Each concept, with its words separated by slashes."""
        return table_rows(self.rule_file("glossary.tsv"))[1:]

    def looks_feminine(self, word: str) -> bool:
        return word.endswith(tuple(self.feminine_endings))


_DESCRIPTIONS = {
    path.parent.name: tomllib.loads(path.read_text(encoding="utf-8"))
    for path in sorted(RULES.glob("*/language.toml"))
}
_CODES = {alias: code for code, own in _DESCRIPTIONS.items() for alias in own.get("aliases", ())}


@cache
def load_language(code: str) -> Language:
    if code not in _DESCRIPTIONS:
        return Language(code, code)
    tables = _DESCRIPTIONS[code].get("tables", code)
    described = _DESCRIPTIONS[tables] | _DESCRIPTIONS[code] | {"tables": tables}
    return Language(
        code, alphabet=Alphabet(**described.pop("spelling", {})), folder=RULES / tables, **described
    )


def sharing_tables(code: str) -> list[Language]:
    """The language with those tables, and then the others that use them."""
    others = [other for other, own in _DESCRIPTIONS.items() if own.get("tables") == code]
    return [load_language(member) for member in (code, *others)]


def language_code(tag: str) -> str:
    """The bare code of a tag such as "RU", "ru-RU" or "ru_RU"."""
    code = tag.strip().lower().replace("_", "-").partition("-")[0]
    return _CODES.get(code, code)


def languages_of(resources: Resources) -> tuple[str, ...]:
    """The languages that both models were trained on."""
    classified, guessed = (
        read_manifest(model)["languages"] for model in (resources.classifier, resources.guesser)
    )
    trained = set(classified) & set(guessed)
    return tuple(code for code, own in _DESCRIPTIONS.items() if own.get("tables", code) in trained)


LANGUAGES = languages_of(Resources())
"""Those that ship."""
ALL_LANGUAGES = tuple(_DESCRIPTIONS)
"""Those that have a folder."""
TABLE_LANGUAGES = tuple(code for code in _DESCRIPTIONS if (RULES / code / "declension.tsv").exists())
"""Those that `jrcnorm rebuild` makes tables and weights for."""

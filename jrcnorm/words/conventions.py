"""How a language's treebanks write tokens and lemmas: its `words.toml`."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from jrcnorm.language import Language


class Conventions(NamedTuple):
    prefixes: Sequence[str] = ()
    """Those of negation and degree, which a lemma may lack. Longer ones come first."""
    joined: Sequence[str] = ("compounds",)
    """What is one token: "compounds" with their hyphen; "abbreviations" and "ordinals" with their full stop."""
    initials: Mapping[str, str] = {}
    """First letters that depend on the word before, each with the one that a lemma has."""
    own_lemmas: Mapping[str, Mapping[str, str]] = {}
    """The languages that share these tables, and spell some lemmas otherwise, each with its suppletive ones."""
    sources: Mapping[str, Any] = {}
    """What `jrcnorm rebuild` reads for it."""

    def with_plain_initial(self, word: str) -> str:
        if (initial := self.initials.get(word[:1].lower())) is None:
            return word
        return (initial.upper() if word[0].isupper() else initial) + word[1:]


@cache
def conventions_of(language: Language) -> Conventions:
    has_file = language.folder is not None and (language.folder / "words.toml").exists()
    initials = {changed: plain for plain, changed in language.after_vowel.items()}
    return Conventions(
        **tomllib.loads(language.rule_file("words.toml") if has_file else ""), initials=initials
    )


def folding(language: Language) -> Callable[[str], str]:
    """Gives a word as the tables have it."""
    conventions, fold = conventions_of(language), language.alphabet.fold
    return (lambda word: fold(conventions.with_plain_initial(word))) if conventions.initials else fold


def standard_of(language: Language) -> str:
    """The language whose spelling its lemmas have."""
    return language.code if language.code in conventions_of(language).own_lemmas else language.tables

"""Reads a Hunspell dictionary, whose entries are stems, as forms with their lemmas."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from jrcnorm.datasets.dictionaries import DictionaryRow
from jrcnorm.errors import JrcnormError
from jrcnorm.text.endings import differing_tails

_FOLDER = Path("/usr/share/hunspell")


def hunspell_rows(name: str, rules: Mapping[str, Any]) -> Iterator[DictionaryRow]:
    """The tag is "verb" or empty. Verbs have their flags in lower case."""
    if not (_FOLDER / f"{name}.dic").exists():
        raise JrcnormError(f"{_FOLDER / name}.dic is missing; install Debian's hunspell-{name[:2]}")
    entries = list(_entries(name))
    verbs, lone_words = defaultdict(list), defaultdict(list)
    for head, flags, forms in entries:
        if infinitive := _infinitive(head, flags, forms, rules):
            verbs[_verb_stem(infinitive, rules)].append(infinitive)
        elif not flags and _changed(head, rules["noun_stem"][:1]) == head:
            lone_words[_changed(head, rules["noun_stem"])].append(head)
    for head, flags, forms in entries:
        is_verb = flags[:1].islower()
        if is_verb or re.search(rules["participle"], head):
            alike = verbs.get(_verb_stem(head, rules), [""])
            verb = _infinitive(head, flags, forms, rules) or min(
                alike, key=lambda own: len(differing_tails(head, own)[0])
            )
            reflexive = _changed(verb, rules["to_reflexive"])
            yield from (
                (form, reflexive if re.search(rules["reflexive"], form) else verb, "verb") for form in forms
            )
        if not is_verb and flags:
            lemmas = (head, *lone_words.get(_changed(head, rules["noun_stem"]), ()))
            yield from ((form, lemma, "") for lemma in lemmas for form in forms)
        elif not flags:
            # It may be a lemma, or a form that no rule makes.
            yield "", head, ""


def _infinitive(head: str, flags: str, forms: Sequence[str], rules: Mapping[str, Any]) -> str:
    """Without its reflexive ending. Empty for an entry that has none."""
    if not flags[:1].islower():
        return ""
    made = (new for form in forms if (new := _changed(form, rules["from_past"])) != form and new in forms)
    return _changed(next(made, head if re.search(rules["infinitive"], head) else ""), rules["from_reflexive"])


def _verb_stem(word: str, rules: Mapping[str, Any]) -> str:
    return _changed(word, [*rules["from_reflexive"], *rules["verb_stem"]])


def _changed(word: str, changes: Sequence[Sequence[str]]) -> str:
    for pattern, replacement in changes:
        word = re.sub(pattern, replacement, word)
    return word


def _entries(name: str) -> Iterator[tuple[str, str, list[str]]]:
    """Each head word with its flags, and the forms that their suffixes make."""
    suffixes = defaultdict(list)
    for line in (_FOLDER / f"{name}.aff").read_text(encoding="utf-8").splitlines():
        if line.startswith("SFX") and len(fields := line.split()) >= 5 and fields[2] not in ("Y", "N"):
            strip, add = (text.partition("/")[0].replace("0", "") for text in fields[2:4])
            suffixes[fields[1]].append((strip, add, re.compile(f"{fields[4]}$")))
    for line in (_FOLDER / f"{name}.dic").read_text(encoding="utf-8").splitlines()[1:]:
        head, _, flags = line.strip().partition("/")
        forms = [
            head.removesuffix(strip) + add
            for flag in flags
            for strip, add, condition in suffixes[flag]
            if head.endswith(strip) and condition.search(head)
        ]
        yield head, flags, [head, *forms]

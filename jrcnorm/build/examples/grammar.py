"""Generates labelled sentences from `rules/<lang>/phrases.txt`. CONTRIBUTING.md has the format."""

from collections.abc import Iterable
from itertools import accumulate
from random import Random

import regex

from jrcnorm.datasets.document import Label
from jrcnorm.language import load_language
from jrcnorm.language.declension import NOMINATIVE
from jrcnorm.mention import NO_NAME, TYPES

_SLOT = regex.compile(r"\{(?<list>\w+)(?::(?<case>[\w+]+))?\}|(?<word>[\p{L}\d'’]+)/(?<word_class>[a-z_]+)")
_WEIGHTED = regex.compile(r"([\d.]+)\* (.*)")
_GENDERED = regex.compile(r"(?:PER|given|surname)\w*_([mf])")
_USUAL_FORM_SHARE = 0.7


class NoSuchForm(Exception):
    """The paradigms have no form for a drawn word in the wanted case."""


class Grammar:
    def __init__(self, lang: str, random: Random) -> None:
        self.random = random
        # Variants of a form are drawn apart, so that one seed gives one name in every case.
        self._variants = Random(random.random())
        self.declension = load_language(lang).declension
        self.entries: dict[str, list[tuple[str, float]]] = {}
        self.classes: dict[str, str] = {}
        self._cumulative: dict[str, list[float]] = {}
        self._made_up: dict[str, list[tuple[regex.Pattern[str], str]]] = {}
        self._gender = ""
        self.read(load_language(lang).rule_file("phrases.txt"))

    def read(self, rules: str) -> None:
        name = ""
        for line in rules.splitlines():
            if line.startswith("@"):
                name, _, word_class = line[1:].strip().partition(" ")
                self.classes[name] = word_class or self.classes.get(name, "")
            elif line.startswith("="):
                case, *changes = line[1:].split()
                pairs = (change.rsplit(">", 1) for change in changes)
                self._made_up[case] = [
                    (regex.compile(f"(?:{pattern})$"), ending) for pattern, ending in pairs
                ]
            elif line.strip() and not line.startswith("#"):
                for entry in line.strip().split(" | "):
                    weighted = _WEIGHTED.fullmatch(entry)
                    self.add(
                        name, [weighted[2] if weighted else entry], float(weighted[1]) if weighted else 1
                    )

    def add(self, name: str, entries: Iterable[str], weight: float) -> None:
        self.entries.setdefault(name, []).extend((entry, weight) for entry in entries)
        self._cumulative.pop(name, None)

    def phrase(self, name: str, case: str) -> tuple[str, str]:
        """A random entry of a list: its form in the case, and its base form."""
        entry = self._draw(name)
        if not self._gender and (gendered := _GENDERED.fullmatch(name)):
            self._gender = gendered[1]
        if self.classes[name] and not _SLOT.search(entry):
            return self._inflect(entry, self.classes[name], case), entry
        form, base, position = "", "", 0
        for slot in _SLOT.finditer(entry):
            if slot["word"]:
                slot_form, slot_base = self._inflect(slot["word"], slot["word_class"], case), slot["word"]
            else:
                slot_form, slot_base = self.phrase(slot["list"], slot["case"] or case)
            form += entry[position : slot.start()] + slot_form
            base += entry[position : slot.start()] + (slot_form if slot["case"] else slot_base)
            position = slot.end()
        return form + entry[position:], base + entry[position:]

    def sentence(self, frames: str = "sentences") -> tuple[str, list[Label]]:
        frame = self._draw(frames)
        text, position, labels = "", 0, []
        for slot in _SLOT.finditer(frame):
            text += frame[position : slot.start()]
            self._gender = ""
            form, base = self.phrase(slot["list"], slot["case"] or NOMINATIVE)
            if not text:
                form = form[:1].upper() + form[1:]
            kind = slot["list"].partition("_")[0]
            if kind in (*TYPES, NO_NAME):
                labels.append(
                    Label(
                        ((len(text), len(text) + len(form)),),
                        base,
                        kind,
                        None,
                        self._gender * (kind == "PER"),
                    )
                )
            text += form
            position = slot.end()
        return text + frame[position:], labels

    def _draw(self, name: str) -> str:
        if name not in self._cumulative:
            self._cumulative[name] = list(accumulate(weight for _, weight in self.entries[name]))
        return self.random.choices(self.entries[name], cum_weights=self._cumulative[name])[0][0]

    def _inflect(self, word: str, word_class: str, case: str) -> str:
        made_up, _, letters = case.partition("+")
        if made_up in self._made_up:
            changes = self._made_up[made_up]
            forms = [old.sub(new, word, count=1) + letters for old, new in changes if old.search(word)][:1]
        else:
            forms = self.declension.inflect(word, word_class, case)
        if not forms:
            raise NoSuchForm(f"{word}/{word_class} has no {case}")
        return forms[0] if self._variants.random() < _USUAL_FORM_SHARE else self._variants.choice(forms)

"""Morphological dictionaries. They are read at build time only, and end up in the word tables."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from jrcnorm.build.tables.grammar_tags import tag_of
from jrcnorm.build.tables.lexemes import (
    Analysis,
    Grammar,
    ParadigmTagger,
    grammardb_grammar,
    tagged,
    vesum_grammar,
)
from jrcnorm.datasets import dictionaries
from jrcnorm.datasets.dictionaries import DictionaryRow
from jrcnorm.datasets.treebank_phrases import Nominatives, Word
from jrcnorm.language import Language, load_language
from jrcnorm.text.alphabet import fold
from jrcnorm.text.cleaning import clean
from jrcnorm.text.endings import differing_tails, replace_ending

_ENOUGH_WORDS = 260_000  # A language with fewer words in its texts also gets forms that they do not show.
_NOMINALS = ("NOUN", "PROPN", "ADJ")


class Entry(NamedTuple):
    analyses: list[tuple[str, str]]
    """Each tag of a word, with its base form under that tag."""

    @property
    def tags(self) -> str:
        return " ".join(sorted({tag for tag, _ in self.analyses}))

    @property
    def nominatives(self) -> list[str]:
        return sorted({base for _, base in self.analyses})


Analyses = Iterator[Analysis]


def _opencorpora(words: Iterable[str]) -> Analyses:
    from pymorphy3 import MorphAnalyzer
    from pymorphy3.units import DictionaryAnalyzer

    analyzer = MorphAnalyzer(units=[DictionaryAnalyzer()])
    kinds = {"Name", "Surn", "Patr", "Geox", "Orgn", "Fixd", "Pltm", "anim"}
    by_paradigm: dict[tuple[int, int], tuple[str, int, str]] = {}
    for word in words:
        for parse in analyzer.parse(word):
            place = parse.methods_stack[0][2:]
            if place not in by_paradigm:
                tag = parse.tag
                base = (tag.case and parse.inflect({"nomn"})) or parse.normalized
                strip, add = differing_tails(fold(parse.word), fold(base.word))
                described = [tag.POS, tag.case, tag.number, tag.gender, *sorted(kinds & tag.grammemes)]
                by_paradigm[place] = ":".join(filter(None, described)), len(strip), add
            description, length, add = by_paradigm[place]
            yield word, description, replace_ending(word, length, add)


def _morfeusz(words: Iterable[str]) -> Analyses:
    from morfeusz2 import Morfeusz

    analyzer = Morfeusz()

    @cache
    def nominatives(lemma: str) -> list[tuple[str, list[str]]]:
        return [(form, tag.split(":")) for form, _, tag, _, _ in analyzer.generate(lemma) if ":nom" in tag]

    for word in filter(str.isalpha, words):
        for _, _, (form, lemma, tag, kinds, _) in analyzer.analyse(word.capitalize()):
            kind, *parts = tag.split(":")
            if len(form) < len(word) or kind == "ign":
                continue
            if kind not in ("subst", "adj", "ppas", "pact", "ger"):
                yield word, ":".join([kind, *parts[:2]]), word
                continue
            genders = set(parts[2].split("."))
            for base, (base_kind, *base_parts) in nominatives(lemma):
                agrees = base_kind == kind and base_parts[0] == parts[0] and base_parts[3:] == parts[3:]
                if agrees and genders & set(base_parts[2].split(".")):
                    yield word, ":".join([kind, *parts[:3], *kinds[:1]]), base


def _treebanks(sentences: Sequence[Sequence[Word]]) -> Analyses:
    nominatives = Nominatives(sentences)
    for sentence in sentences:
        for word in sentence:
            case, number, gender, animacy = (
                word.features.get(name, "") for name in ("Case", "Number", "Gender", "Animacy")
            )
            gender = "" if "," in gender else gender and gender + animacy
            if base := nominatives.of(word):
                yield word.form, tag_of(word.pos, case, number, gender, treebank=True), base


def _unimorph(rows: Iterable[DictionaryRow]) -> Analyses:
    """For a language with articles in place of cases."""
    words = list(rows)
    forms = {(lemma, tag): form for form, lemma, tag in words}
    for form, lemma, tag in words:
        bare = ";".join(
            "INDF" if part == "DEF" else part for part in tag.split(";") if part not in ("NOM", "ACC")
        )
        yield form, tag, forms.get((lemma, bare), form)


def _lexemes(
    rows: Iterable[DictionaryRow],
    grammar: Callable[[str], Grammar] | None,
    language: Language,
    frequencies: Mapping[str, float],
) -> Analyses:
    """The forms that texts show, the nominatives of names, and while there is room, the commonest words in full."""
    by_paradigms, own_fold = ParadigmTagger(language.declension), language.alphabet.fold
    room, unseen = _ENOUGH_WORDS - len(frequencies), []
    for lemma, group in groupby(rows, key=itemgetter(1)):
        own, proper = list(group), lemma.istitle()
        forms = own_fold("\n".join([form for form, _, _ in own])).split("\n")
        frequency = max([frequencies.get(form, 0) for form in forms])
        if not (frequency or proper or room > 0):
            continue
        if grammar:
            analyses = tagged([(form, grammar(row[2])) for form, row in zip(forms, own, strict=True)], proper)
        else:
            analyses = by_paradigms(own_fold(lemma), forms, proper)
        rest = []
        for form, tag, base in analyses:
            if form in frequencies or (form == base and (frequency or proper) and ":Nom/Plur" not in tag):
                yield form, tag, base
            elif room > 0 and tag.startswith(_NOMINALS):
                rest.append((form, tag, base))
        unseen.append((frequency, rest))
    for _, rest in sorted(unseen, key=lambda lexeme: -lexeme[0]):
        if room > 0:
            room -= len({form for form, _, _ in rest})
            yield from rest


def analyses(
    data: Path,
    language: Language,
    frequencies: Mapping[str, float],
    trees: Callable[[], Sequence[Sequence[Word]]],
) -> dict[str, list[tuple[str, str]]]:
    """By folded word, from the `dictionaries` that the language's `[sources]` name."""

    def lexemes(rows: Iterable[DictionaryRow], grammar: Callable[[str], Grammar] | None = None) -> Analyses:
        return _lexemes(rows, grammar, language, frequencies)

    readers: dict[str, Callable[[], Analyses]] = {
        "opencorpora": lambda: _opencorpora(frequencies),
        "morfeusz": lambda: _morfeusz(frequencies),
        "treebanks": lambda: _treebanks(trees()),
        "unimorph": lambda: _unimorph(dictionaries.unimorph(data, language.iso_639_3)),
        "vesum": lambda: lexemes(dictionaries.vesum(data), vesum_grammar),
        "grammardb": lambda: lexemes(dictionaries.grammardb(data), grammardb_grammar),
        "wiktionary": lambda: lexemes(dictionaries.wiktionary(data, language.code)),
        "wikinflection": lambda: lexemes(dictionaries.wikinflection(data)),
        "slovak-forms": lambda: lexemes(dictionaries.slovak_forms(data)),
        "spacy-lookups": lambda: lexemes(
            (clean(form, member.alphabet).text, clean(lemma, member.alphabet).text, tag)
            if member.alphabet.transliteration
            else (form, lemma, tag)
            for member in map(load_language, language.sources["spacy_lookups"])
            for form, lemma, tag in dictionaries.spacy_lookups(member.code)
        ),
    }
    found, own_fold = defaultdict(set), cache(language.alphabet.fold)
    for name in language.sources.get("dictionaries", ()):
        for word, tag, base in readers[name]():
            found[own_fold(word)].add((tag, own_fold(base)))
    for letter, variant in language.after_vowel.items():
        for word in [word for word in found if word[0] == letter and variant + word[1:] in frequencies]:
            found[variant + word[1:]] |= {(tag, variant + base[1:]) for tag, base in found[word]}
    return {word: sorted(own) for word, own in found.items()}

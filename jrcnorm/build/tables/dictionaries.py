import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from jrcnorm.datasets.conllu import read_sentences
from jrcnorm.datasets.treebank_phrases import Nominatives, Word
from jrcnorm.text.alphabet import fold
from jrcnorm.text.endings import differing_tails, replace_ending


class Entry(NamedTuple):
    analyses: list[tuple[str, str]]
    """Each tag of a word, with its base form under that tag."""

    @property
    def tags(self) -> str:
        return " ".join(sorted({tag for tag, _ in self.analyses}))

    @property
    def nominatives(self) -> list[str]:
        return sorted({base for _, base in self.analyses})


Analyses = Iterator[tuple[str, str, str]]  # A word, one of its tags, and its base form under that tag.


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


def _treebanks(data: Path, lang: str) -> Analyses:
    sentences = treebank_sentences(data, lang)
    nominatives = Nominatives(sentences)
    for sentence in sentences:
        for word in sentence:
            yield word.form, f"{word.pos}:{word.features.get('Case', '')}", nominatives.of(word) or word.form


def _unimorph(data: Path) -> Analyses:
    lines = (data / "treebanks" / "unimorph-bul" / "bul").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if line.count("\t") == 2 and " " not in line]
    forms = {(lemma, tag): form for lemma, form, tag in rows}
    for lemma, form, tag in rows:
        bare = ";".join(
            "INDF" if part == "DEF" else part for part in tag.split(";") if part not in ("NOM", "ACC")
        )
        yield form, tag, forms.get((lemma, bare), form)


def treebank_files(data: Path, lang: str) -> list[Path]:
    return sorted((data / "treebanks").glob(f"*/{lang}_*.conllu"))


def treebank_sentences(data: Path, lang: str) -> list[list[Word]]:
    return [words for path in treebank_files(data, lang) for words in read_sentences(path)]


def load_dictionary(data: Path, lang: str, words: Iterable[str], work: Path) -> dict[str, Entry]:
    """By folded word. The result is kept in `work`, since it takes minutes and no split changes it."""
    kept = work / f"analyses-{lang}.json"
    if not kept.exists():
        sources: dict[str, Callable[[], Analyses]] = {
            "ru": lambda: _opencorpora(words),
            "pl": lambda: _morfeusz(words),
            "bg": lambda: _unimorph(data),
        }
        analyses = defaultdict(set)
        for word, tag, base in sources.get(lang, lambda: _treebanks(data, lang))():
            analyses[fold(word)].add((tag, fold(base)))
        work.mkdir(parents=True, exist_ok=True)
        entries = {word: sorted(own) for word, own in analyses.items()}
        kept.write_text(json.dumps(entries, ensure_ascii=False), encoding="utf-8")
    return {word: Entry(own) for word, own in json.loads(kept.read_text(encoding="utf-8")).items()}

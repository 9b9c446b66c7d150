"""Every dictionary and teacher as rows of a form, its lemma, and the tags of Universal Dependencies that it allows."""

import gzip
import json
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from jrcnorm.build.words.hunspell import hunspell_rows
from jrcnorm.datasets import dictionaries as read
from jrcnorm.datasets.dictionaries import DictionaryRow
from jrcnorm.language import Language, load_language
from jrcnorm.language.rule_files import rule_rows, table_rows
from jrcnorm.text.cleaning import clean
from jrcnorm.text.endings import differing_tails
from jrcnorm.words.conventions import conventions_of, folding
from jrcnorm.words.tables import tag_bits

# The level of a reading has a bit for each kind of source that gives it.
TAUGHT, NOISY, CURATED = 1, 2, 4
_USUAL_EDIT = 12  # Times in a dictionary.


class Given(NamedTuple):
    data: Path
    language: Language
    words: Sequence[str]
    """Those to ask an analyser about."""
    part: str
    """What follows the colon in the dictionary's name."""


def _opencorpora(given: Given) -> Iterator[DictionaryRow]:
    from pymorphy3 import MorphAnalyzer
    from pymorphy3.units import DictionaryAnalyzer

    analyzer = MorphAnalyzer(units=[DictionaryAnalyzer()], result_type=None, probability_estimator_cls=None)
    for word in given.words:
        for _, tag, lemma, *_ in analyzer.parse(word):
            yield word, lemma, str(tag)


def _morfeusz(given: Given) -> Iterator[DictionaryRow]:
    from morfeusz2 import Morfeusz

    analyzer = Morfeusz(generate=False)
    for word in filter(str.isalpha, given.words):
        for start, _, (form, lemma, tag, _, _) in analyzer.analyse(word.capitalize()):
            # Of "zrobiłem" and "chciałby", the verb is the first part.
            if (
                start == 0
                and tag != "ign"
                and (len(form) == len(word) or tag.startswith(("praet", "winien")))
            ):
                yield word, lemma.partition(":")[0], tag


def _lemmagen(given: Given) -> Iterator[DictionaryRow]:
    from lemmagen3 import Lemmatizer

    lemmatize = Lemmatizer(given.part).lemmatize
    return ((word, lemmatize(word).lower(), "") for word in given.words if word.isalpha())


def _spacy_table(name: str) -> Any:
    return json.loads(
        gzip.decompress((files("spacy_lookups_data") / "data" / f"{name}.json.gz").read_bytes())
    )


def _spacy_lookups(given: Given) -> Iterator[DictionaryRow]:
    """Of several languages' tables, the first that has a form counts."""
    merged: dict[str, str] = {}
    for code in reversed(given.part.split("+")):
        table, alphabet = _spacy_table(f"{code}_lemma_lookup"), load_language(code).alphabet
        forms, lemmas = (
            clean("\n".join(words), alphabet).text.split("\n") for words in (table, table.values())
        )
        merged.update(zip(forms, lemmas, strict=True))
    return ((form, lemma, "") for form, lemma in merged.items())


def _spacy_index(given: Given) -> Iterator[DictionaryRow]:
    """Lemmas with no forms."""
    return (
        ("", lemma, tag) for tag, own in _spacy_table(f"{given.part}_lemma_index").items() for lemma in own
    )


def _wiktionary(given: Given) -> Iterator[DictionaryRow]:
    """Of the lemmas that a form has in one word class, the nearest: the others are related words."""
    lemmas = defaultdict(list)
    for form, lemma, tag in read.wiktionary(given.data, given.part):
        lemmas[form, tag].append(lemma)
    prefixes = tuple(conventions_of(given.language).prefixes)
    edits = Counter(differing_tails(form, lemma) for (form, _), own in lemmas.items() for lemma in own)
    for (form, tag), own in lemmas.items():
        distances = [len(differing_tails(form, lemma)[0]) for lemma in own]
        for lemma, distance in zip(own, distances, strict=True):
            is_near = distance == min(distances) and (form not in own or lemma == form)
            is_derived = (
                tag != "verb"
                and 2 < distance < len(form) - 2
                and edits[differing_tails(form, lemma)] < _USUAL_EDIT
            )
            if (
                is_near
                and not is_derived
                and (distance < len(form) or form.startswith(prefixes) or tag in ("adj", "pron"))
            ):
                yield form, lemma, tag


def _closed_classes(given: Given) -> Iterator[DictionaryRow]:
    for tags, lemma, forms in table_rows(given.language.rule_file("closed_classes.tsv"))[1:]:
        yield from ((form, form if lemma == "=" else lemma, tags) for form in forms.split())


_READERS: dict[str, tuple[Callable[[Given], Iterable[DictionaryRow]], int]] = {
    "opencorpora": (_opencorpora, CURATED),
    "morfeusz": (_morfeusz, CURATED),
    "vesum": (lambda given: read.vesum(given.data), CURATED),
    "grammardb": (lambda given: read.grammardb(given.data), CURATED),
    "slovak-forms": (lambda given: read.slovak_forms(given.data), CURATED),
    "closed-classes": (_closed_classes, CURATED),
    "wikinflection": (lambda given: read.wikinflection(given.data), NOISY),
    "unimorph": (lambda given: read.unimorph(given.data, given.part), NOISY),
    "wiktionary": (_wiktionary, NOISY),
    "spacy-lookups": (_spacy_lookups, NOISY),
    "spacy-index": (_spacy_index, NOISY),
    "hunspell": (
        lambda given: hunspell_rows(given.part, conventions_of(given.language).sources["hunspell"]),
        NOISY,
    ),
    "lemmagen": (_lemmagen, TAUGHT),
}
_NOUN, _PROPER_NOUN = tag_bits("NOUN"), tag_bits("PROPN")


@cache
def allowed_tags(dictionary: str, tag: str) -> int:
    if dictionary == "closed-classes":
        return tag_bits(tag)
    rows = (row for row in _tag_rows() if dictionary in row[0].split())
    return next((tag_bits(tags) for _, pattern, tags in rows if re.match(pattern, tag)), 0)


@cache
def _tag_rows() -> list[list[str]]:
    return rule_rows("word_tags.tsv")[1:]


def dictionary_rows(
    data: Path, language: Language, words: Sequence[str]
) -> Iterator[tuple[str, str, int, int]]:
    """A folded form, its folded lemma, the bits of its tags, and the kind of source. The form may be empty."""
    fold, sources = folding(language), conventions_of(language).sources
    for name in sources.get("dictionaries", ()):
        dictionary, _, part = name.partition(":")
        reader, kind = _READERS[dictionary]
        earlier = None
        for row in _rewritten(
            reader(Given(data, language, words, part)), dictionary, sources.get("rewrites", ())
        ):
            if row != earlier and row[1]:
                form, lemma, tags = earlier = row
                is_name = tags in (0, _NOUN) and lemma[0].isupper()
                yield fold(form), fold(lemma), _PROPER_NOUN if is_name else tags, kind


def _rewritten(
    rows: Iterable[DictionaryRow], dictionary: str, rules: Sequence[Mapping[str, str]]
) -> Iterator[tuple[str, str, int]]:
    """A rule has an `added` form, or another `lemma`, or else drops its rows. `unless` spares lemmas."""

    @cache
    def rules_for(tag: str) -> list[tuple[re.Pattern[str], Mapping[str, str]]]:
        return [(re.compile(rule["form"]), rule) for rule in rules if re.match(rule["tag"], tag)]

    for form, lemma, tag in rows:
        for pattern, rule in rules_for(tag):
            if not (found := pattern.fullmatch(form)):
                continue
            if "added" in rule:
                yield found.expand(rule["added"]), lemma, tag_bits(rule["tags"])
            elif "lemma" not in rule:
                break
            # Where the lemma has the first group too, the form only looks derived.
            elif not lemma.startswith(found[1]) and not re.fullmatch(rule.get("unless", "(?!)"), lemma):
                yield form, found.expand(rule["lemma"]), tag_bits(rule["tags"])
                break
        else:
            yield form, lemma, allowed_tags(dictionary, tag)

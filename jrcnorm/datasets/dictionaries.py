"""Morphological dictionaries that are files. Each reader takes the data folder and keeps its source's own tags."""

import gzip
import json
from collections.abc import Iterator
from importlib.resources import files
from pathlib import Path

DictionaryRow = tuple[str, str, str]
"""A form, its lemma, and one tag. A plain tuple, since there are millions."""

# Stress and length marks, which running text does not have.
_UNMARKED = str.maketrans("", "", "\u0300\u0301*")


def _rows(path: Path, columns: int) -> Iterator[list[str]]:
    """Without the forms of several words."""
    with path.open(encoding="utf-8") as lines:
        for line in lines:
            if "\u0301" in line or "\u0300" in line or "*" in line:
                line = line.translate(_UNMARKED)
            row = line.rstrip("\n").split("\t")
            if len(row) >= columns and row[0] and row[1] and " " not in row[0] and " " not in row[1]:
                yield row


def vesum(data: Path) -> Iterator[DictionaryRow]:
    """Ukrainian. The forms are in lower case; a name's lemma has its capital."""
    for lemma, form, tags in _rows(data / "dictionaries" / "vesum" / "forms.tsv", 3):
        if tags != "tags":
            for tag in tags.split("|"):
                yield form, lemma, tag


def grammardb(data: Path) -> Iterator[DictionaryRow]:
    """Belarusian. A tag is the lemma's and the form's, as in "NCAPNM1:DP"."""
    for path in sorted((data / "dictionaries" / "grammardb").glob("*.tsv")):
        for lemma, form, *tags in _rows(path, 3):
            yield form, lemma, ":".join(tags)


def unimorph(data: Path, iso_639_3: str) -> Iterator[DictionaryRow]:
    """Slovene's forms keep their tone marks."""
    paths = [
        *data.glob(f"dictionaries/unimorph/{iso_639_3}*.tsv"),
        *data.glob(f"treebanks/unimorph-{iso_639_3}/{iso_639_3}"),
    ]
    for path in sorted(paths):
        for lemma, form, tag in _rows(path, 3):
            yield form, lemma, tag


def wikinflection(data: Path) -> Iterator[DictionaryRow]:
    """Macedonian nouns. A tag is as in "NOUN;Number=Sing;Definite=Def"."""
    for lemma, form, *tags in _rows(data / "dictionaries" / "wikinflection-mk" / "mkd.tsv", 4):
        if tags[0] != "POS":
            yield form, lemma, ";".join(tags)


def wiktionary(data: Path, lang: str) -> Iterator[DictionaryRow]:
    """The tag is a part of speech. Derived words and aspect pairs are listed as if they were forms."""
    for lemma, form, tag in _rows(data / "dictionaries" / "wiktionary-forms" / f"{lang}.tsv", 3):
        yield form, lemma, tag


def slovak_forms(data: Path) -> Iterator[DictionaryRow]:
    """It has no tags."""
    for lemma, form in _rows(data / "dictionaries" / "slovak-forms" / "forms.tsv", 2):
        yield form, lemma, ""


def spacy_lookups(lang: str) -> Iterator[DictionaryRow]:
    """From the package spacy-lookups-data, which has one lemma for a form, and no tags."""
    packed = (files("spacy_lookups_data") / "data" / f"{lang}_lemma_lookup.json.gz").read_bytes()
    for form, lemma in sorted(json.loads(gzip.decompress(packed)).items(), key=lambda pair: pair[1]):
        yield form, lemma, ""

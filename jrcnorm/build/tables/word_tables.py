"""Builds a language's word table."""

import math
from collections import Counter, defaultdict
from collections.abc import Container, Mapping, Sequence

import numpy as np

from jrcnorm.build.tables.dictionaries import Entry
from jrcnorm.build.tables.grammar_tags import grammar_bits, grammar_class
from jrcnorm.build.tables.marks import mark_arrays
from jrcnorm.build.tables.person_names import NameLists
from jrcnorm.build.tables.usage import Usage
from jrcnorm.language import Language
from jrcnorm.lemmas.edits import edit_hash
from jrcnorm.model import word_table as column
from jrcnorm.model.keys import short_keys
from jrcnorm.storage.arrays import Arrays
from jrcnorm.text.endings import differing_tails
from jrcnorm.text.tokens import hashes_of

# Bits of NAME_KINDS, for a base form and for a declined one.
_NAME_BITS = {
    "given_m": (1, 16),
    "given_f": (2, 32),
    "surname_m": (4, 64),
    "surname_f": (4, 64),
    "place": (8, 128),
}
_ENDINGS_PER_COLUMN = 8


def word_table_arrays(
    language: Language, usage: Usage, dictionary: Mapping[str, Entry], names: NameLists
) -> Arrays:
    (frequencies, capitals), kinds = usage, _name_kinds(language, names, usage.frequencies)
    for word, (analyses,) in dictionary.items():
        for tag, _ in analyses:
            if tag.startswith("PROPN:Nom/Sing"):
                kinds[word] |= _NAME_BITS["surname_m" if tag.endswith("Anim") else "place"][0]
    bases = (base for entry in dictionary.values() for base in entry.nominatives)
    words = [word for word in dict.fromkeys([*frequencies, *capitals, *kinds, *dictionary, *bases]) if word]
    columns = np.zeros((column.COLUMNS, len(words)), np.uint16)
    columns[column.FREQUENCY] = [min(2 * frequencies.get(word, 0), 15) for word in words]
    columns[column.CASING] = [
        1 + math.ceil(3.9 * capitals[word]) if word in capitals else 0 for word in words
    ]
    columns[column.NAME_KINDS] = [kinds.get(word, 0) for word in words]
    for place, cut in ((column.APPENDED, 0), (column.REPLACED, 1)):
        stems = [word[: len(word) - cut] for word in words]
        for bit, ending in enumerate(_common_endings(frequencies, cut)):
            columns[place] |= np.array([stem + ending in frequencies for stem in stems], np.uint16) << bit
    edit_sets: dict[tuple[tuple[str, str], ...], int] = {(): 0}
    for index, word in enumerate(words):
        if entry := dictionary.get(word):
            edits = tuple(
                differing_tails(word, base) for base in entry.nominatives[: column.MOST_NOMINATIVES]
            )
            tags = entry.tags
            columns[column.GRAMMAR, index] = grammar_class(tags)
            columns[column.CASES :, index] = grammar_bits(tags)
            columns[column.NOMINATIVES, index] = edit_sets.setdefault(edits, len(edit_sets))
    nominatives = np.ones((len(edit_sets), column.MOST_NOMINATIVES), np.uint64)
    for edits, row in edit_sets.items():
        nominatives[row, : len(edits)] = [edit_hash(edit) for edit in edits]
    name_words = language.alphabet.fold(" ".join(set().union(*names.values()))).split()
    keys, firsts = np.unique(short_keys(hashes_of(words)), return_index=True)
    return {
        "format_version": np.array(column.WORD_TABLE_FORMAT),
        "key_steps": column.byte_planes(np.diff(keys, prepend=np.uint32(0))),
        "columns": column.byte_planes(columns[:, firsts]),
        "nominatives": nominatives,
        **mark_arrays(language, frequencies, dictionary, name_words),
    }


def _name_kinds(language: Language, names: NameLists, attested: Container[str]) -> dict[str, int]:
    declension, fold = language.declension, language.alphabet.fold
    kinds: dict[str, int] = defaultdict(int)
    for word_class, (base_bit, declined_bit) in _NAME_BITS.items():
        for name in sorted(names.get(word_class, ())):
            kinds[fold(name)] |= base_bit
            for case in declension.cases:
                for form in declension.inflect(name, word_class, case):
                    # Most possessives never occur, and they would double the table.
                    if form != name and (not case.startswith("poss") or fold(form) in attested):
                        kinds[fold(form)] |= declined_bit
    for part in fold(" ".join(sorted(names["name_part"]))).split():
        kinds[part] |= _NAME_BITS["surname_m"][0]
    return kinds


def _common_endings(frequencies: Mapping[str, float], cut: int) -> Sequence[str]:
    """The endings that most often make one word from another, which tells its declension without a dictionary."""
    common = list(frequencies)[:40_000]
    stems = Counter(word[: len(word) - cut] for word in common if len(word) > 4)
    endings = Counter(
        word[-length:]
        for word in common
        for length in (1, 2, 3)
        if stems[word[:-length]] > (length == cut) and word.isalpha()
    )
    return [ending for ending, _ in endings.most_common(_ENDINGS_PER_COLUMN)]

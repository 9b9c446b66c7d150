import math
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import regex

from jrcnorm.build.tables.dictionaries import Entry
from jrcnorm.build.tables.grammar_tags import grammar_bits
from jrcnorm.build.tables.person_names import NameLists
from jrcnorm.language import load_language
from jrcnorm.lemmas.edits import edit_hash
from jrcnorm.model import word_table as column
from jrcnorm.model.keys import short_keys
from jrcnorm.storage.arrays import Arrays
from jrcnorm.text.alphabet import fold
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
_INSIDE_SENTENCE = regex.compile(r"(?<=[\p{Ll},] )\p{L}+")
_FEWEST_SIGHTINGS = 3
_ENDINGS_PER_COLUMN = 8


def capital_shares(texts: Iterable[str]) -> dict[str, float]:
    """How often each folded word has a capital inside a sentence."""
    typed = Counter(word for text in texts for word in set(_INSIDE_SENTENCE.findall(text)))
    counts = defaultdict(lambda: [0, 0])  # type: ignore[var-annotated]
    for word, count in typed.items():
        counts[fold(word)][word[0].isupper()] += count
    return {
        word: upper / (lower + upper)
        for word, (lower, upper) in counts.items()
        if lower + upper >= _FEWEST_SIGHTINGS
    }


def word_frequencies(lang: str) -> dict[str, float]:
    """Zipf values by folded word, commonest first."""
    from wordfreq import get_frequency_dict

    shares = get_frequency_dict(lang)
    frequencies: dict[str, float] = {}
    for word, share in zip(fold("\n".join(shares)).split("\n"), shares.values(), strict=True):
        frequencies.setdefault(word, math.log10(share) + 9)
    return frequencies


def word_table_arrays(
    lang: str,
    frequencies: Mapping[str, float],
    capitals: Mapping[str, float],
    dictionary: Mapping[str, Entry],
    names: NameLists,
) -> Arrays:
    kinds = _name_kinds(lang, names)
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
            columns[column.GRAMMAR, index] = 1 + zlib.crc32(tags.encode()) % (column.GRAMMAR_CLASSES - 1)
            columns[column.CASES :, index] = grammar_bits(tags)
            columns[column.NOMINATIVES, index] = edit_sets.setdefault(edits, len(edit_sets))
    nominatives = np.ones((len(edit_sets), column.MOST_NOMINATIVES), np.uint64)
    for edits, row in edit_sets.items():
        nominatives[row, : len(edits)] = [edit_hash(edit) for edit in edits]
    keys, firsts = np.unique(short_keys(hashes_of(words)), return_index=True)
    return {
        "format_version": np.array(column.WORD_TABLE_FORMAT),
        "key_steps": np.diff(keys, prepend=np.uint32(0)),
        "columns": np.ascontiguousarray(columns[:, firsts]),
        "nominatives": nominatives,
    }


def _name_kinds(lang: str, names: NameLists) -> dict[str, int]:
    declension = load_language(lang).declension
    kinds: dict[str, int] = defaultdict(int)
    for word_class, (base_bit, declined_bit) in _NAME_BITS.items():
        for name in sorted(names.get(word_class, ())):
            kinds[fold(name)] |= base_bit
            for form in declension.forms(name, word_class) - {name}:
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

"""The word table's marks: cue words, and the last letters of base forms."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice

import numpy as np
import regex

from jrcnorm.build.tables.dictionaries import Entry
from jrcnorm.build.tables.grammar_tags import slots
from jrcnorm.language import Language
from jrcnorm.language.rule_files import table_rows
from jrcnorm.model.word_table import CUES, LAST_LETTERS, LETTER_LEVELS, mark_places
from jrcnorm.storage.arrays import Arrays
from jrcnorm.text.tokens import hashes_of

_COMMON_WORDS = 80_000
_VERBS = ("he_did", "she_did", "gives")


def mark_arrays(
    language: Language, frequencies: Iterable[str], dictionary: Mapping[str, Entry], names: Iterable[str]
) -> Arrays:
    """`names` are folded base forms."""
    nominatives = {base for entry in dictionary.values() for tag, base in entry.analyses if slots(tag)}
    bases = nominatives.union(names)
    marks: Counter[int] = Counter()
    for salt, length in enumerate(LAST_LETTERS, 1):
        # What one word alone shows would tell training its answers.
        counts = {end: n for end, n in Counter(base[-length:] for base in bases).items() if n > 1}
        places = mark_places(hashes_of(sorted(counts)) + np.uint64(salt)).tolist()
        for place, (_, count) in zip(places, sorted(counts.items()), strict=True):
            marks[place] = min(1 + int(math.log(count, 3)), LETTER_LEVELS - 1)
    cues = dict(_cues(language, islice(frequencies, _COMMON_WORDS), dictionary))
    for place, kind in zip(mark_places(hashes_of(list(cues))).tolist(), cues.values(), strict=True):
        marks[place] = marks[place] % LETTER_LEVELS + CUES.index(kind) * LETTER_LEVELS
    places, values = zip(*sorted(marks.items()), strict=True)
    return {"mark_steps": np.diff(places, prepend=0).astype(np.uint32), "marks": np.array(values, np.uint8)}


def _cues(
    language: Language, words: Iterable[str], dictionary: Mapping[str, Entry]
) -> Iterator[tuple[str, str]]:
    yield from [("\n", "line"), *((sign, "stop") for sign in ".!?…")]
    if not (language.folder and (language.folder / "cues.tsv").exists()):
        return
    rows = table_rows(language.rule_file("cues.tsv"))
    pattern = regex.compile("|".join(f"(?<{kind}>{words})" for kind, words in rows))
    for word in words:
        if match := pattern.fullmatch(word):
            kind, tags = match.lastgroup or "", dictionary[word].tags.split() if word in dictionary else ()
            if kind not in _VERBS or not tags or not all(map(slots, tags)):
                yield word, kind

"""Chooses the edits, and which of them each suffix offers."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from jrcnorm.lemmas.edits import (
    CANDIDATES,
    KEEP,
    NO_EDIT,
    PRIOR_LEVELS,
    SUFFIX_LENGTHS,
    Edit,
    EditTable,
    edit_hash,
)
from jrcnorm.model.keys import short_keys
from jrcnorm.model.word_features import language_salt
from jrcnorm.model.word_table import load_word_table
from jrcnorm.storage.arrays import Arrays
from jrcnorm.text.alphabet import AS_TYPED
from jrcnorm.text.tokens import Tokens, hash_of

WordEdits = Mapping[tuple[str, Edit], float]  # How much each word, with an edit that it took, counts.
Offer = list[tuple[Edit, float]]

_UNCHANGED: Edit = ("", "")
_SHORTER_SUFFIX_WEIGHT = 3.0  # In words.
_WORDS_FOR_OWN_ROW = 25
_SHORTEST_WIDENED = 3


def edit_arrays(lang: str, word_edits: WordEdits, rare: Iterable[Edit], earlier: Arrays | None) -> Arrays:
    """The arrays of an `EditTable`, with one more language. The earlier edits keep their numbers.

    No suffix offers the `rare` edits, but the dictionary may.
    """
    table = EditTable(earlier, lang, load_word_table(None)) if earlier else None
    edits = dict.fromkeys([*(table.edits[NO_EDIT + 1 :] if table else ()), *sorted(set(rare) - {_UNCHANGED})])
    numbers = {edit: number for number, edit in enumerate(edits, NO_EDIT + 1)}
    rows: dict[int, tuple[list[int], list[int]]] = {}
    if earlier:
        stored = zip(earlier["suffix_edits"][1:].tolist(), earlier["suffix_priors"][1:].tolist(), strict=True)
        rows = dict(zip(earlier["suffix_keys"].tolist(), stored, strict=True))
    offers = _widened(table, word_edits) if table and _key("", lang) in rows else _offers(word_edits)
    for suffix, offer in offers.items():
        padding = CANDIDATES - len(offer)
        listed = [KEEP] + [numbers.setdefault(edit, len(numbers) + NO_EDIT + 1) for edit, _ in offer[1:]]
        priors = [min(int(-math.log2(share + 1e-9)), PRIOR_LEVELS - 1) for _, share in offer]
        rows[_key(suffix, lang)] = listed + [NO_EDIT] * padding, priors + [0] * padding
    keys = sorted(rows)
    only_keep = [KEEP] + [NO_EDIT] * (CANDIDATES - 1), [0] * CANDIDATES
    listed_rows, prior_rows = zip(only_keep, *(rows[key] for key in keys), strict=True)
    all_edits = [_UNCHANGED, _UNCHANGED, *numbers]
    return {
        "edits": np.array(all_edits),
        "edit_hashes": np.array([edit_hash(edit) for edit in all_edits], np.uint64),
        "suffix_keys": np.array(keys, np.uint32),
        "suffix_edits": np.array(listed_rows, np.uint16),
        "suffix_priors": np.array(prior_rows, np.uint8),
        "offers_nominatives": earlier["offers_nominatives"] if earlier else np.array(True),
    }


def _key(suffix: str, lang: str) -> int:
    return int(short_keys(np.array([hash_of(suffix)], np.uint64) + language_salt(lang))[0])


def _offers(word_edits: WordEdits) -> dict[str, Offer]:
    """A suffix offers the edits of the words that end in it, then those of the next shorter suffix."""
    counts: dict[str, Counter[Edit]] = defaultdict(Counter)
    totals: Counter[str] = Counter()
    for (word, edit), weight in word_edits.items():
        for length in {min(length, len(word)) for length in SUFFIX_LENGTHS}:
            suffix = word[len(word) - length :]
            totals[suffix] += weight  # type: ignore[assignment]
            if length >= len(edit[0]):
                counts[suffix][edit] += weight  # type: ignore[assignment]
    offers: dict[str, Offer] = {}
    for suffix in sorted({"", *counts}, key=lambda suffix: (len(suffix), suffix)):
        shorter = dict(
            next((offers[suffix[cut:]] for cut in range(1, len(suffix) + 1) if suffix[cut:] in offers), [])
        )
        own, total = counts[suffix], totals[suffix]
        if suffix and (total < _WORDS_FOR_OWN_ROW or len(suffix) > 5) and own.keys() <= shorter.keys():
            continue
        shares = {
            edit: (own[edit] + _SHORTER_SUFFIX_WEIGHT * shorter.get(edit, 0))
            / (total + _SHORTER_SUFFIX_WEIGHT)
            for edit in sorted({_UNCHANGED, *own, *shorter})
        }
        ranked = sorted(shares.items(), key=lambda item: (item[0] != _UNCHANGED, -item[1]))
        offers[suffix] = ranked[:CANDIDATES]
    return offers


def _widened(table: EditTable, word_edits: Iterable[tuple[str, Edit]]) -> dict[str, Offer]:
    """An earlier model's offers for the suffixes that lack a word's edit, with that edit added."""
    wanted = {
        (word[-length:], edit)
        for word, edit in word_edits
        for length in SUFFIX_LENGTHS
        if length >= max(len(edit[0]), _SHORTEST_WIDENED)
    }
    pairs = sorted(wanted)
    tokens = Tokens([suffix for suffix, _ in pairs], AS_TYPED)
    listed, priors = table.candidates(tokens, tokens.starts.searchsorted(tokens.offsets[1:]) - 2)
    offers: dict[str, Offer] = {}
    for (suffix, edit), numbers, levels in zip(pairs, listed.tolist(), priors.tolist(), strict=True):
        stored = [
            (table.edits[n], 0.7 * 2.0**-level)
            for n, level in zip(numbers, levels, strict=True)
            if n != NO_EDIT
        ]
        offer = offers.get(suffix, stored)
        if edit not in dict(offer):
            offers[suffix] = [offer[0], (edit, 0.3), *offer[1 : CANDIDATES - 1]]
    return offers

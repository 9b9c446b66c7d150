"""Makes a `Source` from pairs of a form and a lemma."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np

from jrcnorm.lemmas.edits import edit_hash
from jrcnorm.model.keys import short_keys
from jrcnorm.text.endings import differing_tails
from jrcnorm.text.tokens import hashes_of
from jrcnorm.words.tables import LEVEL_SHIFT, LONGEST_SUFFIX, TAG_BITS, Source, Table

Pair = tuple[str, str]
Row = tuple[str, int, int]
"""A key, the number of an edit, and a value."""

_FEWEST_WORDS, _SMOOTHING = 3, 2.0
_MOST_GUESSES, _LEAST_SHARE, _CERTAIN = 7, 0.015, 0.95
_HASHED_AT_ONCE = 20_000


class Edits:
    """Numbers the edits as they come."""

    def __init__(self, prefixes: Sequence[str]) -> None:
        self._prefixes = tuple(prefixes)
        self.numbers = {(0, "", ""): 0}

    def cut(self, form: str, lemma: str) -> int:
        if not form.startswith(self._prefixes):
            return 0
        cuts = [len(p) for p in self._prefixes if form.startswith(p) and form.startswith(lemma[:2], len(p))]
        return min([0, *cuts], key=lambda cut: len(differing_tails(form[cut:], lemma)[1]))

    def number(self, form: str, lemma: str, cut: int) -> int:
        return self.numbers.setdefault((cut, *differing_tails(form[cut:], lemma)), len(self.numbers))


def make_source(
    readings: Mapping[Pair, int],
    examples: Iterable[tuple[Pair, int, float]],
    lemmas: Mapping[str, int],
    prefixes: Sequence[str],
) -> Source:
    """The mappings give values. The `examples`, each with its tags and weight, teach the suffixes."""
    edits = Edits(prefixes)
    forms = table_of(
        [
            (form, edits.number(form, lemma, edits.cut(form, lemma)), value)
            for (form, lemma), value in readings.items()
        ]
    )
    suffixes = table_of(list(_suffix_rows(examples, edits)))
    return Source(
        forms,
        suffixes,
        table_of([(lemma, 0, value) for lemma, value in lemmas.items()]),
        np.array([cut for cut, _, _ in edits.numbers], np.uint8),
        np.array([len(strip) for _, strip, _ in edits.numbers], np.uint8),
        [ending for _, _, ending in edits.numbers],
        np.array([edit_hash(edit[1:]) for edit in edits.numbers], np.uint64),
    )


def table_of(rows: Sequence[Row]) -> Table:
    words = [row[0] for row in rows]
    parts = [hashes_of(words[at : at + _HASHED_AT_ONCE]) for at in range(0, len(words), _HASHED_AT_ONCE)]
    keys = short_keys(np.concatenate([np.zeros(0, np.uint64), *parts]))
    order = keys.argsort(kind="stable")
    return Table(
        keys[order], *(np.array([row[column] for row in rows], np.int32)[order] for column in (1, 2))
    )


def _suffix_rows(examples: Iterable[tuple[Pair, int, float]], edits: Edits) -> Iterator[Row]:
    """For each suffix, its likeliest edits with their usual tag. A rare suffix leans on the next shorter one."""
    counts: dict[str, dict[tuple[tuple[str, str], int], float]] = defaultdict(lambda: defaultdict(float))
    for (form, lemma), tags, weight in examples:
        form = form[edits.cut(form, lemma) :]
        counts[form[-LONGEST_SUFFIX:]][differing_tails(form, lemma), tags] += weight
    by_length: list[list[str]] = [[] for _ in range(LONGEST_SUFFIX + 1)]
    for suffix in counts:
        by_length[len(suffix)].append(suffix)
    for length in range(LONGEST_SUFFIX, 1, -1):
        for suffix in by_length[length]:
            if suffix[1:] not in counts:
                by_length[length - 1].append(suffix[1:])
            shorter = counts[suffix[1:]]
            for outcome, weight in counts[suffix].items():
                shorter[outcome] += weight

    shares: dict[str, dict[tuple[str, str], float]] = {"": {}}
    usual_tags: dict[str, dict[tuple[str, str], int]] = {"": {}}
    for suffix in (suffix for suffixes in by_length[1:] for suffix in suffixes):
        total, shorter_shares = sum(counts[suffix].values()), shares.get(suffix[1:])
        if total < _FEWEST_WORDS or shorter_shares is None:
            continue
        weights = Counter({edit: share * _SMOOTHING for edit, share in shorter_shares.items()})
        tags_of = dict(usual_tags[suffix[1:]])
        for (edit, tags), weight in sorted(counts[suffix].items(), key=lambda item: item[1]):
            if len(edit[0]) <= len(suffix):
                weights[edit] += weight  # type: ignore[assignment]
                tags_of[edit] = tags or tags_of.get(edit, 0)
        scale = total + _SMOOTHING
        own = {e: w / scale for e, w in weights.most_common(_MOST_GUESSES) if w / scale >= _LEAST_SHARE}
        shares[suffix], usual_tags[suffix] = own, {edit: tags_of[edit] for edit in own}
        is_settled = any(
            min(share, shorter_shares.get(edit, 0)) > _CERTAIN
            and tags_of[edit] == usual_tags[suffix[1:]][edit]
            for edit, share in own.items()
        )
        if not is_settled:
            for edit, share in own.items():
                level = prior_level(share) * 4 + min(int(math.log(total, 6)), 3)
                number = edits.numbers.setdefault((0, *edit), len(edits.numbers))
                yield suffix, number, level << LEVEL_SHIFT | tags_of[edit] & TAG_BITS


def prior_level(share: float) -> int:
    """From 1 to 10, by the log of the odds."""
    return min(round(math.log(share / max(1 - share, 1e-3))) + 5, 10)

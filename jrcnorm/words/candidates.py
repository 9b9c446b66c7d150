"""The lemmas that distinct words may have, with all that the sources say about each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from jrcnorm.language import Language
from jrcnorm.model.keys import MIXER
from jrcnorm.text.tokens import Hashes, Ints, Tokens
from jrcnorm.words.conventions import conventions_of
from jrcnorm.words.tables import LONGEST_SUFFIX, Rows, Source

# The rows of `Candidates.evidence`: a value from each table of the dictionaries and of the treebanks, or 0.
LISTED, SEEN, LISTED_SUFFIX, SEEN_SUFFIX, LISTED_LEMMA, SEEN_LEMMA = range(6)

_SUFFIX_LENGTHS = np.arange(LONGEST_SUFFIX, 0, -1)[:, None]
_SHORTEST_STEM, _SHORTEST_LAST_PART = 2, 4


class Words:
    """Distinct words, end to end."""

    def __init__(self, typed: Sequence[str], language: Language) -> None:
        if (conventions := conventions_of(language)).initials:
            typed = list(map(conventions.with_plain_initial, typed))
        self.table = Tokens(typed, language.alphabet)
        offsets = self.table.offsets
        self.starts: Ints = offsets[:-1]
        self.ends: Ints = offsets[1:] - 1
        self.hashes = self.table.hashes(self.starts, self.ends)
        self.folded = self.table.folded.split("\n")[1:-1] if typed else []


class Candidates(NamedTuple):
    """In the order of their words. Each word has at least one: itself."""

    words: Ints
    firsts: Ints
    """By word."""
    cuts: Ints
    edits: Ints
    edit_hashes: Hashes
    lemma_hashes: Hashes
    evidence: Ints


class Proposer:
    def __init__(self, language: Language, dictionary: Source, treebanks: Source) -> None:
        self._sources = dictionary, treebanks
        self._prefixes = tuple(conventions_of(language).prefixes)
        self._first_edits = 0, len(dictionary.endings)
        self._cuts = np.concatenate([dictionary.cuts, treebanks.cuts], dtype=np.intp)
        self._hashes = np.concatenate([dictionary.edit_hashes, treebanks.edit_hashes])
        self.strips = np.concatenate([dictionary.strips, treebanks.strips], dtype=np.intp)
        self.endings = dictionary.endings + treebanks.endings

    def __call__(self, words: Words) -> Candidates:
        count, table = len(words.starts), words.table
        prefixed, prefix_lengths = self._prefixed(words.folded)
        # A word is looked up whole or by its last part, and once more without its prefix.
        owners = np.concatenate([np.arange(count), prefixed])
        starts = np.concatenate([self._heads(words), words.starts.take(prefixed) + prefix_lengths])
        ends, dropped = words.ends.take(owners), np.concatenate([np.zeros(count, np.intp), prefix_lengths])
        found = self._looked_up(table, starts, ends)
        itself = Rows(np.arange(count), np.zeros(count, np.intp), np.zeros(count, np.intp))
        queries, edits, values = map(np.concatenate, zip(itself, *found, strict=True))
        kinds = np.arange(-1, len(found)).repeat([count, *(len(rows.queries) for rows in found)])

        cuts, starts, ends = self._cuts.take(edits), starts.take(queries), ends.take(queries)
        # An edit must fit its word: keys can collide, and a prefix cannot be cut from the middle of a compound.
        fits = ends - starts - cuts - self.strips.take(edits) >= (kinds >= LISTED_SUFFIX)
        fits &= (cuts == 0) | (starts == words.starts.take(owners.take(queries)) + dropped.take(queries))
        starts = np.minimum(starts + cuts, ends)
        lemmas = table.hashes(starts, ends) + table.powers.take(ends - starts) * self._hashes.take(edits)
        usable = fits.nonzero()[0]
        own = owners.take(queries.take(usable))
        # Sorting by this brings equal lemmas of one word together, in the order of the words.
        keys = own.astype(np.uint64) << np.uint64(32) | lemmas.take(usable) * MIXER >> np.uint64(32)
        _, kept, merged = np.unique(keys, return_index=True, return_inverse=True)
        evidence = np.zeros((SEEN_LEMMA + 1, len(kept)), np.intp)
        told = usable[count:]
        np.maximum.at(evidence.ravel(), kinds.take(told) * len(kept) + merged[count:], values.take(told))

        own, kept = own.take(kept), usable.take(kept)
        edits, lemmas = edits.take(kept), lemmas.take(kept)
        evidence[LISTED_LEMMA:] = [source.lemmas.first_values(lemmas) for source in self._sources]
        cuts = cuts.take(kept) + dropped.take(queries.take(kept))
        firsts = own.searchsorted(np.arange(count))
        return Candidates(own, firsts, cuts, edits, self._hashes.take(edits), lemmas, evidence)

    def _looked_up(self, table: Tokens, starts: Ints, ends: Ints) -> list[Rows]:
        """In the order of the evidence."""
        forms, suffixes = (
            table.hashes(starts, ends),
            table.hashes(np.maximum(ends - _SUFFIX_LENGTHS, starts), ends),
        )
        found = [source.forms.rows(source.forms.places(forms)) for source in self._sources]
        for source in self._sources:
            places = source.suffixes.places(suffixes)
            found.append(source.suffixes.rows(places[(places > 0).argmax(axis=0), np.arange(len(starts))]))
        return [
            rows._replace(edits=rows.edits + first)
            for rows, first in zip(found, self._first_edits * 2, strict=True)
        ]

    def _prefixed(self, folded: Sequence[str]) -> tuple[Ints, Ints]:
        prefixes = self._prefixes
        found = [
            (number, len(prefix))
            for number, word in enumerate(folded if prefixes else ())
            if word.startswith(prefixes)
            for prefix in prefixes
            if word.startswith(prefix) and len(word) >= len(prefix) + _SHORTEST_STEM
        ]
        numbers, lengths = np.array(found, np.intp).reshape(-1, 2).T
        return numbers, lengths

    def _heads(self, words: Words) -> Ints:
        """Where the part that inflects begins: after the last hyphen of a compound that no source has."""
        starts = words.starts.copy()
        compounds = np.array([number for number, word in enumerate(words.folded) if "-" in word], np.intp)
        if len(compounds):
            known = sum(source.forms.places(words.hashes.take(compounds)) for source in self._sources)
            for number in compounds[known == 0].tolist():
                word = words.folded[number]
                if len(word) - (head := word.rindex("-") + 1) >= _SHORTEST_LAST_PART:
                    starts[number] += head
        return starts

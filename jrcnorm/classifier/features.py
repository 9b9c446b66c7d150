"""Turns phrases into the ending network's input, for training and inference alike."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jrcnorm.classifier.edits import CANDIDATES, PRIOR_LEVELS, EditTable
from jrcnorm.classifier.protocol import Phrase
from jrcnorm.mention import TYPES
from jrcnorm.neural import word_table as facts_of
from jrcnorm.neural.keys import MIXER, Keys
from jrcnorm.neural.word_features import word_facts, word_features
from jrcnorm.neural.word_table import WordTable
from jrcnorm.text.endings import tidy
from jrcnorm.text.tokens import Hashes, Ints, Tokens

LEFT, RIGHT = 4, 3
_PADDING = LEFT + 1  # The first line end after a text shows whether a space came before it.
_LEFT_STEPS, _RIGHT_STEPS = np.arange(-LEFT, 0), np.arange(RIGHT)
_HINTS = {kind: number for number, kind in enumerate(TYPES, 1)}
_MOST_KNOWN = 4
_FIRST_THREE, _PAST_ALL = np.arange(3).reshape(3, 1, 1, 1), np.full(3, 2**64 - 1, np.uint64)

# Each kind of evidence about a candidate has its own rows in one table. The edit comes last: training adds edits.
_EVIDENCE_SIZES = (2 * PRIOR_LEVELS, 16 * 16, 2 * 3 * 3 * 3, 256, 256, 256, facts_of.GRAMMAR_CLASSES)
EVIDENCE_OFFSETS = np.cumsum((1, *_EVIDENCE_SIZES))
FROM_WORD_TABLE = slice(3, 7)
_CHANGES = (np.arange(CANDIDATES) > 0).astype(np.intp)


class PhraseBatch(NamedTuple):
    """The tokens of all phrases lie end to end."""

    texts: list[str]
    lengths: Ints
    starts: Ints
    """Of each token, in its phrase's text."""
    ends: Ints
    words: Keys
    context: Keys
    edits: Ints
    evidence: Ints
    """Rows of the evidence table, by kind, token and candidate."""
    candidates: Hashes
    """The word that each edit makes, mixed with the number of the document."""
    frequencies: NDArray[np.uint16]
    """Of those words."""


def phrase_batch(phrases: Sequence[Phrase], edit_table: EditTable, word_table: WordTable) -> PhraseBatch:
    """The phrases are of one language, and none is blank."""
    lang = phrases[0].lang
    documents: list[str] = []
    places = []
    for phrase in phrases:
        if not documents or phrase.document != documents[-1]:
            documents.append(phrase.document)
        start, end = min(phrase.parts)[0], max(phrase.parts)[1]
        bare = end - start == len(phrase.document)
        role = _HINTS.get(phrase.type or "", 0) + 8 * bare + 16 * (len(phrase.parts) > 1)
        places.append((len(documents) - 1, start, end, role, bool(phrase.known)))
    texts = [tidy(phrase.text) for phrase in phrases]
    known = [" ".join(phrase.known[:_MOST_KNOWN]) for phrase in phrases]
    tokens = Tokens([*documents, *texts, *known], _PADDING)
    document, span_starts, span_ends, hints, has_known = np.array(places).T
    offsets = np.array(tokens.offsets)

    bounds = tokens.starts.searchsorted(offsets[len(documents) :][: len(phrases) + 1])
    lengths = bounds[1:] - bounds[:-1] - _PADDING
    phrase_of = np.arange(len(phrases)).repeat(lengths)
    own = np.arange(len(phrase_of)) + bounds[0] + _PADDING * phrase_of
    before = tokens.ends.searchsorted(offsets[document] + span_starts, "right")[:, None] + _LEFT_STEPS
    after = tokens.starts.searchsorted(offsets[document] + span_ends)[:, None] + _RIGHT_STEPS
    chosen = np.concatenate([own, np.concatenate([before, after], axis=1).ravel()])

    facts = word_facts(tokens, chosen, word_table)
    roles = np.zeros((2, len(chosen)), np.intp)
    roles[0, : len(own)] = hints[phrase_of] + 1
    roles[1, : len(own)] = np.minimum(lengths, 5)[phrase_of]
    features = word_features(tokens, chosen, facts, lang, (roles[0], roles[1]))

    edits, priors = edit_table.candidates(tokens, own, lang)
    edit_hashes = edit_table.hashes[edits]
    starts, ends = tokens.starts[own], tokens.ends[own]
    made = tokens.word_hashes[own, None] + edit_hashes * tokens.powers[0][ends - starts, None]
    made_facts = word_table.facts(made)

    # One sorted array answers both "is it in this document?" and "is it in this phrase's known names?".
    seen = np.sort(np.concatenate([tokens.word_hashes + _mixed(tokens.owners), _PAST_ALL]))
    in_document = made + _mixed(document[phrase_of, None])
    in_known = made + _mixed(phrase_of[:, None] + len(documents) + len(phrases))
    wanted = np.array([in_document, in_known])
    counts = np.add.reduce(seen.take(seen.searchsorted(wanted) + _FIRST_THREE) == wanted, dtype=np.intp)
    nominatives = facts[: len(own), facts_of.NOMINATIVES]
    in_dictionary = (word_table.nominatives[nominatives][:, None] == edit_hashes[..., None]).any(axis=2)
    support = (
        np.minimum(np.maximum(counts[0] - 1 + _CHANGES, 0), 2) * 18
        + (has_known[phrase_of, None] + (counts[1] > 0)) * 6
        + ((nominatives > 0)[:, None] * 1 + in_dictionary) * 2
        + _CHANGES
    )
    frequency = made_facts[..., facts_of.FREQUENCY]
    evidence = np.empty((len(EVIDENCE_OFFSETS), *edits.shape), np.intp)
    evidence[0], evidence[1], evidence[2] = priors * 2 + _CHANGES, frequency * 16 + frequency[:, :1], support
    evidence[FROM_WORD_TABLE] = made_facts[..., facts_of.NAME_KINDS : facts_of.GRAMMAR + 1].transpose(2, 0, 1)
    evidence[-1] = edits
    evidence += EVIDENCE_OFFSETS[:, None, None]

    origins = offsets[len(documents) + phrase_of]
    context = features[len(own) :].reshape(len(phrases), LEFT + RIGHT, -1)
    return PhraseBatch(
        texts,
        lengths,
        starts - origins,
        ends - origins,
        features[: len(own)],
        context,
        edits,
        evidence,
        in_document,
        frequency,
    )


def _mixed(numbers: Ints) -> Hashes:
    return numbers.astype(np.uint64) * MIXER

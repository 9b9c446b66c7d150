"""Turns phrases into the ending network's input, for training and inference alike."""

from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from jrcnorm.lemmas.agreement import AGREEMENTS, Agreement
from jrcnorm.lemmas.cues import cue_rows
from jrcnorm.lemmas.edits import CANDIDATES, PRIOR_LEVELS, EditTable
from jrcnorm.mention import TYPES
from jrcnorm.model import word_table as facts_of
from jrcnorm.model.keys import MIXER, Keys
from jrcnorm.model.word_features import word_features
from jrcnorm.model.word_table import LETTER_LEVELS
from jrcnorm.table.spans import SpanTable
from jrcnorm.text.tokens import NO_SPACE_BEFORE, PADDING, Hashes, Ints, hash_of

LEFT, RIGHT = 4, 3
_LEFT_STEPS, _RIGHT_STEPS = np.arange(-LEFT, 0), np.arange(RIGHT)
_HINTS: dict[str | None, int] = {kind: number for number, kind in enumerate(TYPES, 1)}
_GENDER_HINTS = {"": 0, "m": 32, "f": 64}
_MOST_KNOWN = 4

# Each kind of evidence about a candidate has its own rows in one table. The edit comes last: training adds edits.
_EVIDENCE_SIZES = (
    2 * PRIOR_LEVELS,
    16 * 16,
    2 * 3 * 3 * 3,
    256,
    256,
    256,
    facts_of.GRAMMAR_CLASSES,
    facts_of.BASE_FORM_CLASSES,
    LETTER_LEVELS**2 * AGREEMENTS,
)
EVIDENCE_OFFSETS = np.cumsum((1, *_EVIDENCE_SIZES))
FROM_WORD_TABLE = slice(3, 9)
_EVIDENT_FACTS = [*range(facts_of.NAME_KINDS, facts_of.GRAMMAR + 1), facts_of.AS_BASE_FORM]
_CHANGES = (np.arange(CANDIDATES) > 0).astype(np.intp)


class PhraseBatch(NamedTuple):
    """The tokens of all phrases lie end to end."""

    texts: list[str]
    lengths: Ints
    firsts: Ints
    """Each phrase's first token."""
    bare: Ints
    """1 for a phrase that has no context."""
    starts: Ints
    """Of each token, in its phrase's text."""
    ends: Ints
    kinds: NDArray[np.uint8]
    """Of each token's last character."""
    features: Keys
    """Of those tokens, and then of each phrase's neighbours."""
    edits: Ints
    evidence: Ints
    """Rows of the evidence table, by kind, token and candidate."""
    candidates: Hashes
    """The word that each edit makes, mixed with the number of the document."""
    facts: NDArray[np.uint16]
    """What the word table has on those words."""
    letters: NDArray[np.uint8]
    """How many base forms end in their last three letters, as a level."""
    in_dictionary: NDArray[np.bool_]
    """The candidate is a nominative of its token."""
    agreement: Agreement
    cues: Ints

    def of_phrase(self, number: int, tokens: slice) -> "PhraseBatch":
        """As much of one phrase as its base form and score are made from."""
        by_phrase = {name: getattr(self, name)[number : number + 1] for name in ("texts", "lengths", "bare")}
        names = "starts", "ends", "kinds", "edits", "facts", "letters", "in_dictionary"
        return self._replace(
            firsts=self.firsts[:1], **by_phrase, **{name: getattr(self, name)[tokens] for name in names}
        )

    @property
    def words(self) -> Keys:
        return self.features[: len(self.edits)]

    @property
    def context(self) -> Keys:
        return self.features[len(self.edits) :].reshape(len(self.texts), LEFT + RIGHT, -1)


def phrase_batch(spans: SpanTable, edit_table: EditTable) -> PhraseBatch:
    """No span is blank."""
    lang, word_table = edit_table.lang, edit_table.word_table
    tokens, lengths = spans.tokens, spans.lasts - spans.firsts
    firsts, phrase_of = lengths.cumsum() - lengths, np.arange(len(spans)).repeat(lengths)
    own = np.arange(len(phrase_of)) + (spans.firsts - firsts).take(phrase_of)
    before = tokens.ends.searchsorted(spans.starts, "right")[:, None] + _LEFT_STEPS
    after = tokens.starts.searchsorted(spans.ends)[:, None] + _RIGHT_STEPS
    chosen = np.concatenate([own, np.concatenate([before, after], axis=1).ravel()])
    text_lengths = tokens.offsets.take(spans.owners + 1) - tokens.offsets.take(spans.owners) - PADDING
    are_bare = (spans.ends - spans.starts == text_lengths).astype(np.intp)
    hints = [
        _HINTS.get(kind, 0) + 16 * (len(parts) > 1)
        for kind, parts in zip(spans.types, spans.parts, strict=True)
    ]
    roles = 1 + np.array(hints) + 8 * are_bare
    if spans.genders:
        roles += [_GENDER_HINTS[gender] for gender in spans.genders]
    known = [_words_of(*[match.key for match in own[:_MOST_KNOWN]]) if own else () for own in spans.matches]
    known_counts = np.array(list(map(len, known)))

    starts, ends, words = tokens.starts.take(own), tokens.ends.take(own), tokens.word_hashes.take(chosen)
    facts = word_table.facts(words)
    nominatives = facts[: len(own), facts_of.NOMINATIVES]
    edits, priors = edit_table.candidates(tokens, own)
    in_dictionary = edit_table.add_nominatives(edits, priors, nominatives)
    made = (
        words[: len(own), None] + edit_table.hashes.take(edits) * tokens.powers.take(ends - starts)[:, None]
    )
    made_facts = word_table.facts(made.ravel()).reshape(*made.shape, -1)
    letters = word_table.marks(edit_table.last_letters(tokens, starts, ends, edits)) % LETTER_LEVELS
    agreement = Agreement.of(
        made_facts[..., facts_of.AS_BASE_FORM] * in_dictionary,
        facts[: len(own), facts_of.CASES],
        firsts + lengths - 1,
    )

    given = np.zeros((3, len(chosen)), np.intp)
    given[0] = tokens.shapes.take(chosen)
    given[0, firsts] |= NO_SPACE_BEFORE  # What comes before a phrase is in its context's shapes.
    given[1:, : len(own)] = np.array([roles, np.minimum(lengths, 5)]).repeat(lengths, axis=1)
    features = word_features(tokens, chosen, facts, lang, given)

    # One search answers both "is it in this document?" and "is it in this phrase's known names?".
    texts_asked = np.array([spans.owners.take(phrase_of), -1 - phrase_of])
    wanted = made + _mixed(texts_asked)[..., None]
    known_words = np.array(list(chain.from_iterable(known)), np.uint64) + _mixed(
        -1 - np.arange(len(spans))
    ).repeat(known_counts)
    counts = _counts(wanted, np.concatenate([tokens.word_hashes + _mixed(tokens.owners), known_words]))
    support = (
        np.minimum(np.maximum(counts[0] - 1 + _CHANGES, 0), 2) * 18
        + (np.sign(known_counts)[phrase_of, None] + (counts[1] > 0)) * 6
        + ((nominatives > 0)[:, None] * 1 + in_dictionary) * 2
        + _CHANGES
    )
    frequency = made_facts[..., facts_of.FREQUENCY]
    evidence = np.empty((len(EVIDENCE_OFFSETS), *edits.shape), np.intp)
    evidence[0], evidence[1], evidence[2] = priors * 2 + _CHANGES, frequency * 16 + frequency[:, :1], support
    evidence[3:8] = made_facts.transpose(2, 0, 1)[_EVIDENT_FACTS]
    evidence[8] = letters[0] * LETTER_LEVELS + letters[1]
    evidence[8] *= AGREEMENTS
    evidence[8] += agreement.evidence()
    evidence[-1] = edits
    evidence += EVIDENCE_OFFSETS[:, None, None]

    origins = starts.take(firsts).repeat(lengths)
    return PhraseBatch(
        spans.phrases,
        lengths,
        firsts,
        are_bare,
        starts - origins,
        ends - origins,
        tokens.kinds.take(ends - 1),
        features,
        edits,
        evidence,
        wanted[0],
        made_facts,
        letters[0],
        in_dictionary,
        agreement,
        cue_rows(tokens, before[:, -1], after[:, 0], word_table),
    )


@lru_cache(maxsize=20_000)
def _words_of(*keys: str) -> tuple[int, ...]:
    return tuple(map(hash_of, " ".join(keys).split(" ")))


def _counts(wanted: Hashes, words: Hashes) -> Ints:
    """How often each wanted word is among the words. Most are not, which a table of their last bits tells."""
    sieve = np.zeros(16 << len(words).bit_length(), bool)
    mask = len(sieve) - 1
    sieve[words.view(np.intp) & mask] = True
    maybe = sieve.take(wanted.view(np.intp) & mask)
    asked, counts = wanted[maybe], np.zeros(wanted.shape, np.intp)
    words.sort()
    counts[maybe] = words.searchsorted(asked, "right") - words.searchsorted(asked)
    return counts


def _mixed(numbers: Ints) -> Hashes:
    return numbers.view(np.uint64) * MIXER

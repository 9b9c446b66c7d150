"""The default ending classifier."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from jrcnorm.language import load_language
from jrcnorm.lemmas.confidence import Confidence
from jrcnorm.lemmas.decoding import best_choices, likelihoods_of, make_agree
from jrcnorm.lemmas.document_votes import lowering_evidence, with_document_votes
from jrcnorm.lemmas.edits import KEEP, EditTable
from jrcnorm.lemmas.features import PhraseBatch, phrase_batch
from jrcnorm.lemmas.gender import hint_priors, may_be_a_woman
from jrcnorm.lemmas.network import PHRASE_TYPES, EndingNetwork, PhraseScores
from jrcnorm.lemmas.protocol import Reading, Readings
from jrcnorm.lemmas.weights import read_ending_model
from jrcnorm.mention import TYPES
from jrcnorm.model.layers import Floats
from jrcnorm.model.word_table import AS_BASE_FORM, CASING, FREQUENCY, WordTable
from jrcnorm.storage.arrays import loading
from jrcnorm.table.spans import SpanTable
from jrcnorm.text.endings import replace_ending, tidy
from jrcnorm.text.tokens import Ints

_UNLIKELY = 0.001
# In logits, chosen on the development sets. In doubt, an invented word is the likelier error, more so for a
# bare name; and generated sentences draw all names, which have a capital, equally often, as news does not.
_CAUTION, _COMMONNESS = np.array([0.7, 1.4], np.float32), np.array([0.25, 0.9], np.float32)
_NEVER_LOWERED = -6.0
_MOSTLY_LOWER_CASE, _NOUN_IN_BASE_FORM = (1, 2), 0x155  # Of the word table's CASING and AS_BASE_FORM.
_AMBIGUOUS = 0.6


class EndingModel:
    def __init__(self, folder: Path, lang: str, word_table: WordTable) -> None:
        manifest, arrays = read_ending_model(folder)
        self._language = load_language(lang)
        with loading(folder, "model"):
            self.confidence = Confidence(manifest, self._language.script)
            self._edit_table, self.network = EditTable(arrays, lang, word_table), EndingNetwork(arrays)

    def batch(self, spans: SpanTable) -> PhraseBatch:
        return phrase_batch(spans, self._edit_table)

    def read(self, spans: SpanTable) -> Readings:
        batch = self.batch(spans)
        return self._readings(_documents(spans), batch, *self.decoded(spans, batch))

    def decoded(self, spans: SpanTable, batch: PhraseBatch) -> tuple[PhraseScores, Ints, Floats]:
        """The scores, with each token's candidate and each phrase's likelihood."""
        priors = _priors(batch)
        if spans.genders:
            priors += hint_priors(batch, spans.genders, self._edit_table, self._language)[:, None]
        scores = self.network(batch, priors)
        choices, likelihoods = best_choices(batch.firsts, batch.lengths, scores)
        if (voted := with_document_votes(batch, scores, choices, likelihoods)) is not None:
            scores = voted
            choices, likelihoods = best_choices(batch.firsts, batch.lengths, scores)
        make_agree(batch, scores, choices, likelihoods)
        for number in (
            (batch.bare & (batch.lengths == 1) & (choices.take(batch.firsts) > 0)).nonzero()[0].tolist()
        ):
            token = batch.firsts.item(number)
            if not (spans.genders and spans.genders[number]) and self._is_common_nominative(
                batch, token, choices.item(token), batch.texts[number], spans.types[number]
            ):
                choices[token], likelihoods[number] = KEEP, _AMBIGUOUS
        return scores, choices, likelihoods

    def _is_common_nominative(
        self, batch: PhraseBatch, token: int, choice: int, typed: str, kind: str | None
    ) -> bool:
        """With nothing around it, such a name stays: Петрова is a woman, and Грязи a town."""
        facts, word = batch.facts[token, KEEP], self._language.alphabet.fold(typed)
        if kind != "PER" and typed.istitle() and facts[CASING] in _MOSTLY_LOWER_CASE:
            return bool(facts[AS_BASE_FORM] & _NOUN_IN_BASE_FORM)
        strip, add = self._edit_table.edits[batch.edits[token, choice]]
        return (
            kind in (None, "PER")
            and self._language.looks_feminine(word)
            and may_be_a_woman(
                word, word.removesuffix(strip) + add, self._language, self._edit_table.word_table
            )
        )

    def alternatives(self, spans: SpanTable) -> Iterator[list[Reading]]:
        """The likeliest base forms of each phrase: those of each hypothesis, and those one edit away from them."""
        batch = self.batch(spans)
        scores = self.decoded(spans, batch)[0]
        for number, document in enumerate(_documents(spans)):
            own = slice(batch.firsts[number], batch.firsts[number] + batch.lengths[number])
            yield self._alternatives(document, batch.of_phrase(number, own), scores.of_phrase(number, own))

    def _alternatives(self, document: str, batch: PhraseBatch, scores: PhraseScores) -> list[Reading]:
        options = list(scores.edits.argmax(axis=2).T)
        for token, number, candidate in np.argwhere(scores.edits > np.log(_UNLIKELY))[:200]:
            options.append(options[number].copy())
            options[-1][token] = candidate
        distinct = np.unique(options, axis=0)
        likelihoods = likelihoods_of(distinct.T, batch.firsts, scores)[0]
        likeliest = [
            self._readings([document], batch, scores, distinct[option], likelihoods[option, None])
            for option in (-likelihoods).argsort()[:5]
            if likelihoods[option] > _UNLIKELY
        ]
        return [Reading(each.lemmas[0], each.scores[0], each.types[0]) for each in likeliest]

    def _readings(
        self,
        documents: Sequence[str],
        batch: PhraseBatch,
        scores: PhraseScores,
        choices: Ints,
        likelihoods: Floats,
    ) -> Readings:
        lemmas = list(batch.texts)
        changed = choices.nonzero()[0][::-1]
        owners = batch.firsts.searchsorted(changed, "right") - 1
        columns = owners, batch.starts[changed], batch.ends[changed], batch.edits[changed, choices[changed]]
        for number, start, end, edit in np.array(columns).T.tolist():
            strip, add = self._edit_table.edits[edit]
            lemma = lemmas[number]
            lemmas[number] = lemma[:start] + replace_ending(lemma[start:end], len(strip), add) + lemma[end:]
        lemmas, likelihoods, lowered = list(map(tidy, lemmas)), likelihoods.copy(), [False] * len(lemmas)
        for number in (scores.lowering > _NEVER_LOWERED).nonzero()[0].tolist():
            lemma, logit = lemmas[number], scores.lowering.item(number)
            if lemma[0].isupper() and lemma[1:2].islower() and not batch.bare[number]:
                logit += lowering_evidence(tidy(batch.texts[number]), documents[number])
                likelihoods[number] /= 1 + math.exp(-abs(logit))
                if logit > 0:
                    lemmas[number], lowered[number] = lemma[0].lower() + lemma[1:], True
        calibrated = self.confidence(batch, choices, likelihoods)
        # What keeps its capital is a name of some type.
        capitalised = np.array([lemma[0].isupper() and not lemma.isupper() for lemma in lemmas])
        numbers = np.where(
            capitalised, scores.types[:, : len(TYPES)].argmax(axis=1), scores.types.argmax(axis=1)
        )
        types = [PHRASE_TYPES[number] for number in numbers.tolist()]
        return Readings(lemmas, calibrated.tolist(), types, lowered)


def _documents(spans: SpanTable) -> list[str]:
    return [spans.tokens.texts[owner] for owner in spans.owners.tolist()]


def _priors(batch: PhraseBatch) -> Floats:
    weights = _COMMONNESS.take([text[0].isupper() for text in batch.texts]).repeat(batch.lengths)
    priors = batch.facts[:, None, :, FREQUENCY] * weights[:, None, None]
    priors[:, 0, KEEP] += _CAUTION.take(batch.bare).repeat(batch.lengths)
    return priors

"""What the forms of a person's name say about gender."""

import numpy as np

from jrcnorm.language import Language
from jrcnorm.lemmas.edits import NO_EDIT, EditTable
from jrcnorm.lemmas.features import PhraseBatch
from jrcnorm.model.layers import Floats
from jrcnorm.model.word_table import FREQUENCY, NAME_KINDS, WordTable
from jrcnorm.text.tokens import hash_of

_AGAINST_THE_HINT = -25.0  # In logits.
_GIVEN_NAMES, _ONLY_A_WOMANS = 0b11, 0b10  # Of the word table's NAME_KINDS.


def hint_priors(batch: PhraseBatch, genders: list[str], edit_table: EditTable, language: Language) -> Floats:
    """By token and candidate. The caller's gender rules out a base form that its paradigms do not give."""
    priors, declension = np.zeros(batch.edits.shape, np.float32), language.declension
    for token, number in enumerate(np.arange(len(genders)).repeat(batch.lengths).tolist()):
        gender = genders[number]
        word = language.alphabet.fold(batch.texts[number][batch.starts[token] : batch.ends[token]])
        for place, edit in enumerate(batch.edits[token].tolist() if gender else ()):
            strip, add = edit_table.edits[edit]
            base = word.removesuffix(strip) + add
            if edit == NO_EDIT:
                continue
            fits = word in map(
                language.alphabet.fold, declension.forms(base, f"given_{gender}", f"surname_{gender}")
            )
            if fits and gender == "m" and language.looks_feminine(base):
                his, hers = (declension.inflect(base, f"surname_{own}", "gen") for own in "mf")
                given = batch.facts[token, place, NAME_KINDS] & _GIVEN_NAMES
                fits = given != _ONLY_A_WOMANS and (his[:1] == hers[:1] or hers[:1] == [base] or given > 0)
            priors[token, place] = 0 if fits else _AGAINST_THE_HINT
    return priors


def may_be_a_woman(form: str, his: str, language: Language, word_table: WordTable) -> bool:
    """Whether a form of a man's surname is as well a common form of a woman's: Петрова, but not Путина.

    Their instrumentals never coincide, so those tell how much is written of each. The words are folded.
    """
    declension = language.declension
    for hers in declension.inflect(his, "surname_m", "gen")[:1]:
        if hers != his and language.looks_feminine(hers) and form in declension.forms(hers, "surname_f"):
            both = (
                declension.inflect(hers, "surname_f", "ins")[:1]
                + declension.inflect(his, "surname_m", "ins")[:1]
            )
            levels = word_table.facts(np.array(list(map(hash_of, both)), np.uint64))[:, FREQUENCY].tolist()
            return len(levels) == 2 and levels[0] >= max(levels[1] - 1, 1)
    return False

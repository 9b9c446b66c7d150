import numpy as np

from jrcnorm.language import Language
from jrcnorm.model.word_table import FREQUENCY, WordTable
from jrcnorm.text.tokens import hash_of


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

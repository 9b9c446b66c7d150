"""Decides between labellers who gave one form different base forms."""

from collections import Counter

from jrcnorm.language.declension import Declension

_OUTVOTED, _ENOUGH_TO_OVERRULE = 0.15, 3


def trusted_readings(form: str, votes: Counter[str], declension: Declension) -> list[str]:
    """The base forms that are no slips, best first.

    The usual slip is to copy the form, or some of its words. So a phrase of several words loses, even with more
    votes, to one of which it is a declined form. A single word may well be both: his surname, and hers.
    """
    kept = [lemma for lemma, count in votes.most_common() if count >= _OUTVOTED * votes.total()]
    if " " in form:
        changed = {
            lemma: sum(w != b for w, b in zip(form.split(), lemma.split(), strict=True)) for lemma in votes
        }
        rivals = [
            lemma for lemma, count in votes.most_common() if lemma in kept or count >= _ENOUGH_TO_OVERRULE
        ]

        def baser(lemma: str) -> str:
            return next(
                (
                    r
                    for r in rivals
                    if changed[r] > changed[lemma] and declension.is_case_form(r.split(), lemma.split())
                ),
                lemma,
            )

        kept = list(dict.fromkeys(map(baser, kept)))
    return kept or [votes.most_common(1)[0][0]]

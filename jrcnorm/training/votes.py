"""Decides between labellers who gave one form different base forms."""

from collections import Counter

from jrcnorm.known.declension import load_declension

_OUTVOTED, _ENOUGH_TO_OVERRULE = 0.15, 3


def is_declined(form: str, base: str, lang: str) -> bool:
    """Whether the paradigms make one phrase from the other. Both are folded."""
    words, bases = form.split(), base.split()
    gives = load_declension(lang).gives
    return len(words) == len(bases) and all(w == b or gives(b, w) for w, b in zip(words, bases, strict=True))


def trusted_readings(form: str, votes: Counter[str], lang: str) -> list[str]:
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
                (r for r in rivals if changed[r] > changed[lemma] and is_declined(lemma, r, lang)), lemma
            )

        kept = list(dict.fromkeys(map(baser, kept)))
    return kept or [votes.most_common(1)[0][0]]

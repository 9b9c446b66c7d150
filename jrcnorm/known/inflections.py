"""Tells which spellings of one entity are only case forms of another."""

from collections import defaultdict
from collections.abc import Sequence

from jrcnorm.known.declension import Declension


def is_case_form(base: Sequence[str], form: Sequence[str], declension: Declension) -> bool:
    """Both are lists of folded words."""
    return len(base) == len(form) and all(
        left == right or declension.gives(left, right) for left, right in zip(base, form, strict=True)
    )


def base_spellings(keys: Sequence[str], declensions: Sequence[Declension]) -> list[str]:
    """The keys that are left when case forms are dropped.

    Two forms often give each other ("Петр", "Петра"), so the base is the one that gives the most others.
    """
    if len(keys) == 1:
        return list(keys)
    by_initials = defaultdict(list)
    for key in keys:
        words = key.split()
        by_initials["".join([word[0] for word in words])].append((key, words))
    forms = {
        key: {
            other
            for other, other_words in group
            if other != key and any(is_case_form(words, other_words, each) for each in declensions)
        }
        for group in by_initials.values()
        for key, words in group
    }
    bases = []
    explained: set[str] = set()
    for key in sorted(keys, key=lambda key: (-len(forms[key]), len(key))):
        if key not in explained:
            bases.append(key)
            explained |= forms[key]
    return bases

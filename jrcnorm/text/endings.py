"""Changes a word's ending and keeps the rest as typed."""

import regex

_FOOTNOTE = regex.compile(r"(?<=[\w\p{Pe}\p{Pf}\"“])\*+(?!\w)|(?<!\w)\*+(?=\w)")


def differing_tails(first: str, second: str) -> tuple[str, str]:
    """What is left of two words after their common beginning."""
    shared = min(len(first), len(second))
    # The words mostly differ only at the end, so it is quickest to go backwards.
    while not first.startswith(second[:shared]):
        shared -= 1
    return first[shared:], second[shared:]


def replace_ending(word: str, strip: int, ending: str) -> str:
    stem = word[: len(word) - strip]
    if not ending:
        return stem.rstrip("-") if strip else word
    if len(word) > 1 and word.isupper():
        return stem + ending.upper()
    return ending.capitalize() if not stem and word[:1].isupper() else stem + ending


def tidy(phrase: str) -> str:
    """A phrase with single spaces and no asterisks of a footnote or of emphasis."""
    return " ".join((_FOOTNOTE.sub("", phrase) if "*" in phrase else phrase).split())

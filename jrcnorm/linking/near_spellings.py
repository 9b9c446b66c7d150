"""Blocking: only names with the same consonants are ever compared."""

LARGEST_BLOCK = 40
"""In a larger one a likeness proves nothing, and comparing its pairs would take quadratic time."""

_VOWELS = str.maketrans("", "", "aeiouyj")


def consonants(sound: str) -> str:
    return sound.translate(_VOWELS)

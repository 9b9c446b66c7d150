"""Generated Russian names, for timing."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence

import regex

_NAMES_PER_SURNAME, _NAMES_PER_GIVEN_NAME = 3, 30
_CONTEXT = 3


def invented_names(texts: Sequence[str], count: int) -> Iterator[tuple[str, str]]:
    """Names with their types. All are in the text's script and none folds into another, which is the hardest case."""
    chance = random.Random(0)
    models = sorted({word for text in texts for word in regex.findall(r"\b[А-Я][а-я]{2,}", text)})
    surnames = _invented_words(models, count // _NAMES_PER_SURNAME, chance)
    given = surnames[: count // _NAMES_PER_GIVEN_NAME]
    for number in range(count):
        middle = [chance.choice(given)] * (number % 5 == 0)
        words = [chance.choice(given), *middle, surnames[number % len(surnames)]]
        yield " ".join(words), "ORG" if number % 20 == 0 else "PER"


def _invented_words(models: Sequence[str], count: int, chance: random.Random) -> list[str]:
    """Letter by letter after real capitalised words, to share stems with the text as real names do."""
    following = defaultdict(list)
    for model in models:
        padded = " " * _CONTEXT + model + " "
        for at in range(len(model) + 1):
            following[padded[at : at + _CONTEXT]].append(padded[at + _CONTEXT])
    words: dict[str, None] = {}
    while len(words) < count:
        word = " " * _CONTEXT
        while (letter := chance.choice(following[word[-_CONTEXT:]])) != " ":
            word += letter
        if 3 <= len(word) - _CONTEXT <= 14:
            words[word.strip()] = None
    return list(words)

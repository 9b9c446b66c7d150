"""Settles overlaps between the guesser's names and the known names that do not need its consent."""

from bisect import bisect_right

from jrcnorm.answer import Answer


def overlay(guessed: list[Answer], known: list[Answer]) -> list[Answer]:
    """Known names replace the guesses that they overlap, unless they are only a part of a longer name."""
    ends = [answer.parts[0][1] for answer in guessed]
    kept: list[Answer] = []
    replaced: set[int] = set()
    for answer in known:
        start, end = answer.parts[0]
        if kept and start < kept[-1].parts[0][1]:
            continue
        first = last = bisect_right(ends, start)
        while last < len(guessed) and guessed[last].parts[0][0] < end:
            last += 1
        guess = guessed[first] if last > first else None
        inside = guess and guess.parts != answer.parts and guess.parts[0][0] <= start and end <= ends[first]
        # A listed name is wanted even inside a longer one, but the town Martin is not in "Martin Novák".
        if guess and inside and (not answer.listed or (guess.type == "PER" and answer.type == "LOC")):
            continue
        replaced.update(range(first, last))
        kept.append(answer if answer.type else answer._replace(type=guess.type if guess else "PRO"))
    kept += [guess for index, guess in enumerate(guessed) if index not in replaced]
    return sorted(kept, key=lambda answer: answer.parts)

"""Mends what a tagger of single tokens cannot see: a quote without its pair, one name with two types."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from jrcnorm.recognition.tags import Guess, bounds
from jrcnorm.text.tokens import Tokens

_PAIRS = (('"', '"'), ("(", ")"))


def with_paired_signs(guesses: Sequence[Guess], tokens: Tokens) -> list[Guess]:
    """Drops an unpaired sign at a name's edge, or takes in the closing sign that follows it."""
    folded, starts = tokens.folded, tokens.starts
    mended = []
    for number, guess in enumerate(guesses):
        first, last, kind = guess
        name = folded[starts.item(first) : tokens.ends.item(last - 1)]
        if name.replace(" ", "").isalnum():
            mended.append(guess)
            continue
        for opening, closing in _PAIRS:
            if (name.count(opening) + name.count(closing) * (opening != closing)) % 2:
                free = number + 1 == len(guesses) or guesses[number + 1].first > last
                if name[0] == opening or name[-1] == opening or (name[-1] == closing and opening not in name):
                    first, last = (first + 1, last) if name[0] == opening else (first, last - 1)
                elif free and folded[starts.item(last)] == closing:
                    last += 1
                break
        if first < last and any(map(str.isalnum, name)):
            mended.append(Guess(first, last, kind))
    return mended


def with_one_type_per_name(guesses: Sequence[Guess], tokens: Tokens) -> list[Guess]:
    """Within a document, the same words take their commonest type. A person's full name votes for the surname."""
    firsts, lasts = bounds(guesses)
    words, owners = tokens.word_hashes, tokens.owners
    columns = owners.take(firsts), lasts - firsts, words.take(firsts), words.take(lasts - 1)
    keys = list(zip(*[column.tolist() for column in columns], strict=True))
    votes: dict[tuple[int, ...], list[str]] = defaultdict(list)
    for key, guess in zip(keys, guesses, strict=True):
        votes[key].append(guess.type)
        if guess.type == "PER" and key[1] > 1:
            votes[key[0], 1, key[3], key[3]] += ["PER", "PER"]
    winners = {
        key: Counter(kinds).most_common(1)[0][0] for key, kinds in votes.items() if len(set(kinds)) > 1
    }
    if not winners:
        return list(guesses)
    return [
        guess._replace(type=winners[key]) if key in winners else guess
        for key, guess in zip(keys, guesses, strict=True)
    ]

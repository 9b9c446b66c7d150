"""Finds the spans of names: the known names, and the guesser, which is told of them."""

from bisect import bisect_right
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from jrcnorm.lexicon.matcher import Hit, Match, Matcher
from jrcnorm.mention import TYPES
from jrcnorm.model.word_table import WordTable
from jrcnorm.recognition.capitals import without_capitals
from jrcnorm.recognition.features import guesser_input
from jrcnorm.recognition.network import GuesserNetwork
from jrcnorm.recognition.repairs import with_one_type_per_name, with_paired_signs
from jrcnorm.recognition.tags import decode
from jrcnorm.table.spans import Answer, SpanTable
from jrcnorm.text.tokens import Tokens


class Recogniser:
    def __init__(self, lang: str, matcher: Matcher, guesser: Path, word_table: WordTable) -> None:
        self._lang, self._matcher, self._word_table = lang, matcher, word_table
        self._network = GuesserNetwork(guesser)

    def spans(self, tokens: Tokens) -> tuple[SpanTable, list[int]]:
        """With how many of each text's rows are forced.

        A text's guesses come first, in order and not overlapping. Then come the forced ones: known names that do
        not need the guesser's consent. They are in order too, the longer first, and may overlap.
        """
        caseless = without_capitals(tokens) if self._network.reads_lower_case else None
        hits = self._matcher.scan(tokens, caseless)
        chosen, logits = self._network(*guesser_input(tokens, hits, self._word_table, self._lang))
        guesses = decode(chosen, logits, tokens.are_line_ends(chosen))
        firsts, lasts, numbers = with_one_type_per_name(with_paired_signs(guesses, tokens), tokens)
        matches_at = {(first, last): matches for first, last, matches in hits}
        matches = [matches_at.get(place, ()) for place in zip(firsts.tolist(), lasts.tolist(), strict=True)]
        types: list[str | None] = [TYPES[number] for number in numbers.tolist()]
        if not (self._matcher.lexicon.has_listed or self._matcher.lookup.as_published):
            return SpanTable.of_tokens(tokens, firsts, lasts, types, matches), [0] * len(tokens.texts)
        # Without its capital, a listed name may be a common word: only the guesser can tell.
        as_typed = self._matcher.scan(tokens) if caseless is not None else hits
        forced = list(filter(self._is_forced, as_typed))
        more = np.array([hit[:2] for hit in forced], np.intp).reshape(-1, 2).T
        types += [own[0].name.type or None for _, _, own in forced]
        matches += [own for _, _, own in forced]
        table = SpanTable.of_tokens(
            tokens, np.append(firsts, more[0]), np.append(lasts, more[1]), types, matches
        )
        by_text = table.owners.argsort(stable=True).tolist()
        kept = [row for row in by_text if row >= len(firsts) or not _is_blocked(matches[row])]
        return table.only(kept), np.bincount(
            table.owners[len(firsts) :], minlength=len(tokens.texts)
        ).tolist()

    def _is_forced(self, hit: Hit) -> bool:
        name = hit[2][0].name
        return bool(name.listed or (self._matcher.lookup.as_published and name.type)) and not name.blocked


def _is_blocked(matches: Sequence[Match]) -> bool:
    return any(match.name.blocked and match.declined for match in matches)


def _only_corrects(answer: Answer) -> bool:
    """A pin with no id mends a word's base form. It does not ask for that word to be cut out of longer names."""
    name = answer.match and answer.match.name
    return bool(name and name.lemma and not name.id and " " not in name.name)


def overlay(answers: list[Answer], forced: int) -> list[Answer]:
    """The forced names replace the guesses that they overlap, unless they are only a part of a longer name."""
    if not forced:
        return answers
    guessed, known = (
        answers[:-forced],
        [answer for answer in answers[-forced:] if answer.source != "classifier"],
    )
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
        # A listed name is wanted even inside a longer one, but not the town Martin in "Martin Novák", nor him in
        # "Martin Novák-Černý".
        another = answer.type == "LOC" or (answer.type in ("PER", None) and " " in answer.lemma)
        if (
            guess
            and inside
            and (not answer.listed or _only_corrects(answer) or (guess.type == "PER" and another))
        ):
            continue
        replaced.update(range(first, last))
        kept.append(answer if answer.type else answer._replace(type=guess.type if guess else "PRO"))
    kept += [guess for index, guess in enumerate(guessed) if index not in replaced]
    return sorted(kept, key=lambda answer: answer.parts)

"""Derives phrases and their base forms from dependency trees."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import accumulate
from typing import NamedTuple

from jrcnorm.datasets.document import Label
from jrcnorm.mention import NO_NAME
from jrcnorm.text.endings import differing_tails, replace_ending

_DECLINING = {"NOUN", "PROPN", "ADJ", "DET"}
_AGREEING = {"amod", "det", "flat", "conj"}
_WITHIN_PHRASE = {"amod", "flat", "nmod"}
_LONGEST_PHRASE = 8
_LEAST_AGREEMENT = 0.9


class Word(NamedTuple):
    form: str
    lemma: str
    pos: str
    features: dict[str, str]
    parent: int
    relation: str
    space_after: bool
    nominative: str | None = None
    """Where a dictionary has told it."""


class Nominatives:
    """A word's nominative in its own gender and number: as seen, or by analogy with lemmas that end alike."""

    def __init__(self, sentences: Iterable[Sequence[Word]]) -> None:
        edits = defaultdict(set)
        for sentence in sentences:
            for word in sentence:
                if word.pos in _DECLINING and word.features.get("Case") == "Nom":
                    edit = differing_tails(word.lemma.lower(), word.form.lower())
                    for analogy in self._analogies(word):
                        edits[analogy].add((word.lemma.lower(), edit))
        self._edits = {analogy: Counter(edit for _, edit in seen) for analogy, seen in edits.items()}

    def of(self, word: Word) -> str | None:
        """With the capitals of the word's form. None where the treebank does not tell."""
        if word.nominative:
            return word.nominative
        if word.pos not in _DECLINING or word.features.get("Case", "Nom") == "Nom" or "Abbr" in word.features:
            return word.form
        base = self._lower_case(word)
        if base is None:
            return None
        strip, add = differing_tails(word.form.lower(), base)
        return replace_ending(word.form, len(strip), add)

    def _lower_case(self, word: Word) -> str | None:
        lemma = word.lemma.lower()
        if word.pos in ("NOUN", "PROPN") and word.features.get("Number") != "Plur":
            return lemma
        for rank, analogy in enumerate(self._analogies(word)):
            if edits := self._edits.get(analogy):
                (strip, add), count = edits.most_common(1)[0]
                if (
                    count >= _LEAST_AGREEMENT * edits.total()
                    and (count > 2 or not rank)
                    and lemma.endswith(strip)
                ):
                    return replace_ending(lemma, len(strip), add)
        return None

    @staticmethod
    def _analogies(word: Word) -> list[tuple[str, ...]]:
        features = word.features
        plural = features.get("Number") == "Plur"
        grammar = [features.get(name, "") for name in ("Number", "Gender", "Degree", "Polarity")]
        grammar += [
            features.get("Animacy", "") if plural else "",
            "NOUN" if word.pos == "PROPN" else word.pos,
        ]
        return [(f"^{word.lemma.lower()}"[-letters:], *grammar) for letters in (99, 3, 2, 1)]


def labelled_sentence(words: Sequence[Word], nominatives: Nominatives) -> tuple[str, tuple[Label, ...]]:
    starts = list(accumulate((len(word.form) + word.space_after for word in words), initial=0))
    children = defaultdict(list)
    for index, word in enumerate(words):
        children[word.parent].append(index)

    def subtree(index: int) -> list[int]:
        return [index, *(below for child in children[index] for below in subtree(child))]

    def agreeing(index: int) -> list[int]:
        case = words[index].features["Case"]
        same = [
            c
            for c in children[index]
            if _relation(words[c]) in _AGREEING and words[c].features.get("Case") == case
        ]
        return [index, *(below for child in same for below in agreeing(child))]

    labels = []
    for head, word in enumerate(words):
        if (
            word.pos not in ("NOUN", "PROPN")
            or "Case" not in word.features
            or _relation(word) in ("flat", "root")
        ):
            continue
        if any(
            _relation(words[child]) == "nummod" or ":num" in words[child].relation for child in children[head]
        ):
            continue  # After a numeral, number and case are not the phrase's own.
        kept = [child for child in children[head] if _relation(words[child]) in _WITHIN_PHRASE]
        members = sorted([head, *(index for child in kept for index in subtree(child))])
        if len(members) > _LONGEST_PHRASE or members[-1] - members[0] >= len(members):
            continue
        changing = set(agreeing(head))
        if any(_apposed(words[index], word) for index in kept if index not in changing):
            continue
        bases = [
            nominatives.of(words[index]) if index in changing else words[index].form for index in members
        ]
        if None not in bases:
            lemma = "".join(
                f"{base}{' ' * words[i].space_after}" for base, i in zip(bases, members, strict=True)
            )
            is_name = any(words[index].pos == "PROPN" or words[index].form[0].isupper() for index in members)
            span = starts[members[0]], starts[members[-1]] + len(words[members[-1]].form)
            labels.append(Label((span,), lemma.rstrip(), None if is_name else NO_NAME))
    return "".join(word.form + " " * word.space_after for word in words), tuple(labels)


def _relation(word: Word) -> str:
    return word.relation.partition(":")[0]


def _apposed(word: Word, head: Word) -> bool:
    """Treebanks attach a title or a given name as they do a genitive, so it is unclear whether it agrees."""
    same_case = word.features.get("Case") == head.features["Case"]
    return _relation(word) == "amod" or (same_case and "PROPN" in (word.pos, head.pos))

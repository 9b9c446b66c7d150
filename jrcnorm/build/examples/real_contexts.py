"""Examples from unlabelled text, taken where the words themselves leave no doubt.

"Позвоните врачу" shows a dative, so any name in the dative may stand there, however ambiguous its own form.
That teaches what real verbs, titles and pronouns tell, which no written grammar covers.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from jrcnorm.build.examples.synthesis import REPLACED, Synthesiser
from jrcnorm.build.tables.dictionaries import Entry
from jrcnorm.build.tables.grammar_tags import CASE_ORDER, Slot, slots
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.language import Language
from jrcnorm.mention import NO_NAME
from jrcnorm.text.endings import differing_tails, replace_ending

_SENTENCE_END = re.compile(r"(?<=[^\W\d_]{3}[.!?]) +|\n")
_WORDS = re.compile(r"([^\W\d_]+(?:[-'’][^\W\d_]+)*)")
_SENTENCE_CHARS = range(25, 300)
_CASES = [case.lower() for case in CASE_ORDER]
_ANIMATE = ("MascAnim", "MascHum", "FemAnim")
_MOSTLY_A_NAME = 0.9
_SURNAME_ALONE_SHARE, _TITLE_KEPT_SHARE, _LONGER_PLACE_SHARE = 0.55, 0.5, 0.3
_ONE_NOUN_SHARE, _TAIL_SHARE, _CAPITAL_SHARE = 0.15, 0.6, 0.3
_MOST_USES = 3


class Gap(NamedTuple):
    """A place in a sentence for a name of some kind: "m", "f" or "place"."""

    before: str
    after: str
    kind: str
    cases: frozenset[str]


class RealContexts:
    def __init__(
        self,
        language: Language,
        texts: Iterable[str],
        dictionary: Mapping[str, Entry],
        capitals: Mapping[str, float],
        random: Random,
    ) -> None:
        self._language, self._dictionary, self._capitals, self._random = (
            language,
            dictionary,
            capitals,
            random,
        )
        sentences = (sentence for text in texts for sentence in _SENTENCE_END.split(text))
        self._sentences = list(dict.fromkeys(each for each in sentences if len(each) in _SENTENCE_CHARS))
        random.shuffle(self._sentences)
        self._readings = cache(self._dictionary_readings)

    def with_other_names(
        self, counts: Mapping[str, int], known: Mapping[str, Iterable[str]], synthesiser: Synthesiser
    ) -> Iterator[LabelledDocument]:
        """`counts` are by kind of gap. `known` has base forms by word class: given names, places and titles."""
        gaps: dict[str, list[Gap]] = {kind: [] for kind in counts}
        forms = self._forms(known)
        for sentence in self._sentences:
            for gap in self._gaps(_WORDS.split(sentence), forms):
                gaps[gap.kind].append(gap)
            if all(len(gaps[kind]) >= count for kind, count in counts.items()):
                break
        for kind, count in counts.items():
            for before, after, _, cases in (gaps[kind] * _MOST_USES)[:count]:
                if kind == "place":
                    lists = ["LOC" if self._random.random() < _LONGER_PLACE_SHARE else kind]
                else:
                    lists = [
                        f"surname_{kind}" if self._random.random() < _SURNAME_ALONE_SHARE else f"PER_{kind}"
                    ]
                if name := synthesiser.in_cases(lists, cases):
                    form, lemma = name
                    form = form if before else form[0].upper() + form[1:]
                    label = Label(((len(before), len(before) + len(form)),), lemma, "LOC")
                    label = label if kind == "place" else label._replace(type="PER", gender=kind)
                    yield LabelledDocument(
                        "context", self._language.code, before + form + after, (label,), REPLACED
                    )

    def _forms(self, known: Mapping[str, Iterable[str]]) -> dict[str, tuple[str, frozenset[str]]]:
        """The forms that are of one kind only, with their cases."""
        found: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for word_class, words in known.items():
            kind = word_class if word_class == "place" else word_class.split("_")[1]
            for word in words:
                for case in _CASES:
                    for form in self._language.declension.inflect(word, word_class, case):
                        found[form][kind].add(case)
        return {
            form: (kind, frozenset(cases))
            for form, kinds in found.items()
            for kind, cases in kinds.items()
            if len(kinds) == 1
            and len(cases) < len(_CASES)
            and (form.islower() or self._capitals.get(self._language.alphabet.fold(form), 1) > _MOSTLY_A_NAME)
        }

    def _gaps(self, pieces: list[str], forms: Mapping[str, tuple[str, frozenset[str]]]) -> Iterator[Gap]:
        """Every second piece is a word."""
        capitals = [piece[:1].isupper() for piece in pieces] + [False, False]
        for at in range(1, len(pieces), 2):
            word, end = pieces[at], at
            found = forms.get(word) or (None if capitals[at] else self._person(word))
            if not found or (found[0] == "place" and at > 3 and capitals[at - 2] and pieces[at - 1] == " "):
                continue
            while capitals[end + 2] and pieces[end + 1] == " ":
                end += 2
            modified = at > 1 and any(slot.pos == "ADJ" for slot, _ in self._readings(pieces[at - 2])[0])
            before, after = "".join(pieces[:at]), "".join(pieces[end + 1 :])
            if capitals[at]:
                # A given name needs its surname, and a place must stand alone.
                if (end == at and not modified) if found[0] == "place" else at < end <= at + 4:
                    yield Gap(before, after, *found)
            elif end == at:
                titled = modified or self._random.random() < _TITLE_KEPT_SHARE
                yield Gap(before + f"{word} " * titled, after, *found)

    def _person(self, word: str) -> tuple[str, frozenset[str]] | None:
        """The gender and the cases of a word that can only be one animate noun."""
        return self._readings(word)[1]

    def _dictionary_readings(
        self, word: str
    ) -> tuple[list[tuple[Slot, str]], tuple[str, frozenset[str]] | None]:
        """Its slots with their base forms: none if it may be another part of speech. Then what `_person` gives."""
        entry = self._dictionary.get(self._language.alphabet.fold(word))
        analyses = (
            [pair for pair in entry.analyses if "voc" not in pair[0].lower() or slots(pair[0])]
            if entry
            else []
        )
        if len(word) < 3 or not all(slots(tag) for tag, _ in analyses):
            return [], None
        readings = [(slot, base) for tag, base in analyses for slot in slots(tag)]
        kinds = {(slot.pos, slot.number, slot.gender) for slot, _ in readings}
        person = len(kinds) == 1 and kinds <= {("NOUN", "Sing", gender) for gender in _ANIMATE}
        cases = frozenset(slot.case.lower() for slot, _ in readings)
        return readings, (readings[0][0].gender[0].lower(), cases) if person and len(cases) < len(
            _CASES
        ) else None

    def phrases(self, count: int) -> Iterator[LabelledDocument]:
        """Nouns with their adjectives, where agreement leaves one base form."""
        for sentence in self._sentences:
            pieces = _WORDS.split(sentence)
            if labels := tuple(self._phrases(pieces)):
                yield LabelledDocument("phrases", self._language.code, "".join(pieces), labels, "conllu")
                count -= len(labels)
                if count <= 0:
                    return

    def _phrases(self, pieces: list[str]) -> Iterator[Label]:
        """It may give a phrase a capital, as a name has."""
        readings = [self._readings(piece)[0] if at % 2 else [] for at, piece in enumerate(pieces)] + [[], []]

        def can_be(at: int, pos: str, case: str = "") -> bool:
            return any(slot.pos == pos and case in ("", slot.case) for slot, _ in readings[at])

        def noun_from(at: int) -> int:
            while can_be(at, "ADJ") and pieces[at + 1] == " ":
                at += 2
            return at

        end = -1
        for first in range(1, len(pieces), 2):
            if first <= end or not readings[first] or (first > 1 and can_be(first - 2, "ADJ")):
                continue
            head = noun_from(first)
            if not can_be(head, "NOUN") or (head == first and self._random.random() > _ONE_NOUN_SHARE):
                continue
            bases = _agreeing_bases(readings[first : head + 1 : 2])
            if bases is None:
                continue
            end, tail = head, noun_from(head + 2)
            genitive = can_be(tail, "NOUN", "Gen") and (tail == head + 2 or can_be(head + 2, "ADJ", "Gen"))
            if genitive and pieces[head + 1] == " " and self._random.random() < _TAIL_SHARE:
                # An adjective after a noun may be that noun's own.
                end = (
                    head
                    if tail > head + 2 and _agreeing_bases([readings[head + 2], readings[head]])
                    else tail
                )
            if end > first and self._random.random() < _CAPITAL_SHARE:
                pieces[first] = pieces[first].capitalize()
            lemma = pieces[first : end + 1]
            for at, base in enumerate(bases):
                strip, add = differing_tails(self._language.alphabet.fold(lemma[2 * at]), base)
                lemma[2 * at] = replace_ending(lemma[2 * at], len(strip), add)
            start, form = sum(map(len, pieces[:first])), "".join(pieces[first : end + 1])
            yield Label(((start, start + len(form)),), "".join(lemma), NO_NAME if form.islower() else None)


def _agreeing_bases(words: Sequence[Sequence[tuple[Slot, str]]]) -> tuple[str, ...] | None:
    """The base forms of adjectives and then a noun, if there is just one way."""
    ways = set()
    for noun, noun_base in words[-1]:
        wanted = noun._replace(pos="ADJ")
        options = [{base for slot, base in word if slot == wanted} for word in words[:-1]]
        if noun.pos == "NOUN" and all(options):
            # A dictionary with gaps takes a genitive singular for a plural.
            if any(len(own) != 1 for own in options) or noun[1:3] == ("Nom", "Plur"):
                return None
            ways.add((*[own.pop() for own in options], noun_base))
    return ways.pop() if len(ways) == 1 else None

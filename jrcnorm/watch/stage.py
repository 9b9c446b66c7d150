"""The stage: marks the found names that are listed, and adds listed ones that the guesser missed."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

import regex

from jrcnorm.language import Language
from jrcnorm.lexicon.matcher import Match
from jrcnorm.lexicon.names import Name
from jrcnorm.mention import join_parts
from jrcnorm.model.word_table import WordTable
from jrcnorm.spelling.legal_forms import firm_words
from jrcnorm.spelling.matcher import Matcher, PartMatch
from jrcnorm.spelling.persons import is_initial, is_patronymic
from jrcnorm.table.spans import Answer
from jrcnorm.watch.candidates import Candidate, Phrase, Rarity, entity_of
from jrcnorm.watch.firms import ListedFirms
from jrcnorm.watch.forms import Forms
from jrcnorm.watch.persons import ListedPersons

# `re` scans much faster than `regex`, but has no class of capitals.
_CAPITAL = "[" + "".join(filter(str.isupper, map(chr, range(0x500)))) + "]"
_CAPITALISED = rf"{_CAPITAL}(?:\.|[\w'’]*+(?:-[\w'’]++)*+)"
_WORD = re.compile(_CAPITALISED)
_RUN = re.compile(
    rf'{_CAPITAL}(?:(?<=["«„“].)[^"«»„“”\n]{{2,60}}+(?=["»“”])()|(?<![\w-].)'
    rf"{_CAPITALISED.removeprefix(_CAPITAL)}(?:(?: |(?<=\.)){_CAPITALISED})*+)"
)
_INITIAL = re.compile(r"\w+\.")
_GOES_ON = regex.compile(r"[ -]\p{Lu}\w+")
_HYPHENED = regex.compile(r"(?<=\p{Lu}\w{2,30}-)")
_LONGEST_WINDOW, _LONG_WORD, _LONGEST_PHRASE, _MOST_PERSONS = 4, 8, 300, 500
_LOOKED_UP, _TIED, _UNREAD = 0.8, 0.9, 0.6


class _Compared(Match):
    """A match that no suffix rule made."""

    parts: tuple[PartMatch, ...]


class Watch:
    def __init__(
        self, rows: Iterable[str], language: Language, matcher: Matcher, words: WordTable, least_score: float
    ) -> None:
        """`rows` are the listed names, in the format `LEXICON`."""
        self._matcher, self._least = matcher, least_score
        persons, others = [], []
        for row in rows:
            _, name, entity_id, kind, _, _, lemma, _ = row.split("\t", 7)
            if lemma and not entity_id and " " not in name:
                continue  # It corrects one word's base form, and names nobody.
            may_be_person = not kind and 0 < name.count(" ") < _LONGEST_WINDOW
            if kind == "PER" or may_be_person:
                persons.append((name, row))
            if kind != "PER" and not (may_be_person and self._has_given_name(name)):
                others.append((name, row))
        forms, rarity = Forms(language.declension), Rarity(words, language.alphabet)
        self._persons = ListedPersons(persons, matcher, forms, rarity, language) if persons else None
        self._firms = ListedFirms(others, matcher, forms, rarity, language) if others else None

    def found(self, text: str, answers: Sequence[Answer]) -> list[Answer]:
        """For the names found in a cleaned text, in order and not overlapping."""
        judged: list[Answer] = []
        for answer in answers:
            if not judged or judged[-1].parts[0][1] <= answer.parts[0][0]:
                judged.append(self._judged(text, answer, found=True))
        return self._with_surnames(text, self._with_missed(text, judged))

    def given(self, text: str, answers: Sequence[Answer]) -> list[Answer]:
        """For the caller's own spans, which stay as they are."""
        return self._with_surnames(text, [self._judged(text, answer, found=False) for answer in answers])

    def parts(self, answer: Answer) -> tuple[PartMatch, ...]:
        """What was compared, for a listed name."""
        if not (answer.match and answer.listed):
            return ()
        if isinstance(answer.match, _Compared):
            return answer.match.parts
        name = answer.match.name.name
        if answer.type == "PER":
            return self._matcher.persons(name, name).parts
        return tuple(self._matcher.name_parts(name, name))

    def _judged(self, text: str, answer: Answer, found: bool) -> Answer:
        if answer.listed:
            cut = found and answer.type == "PER" and _is_cut(text, answer)
            score = max(answer.score, _LOOKED_UP)
            if score < self._least or cut:
                return _unlisted(text, answer, cut)
            return answer._replace(score=score)
        if not answer.lemma:
            return answer
        start, end = answer.parts[0][0], answer.parts[-1][1]
        typed, quoted = join_parts(text, answer.parts), _is_quoted(text, start, end)
        phrase = Phrase(typed, answer.lemma, answer.type, quoted, answer.match is not None)
        best = self._best(phrase, answer.score)
        return _listed(answer, best) if best and not (found and _is_cut(text, answer)) else answer

    def _best(self, phrase: Phrase, score: float) -> Candidate | None:
        if len(phrase.typed) > _LONGEST_PHRASE:
            return None
        several = " " in phrase.typed or "." in phrase.typed
        persons = self._persons.named(phrase) if self._persons and several else []
        firms = self._firms.named(phrase) if self._firms else []
        if not (persons or firms):
            return None
        best = max(
            (candidate.settled(score) for candidate in persons + firms),
            key=lambda candidate: candidate.confidence,
        )
        return best if best.confidence >= self._least else None

    def _with_missed(self, text: str, answers: list[Answer]) -> list[Answer]:
        starts, ends = [a.parts[0][0] for a in answers], [a.parts[0][1] for a in answers]
        judged = set(zip(starts, ends, strict=True))
        added: list[Answer] = []
        replaced: set[int] = set()
        for start, end, quoted in _windows(text, judged):
            if added and start < added[-1].parts[0][1]:
                continue
            overlapped = range(bisect_right(ends, start), bisect_left(starts, end))
            olds = answers[overlapped.start : overlapped.stop]
            if olds and not all(self._may_hold(text, old, start, end, quoted) for old in olds):
                continue
            if (best := self._best(Phrase(text[start:end], marked=quoted), _UNREAD)) is None:
                continue
            new = _listed(Answer(((start, end),), "", None, 0.0, ""), best)
            inside = not quoted and any(old.parts[0][0] < start or end < old.parts[0][1] for old in olds)
            outdone = any(old.listed and old.score > new.score for old in olds)
            if not (outdone or (inside and new.type != "PER") or _is_cut(text, new)):
                added.append(new)
                replaced.update(overlapped)
        if not added:
            return answers
        return sorted(
            added + [a for at, a in enumerate(answers) if at not in replaced], key=lambda a: a.parts
        )

    def _may_hold(self, text: str, old: Answer, start: int, end: int, quoted: bool) -> bool:
        """Whether a listed name from `start` to `end` is worth looking for, though it overlaps a found name."""
        old_start, old_end = old.parts[0]
        if start <= old_start and old_end <= end:
            # "России Михаил" is no name.
            return quoted or old.type != "LOC" or old.match is None
        if quoted or old.listed:
            return not old.listed
        if " " not in text[start:end] or start < old_start:
            return False
        if old.type != "PER":
            return old.match is None
        # A guessed person may have taken in a title before the name, but any other word makes it another name.
        return old_end <= end and not any(map(self._is_given, _WORD.findall(text, old_start, start)))

    def _has_given_name(self, name: str) -> bool:
        """First or after a comma, in a name of capitalised words with no legal form."""
        words = (name.partition(",")[2] or name).split()
        capitalised = all(word[0].isupper() for word in words)
        return (
            capitalised and any(map(self._is_given, words[:1])) and len(firm_words(name)) >= len(name.split())
        )

    def _is_given(self, word: str) -> bool:
        return is_initial(word) or word in self._matcher.given_names

    def _with_surnames(self, text: str, answers: list[Answer]) -> list[Answer]:
        """A surname, alone or with initials, is the person whom the document names in full."""
        if self._persons is None:
            return answers
        full: dict[Name, float] = {}
        others: set[str] = set()
        short = []
        for at, answer in enumerate(answers):
            if answer.type != "PER" or not answer.lemma:
                continue
            typed = join_parts(text, answer.parts)
            if " " not in (_INITIAL.sub("", typed).strip() if "." in typed else typed):
                short.append((at, Phrase(typed, typed if answer.listed else answer.lemma, "PER")))
            elif answer.match and answer.listed:
                full[answer.match.name] = max(answer.score, full.get(answer.match.name, 0.0))
            else:
                others.update(answer.lemma.lower().split())
        names = list(full)[:_MOST_PERSONS]
        for at, phrase in short:
            answer = answers[at]
            if phrase.lemma.lower() in others or len(phrase.typed) > _LONGEST_PHRASE:
                continue
            bearers = self._persons.bearers(phrase, names) if names else []
            if len({entity_of(candidate.name) for candidate in bearers}) == 1:
                tied = max(bearers, key=lambda candidate: candidate.confidence)
                best: Candidate | None = tied._replace(
                    confidence=min(tied.confidence, full[tied.name]) * _TIED
                )
            else:
                best = None if bearers or answer.listed else self._persons.only_bearer(phrase)
            sure = best and best.confidence >= max(self._least, answer.score * answer.listed)
            if best and sure and not (_is_cut(text, answer) or self._follows_given_name(text, answer)):
                answers[at] = _listed(answer, best)
        return answers

    def _follows_given_name(self, text: str, answer: Answer) -> bool:
        start = answer.parts[0][0]
        before = text[max(start - 30, 0) : start]
        return before.endswith(" ") and any(
            w.istitle() and self._is_given(w) for w in before.split()[-1:] if w.isalpha()
        )


def _listed(answer: Answer, candidate: Candidate) -> Answer:
    name = candidate.name
    personal = candidate.parts[0].part == "surname"
    match = _Compared(name, "", (), candidate.confidence, False)
    match.parts = candidate.parts
    kind = name.type or ("PER" if personal else answer.type or "ORG")
    return Answer(answer.parts, name.lemma or name.name, kind, candidate.confidence, "list", match)


def _unlisted(text: str, answer: Answer, cut: bool) -> Answer:
    """A name that the lookup found, with any word that makes it another person's."""
    start, end = answer.parts[0]
    lemma = answer.match.name.name if answer.match else answer.lemma
    rest = _rest(text, answer) if cut else ""
    parts = ((start, end + len(rest)),) if rest else answer.parts
    return Answer(parts, lemma + rest, answer.type, answer.score, "classifier")


def _is_quoted(text: str, start: int, end: int) -> bool:
    return start > 0 and text[start - 1] in '"«„“' and text[end : end + 1] in ('"', "»", "“", "”")


def _rest(text: str, answer: Answer) -> str:
    """How the name goes on: with a hyphen, or a person's with a patronymic."""
    following = _GOES_ON.match(text, answer.parts[-1][1])
    if following and (following[0][0] == "-" or (answer.type == "PER" and is_patronymic(following[0]))):
        return following[0]
    return ""


def _is_cut(text: str, answer: Answer) -> bool:
    start = answer.parts[0][0]
    return bool(_rest(text, answer) or (text[start - 1 : start] == "-" and _HYPHENED.match(text, start)))


def _windows(text: str, judged: set[tuple[int, int]]) -> Iterator[tuple[int, int, bool]]:
    """What stands in quotes, and runs of capitalised words, the longer first. Each with whether it is quoted."""
    for run in _RUN.finditer(text):
        start, end = span = run.span()
        quoted = run[1] is not None
        if span in judged or (end - start < _LONG_WORD and not quoted and " " not in run[0]):
            continue
        if quoted and (start - 1, end + 1) not in judged:
            yield start, end, True
        words = [word.span() for word in _WORD.finditer(text, start, end)]
        for at, (first, _) in enumerate(words):
            for _, last in reversed(words[at : at + _LONGEST_WINDOW]):
                if (first, last) not in judged and (last - first >= _LONG_WORD or " " in text[first:last]):
                    yield first, last, False

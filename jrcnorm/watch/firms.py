"""The listed firms, places and other things that a phrase may name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import prod

from rapidfuzz.distance import Levenshtein

from jrcnorm.language import Language
from jrcnorm.lexicon.names import Name, parse_row
from jrcnorm.spelling.legal_forms import WORD, firm_words
from jrcnorm.spelling.matcher import Matcher, PartMatch
from jrcnorm.spelling.sounds import sounds, word_pattern
from jrcnorm.watch.candidates import HOPELESS, OTHER_BASE_FORM, Candidate, Phrase, Rarity, confidence
from jrcnorm.watch.forms import Forms
from jrcnorm.watch.index import WordIndex, rough

_NAMED_ALIKE = ("ORG", "PRO", "EVT")
_MOST_WORDS, _SHORT, _TELLING, _LEAST_LIKENESS = 12, 3, 7, 0.55
_SURE = 0.9
_TRANSLATED, _REORDERED, _OTHER_TYPE, _SHORT_NAME, _FIRST_WORD_ALONE = 0.95, 0.8, 0.6, 0.6, 0.4


def _own_words(name: str) -> list[str]:
    """Without a word such as "company" at either end."""
    words = firm_words(name)
    if len(words) < 2:
        return words
    descriptor = word_pattern("descriptor").fullmatch
    if descriptor(words[0].lower()):
        words = firm_words(" ".join(words[1:]))
    return words[:-1] if len(words) > 1 and descriptor(words[-1].lower()) else words


def _longer(words: list[str]) -> list[str]:
    """A short word is like too many others to find a name by."""
    return [word for word in words if len(word) > _SHORT] or words


class ListedFirms:
    def __init__(
        self,
        rows: Iterable[tuple[str, str]],
        matcher: Matcher,
        forms: Forms,
        rarity: Rarity,
        language: Language,
    ) -> None:
        """`rows` are names, each with its row in the format `LEXICON`."""
        self._matcher, self._forms, self._rarity, self._lang = matcher, forms, rarity, language.tables
        self._english = {word: row[0] for row in language.glossary for word in row[-1].lower().split("/")}
        named = [(_own_words(name), row) for name, row in rows]
        self._bearers = Counter(word.lower() for words, _ in named for word in words)
        english = set(self._english.values())
        # Under a word: how many words a phrase must have, the listed name's own words, and its row.
        self._rows: dict[str, list[tuple[int, list[str], str]]] = defaultdict(list)
        for words, row in named:
            lower = [word.lower() for word in words]
            if len(words) == 1 or self._is_telling(words):
                self._rows[lower[0]].append((1, words, row))
            if len(words) > 1:
                rarest = min(
                    _longer(lower), key=lambda word: (word in english, self._bearers[word], -len(word))
                )
                self._rows[rarest].append((len(words), words, row))
            if len(words) == 2:
                self._rows["".join(lower)].append((1, words, row))
        self._index = WordIndex(self._rows, forms)
        self._kinds = {row.split("\t", 4)[3] for _, row in named}
        self.named = lru_cache(20_000)(self._named)

    def _is_telling(self, words: list[str]) -> bool:
        """Whether a name's first word may stand for it."""
        return bool(words) and len(words[0]) >= _TELLING and self._bearers[words[0].lower()] <= 2

    def _may_be_named(self, phrase: Phrase) -> bool:
        """The guesser seldom takes a firm for a person or a place, and then it is one long word, or two."""
        if (
            phrase.marked
            or phrase.type not in ("PER", "LOC")
            or not self._kinds.isdisjoint(["", phrase.type])
        ):
            return True
        words = phrase.typed.split()
        return not phrase.known and len(phrase.typed) >= _TELLING and len(words) <= 1 + (phrase.type == "LOC")

    def _named(self, phrase: Phrase) -> list[Candidate]:
        if not self._may_be_named(phrase):
            return []
        words = _own_words(phrase.typed)
        bases = words if phrase.lemma in ("", phrase.typed) else _own_words(phrase.lemma)
        bases = bases if len(bases) == len(words) else words
        if len(words) > _MOST_WORDS:
            return []
        candidates = list(self._candidates(phrase, words, bases))
        if candidates or len(words) != 2 or len(words[1]) < _TELLING or not words[1][0].isupper():
            return candidates
        # The guesser may have taken in a common word: "Zarząd Brzozometu", "ruski Brzozomet".
        last = list(self._candidates(phrase, words[1:], bases[1:]))
        if (
            last
            and self._only_describes(words[0], bases[0])
            and self._rarity.is_distinctive(words[1], bases[1])
        ):
            return [each._replace(confidence=each.confidence * _OTHER_TYPE) for each in last]
        return []

    def _only_describes(self, word: str, base: str) -> bool:
        country = self._english.get(base.lower(), "").startswith("country-")
        return word.islower() or country or self._rarity.is_common_noun(word, base)

    def _candidates(self, phrase: Phrase, words: list[str], bases: list[str]) -> Iterator[Candidate]:
        if len(words) == 1:
            near = [(word, 1) for word in self._index.near(words[0], bases[0])]
        else:
            forms = {*_longer(bases), *(() if phrase.known else _longer(words))}
            near = [(word, len(words)) for form in forms for word in self._index.near_base(form.lower())]
            if len(words) == 2:
                near += [(word, 1) for word in self._index.near_base("".join(bases).lower())]
        rows = {
            row: listed for word, wanted in near for count, listed, row in self._rows[word] if count == wanted
        }
        for row, listed in sorted(rows.items()):
            orders = [
                each
                for each in self._orders(listed, len(words), "\tORG\t" in row)
                if self._is_like(each[0], bases)
            ]
            if orders and (trust := self._trust(name := parse_row(row), phrase, words, bases)):
                yield from self._compared(name, orders, trust, phrase, words, bases)

    def _trust(self, name: Name, phrase: Phrase, words: list[str], bases: list[str]) -> float:
        """How well the phrase's type and length fit, whatever its spelling."""
        marked = phrase.marked or phrase.typed[-1] in '"»“”' or len(WORD.findall(phrase.typed)) > len(words)
        guessed = phrase.type == name.type or (phrase.type and not name.type)
        fits = guessed or (name.type in ("", *_NAMED_ALIKE) and (marked or phrase.type in _NAMED_ALIKE))
        if phrase.type == "PER" and not marked and (self._is_surname(bases) if name.type else len(words) > 1):
            return 0.0
        if not fits and len(words) == 1 and not self._rarity.is_coined(words[0], bases[0]):
            return 0.0
        return (1.0 if fits else _OTHER_TYPE) * (_SHORT_NAME if len("".join(words)) <= _SHORT else 1.0)

    def _compared(
        self,
        name: Name,
        orders: list[tuple[list[str], float]],
        trust: float,
        phrase: Phrase,
        words: list[str],
        bases: list[str],
    ) -> Iterator[Candidate]:
        for order, weight in orders:
            if weight == _FIRST_WORD_ALONE and not self._rarity.is_distinctive(words[0], bases[0]):
                continue
            parts, kept = self._parts(order, words, bases, phrase.known)
            if (probability := prod(part.probability for part in parts)) > HOPELESS:
                spelled = confidence(probability) if kept else confidence(probability) ** 2 * OTHER_BASE_FORM
                yield Candidate(spelled * trust * weight, name, parts)

    def _is_like(self, listed: list[str], bases: list[str]) -> bool:
        if len(listed) != len(bases):
            listed, bases = ["".join(listed)], ["".join(bases)]
        return all(
            Levenshtein.normalized_similarity(rough(word), rough(base)) >= _LEAST_LIKENESS
            or self._english.get(base.lower()) == word.lower()
            for word, base in zip(listed, bases, strict=True)
        )

    def _is_surname(self, bases: list[str]) -> bool:
        return len(bases) == 1 and word_pattern("surname").search(sounds(bases[0])) is not None

    def _orders(self, listed: list[str], count: int, is_firm: bool) -> Iterator[tuple[list[str], float]]:
        yield listed, 1.0
        if is_firm and count == len(listed) == 2:
            yield listed[::-1], _REORDERED
        if is_firm and count == 1 < len(listed) and self._is_telling(listed):
            yield listed[:1], _FIRST_WORD_ALONE

    def _parts(
        self, listed: list[str], words: list[str], bases: list[str], known: bool
    ) -> tuple[tuple[PartMatch, ...], bool]:
        """With whether the classifier's base forms were the best."""
        if len(listed) != len(words):
            parts = self._matcher.name_parts(" ".join(listed), " ".join(bases), "", self._lang)
            return tuple(parts), True
        best = []
        for word, typed, base in zip(listed, words, bases, strict=True):
            best.append(self._part(word, base))
            if best[-1].probability < _SURE and not (known or typed.isupper()):
                forms = [typed, *self._forms.bases(typed, "other")]
                nearest = min(forms, key=lambda form: Levenshtein.distance(sounds(form), sounds(word)))
                best[-1] = max(best[-1], self._part(word, nearest), key=lambda part: part.probability)
            if best[-1].probability < HOPELESS:
                break
        return tuple(best), [part.second for part in best] == bases

    def _part(self, listed: str, form: str) -> PartMatch:
        if self._english.get(form.lower()) == listed.lower():
            return PartMatch("word", listed, form, _TRANSLATED)
        return PartMatch("word", listed, form, self._matcher.name_word(listed, form, ("", self._lang)))

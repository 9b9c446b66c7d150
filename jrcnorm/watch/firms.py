"""The listed firms, places and other things that a phrase may name."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import prod

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from jrcnorm.language import Language
from jrcnorm.lexicon.names import Name, parse_row
from jrcnorm.spelling.keys import word_keys
from jrcnorm.spelling.legal_forms import WORD, firm_words
from jrcnorm.spelling.matcher import Matcher, PartMatch
from jrcnorm.spelling.sounds import sounds, word_pattern
from jrcnorm.text.caching import text_cache
from jrcnorm.watch.candidates import HOPELESS, OTHER_BASE_FORM, Candidate, Phrase, Rarity, confidence
from jrcnorm.watch.forms import Forms, stem_keys

_NAMED_ALIKE = ("ORG", "PRO", "EVT")
_MOST_WORDS, _LEAST_LIKENESS, _SHORT, _TELLING = 12, 0.55, 3, 7
_TRANSLATED, _REORDERED, _OTHER_TYPE, _SHORT_NAME, _FIRST_WORD_ALONE = 0.95, 0.8, 0.6, 0.6, 0.4


def _own_words(name: str) -> list[str]:
    """Without a word such as "company" at either end."""
    words = firm_words(name)
    descriptor = word_pattern("descriptor").fullmatch
    if len(words) > 1 and descriptor(words[0].lower()):
        words = firm_words(" ".join(words[1:]))
    return words[:-1] if len(words) > 1 and descriptor(words[-1].lower()) else words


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
        named = [([word.lower() for word in _own_words(name)], row) for name, row in rows]
        self._bearers = Counter(word for words, _ in named for word in words)
        english = set(self._english.values())
        self._rows: dict[str, list[tuple[int, str]]] = defaultdict(list)
        for words, row in named:
            marks = set(words[:1] if len(words) == 1 or self._is_telling(words) else ())
            if len(words) > 1:
                marks.add(min(words, key=lambda word: (word in english, self._bearers[word], -len(word))))
            if len(words) == 2 and "\tPER\t" not in row:
                marks.add("".join(words))
            for word in marks:
                self._rows[word].append((len(words), row))
        self._words_by_key: dict[str, list[str]] = defaultdict(list)
        for word in self._rows:
            for key in word_keys(word):
                self._words_by_key[key].append(word)
        self._sounds_by_key = lru_cache(20_000)(lambda key: list(map(sounds, self._words_by_key[key])))
        self._near = text_cache(self._near_words, 20_000)
        self.named = lru_cache(20_000)(self._named)

    def _is_telling(self, words: list[str]) -> bool:
        """Whether a name's first word may stand for it."""
        return bool(words) and len(words[0]) >= _TELLING and self._bearers[words[0].lower()] <= 2

    def _near_words(self, typed: str, base: str) -> list[str]:
        keys = stem_keys(typed).union(word_keys(base)) & self._words_by_key.keys()
        return [
            self._words_by_key[key][at]
            for key in keys
            for _, _, at in process.extract_iter(
                sounds(base),
                self._sounds_by_key(key),
                scorer=Levenshtein.normalized_similarity,
                score_cutoff=_LEAST_LIKENESS,
            )
        ]

    def _named(self, phrase: Phrase) -> list[Candidate]:
        """The best comes first."""
        words, bases = _own_words(phrase.typed), _own_words(phrase.lemma)
        bases = bases if len(bases) == len(words) else words
        if len(words) > _MOST_WORDS:
            return []
        joined = [("".join(words), "".join(bases))] * (len(words) == 2)
        rows = {
            row
            for typed, base in [*zip(words, bases, strict=True), *joined]
            for word in self._near(typed.lower(), base.lower())
            for count, row in self._rows[word]
            if count == len(words) or len(words) == 1 or (count, len(words)) == (1, 2)
        }
        candidates = (c for row in sorted(rows) for c in self._compared(parse_row(row), phrase, words, bases))
        return sorted(candidates, key=lambda candidate: -candidate.confidence)

    def _compared(
        self, name: Name, phrase: Phrase, words: list[str], bases: list[str]
    ) -> Iterator[Candidate]:
        listed = _own_words(name.name)
        marked = phrase.marked or phrase.typed[-1] in '"»“”' or len(WORD.findall(phrase.typed)) > len(words)
        guessed = phrase.type == name.type or (phrase.type and not name.type)
        fits = guessed or (name.type in ("", *_NAMED_ALIKE) and (marked or phrase.type in _NAMED_ALIKE))
        if not fits and len(words) == 1 and not self._rarity.is_distinctive(words[0], bases[0]):
            return
        trust = (1.0 if fits else _OTHER_TYPE) * (_SHORT_NAME if len("".join(words)) <= _SHORT else 1.0)
        for order, weight in self._orders(listed, len(words), name):
            if len(order) < len(listed) and not (fits and self._rarity.is_distinctive(words[0], bases[0])):
                continue
            parts, kept = self._parts(order, words, bases)
            if (probability := prod(part.probability for part in parts)) > HOPELESS:
                yield Candidate(
                    confidence(probability) * trust * weight * (1.0 if kept else OTHER_BASE_FORM), name, parts
                )

    def _orders(self, listed: list[str], count: int, name: Name) -> Iterator[tuple[list[str], float]]:
        yield listed, 1.0
        if name.type == "ORG" and count == len(listed) == 2:
            yield listed[::-1], _REORDERED
        if name.type == "ORG" and count == 1 < len(listed) and self._is_telling(listed):
            yield listed[:1], _FIRST_WORD_ALONE

    def _parts(
        self, listed: list[str], words: list[str], bases: list[str]
    ) -> tuple[tuple[PartMatch, ...], bool]:
        """With whether the classifier's base forms were the best."""
        if len(listed) != len(words):
            parts = self._matcher.name_parts(" ".join(listed), " ".join(bases), "", self._lang)
            return tuple(parts), True
        best = []
        for word, typed, base in zip(listed, words, bases, strict=True):
            forms = dict.fromkeys([base, typed, *self._forms.bases(typed, "other")])
            best.append(max((self._part(word, form) for form in forms), key=lambda part: part.probability))
            if best[-1].probability < HOPELESS:
                break
        return tuple(best), [part.second for part in best] == bases

    def _part(self, listed: str, form: str) -> PartMatch:
        if self._english.get(form.lower()) == listed.lower():
            return PartMatch("word", listed, form, _TRANSLATED)
        return PartMatch("word", listed, form, self._matcher.name_word(listed, form, ("", self._lang)))

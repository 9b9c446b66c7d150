"""Chooses, from the names that were guessed in a corpus, those that become known."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from jrcnorm.language.declension import Declension
from jrcnorm.lexicon.names import Lexicon, Name, name_key
from jrcnorm.linking.counts import CorpusEntity
from jrcnorm.text.alphabet import Alphabet, fold

_AGREEMENT = 0.8
_FEWEST_MENTIONS = 2
_BLOCK_LETTERS = 3


@dataclass
class Candidate:
    """All mentions in one language whose base forms are spelled alike."""

    key: str
    lemmas: Counter[str] = field(default_factory=Counter)
    forms: Counter[str] = field(default_factory=Counter)
    ids: Counter[str] = field(default_factory=Counter)
    types: Counter[str] = field(default_factory=Counter)

    @property
    def uninflected(self) -> int:
        spellings = set(map(fold, self.lemmas))
        return sum(count for form, count in self.forms.items() if fold(form) in spellings)


def new_names(
    entities: Sequence[CorpusEntity],
    reliable: Collection[str],
    lang: str,
    known: Lexicon,
    declension: Declension,
) -> Iterator[tuple[Name, Counter[str]]]:
    """Each new name of a language with its forms, the commonest first."""
    candidates = _candidates(entities, lang, known.alphabet)
    by_beginning: dict[tuple[int, str, str], list[list[str]]] = defaultdict(list)
    for candidate in sorted(candidates, key=lambda candidate: -candidate.forms.total()):
        mentions = candidate.forms.total()
        if mentions < _FEWEST_MENTIONS or not any(entity_id in reliable for entity_id in candidate.ids):
            continue
        words = candidate.key.split()
        commoner = by_beginning[len(words), words[0][:_BLOCK_LETTERS], words[-1][:_BLOCK_LETTERS]]
        # The classifier now and then leaves a form as it is, and that is no new name.
        if any(declension.is_case_form(base, words) for base in commoner):
            continue
        commoner.append(words)
        lemma = _commonest(candidate.lemmas)
        if lemma[0].isalnum() and not any(name.type or name.listed for name in known.names(candidate.key)):
            [(entity_id, votes)] = candidate.ids.most_common(1)
            entity_id = entity_id if votes >= _AGREEMENT * mentions else ""
            kind = _commonest(candidate.types)
            yield (
                Name(lemma, entity_id, kind, lang=lang, reliability=_reliability(candidate)),
                candidate.forms,
            )


def _candidates(entities: Sequence[CorpusEntity], lang: str, alphabet: Alphabet) -> list[Candidate]:
    seen = [
        (e.id, spelling, count) for e in entities for spelling, count in e.spellings if spelling.lang == lang
    ]
    lemmas = list(dict.fromkeys(spelling.lemma for _, spelling, _ in seen))
    keys = {lemma: name_key(lemma, alphabet) for lemma in lemmas}
    candidates = {key: Candidate(key) for key in keys.values()}
    for entity_id, spelling, count in seen:
        candidate = candidates[keys[spelling.lemma]]
        candidate.lemmas[spelling.lemma] += count
        candidate.forms[spelling.text] += count
        candidate.ids[entity_id] += count
        candidate.types[spelling.type] += count
    return [candidate for key, candidate in candidates.items() if key]


def _commonest(counts: Counter[str]) -> str:
    return counts.most_common(1)[0][0]


def _reliability(candidate: Candidate) -> float:
    """Lookup alone answers only for a base form that the corpus itself writes, with one type."""
    mentions = candidate.forms.total()
    # A bare surname may be a woman's or a case of a man's, which only its sentence shows.
    bare_surname = _commonest(candidate.types) == "PER" and " " not in candidate.key
    if bare_surname or candidate.uninflected < _FEWEST_MENTIONS:
        return 0.0
    agreeing = max(candidate.types.values())
    return round(agreeing / (mentions + 1), 3) if agreeing >= _AGREEMENT * mentions else 0.0

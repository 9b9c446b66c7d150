"""What a corpus says about each entity id: its spellings, with their counts."""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from jrcnorm.linking.entity import Entity, describe
from jrcnorm.linking.keys import COMPUTED
from jrcnorm.mention import Mention

_LEAST_SHARE = 0.2
_FULL_NAME_WEIGHT = 20


class Spelling(NamedTuple):
    lang: str
    type: str
    """Empty for a given span that is no name."""
    lemma: str
    text: str


class CorpusEntity(NamedTuple):
    id: str
    fixed: bool
    """Its id is a list's or Wikidata's."""
    mentions: int
    type: str
    spellings: list[tuple[Spelling, int]]

    def lemmas(self) -> Counter[tuple[str, str]]:
        """By language and base form."""
        counts: Counter[tuple[str, str]] = Counter()
        for spelling, count in self.spellings:
            counts[spelling.lang, spelling.lemma] += count
        return counts

    def names(self) -> dict[str, str]:
        """Each language's preferred base form, the commonest first."""
        lemmas = self.lemmas()
        # A person's full name is rarer than the surname, and the better name.
        weight = _FULL_NAME_WEIGHT if self.type == "PER" else 1
        names: dict[str, str] = {}
        for lang, lemma in sorted(lemmas, key=lambda name: -lemmas[name] * (weight if " " in name[1] else 1)):
            names.setdefault(lang, lemma)
        return names

    def described(self) -> Entity:
        """An unknown entity's label is from a name in Latin letters, if it has one."""
        lang, lemma = min(self.names().items(), key=lambda name: any(letter >= "Ѐ" for letter in name[1][:2]))
        return describe(self.id, self.type or None, lemma, lang)


def usual_names(counts: Mapping[tuple[str, str], int]) -> list[tuple[str, str]]:
    """Leaves out what is rare beside its language's commonest name: a slip must not be a bridge to others."""
    most: dict[str, int] = {}
    for (lang, _), count in counts.items():
        most[lang] = max(count, most.get(lang, 0))
    return [name for name, count in counts.items() if count >= _LEAST_SHARE * most[name[0]]]


class EntityCounts:
    def __init__(self) -> None:
        self.counts: Counter[tuple[str, Spelling]] = Counter()
        self._listed: set[str] = set()

    def add(self, mentions: Iterable[tuple[str, Mention]]) -> None:
        for lang, mention in mentions:
            if mention.entity_id:
                text = mention.lemma if mention.text == mention.lemma else " ".join(mention.text.split())
                spelling = Spelling(sys.intern(lang), sys.intern(mention.type or ""), mention.lemma, text)
                self.counts[mention.entity_id, spelling] += 1
                if mention.source == "list":
                    self._listed.add(mention.entity_id)

    def entities(
        self, id_of: Callable[[str, str], str] = lambda entity_id, lemma: entity_id
    ) -> list[CorpusEntity]:
        """The most mentioned first, in an order that does not depend on the corpus's."""
        by_id = defaultdict(list)
        for (entity_id, spelling), count in self.counts.items():
            by_id[id_of(entity_id, spelling.lemma)].append((spelling, count))
        entities = [self._entity(entity_id, sorted(spellings)) for entity_id, spellings in by_id.items()]
        return sorted(entities, key=lambda entity: (-entity.mentions, entity.id))

    def _entity(self, entity_id: str, spellings: list[tuple[Spelling, int]]) -> CorpusEntity:
        types: dict[str, int] = {}
        for spelling, count in spellings:
            types[spelling.type] = types.get(spelling.type, 0) + count
        fixed = entity_id in self._listed or not entity_id.startswith(COMPUTED)
        kind = max(types, key=lambda kind: (kind != "", types[kind]))
        return CorpusEntity(entity_id, fixed, sum(types.values()), kind, spellings)

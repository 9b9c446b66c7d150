import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from jrcnorm.mention import Mention

_COMPUTED = ("per:", "loc:", "name:", "text:")
_LEAST_SHARE = 0.2


class Spelling(NamedTuple):
    lang: str
    type: str
    """Empty for a given span that is no name."""
    lemma: str
    text: str


class Entity(NamedTuple):
    id: str
    fixed: bool
    """Its id is a list's or the lexicon's."""
    mentions: int
    type: str
    spellings: list[tuple[Spelling, int]]

    def lemmas(self) -> Counter[tuple[str, str]]:
        """By language and base form."""
        counts: Counter[tuple[str, str]] = Counter()
        for spelling, count in self.spellings:
            counts[spelling.lang, spelling.lemma] += count
        return counts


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

    def entities(self, merged: Mapping[str, str] | None = None) -> list[Entity]:
        """The most mentioned first, in an order that does not depend on the corpus's."""
        by_id = defaultdict(list)
        for (entity_id, spelling), count in self.counts.items():
            by_id[merged.get(entity_id, entity_id) if merged else entity_id].append((spelling, count))
        entities = [self._entity(entity_id, sorted(spellings)) for entity_id, spellings in by_id.items()]
        return sorted(entities, key=lambda entity: (-entity.mentions, entity.id))

    def _entity(self, entity_id: str, spellings: list[tuple[Spelling, int]]) -> Entity:
        types: dict[str, int] = {}
        for spelling, count in spellings:
            types[spelling.type] = types.get(spelling.type, 0) + count
        fixed = entity_id in self._listed or not entity_id.startswith(_COMPUTED)
        kind = max(types, key=lambda kind: (kind != "", types[kind]))
        return Entity(entity_id, fixed, sum(types.values()), kind, spellings)

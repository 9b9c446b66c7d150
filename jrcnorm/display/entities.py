from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from html import escape
from typing import NamedTuple

from jrcnorm.display.articles import Article

# A browser lays out a table whole, and takes long over thousands of rows. The search reaches the rest.
_MOST_DRAWN = 200


class Sighting(NamedTuple):
    """What the table needs of a mention."""

    entity_id: str
    type: str
    lemma: str
    lang: str
    text: str


def sightings(article: Article) -> list[Sighting]:
    return [
        Sighting(mention.entity_id, mention.type or "", mention.lemma, article.lang, mention.text)
        for mention in article.mentions
    ]


class EntityTable:
    def __init__(self) -> None:
        self.articles = self.mentions = 0
        self._seen: dict[str, Counter[Sighting]] = defaultdict(Counter)
        self._articles_with: Counter[str] = Counter()

    def __len__(self) -> int:
        return len(self._seen)

    def add_article(self, seen: Iterable[Sighting]) -> None:
        entities = set()
        for sighting in seen:
            self._seen[sighting.entity_id][sighting] += 1
            self.mentions += 1
            entities.add(sighting.entity_id)
        self._articles_with.update(entities)
        self.articles += 1

    def html(self) -> Iterator[str]:
        yield (
            f'<table data-most="{_MOST_DRAWN}"><thead><tr><th>Entity</th><th>Type</th><th>Mentions</th>'
            "<th>Articles</th><th>Variants</th></tr></thead><tbody>\n"
        )
        ranked = sorted(self._seen.items(), key=lambda entity: -entity[1].total())
        for rank, (entity_id, seen) in enumerate(ranked):
            yield _row(entity_id, seen, self._articles_with[entity_id], hidden=rank >= _MOST_DRAWN)
        yield (
            f"</tbody></table><footer{' hidden' * (len(ranked) <= _MOST_DRAWN)}>"
            f"These are the {_MOST_DRAWN} commonest. Search to find the others.</footer>"
        )


def _row(entity_id: str, seen: Counter[Sighting], articles: int, hidden: bool) -> str:
    kinds: Counter[str] = Counter()
    lemmas: Counter[str] = Counter()
    variants: dict[str, Counter[str]] = defaultdict(Counter)
    first_language = next(iter(seen)).lang
    for sighting, count in seen.items():
        kinds[sighting.type] += count
        lemmas[sighting.lemma] += count if sighting.lang == first_language else 0
        variants[sighting.lang][sighting.text] += count
    [(kind, _)] = kinds.most_common(1)
    # The commonest base form in its first language; for a person, the commonest full name.
    name = max(lemmas, key=lambda lemma: (kind == "PER" and " " in lemma, lemmas[lemma]))
    searched = "\n".join([entity_id, *lemmas, *dict.fromkeys(sighting.text for sighting in seen)])
    by_language = "".join(_variants(lang, forms) for lang, forms in sorted(variants.items()))
    return (
        f'<tr data-entity="{escape(entity_id)}" data-type="{escape(kind)}" data-names="{escape(searched)}"'
        f"{' hidden' * hidden}>"
        f'<td><button type="button">{escape(name)}</button><small>{escape(entity_id)}</small></td>'
        f'<td><b class="jn-type" data-type="{escape(kind)}">{escape(kind)}</b></td>'
        f"<td>{seen.total():,}</td><td>{articles:,}</td><td><ul>{by_language}</ul></td></tr>\n"
    )


def _variants(lang: str, forms: Counter[str]) -> str:
    listed = ", ".join(
        f"<bdi>{escape(form)}</bdi>" + (f"<small>&nbsp;×{count:,}</small>" if count > 1 else "")
        for form, count in forms.most_common()
    )
    label = f'<b class="jn-lang">{escape(lang)}</b> ' if lang else ""
    return f'<li lang="{escape(lang)}">{label}{listed}</li>'

"""Further names of entities, from `rules/well_known.tsv` and the corpora's labels, and how often news has them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from math import log2

from jrcnorm.build.entities.records import (
    ALIAS,
    ENGLISH,
    LABEL,
    VOUCHED,
    Record,
    by_spelling,
    spelling_of,
    words_of,
)
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.language.rule_files import name_part, rule_rows
from jrcnorm.linking.keys import KeyMaker, is_abbreviation, slug
from jrcnorm.linking.table import Kind, is_wikidata_id
from jrcnorm.mention import join_parts

_KINDS = {
    "PER": Kind.PERSON,
    "ORG": Kind.ORGANISATION,
    "PRO": Kind.PRODUCT,
    "EVT": Kind.EVENT,
    "LOC": Kind.PLACE,
}
_WELL_KNOWN, _IN_A_CORPUS, _DOUBLED_MENTIONS = 56, 26, 4
_FEWEST_DOCUMENTS, _ONE_ENTITY_SHARE = 2, 0.8
_AGREEING_SHARE = 0.3
_TWO_NAMES = re.compile(r"(?=\b([A-ZÀ-ŽЀ-ЯҐ]\w+) ([A-ZÀ-ŽЀ-ЯҐ]\w+)\b(?![ -][A-ZÀ-ŽЀ-ЯҐ]))")

Spelling = tuple[str, str]  # A language and a name.


def _group(kind: str) -> str:
    return kind if kind in ("PER", "LOC") else "ORG"


class Aliases:
    def __init__(self, records: dict[str, Record], keys: Mapping[str, KeyMaker]) -> None:
        self._records, self._keys = records, keys
        self._index = by_spelling(records.values())
        self._by_key: dict[str, list[Record]] = defaultdict(list)
        for record in records.values():
            if len(words_of(record.label)) > 1 and (
                record.kind.type == "PER" or record.score >= _IN_A_CORPUS
            ):
                self._by_key[self._key(ENGLISH, record.label, record.kind.type)].append(record)

    def _key(self, lang: str, name: str, kind: str) -> str:
        keys, words = self._keys[lang], words_of(name)
        return keys.person(words).key if kind == "PER" else keys.phrase(name, words).key

    def _bearers(self, name: str, kind: str) -> dict[Record, int]:
        bearers = self._index.get(spelling_of(name), {})
        return {
            record: points for record, points in bearers.items() if _group(record.kind.type) == _group(kind)
        }

    def _owner(self, lang: str, name: str, kind: str) -> Record | None:
        """The likeliest entity whose own name this is, or whose name it translates."""
        owners = [record for record, points in self._bearers(name, kind).items() if points >= LABEL]
        translated = self._by_key.get(self._key(lang, name, kind), [])
        owners = owners or [record for record in translated if _group(record.kind.type) == _group(kind)]
        if not owners and kind == "LOC" and self._keys[lang].phrase(name, words_of(name)).institution:
            return self._owner(lang, name, "ORG")
        return max(owners, key=lambda record: record.score, default=None)

    def _own_record(self, label: str, kind: str, score: int) -> Record:
        prefix = "loc" if kind == "LOC" else "per" if kind == "PER" and " " in label else "name"
        entity_id = f"{prefix}:{slug(label)}"
        return self._records.setdefault(entity_id, Record(entity_id, _KINDS[kind], label, score))

    def _add(self, record: Record, lang: str, name: str, points: int) -> None:
        record.add(lang, name, points)
        self._index[spelling_of(name)][record] = points

    def add_well_known(self) -> None:
        header, *rows = rule_rows("well_known.tsv")
        for label, kind, *cells in rows:
            columns = zip(["", *header[3:]], cells, strict=False)
            names = [(lang, name) for lang, cell in columns for name in cell.split("/") if name]
            votes: Counter[Record] = Counter()
            for name in dict.fromkeys([label, *(name for _, name in names)]) if kind != "PER" else ():
                for record, points in self._bearers(name, kind).items():
                    # Shared letters alone prove nothing.
                    weight = 1 if is_abbreviation(name) and points < LABEL else 2 + 3 * (points >= LABEL)
                    votes[record] += weight * (1 + (name == label))
            # Our English name alone is not enough: the Nobel Foundation has the alias "Nobel Prize".
            shared = {record for _, name in names for record in self._bearers(name, kind) if kind != "EVT"}
            fitting = [one for one in votes if votes[one] > 2 and (one in shared or one.label in ("", label))]
            best = max(fitting, key=lambda record: 5 * votes[record] + record.score, default=None)
            record = best or self._own_record(label, kind, _WELL_KNOWN)
            record.score = max(record.score, _WELL_KNOWN)
            if record.kind != Kind.COUNTRY:
                record.label, record.kind = label, _KINDS[kind]
            record.add(ENGLISH, label, LABEL)
            for lang, name in names:
                self._add(record, lang, name, VOUCHED)

    def add_labelled(self, documents: Iterable[LabelledDocument]) -> None:
        """A name that the labellers nearly always gave one id becomes a name of that entity."""
        seen: dict[Spelling, Counter[tuple[str, str]]] = defaultdict(Counter)
        for document in documents:
            for name, entity_id, kind in dict.fromkeys(
                (
                    " ".join((label.lemma or join_parts(document.text, label.parts)).split()),
                    label.entity_id,
                    label.type,
                )
                for label in document.labels
            ):
                if entity_id and kind in _KINDS and self._stands_alone(document.lang, name, kind):
                    seen[document.lang, name][entity_id, kind] += 1
        entities: dict[tuple[str, str], Counter[Spelling]] = defaultdict(Counter)
        kinds: dict[str, Counter[str]] = defaultdict(Counter)
        for spelling, labels in seen.items():
            [((entity_id, kind), _)] = labels.most_common(1)
            count = sum(n for (other, _), n in labels.items() if other == entity_id)
            if count >= max(_FEWEST_DOCUMENTS, _ONE_ENTITY_SHARE * labels.total()):
                entities[entity_id, _group(kind)][spelling] = count
                kinds[entity_id][kind] += count
        for (entity_id, group), names in entities.items():
            kind = kinds[entity_id].most_common(1)[0][0]
            if _group(kind) == group:
                self._add_entity(entity_id, kind, names)

    def _stands_alone(self, lang: str, name: str, kind: str) -> bool:
        """Whether it names one entity in any document, unlike a surname, "the Senate" or "the Union"."""
        words, keys = words_of(name), self._keys[lang]
        if not words or (len(words) == 1 and (kind == "PER" or name.islower() or keys.concept(words[0]))):
            return False
        if len(words) == 1 and name_part("place_adjective").fullmatch(words[0]):
            return False
        # A capital that stands for its government, or a town for its club.
        if kind != "LOC" and any(record.score > _WELL_KNOWN for record in self._bearers(name, "LOC")):
            return False
        return (
            (len(words[0]) > 1 and name[0].isupper())
            if kind == "PER"
            else not keys.phrase(name, words).national
        )

    def _add_entity(self, entity_id: str, kind: str, names: Counter[Spelling]) -> None:
        owners = {spelling: self._owner(*spelling, kind) for spelling in names}
        record = self._records.get(entity_id)
        if not is_wikidata_id(entity_id) and words_of(label := entity_id.partition("-")[2].replace("-", " ")):
            has_long_name = not all(is_abbreviation(name) for _, name in names)
            votes: Counter[Record | None] = Counter()
            votes[self._owner(ENGLISH, label, kind)] += (names.total() + 1) // 2
            for spelling, owner in owners.items():
                if owner and not (is_abbreviation(spelling[1]) and has_long_name):
                    votes[owner] += names[spelling]
            record = next(
                (one for one, n in votes.most_common() if one and n >= _AGREEING_SHARE * names.total()), None
            )
            if record is None and len({lang for lang, _ in names}) > 1:
                record = self._own_record(label, kind, _IN_A_CORPUS)
            elif record:
                record.label = record.label or label
        if record is None or _group(record.kind.type) not in {_group(kind), "ORG" if kind == "LOC" else ""}:
            return
        record.score += _DOUBLED_MENTIONS * log2(min(names.total(), 32))
        for (lang, name), owner in owners.items():
            # Where the name is another known entity's own, the label is a slip or needs its document.
            if owner is None or owner is record or owner.score < _IN_A_CORPUS or is_abbreviation(name):
                often = names[lang, name] > _FEWEST_DOCUMENTS
                if often or not self._keys[lang].phrase(name, words_of(name)).concepts:
                    self._add(record, lang, name, LABEL if often else ALIAS)


def full_names_in_news(texts: Iterable[str], keys: KeyMaker) -> Counter[tuple[str, ...]]:
    """In how many texts each given name and surname stand together."""
    typed = Counter(pair for text in texts for pair in dict.fromkeys(_TWO_NAMES.findall(text)))
    counts: Counter[tuple[str, ...]] = Counter()
    for (given, surname), count in typed.items():
        if keys.is_given_name(given.lower()):
            counts[keys.person([*words_of(given), *words_of(surname)]).parts] += count
    return counts

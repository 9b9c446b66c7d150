"""The names that the labelled corpora know, with the labellers' slips voted out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from jrcnorm.datasets.document import NO_NAME, LabelledDocument
from jrcnorm.known.declension import load_declension
from jrcnorm.known.name import Name
from jrcnorm.mention import join_parts
from jrcnorm.text.cleaning import clean
from jrcnorm.text.endings import tidy
from jrcnorm.text.tokens import folded_words
from jrcnorm.training.alignment import align

Item = TypeVar("Item")

_LONGEST_NAME = 8
_RELIABLE_DOCUMENTS, _RELIABLE_SHARE = 3, 0.9
_FAMOUS_DOCUMENTS = 5  # For a surname or a given name alone to stand for one person.


class Sighting(NamedTuple):
    document: str
    topic: str
    form: str
    """Folded words, as is `key`."""
    key: str
    lemma: str
    type: str
    entity_id: str


def sightings(documents: Sequence[LabelledDocument]) -> list[Sighting]:
    labelled = [(doc, label) for doc in documents for label in doc.labels if label.lemma and label.type != NO_NAME]
    pairs = [(join_parts(doc.text, label.parts), label.lemma or "") for doc, label in labelled]
    lemmas = [tidy(clean(lemma).text) for _, lemma in pairs]
    found = []
    for (doc, label), (form, _), lemma, words, aligned in zip(
        labelled, pairs, lemmas, folded_words(lemmas), align(pairs), strict=True
    ):
        # Labellers are careless with capitals, so the text's decide.
        lemma = form[:1] + lemma[1:] if form[:1].lower() == lemma[:1].lower() else lemma
        wanted = label.type or form[:1].isupper() == (label.lemma or "")[:1].isupper() is True
        if wanted and aligned and len(words) <= _LONGEST_NAME and " ".join(words) == aligned.lemma and len(lemma) > 1:
            topic = doc.topic or doc.corpus
            found.append(Sighting(doc.id, topic, aligned.form, aligned.lemma, lemma, label.type or "", label.entity_id or ""))
    return found


def commonest(items: Iterable[Item]) -> tuple[Item, float]:
    """The commonest item, and its share."""
    counts = Counter(items)
    item, count = counts.most_common(1)[0]
    return item, count / counts.total()


def corpus_names(seen: Sequence[Sighting], lang: str) -> dict[str, Name]:
    """By key, commonest first."""
    readings: dict[str, Counter[str]] = defaultdict(Counter)
    for sighting in seen:
        readings[sighting.form][sighting.key] += 1
    by_key = defaultdict(list)
    for sighting in seen:
        if readings[sighting.form].most_common(1)[0][0] == sighting.key:
            by_key[sighting.key].append(sighting)
    names: dict[str, Name] = {}
    by_entity: dict[str, list[str]] = defaultdict(list)
    for key, own in sorted(by_key.items(), key=lambda item: -len(item[1])):
        if key in readings and readings[key].most_common(1)[0][0] != key:
            continue
        name = _name(own, readings)
        if name.id and any(_is_declined(key, other, lang) for other in by_entity[name.id]):
            continue
        by_entity[name.id].append(key)
        names[key] = name
    return names


def _name(own: Sequence[Sighting], readings: dict[str, Counter[str]]) -> Name:
    key = own[0].key
    lemmas = [sighting.lemma for sighting in own]
    lower = [lemma for lemma in lemmas if lemma[0].islower()]
    lemma = commonest(lower if len(lower) > len(lemmas) / 3 else lemmas)[0]
    typed = [sighting for sighting in own if sighting.type]
    if not typed:
        return Name(lemma)
    kind = commonest(sighting.type for sighting in typed)[0]
    entity_id, id_share = commonest(sighting.entity_id for sighting in typed)
    documents = len({sighting.document for sighting in typed})
    if kind == "PER" and " " not in key:
        famous = documents >= _FAMOUS_DOCUMENTS and id_share >= _RELIABLE_SHARE
        return Name(lemma, entity_id if famous or not entity_id.upper().startswith("PER") else "", kind)
    total = sum(readings[form].total() for form in {sighting.form for sighting in own})
    reliable = documents >= _RELIABLE_DOCUMENTS and len(own) >= _RELIABLE_SHARE * total
    # Ten sightings' worth of the rate at which labels are right at all.
    return Name(lemma, entity_id, kind, reliability=round((len(own) + 9.8) / (total + 10), 3) * reliable)


def _is_declined(key: str, other: str, lang: str) -> bool:
    words, bases = key.split(), other.split()
    gives = load_declension(lang).gives
    return len(words) == len(bases) and all(w == b or gives(b, w) for w, b in zip(words, bases, strict=True))

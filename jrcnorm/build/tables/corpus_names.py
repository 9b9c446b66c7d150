"""The names that the labelled corpora know, with the labellers' slips voted out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple, TypeVar

from jrcnorm.build.examples.alignment import align
from jrcnorm.build.tables.votes import trusted_readings
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.language import load_language
from jrcnorm.language.declension import Declension
from jrcnorm.lexicon.names import ATTESTED, Name
from jrcnorm.mention import NO_NAME, join_parts
from jrcnorm.text.alphabet import Alphabet
from jrcnorm.text.cleaning import clean
from jrcnorm.text.endings import tidy
from jrcnorm.text.tokens import folded_words

Item = TypeVar("Item")

_LONGEST_NAME = 8
_RELIABLE_DOCUMENTS, _RELIABLE_SHARE = 3, 0.9
_ONE_ENTITY_SHARE = 0.6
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


def sightings(documents: Sequence[LabelledDocument], alphabet: Alphabet) -> list[Sighting]:
    labelled = [
        (doc, label) for doc in documents for label in doc.labels if label.lemma and label.type != NO_NAME
    ]
    pairs = [(join_parts(doc.text, label.parts), label.lemma or "") for doc, label in labelled]
    lemmas = [tidy(clean(lemma, alphabet).text) for _, lemma in pairs]
    found = []
    for (doc, label), (form, _), lemma, words, aligned in zip(
        labelled,
        pairs,
        lemmas,
        [folded_words(lemma, alphabet) for lemma in lemmas],
        align(pairs, alphabet),
        strict=True,
    ):
        # Labellers are careless with capitals, so the text's decide.
        lemma = form[:1] + lemma[1:] if form[:1].lower() == lemma[:1].lower() else lemma
        wanted = label.type or form[:1].isupper() == (label.lemma or "")[:1].isupper() is True
        if (
            wanted
            and aligned
            and len(words) <= _LONGEST_NAME
            and " ".join(words) == aligned.lemma
            and len(lemma) > 1
        ):
            topic = doc.topic or doc.corpus
            found.append(
                Sighting(
                    doc.id, topic, aligned.form, aligned.lemma, lemma, label.type or "", label.entity_id or ""
                )
            )
    return found


def commonest(items: Iterable[Item]) -> tuple[Item, float]:
    """The commonest item, and its share."""
    counts = Counter(items)
    item, count = counts.most_common(1)[0]
    return item, count / counts.total()


def corpus_names(seen: Sequence[Sighting], lang: str) -> dict[str, Name]:
    """By key, commonest first."""
    declension = load_language(lang).declension
    readings: dict[str, Counter[str]] = defaultdict(Counter)
    for sighting in seen:
        readings[sighting.form][sighting.key] += 1
    best = {form: trusted_readings(form, votes, declension)[0] for form, votes in readings.items()}
    by_key = defaultdict(list)
    for sighting in seen:
        if best[sighting.form] == sighting.key:
            by_key[sighting.key].append(sighting)
    names: dict[str, Name] = {}
    by_entity: dict[str, list[str]] = defaultdict(list)
    for key, own in sorted(by_key.items(), key=lambda item: -len(item[1])):
        if best.get(key, key) != key:
            continue
        name = _name(own, readings, declension)
        if name.id and any(
            declension.is_case_form(other.split(), key.split()) for other in by_entity[name.id]
        ):
            continue
        by_entity[name.id].append(key)
        names[key] = name
    return names


def _name(own: Sequence[Sighting], readings: dict[str, Counter[str]], declension: Declension) -> Name:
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
    if kind == "PER" and " " not in key and (entity_id or kind).upper().startswith("PER"):
        famous = documents >= _FAMOUS_DOCUMENTS and id_share >= _RELIABLE_SHARE
        return Name(lemma, entity_id if famous else "", kind, reliability=ATTESTED)
    # "Ministry of Health" names another entity in each country, and one labeller's id may be a slip.
    if id_share < _ONE_ENTITY_SHARE or (kind != "LOC" and documents < 2):
        entity_id = ""
    rivals = sum((readings[form] for form in {sighting.form for sighting in own}), Counter[str]())
    # A label that left a phrase declined is a slip, not a rival reading.
    total = sum(
        n
        for other, n in rivals.items()
        if other == key or " " not in key or not declension.is_case_form(key.split(), other.split())
    )
    reliable = documents >= _RELIABLE_DOCUMENTS and len(own) >= _RELIABLE_SHARE * total
    # Ten sightings' worth of the rate at which labels are right at all.
    reliability = round((len(own) + 9.8) / (total + 10), 3) if reliable else ATTESTED
    return Name(lemma, entity_id, kind, reliability=reliability)

"""Turns labelled spans into the ending network's examples, leaving out the labellers' slips."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

from jrcnorm.build.examples.alignment import Alignment, align
from jrcnorm.build.examples.synthesis import GENERATED, REPLACED
from jrcnorm.build.tables.votes import trusted_readings
from jrcnorm.build.training_set import TrainingSet, cleaned_document
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.language import load_language
from jrcnorm.lemmas.edits import Edit
from jrcnorm.lemmas.network import PHRASE_TYPES
from jrcnorm.lemmas.protocol import Phrase
from jrcnorm.lexicon.matcher import Match
from jrcnorm.lexicon.names import Name
from jrcnorm.mention import NO_NAME, join_parts
from jrcnorm.table.spans import SpanTable

UNKNOWN = -1
_MOVED = "moved to the start of a sentence"

_HINTED_SHARE = 0.4
_GENDER_SHARE, _GENDER_SHARE_BARE = 0.03, 0.3
_BARE_SHARE, _BASE_FORM_SHARE = 0.15, 0.15
_HIDDEN_KNOWN_SHARE, _HIDDEN_KNOWN_SHARE_GENERATED = 0.1, 0.5
_MOST_REPEATS = 20
_SENTENCE_START_SHARE = 0.06
_CARELESS = {"slavicner", "poleval", "conllu"}
_LEFT_DECLINED, _OTHER_SLIP = 0.04, 0.002
_FEWEST_SIGHTINGS_OF_EDIT = 3
_MENDING_SPELLINGS = {"slavicner", "poleval"}
_CARELESS_WITH_CAPITALS = {"slavicner", "runormas-generic", "conllu"}
_NAMES_ONLY, _NO_NAMES = {"runormas-named"}, {"runormas-generic"}


class Example(NamedTuple):
    phrase: Phrase
    alignment: Alignment
    types: list[bool]
    """The entries of `PHRASE_TYPES` that the label allows."""
    lowered: int
    """1 if the first capital goes, 0 if it stays, else UNKNOWN."""
    doubt: float
    """The chance of this label by a slip. Added to its likelihood, it lets the network disbelieve it."""
    gender: str
    """A hint."""


def ending_examples(sets: Sequence[TrainingSet], random: Random) -> list[Example]:
    """The sets are of one language. The examples of one document lie together."""
    labelled = [
        (document, label, training_set.matcher)
        for training_set in sets
        for source in map(cleaned_document, training_set.documents)
        for document, label in _with_bare_copies(source, random)
    ]
    language = load_language(sets[0].documents[0].lang)
    pairs = [(join_parts(doc.text, label.parts), label.lemma or "") for doc, label, _ in labelled]
    aligned = align(pairs, language.alphabet)
    votes: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    readings = [alignment and (alignment.form, alignment.lemma) for alignment in aligned]
    for (document, _, _), reading in zip(labelled, readings, strict=True):
        if reading:
            votes[document.corpus, reading[0]][reading[1]] += 1
    trusted = {
        (corpus, form): trusted_readings(form, rivals, language.declension)
        for (corpus, form), rivals in votes.items()
        if corpus in _CARELESS and len(rivals) > 1
    }
    usual = _usual_edits([document for document, _, _ in labelled], aligned)
    examples = []
    for (document, label, matcher), alignment, reading in zip(labelled, aligned, readings, strict=True):
        if not alignment or not reading or not usual.issuperset(alignment.edits):
            continue
        (form, lemma), place = reading, (document.corpus, reading[0])
        if lemma not in trusted.get(place, (lemma,)) or random.random() * votes[place][lemma] > _MOST_REPEATS:
            continue
        generated = document.corpus in (GENERATED, REPLACED)
        doubt = (
            _LEFT_DECLINED
            if form == lemma and document.corpus in _CARELESS
            else _OTHER_SLIP * (not generated)
        )
        hidden = random.random() < (_HIDDEN_KNOWN_SHARE_GENERATED if generated else _HIDDEN_KNOWN_SHARE)
        known = () if hidden else tuple(match.key for match in matcher.whole(alignment.words))
        hint = label.type if label.type in PHRASE_TYPES and random.random() < _HINTED_SHARE else None
        bare = len(document.text) == label.parts[0][1] - label.parts[0][0]
        gender = label.gender * (random.random() < (_GENDER_SHARE_BARE if bare else _GENDER_SHARE))
        phrase = Phrase(document.lang, document.text, label.parts, "PER" if gender else hint, known)
        types, lowered = _types(phrase, label, document), _lowered(phrase, label, document)
        examples.append(Example(phrase, alignment, types, lowered, doubt, gender))
    return examples


def span_table(examples: Sequence[Example]) -> SpanTable:
    """The examples are of one language."""
    phrases = [example.phrase for example in examples]
    documents = [(text, list(own)) for text, own in groupby(phrases, key=lambda phrase: phrase.document)]
    given = [[(phrase.parts, phrase.type) for phrase in own] for _, own in documents]
    spans = SpanTable.given([text for text, _ in documents], given, load_language(phrases[0].lang).alphabet)
    spans.matches = [[Match(Name(key), key, (), 1.0, True) for key in phrase.known] for phrase in phrases]
    spans.genders = [example.gender for example in examples]
    return spans


def _usual_edits(documents: Sequence[LabelledDocument], aligned: Sequence[Alignment | None]) -> set[Edit]:
    """In some corpora, an edit that one word alone takes and no paradigm has is a mended spelling."""
    sightings = Counter(
        (document.lang, document.corpus in _MENDING_SPELLINGS, *pair)
        for document, alignment in zip(documents, aligned, strict=True)
        if alignment
        for pair in zip(*alignment, strict=True)
    )
    takers = Counter(edit for _, edit in {(word, edit) for _, _, word, edit in sightings})
    return {
        (strip, add)
        for (lang, mending, word, (strip, add)), count in sightings.items()
        if not strip + add
        or takers[strip, add] > 1
        or (count >= _FEWEST_SIGHTINGS_OF_EDIT and not mending)
        or load_language(lang).declension.gives(word.removesuffix(strip) + add, word)
    }


def _with_bare_copies(document: LabelledDocument, random: Random) -> Iterator[tuple[LabelledDocument, Label]]:
    """The labels in context. Then some as bare names, as base forms, which must not change, and starting a text."""
    labels = [label for label in document.labels if label.lemma]
    yield from ((document, label) for label in labels)
    for label in labels:
        draw = random.random()
        if draw < _BARE_SHARE + _BASE_FORM_SHARE:
            form, lemma = join_parts(document.text, label.parts), label.lemma or ""
            lemma = form[0] + lemma[1:] if form[:1].lower() == lemma[0].lower() else lemma
            text = form if draw < _BARE_SHARE else lemma
            yield document._replace(text=text), label._replace(parts=((0, len(text)),), lemma=lemma)
        elif draw > 1 - _SENTENCE_START_SHARE and len(label.parts) == 1:
            # Inside a sentence, the text itself shows whether the capital belongs to the name.
            (start, end), lemma = label.parts[0], label.lemma or ""
            first = document.text[start]
            if _inside_sentence(document.text, start) and len(first.upper()) == 1:
                before = random.choice(["", document.text[max(start - 60, 0) : start].rstrip() + ". "])
                text = before + first.upper() + document.text[start + 1 : end + 200]
                moved = Label(((len(before), len(before) + end - start),), first + lemma[1:], label.type)
                yield document._replace(text=text, topic=_MOVED), moved


def _inside_sentence(text: str, start: int) -> bool:
    return text[max(start - 2, 0) : start].rstrip(" ").islower() or text[max(start - 2, 0) : start] == ", "


def _types(phrase: Phrase, label: Label, document: LabelledDocument) -> list[bool]:
    if label.type:
        return [(kind or NO_NAME) == label.type for kind in PHRASE_TYPES]
    if document.corpus in _NAMES_ONLY:
        return [kind is not None for kind in PHRASE_TYPES]
    common = document.corpus in _NO_NAMES and phrase.text.islower()
    return [kind is None or not common for kind in PHRASE_TYPES]


def _lowered(phrase: Phrase, label: Label, document: LabelledDocument) -> int:
    form, lemma = phrase.text, label.lemma or ""
    if not (form[0].isupper() and form[1:2].islower()) or form == phrase.document:
        return UNKNOWN
    if document.topic != _MOVED and document.corpus in _CARELESS_WITH_CAPITALS:
        return 0 if label.type == "PER" or _inside_sentence(phrase.document, phrase.parts[0][0]) else UNKNOWN
    return int(lemma[0].islower())

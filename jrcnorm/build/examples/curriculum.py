"""What the shipped models are trained on."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from random import Random
from zlib import crc32

from jrcnorm.build.endings.edit_inventory import WordEdits
from jrcnorm.build.examples.alignment import word_edit
from jrcnorm.build.examples.grammar import Grammar
from jrcnorm.build.examples.name_pools import coined, dictionary_names, known_entries
from jrcnorm.build.examples.real_contexts import RealContexts
from jrcnorm.build.examples.refilled_trees import TreeRefiller
from jrcnorm.build.examples.synthesis import Synthesiser, recased
from jrcnorm.build.examples.world_names import world_names
from jrcnorm.build.sources import Sources
from jrcnorm.build.tables.corpus_names import corpus_names
from jrcnorm.build.tables.dictionaries import Entry
from jrcnorm.build.tables.lexicons import joined_names
from jrcnorm.build.tables.name_types import NAME_CORPORA, typed_sightings
from jrcnorm.build.tables.person_names import shippable_names, training_names
from jrcnorm.build.tables.wikidata_names import wikidata_names
from jrcnorm.build.training_set import TrainingSet
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.datasets.treebank_phrases import Nominatives, Word, labelled_sentence
from jrcnorm.language import load_language
from jrcnorm.lexicon.matcher import Matcher
from jrcnorm.lexicon.names import Lexicon, compile_names
from jrcnorm.lexicon.suffix_rules import read_suffix_rules
from jrcnorm.lexicon.word_lookup import Lookup
from jrcnorm.mention import join_parts
from jrcnorm.storage.resources import Resources

_FOLDS = 4
_ENDING_SENTENCES = 60_000
_SPAN_SENTENCES = 8_000
_REAL_GAPS, _REAL_PHRASES = {"m": 22_000, "f": 11_000, "place": 9_000}, 28_000
_TITLE_CLASSES, _TITLE_LISTS = ("noun_m_anim", "noun_f"), ("title", "role", "calling", "job", "span_title")
_REFILLED_SENTENCES, _RICH_DICTIONARY = (5_000, 12_000), 70_000  # Without and with that many words.
_REPLACED_CHARS = 1_200_000  # Per language: small languages get more copies of their articles.
_UPPER_SHARE, _LOWER_SHARE = 0.04, 0.03
_DICTIONARY_WEIGHT, _FEWEST_DICTIONARY_WORDS = 0.15, 2


class Curriculum:
    def __init__(self, lang: str, sources: Sources, tables: Resources, seed: int, scale: float = 1.0) -> None:
        """`scale` multiplies the amount of generated data."""
        self._lang, self._sources, self._scale = lang, sources, scale
        self._random = Random(f"{seed}{lang}")
        self._rules = read_suffix_rules([tables.suffixes(lang)])
        self._language, self._public = load_language(lang), sources.public_names(lang)
        self._sightings = typed_sightings(sources, lang)
        self._matchers: dict[str | int, Matcher] = {}
        language, random, grammar = self._language, self._random, Grammar(lang, self._random)
        own = {
            name: {word for word, _ in entries if word.isalpha()} for name, entries in grammar.entries.items()
        }
        native = shippable_names(sources.data, language, None)
        native["place"] = {name.name for name in self._public.values() if name.type == "LOC"}
        for kind, words in dictionary_names(self._dictionary, sources.frequencies(lang), random).items():
            native[kind] |= words
        names = defaultdict(set, training_names(sources.data, language, native, random))
        known = known_entries(wikidata_names(sources.data, language), language, self._dictionary)
        for kind, entries in (*world_names(sources.data, language.script == "Latin").items(), *known.items()):
            names[kind] |= entries
        new = {
            kind: coined(own.get(kind, ()), random) | coined(native[kind], random)
            for kind in ("surname_m", "surname_f", "place", "brand")
        }
        names["brand_m"], new["brand_m"] = names["brand"], new["brand"]
        self._telling = {kind: own[kind] | names[kind] for kind in ("given_m", "given_f")}
        self._telling["place"] = own["place"] | {place for place in native["place"] if place.isalpha()}
        for word_class in _TITLE_CLASSES:
            lists = [
                name for name in own if name.startswith(_TITLE_LISTS) and grammar.classes[name] == word_class
            ]
            self._telling[word_class] = {word for name in lists for word in own[name]}
        withheld = sources.withheld(lang, self._telling["given_m"] | self._telling["given_f"])
        self.synthesiser = Synthesiser(lang, names, withheld, random, new)

    def ending_sets(self) -> list[TrainingSet]:
        real = self._sources.labelled(self._lang, *NAME_CORPORA, "runormas-generic")
        real = [self._without_made_singular(document) for document in real]
        # These have the longest and most varied phrases, and would be lost among the generated ones.
        real += [document for document in real if document.corpus != "slavicner"]
        sentences = self._sentences(_ENDING_SENTENCES) + self._sentences(_SPAN_SENTENCES, "span_sentences")
        generated = [self._recased(sentence, _LOWER_SHARE) for sentence in sentences]
        other = [*self._treebanks(), *self._refilled_trees(), *self._real_contexts(), *generated]
        return [
            *self.cross_fitted([*real, *self._replaced()]),
            TrainingSet(other, self.matcher_without("")),
        ]

    def dictionary_edits(self) -> WordEdits:
        """Edits that no corpus shows, so that they are at least offered. With no weight, only to its own word."""
        entries = self._dictionary.items()
        pairs = [
            (word, edit)
            for word, entry in entries
            for base in entry.nominatives
            if (edit := word_edit(word, base))
        ]
        counts = Counter(edit for _, edit in pairs)
        return {pair: _DICTIONARY_WEIGHT * (counts[pair[1]] >= _FEWEST_DICTIONARY_WORDS) for pair in pairs}

    @cached_property
    def _trees(self) -> list[list[Word]]:
        """Those with syntax."""
        return [tree for tree in self._sources.trees(self._lang) if any(word.parent >= 0 for word in tree)]

    @cached_property
    def _dictionary(self) -> dict[str, Entry]:
        return self._sources.dictionary(self._lang)

    def _without_made_singular(self, document: LabelledDocument) -> LabelledDocument:
        """PolEval often turns a plural into a singular, but a base form keeps its number."""
        if document.corpus != "poleval":
            return document

        def made_singular(label: Label) -> bool:
            pairs = zip(
                join_parts(document.text, label.parts).lower().split(),
                (label.lemma or "").lower().split(),
                strict=False,
            )
            entries = [(self._dictionary.get(word), base) for word, base in pairs if word != base]
            # A plural noun may look like a singular one, but then its adjective tells.
            return any(
                entry
                and base not in entry.nominatives
                and ("sg" not in entry.tags or (len(entries) > 1 and "subst" not in entry.tags))
                for entry, base in entries
            )

        return document._replace(labels=tuple(label for label in document.labels if not made_singular(label)))

    def _sentences(self, count: int, frames: str = "sentences") -> list[LabelledDocument]:
        return list(self.synthesiser.sentences(round(count * self._scale), frames))

    def _real_contexts(self) -> list[LabelledDocument]:
        sources, lang = self._sources, self._lang
        if "gen" not in self._language.declension.cases:
            return []
        texts = sources.texts(lang)
        contexts = RealContexts(
            self._language, texts, self._dictionary, sources.usage(lang).capitals, self._random
        )
        counts = {kind: round(count * self._scale) for kind, count in _REAL_GAPS.items()}
        return [
            *contexts.with_other_names(counts, self._telling, self.synthesiser),
            *contexts.phrases(round(_REAL_PHRASES * self._scale)),
        ]

    def _treebanks(self) -> list[LabelledDocument]:
        trees = self._trees
        nominatives = Nominatives(trees)
        sentences = (labelled_sentence(tree, nominatives) for tree in trees)
        return [LabelledDocument("tree", self._lang, *own, "conllu") for own in sentences if own[1]]

    def _refilled_trees(self) -> list[LabelledDocument]:
        trees = [tree for tree in self._trees if any(word.relation == "amod" for word in tree)]
        frequencies = self._sources.frequencies(self._lang)
        refiller = TreeRefiller(trees, self._dictionary, frequencies, self._random)
        rich = len(self._dictionary) > _RICH_DICTIONARY
        return list(refiller.documents(round(_REFILLED_SENTENCES[rich] * self._scale), self._lang))

    def _replaced(self) -> list[LabelledDocument]:
        real = self._sources.labelled(self._lang, "slavicner")
        count = round(_REPLACED_CHARS * self._scale * len(real) / max(sum(len(doc.text) for doc in real), 1))
        return [self.synthesiser.replaced(real[number % len(real)]) for number in range(count)]

    def _recased(self, sentence: LabelledDocument, lower_share: float) -> LabelledDocument:
        draw = self._random.random()
        if draw < _UPPER_SHARE + lower_share:
            return recased(sentence, str.upper if draw < _UPPER_SHARE else str.lower)
        return sentence

    def cross_fitted(self, documents: Sequence[LabelledDocument]) -> list[TrainingSet]:
        """Each document is seen through a lexicon built without it: half of them, without its whole topic."""
        groups = defaultdict(list)
        for document in documents:
            new_topic = document.topic and self._random.random() < 0.5
            groups[document.topic if new_topic else _fold(document.id)].append(document)
        return [TrainingSet(group, self.matcher_without(left_out)) for left_out, group in groups.items()]

    def matcher_without(self, left_out: str | int) -> Matcher:
        if left_out not in self._matchers:
            seen = [s for s in self._sightings if left_out not in (s.topic, _fold(s.document))]
            alphabet, declension = self._language.alphabet, self._language.declension
            names = joined_names(corpus_names(seen, self._lang), self._public, self._language)
            lexicon = Lexicon(compile_names(names, alphabet), alphabet)
            self._matchers[left_out] = Matcher(lexicon, self._rules, declension, Lookup())
        return self._matchers[left_out]


def _fold(document_id: str) -> int:
    return crc32(document_id.encode()) // 100 % _FOLDS

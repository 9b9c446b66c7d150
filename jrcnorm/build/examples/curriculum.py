from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cached_property
from random import Random
from zlib import crc32

from jrcnorm.build.endings.edit_inventory import WordEdits
from jrcnorm.build.examples.alignment import word_edit
from jrcnorm.build.examples.grammar import Grammar
from jrcnorm.build.examples.refilled_trees import TreeRefiller
from jrcnorm.build.examples.synthesis import Synthesiser, concatenated, recased
from jrcnorm.build.examples.world_names import world_names
from jrcnorm.build.sources import Sources
from jrcnorm.build.tables.corpus_names import corpus_names
from jrcnorm.build.tables.dictionaries import Entry, treebank_sentences
from jrcnorm.build.tables.lexicons import joined_names, well_known_names
from jrcnorm.build.tables.name_types import NAME_CORPORA, typed_sightings
from jrcnorm.build.tables.person_names import training_names
from jrcnorm.build.tables.word_tables import word_frequencies
from jrcnorm.build.training_set import UNLABELLED, TrainingSet
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.language import load_language
from jrcnorm.lexicon.matcher import Matcher
from jrcnorm.lexicon.names import LEXICON, Lexicon, compile_names, parse_row
from jrcnorm.lexicon.suffix_rules import read_suffix_rules
from jrcnorm.lexicon.word_lookup import Lookup
from jrcnorm.mention import join_parts
from jrcnorm.storage.resources import Resources

_FOLDS = 4
_ENDING_SENTENCES, _GUESSER_SENTENCES, _SENTENCES_PER_DOCUMENT = 95_000, 9_000, 25
_SPAN_SENTENCES = 8_000
_UNLABELLED_DOCUMENTS, _LINES_PER_DOCUMENT = 3_500, 12
_REFILLED_SENTENCES, _RICH_DICTIONARY = (6_000, 30_000), 100_000  # Without and with that many words.
_REPLACED_CHARS = 2_200_000  # Per language: small languages get more copies of their articles.
_UPPER_SHARE, _LOWER_SHARE = 0.04, 0.03
_DICTIONARY_WEIGHT, _FEWEST_DICTIONARY_WORDS = 0.15, 2


class Curriculum:
    def __init__(self, lang: str, sources: Sources, tables: Resources, seed: int, scale: float = 1.0) -> None:
        """`scale` multiplies the amount of generated data."""
        self._lang, self._sources, self._scale = lang, sources, scale
        self._random = Random(f"{seed}{lang}")
        self._rules = read_suffix_rules([tables.suffixes(lang)])
        rows = LEXICON.read(sources.work / f"places-{lang}.tsv.gz")
        self._places = {row.partition("\t")[0]: parse_row(row) for row in rows}
        self._sightings = typed_sightings(sources, lang)
        self._matchers: dict[str | int, Matcher] = {}
        grammar = Grammar(lang, self._random)
        own, alphabet = grammar.entries, grammar.alphabet
        names = training_names(sources.data, lang, alphabet, self._random) | world_names(
            sources.data, "a" in alphabet
        )
        names["place"] = {
            place.name for place in self._places.values() if place.name.isalpha() and place.name.istitle()
        }
        given = {word for word, _ in own["given_m"] + own["given_f"]} | names["given_m"] | names["given_f"]
        self._synthesiser = Synthesiser(lang, names, sources.withheld(lang, given), self._random)

    def ending_sets(self) -> list[TrainingSet]:
        real = self._sources.labelled(self._lang, *NAME_CORPORA, "runormas-generic")
        real = [self._without_made_singular(document) for document in real]
        # These have the longest and most varied phrases, and would be lost among the generated ones.
        real += [document for document in real if document.corpus != "slavicner"]
        sentences = self._sentences(_ENDING_SENTENCES) + self._sentences(_SPAN_SENTENCES, "span_sentences")
        generated = [self._recased(sentence, _LOWER_SHARE) for sentence in sentences]
        other = [*self._sources.treebanks(self._lang), *self._refilled_trees(), *generated]
        return [
            *self._cross_fitted([*real, *self._replaced()]),
            TrainingSet(other, self._matcher_without("")),
        ]

    def guesser_sets(self) -> list[TrainingSet]:
        real = self._sources.labelled(self._lang, "slavicner")
        sentences = [self._recased(sentence, 0) for sentence in self._sentences(_GUESSER_SENTENCES)]
        starts = range(0, len(sentences), _SENTENCES_PER_DOCUMENT)
        other = [
            concatenated(sentences[start : start + _SENTENCES_PER_DOCUMENT], self._random) for start in starts
        ]
        other += self._sources.labelled(self._lang, "nerel")
        articles = [
            self._with_headline_in_capitals(document) for document in [*real, *real, *self._replaced()]
        ]
        articles += self._sources.labelled(self._lang, "runormas-named")
        return [
            *self._cross_fitted(articles),
            TrainingSet([*other, *self._unlabelled()], self._matcher_without("")),
        ]

    def dictionary_edits(self) -> WordEdits:
        """Edits that no corpus shows, so that they are at least offered."""
        entries = self._dictionary.items()
        pairs = [
            (word, edit)
            for word, entry in entries
            for base in entry.nominatives
            if (edit := word_edit(word, base))
        ]
        counts = Counter(edit for _, edit in pairs)
        return {pair: _DICTIONARY_WEIGHT for pair in pairs if counts[pair[1]] >= _FEWEST_DICTIONARY_WORDS}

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
        return list(self._synthesiser.sentences(round(count * self._scale), frames))

    def _unlabelled(self) -> list[LabelledDocument]:
        sources, lang = self._sources, self._lang
        texts = sources.news(lang) + [
            doc.text for doc in sources.treebanks(lang) + sources.labelled(lang, "poleval")
        ]
        lines = [text for text in texts if "\n" not in text]
        texts = [text for text in texts if "\n" in text]
        texts += [
            " ".join(lines[at : at + _LINES_PER_DOCUMENT]) for at in range(0, len(lines), _LINES_PER_DOCUMENT)
        ]
        chosen = self._random.sample(texts, min(len(texts), round(_UNLABELLED_DOCUMENTS * self._scale)))
        return [LabelledDocument(UNLABELLED, lang, text, (), UNLABELLED) for text in chosen]

    def _refilled_trees(self) -> list[LabelledDocument]:
        trees, frequencies = treebank_sentences(self._sources.data, self._lang), word_frequencies(self._lang)
        refiller = TreeRefiller(trees, self._dictionary, frequencies, self._random)
        rich = len(self._dictionary) > _RICH_DICTIONARY
        return list(refiller.documents(round(_REFILLED_SENTENCES[rich] * self._scale), self._lang))

    def _replaced(self) -> list[LabelledDocument]:
        real = self._sources.labelled(self._lang, "slavicner")
        count = round(_REPLACED_CHARS * self._scale * len(real) / max(sum(len(doc.text) for doc in real), 1))
        return [self._synthesiser.replaced(real[number % len(real)]) for number in range(count)]

    def _recased(self, sentence: LabelledDocument, lower_share: float) -> LabelledDocument:
        draw = self._random.random()
        if draw < _UPPER_SHARE + lower_share:
            return recased(sentence, str.upper if draw < _UPPER_SHARE else str.lower)
        return sentence

    def _with_headline_in_capitals(self, document: LabelledDocument) -> LabelledDocument:
        if self._random.random() > 0.15:
            return document
        end = min(len(document.text.partition("\n")[0]), 150)
        return recased(document, lambda text: text[:end].upper() + text[end:])

    def _cross_fitted(self, documents: Sequence[LabelledDocument]) -> list[TrainingSet]:
        """Each document is seen through a lexicon built without it: half of them, without its whole topic."""
        groups = defaultdict(list)
        for document in documents:
            new_topic = document.topic and self._random.random() < 0.5
            groups[document.topic if new_topic else _fold(document.id)].append(document)
        return [TrainingSet(group, self._matcher_without(left_out)) for left_out, group in groups.items()]

    def _matcher_without(self, left_out: str | int) -> Matcher:
        if left_out not in self._matchers:
            seen = [s for s in self._sightings if left_out not in (s.topic, _fold(s.document))]
            public = self._places | well_known_names(self._lang)
            lexicon = Lexicon(
                compile_names(joined_names(corpus_names(seen, self._lang), public)),
                load_language(self._lang).alphabet,
            )
            self._matchers[left_out] = Matcher(
                lexicon, self._rules, load_language(self._lang).declension, Lookup()
            )
        return self._matchers[left_out]


def _fold(document_id: str) -> int:
    return crc32(document_id.encode()) // 100 % _FOLDS

"""What the shipped guesser is trained on."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random

from jrcnorm.build.examples.curriculum import Curriculum
from jrcnorm.build.examples.synthesis import concatenated, recased
from jrcnorm.build.guesser.examples import Lessons
from jrcnorm.build.guesser.taught_text import Taught, joined_labels, taught_sentence, with_swapped_names
from jrcnorm.build.tables.name_types import NAME_CORPORA
from jrcnorm.build.teacher.beats import beat_sentences, one_word_firms
from jrcnorm.build.teacher.candidates import raw_sentences
from jrcnorm.build.teacher.corpora import Corpora
from jrcnorm.build.teacher.sentences import sentences_of, wording
from jrcnorm.build.teacher.soft_labels import SoftLabels, read_soft_labels
from jrcnorm.build.training_set import TrainingSet
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.raw_text import RawText, model_labelled
from jrcnorm.language import sharing_tables
from jrcnorm.lexicon.matcher import Matcher

_NAMELESS = "nameless"
_GENERATED_SENTENCES, _BEAT_SENTENCES, _NAMELESS_SENTENCES = 12_000, 2_500, 2_000
_REPLACED_CHARS = 600_000
_COPIES = 2
_SENTENCES_PER_DOCUMENT = 12
_LOWER_SHARE, _UPPER_SHARE, _HEADLINE_SHARE = 0.35, 0.12, 0.15  # The first two are added copies.
_LONGEST_HEADLINE = 150


class GuesserCurriculum:
    def __init__(self, lang: str, corpora: Corpora, seed: int, scale: float) -> None:
        """`lang` stands also for the languages that share its tables. `scale` multiplies the generated data."""
        self._lang, self._members = lang, [member.code for member in sharing_tables(lang)]
        self._corpora, self._random, self._scale = corpora, Random(f"{seed}{lang}"), scale
        self._taught: dict[str, SoftLabels] = {}

    def from_corpora(self, shared: Curriculum) -> Lessons:
        real = [self._without_tests(it) for it in self._corpora.training if it.lang in self._members]
        articles = [it for it in real if it.corpus == "slavicner"]
        count = round(
            _REPLACED_CHARS * self._scale * len(articles) / max(sum(len(it.text) for it in articles), 1)
        )
        replaced = [shared.synthesiser.replaced(articles[number % len(articles)]) for number in range(count)]
        in_lexicon = [*replaced, *(it for it in real if it.corpus in NAME_CORPORA)]
        other = [it for it in real if it.corpus not in NAME_CORPORA]
        other += self._documents(shared.synthesiser.sentences(round(_GENERATED_SENTENCES * self._scale)))
        sets = shared.cross_fitted(self._recased(in_lexicon, 0.5))
        return [*sets, TrainingSet(self._recased(other, 0.7), shared.matcher_without(""))], {}

    def from_teacher(self, folder: Path, matcher: Matcher) -> Lessons:
        documents: list[LabelledDocument] = []
        for lang in self._members:
            texts = self._corpora.raw_texts(lang)
            taught = [taught_sentence(soft, texts) for soft in read_soft_labels(folder, lang)]
            own = model_labelled(texts, "train")
            sure = [sentence.document for sentence in taught if sentence.is_sure] + own
            for copy in range(_COPIES):
                documents += self._joined(taught, copy)
                documents += self._documents([*own, *own])
                documents += self._documents(with_swapped_names(sure, self._random))
            documents += self._documents(
                self._nameless(texts, _NAMELESS_SENTENCES * self._scale / len(self._members))
            )
            if lang == self._lang:
                count = round(_BEAT_SENTENCES * self._scale)
                documents += self._documents(
                    beat_sentences(
                        lang, self._corpora.synthesiser(lang, self._random), one_word_firms(sure), count
                    )
                )
        return [TrainingSet(self._recased(documents, 1), matcher)], self._taught

    def _without_tests(self, document: LabelledDocument) -> LabelledDocument:
        """Blanks the sentences that a test has too, so that no offset moves."""
        text, labels, position = document.text, document.labels, 0
        for sentence in sentences_of(document):
            start = document.text.index(sentence.text, position)
            position = start + len(sentence.text)
            if (words := wording(sentence.text)) and words in self._corpora.tests:
                text = text[:start] + " " * len(sentence.text) + text[position:]
                labels = tuple(label for label in labels if not start <= label.parts[0][0] < position)
        return document._replace(text=text, labels=labels)

    def _joined(self, sentences: Sequence[Taught], copy: int) -> Iterator[LabelledDocument]:
        shuffled = self._random.sample(sentences, len(sentences))
        for start in range(0, len(shuffled), _SENTENCES_PER_DOCUMENT):
            group = shuffled[start : start + _SENTENCES_PER_DOCUMENT]
            document = concatenated([sentence.document for sentence in group], self._random)
            document = document._replace(id=f"{document.id}:{copy}")
            self._taught[document.id] = joined_labels(document, group)
            yield document

    def _documents(self, sentences: Iterable[LabelledDocument]) -> list[LabelledDocument]:
        shuffled = list(sentences)
        self._random.shuffle(shuffled)
        starts = range(0, len(shuffled), _SENTENCES_PER_DOCUMENT)
        return [concatenated(shuffled[at : at + _SENTENCES_PER_DOCUMENT], self._random) for at in starts]

    def _nameless(self, texts: dict[str, RawText], count: float) -> list[LabelledDocument]:
        """Sentences whose only capital is on a common word. The teacher's are all rich in names."""
        places = self._random.sample(sorted(texts), min(len(texts), 4 * _NAMELESS_SENTENCES))
        sentences = list(raw_sentences({place: texts[place] for place in places}, self._corpora.tests))
        inside = Counter(word.strip(",.") for sentence in sentences for word in sentence.text.split()[1:])
        plain = [
            LabelledDocument(_NAMELESS, texts[place].lang, text, (), _NAMELESS)
            for place, _, _, text in sentences
            if text[0].isupper() and text[1:].islower()
            if inside[(first := text.split()[0].strip(",")).lower()] > 2 * inside[first]
        ]
        return self._random.sample(plain, min(len(plain), round(count)))

    def _recased(self, documents: Sequence[LabelledDocument], share: float) -> list[LabelledDocument]:
        """Adds copies in lower case and in capitals, for which the same labels hold."""
        copies = []
        for document in documents:
            copies.append(
                _with_headline_in_capitals(document) if self._random.random() < _HEADLINE_SHARE else document
            )
            for change, chance in ((str.lower, _LOWER_SHARE), (str.upper, _UPPER_SHARE)):
                if self._random.random() < chance * share:
                    copies.append(recased(document, change))
        return copies


def _with_headline_in_capitals(document: LabelledDocument) -> LabelledDocument:
    end = min(len(document.text.partition("\n")[0]), _LONGEST_HEADLINE)
    return recased(document, lambda text: text[:end].upper() + text[end:])

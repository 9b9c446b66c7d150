"""The step `teacher` of a rebuild. All that it makes stays in the work folder, and is not made twice."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

from tqdm import tqdm

from jrcnorm.build.teacher.beats import beat_sentences, one_word_firms
from jrcnorm.build.teacher.candidates import Sentence, best_first, prose, raw_sentences
from jrcnorm.build.teacher.corpora import Corpora
from jrcnorm.build.teacher.labelling import soft_labels
from jrcnorm.build.teacher.network import Teacher
from jrcnorm.build.teacher.soft_labels import add_soft_labels, read_soft_labels
from jrcnorm.build.teacher.syllabus import chosen_sentences
from jrcnorm.build.teacher.training import train_teacher
from jrcnorm.datasets.raw_text import RawText, model_labelled
from jrcnorm.language import TABLE_LANGUAGES, load_language

Doubts = Callable[[str, Sequence[str]], Sequence[float]]
"""For a language's sentences: about how many names a guesser gets wrong in each."""

_FINISHING_PASSES, _FINISHING_PACE, _REVISED_SHARE = 2, 0.6, 0.13
_WORDS_PER_GENERATED, _BEAT_SENTENCES = 180, 150  # Per language.
_SAMPLE, _SENTENCES_PER_FILE = 16, 500


class Budget(NamedTuple):
    encoder: str
    layers: int
    """The lower half of them stays as it is."""
    training_words: int
    labelled_words: int


def run_teacher(corpora: Corpora, folder: Path, budget: Budget, doubts: Doubts, seed: int) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    teacher = Teacher(budget.encoder, budget.layers, budget.layers // 2)
    random = Random(seed)
    with_grammar = [lang for lang in corpora.languages if lang in TABLE_LANGUAGES]
    synthesisers = {lang: corpora.synthesiser(lang, random) for lang in with_grammar}
    generated = [
        it
        for own in synthesisers.values()
        for it in own.sentences(budget.training_words // _WORDS_PER_GENERATED)
    ]
    documents = [*corpora.training, *generated]
    general = chosen_sentences(documents, corpora.tests, budget.training_words, random)
    sample = [teacher.encoded(sentence.text) for sentence in general[:: len(general) // _SAMPLE + 1]]
    teacher.quicken(sample)
    train_teacher(teacher, [general], folder / "general.safetensors", 1.0)

    # The few sentences of the kind that users bring come last, where they count most.
    own = [it for lang in corpora.languages for it in model_labelled(corpora.raw_texts(lang), "train")]
    revised = chosen_sentences(
        documents, corpora.tests, round(budget.training_words * _REVISED_SHARE), random
    )
    for lang, synthesiser in synthesisers.items():
        firms = one_word_firms(it for it in [*own, *general] if it.lang == lang)
        revised += beat_sentences(lang, synthesiser, firms, _BEAT_SENTENCES)
    passes = [[*own, *revised[number::_FINISHING_PASSES]] for number in range(_FINISHING_PASSES)]
    train_teacher(teacher, passes, folder / "finished.safetensors", _FINISHING_PACE)

    teacher.requires_grad_(False).quicken(sample)
    label_raw_text(teacher, corpora, folder, budget.labelled_words, doubts)


def label_raw_text(teacher: Teacher, corpora: Corpora, folder: Path, words: int, doubts: Doubts) -> None:
    """Adds to the folder's labels until they cover so many words. Languages that share tables get fewer each."""
    tables = {lang: load_language(lang).tables for lang in corpora.languages}
    weights = {lang: list(tables.values()).count(own) ** -0.5 for lang, own in tables.items()}
    for lang, weight in weights.items():
        texts = corpora.raw_texts(lang)
        done = [texts[it.place].text[it.starts[0] : it.ends[-1]] for it in read_soft_labels(folder, lang)]
        left = round(words * weight / sum(weights.values())) - sum(len(text.split()) for text in done)
        if left > 0:
            chosen = _chosen(lang, texts, corpora, done, left, doubts)
            with tqdm(total=left, desc=f"labels for {lang}", unit="word", mininterval=20) as progress:
                while sentences := list(islice(chosen, _SENTENCES_PER_FILE)):
                    add_soft_labels(folder, lang, soft_labels(teacher, sentences))
                    progress.update(sum(len(sentence.text.split()) for sentence in sentences))


def _chosen(
    lang: str, texts: Mapping[str, RawText], corpora: Corpora, done: Sequence[str], words: int, doubts: Doubts
) -> Iterator[Sentence]:
    labelled = {*done, *(sentence.text for sentence in model_labelled(texts, "train"))}
    sentences = [it for it in prose(list(raw_sentences(texts, corpora.tests))) if it.text not in labelled]
    sentences = [sentence for sentence in sentences if sentence.text[1:] != sentence.text[1:].lower()]
    for sentence in best_first(sentences, doubts(lang, [it.text for it in sentences]), texts, done):
        if words <= 0:
            return
        words -= len(sentence.text.split())
        yield sentence

"""jrcnorm train: an ending classifier from one's own labels."""

import argparse
import shutil
from collections import defaultdict
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from jrcnorm.bert import options as bert_options
from jrcnorm.datasets.conllu import read_sentences
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.labelled import read_labelled, treebank_paths
from jrcnorm.errors import JrcnormError
from jrcnorm.language import LANGUAGES, language_code, load_language
from jrcnorm.lexicon.word_lookup import Lookup
from jrcnorm.settings import Settings
from jrcnorm.storage.resources import Resources

_EPOCHS = 8
_SHIPPED = "shipped"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("inputs", nargs="+", type=Path, metavar="INPUT", help="JSON Lines, CoNLL-U, RuNormAS or SlavicNER")
    add("-o", "--output", type=Path, required=True, metavar="FOLDER", help="a new folder for the model")
    add("--lang", help="the language of documents that do not state theirs")
    add("--from", dest="start", metavar="FOLDER", help=f"go on from this model, or from '{_SHIPPED}'")
    add(
        "--guesser",
        action="store_true",
        help="also train the guesser, on the labels' types; classifier= loads both",
    )
    add("--epochs", type=int, help=f"passes over the data (default: {_EPOCHS}; 1 with --encoder)")
    add("--seed", type=int, default=0)
    bert_options.add_arguments(parser)


def run(args: argparse.Namespace) -> int:
    if not find_spec("torch"):
        raise JrcnormError("training needs PyTorch; install jrcnorm with the extra [train]")
    if args.epochs is not None and args.epochs < 1:
        raise JrcnormError(f"--epochs is {args.epochs}: give 1 or more")
    if args.output.exists() and (not args.output.is_dir() or any(args.output.iterdir())):
        raise JrcnormError(f"{args.output} exists already; remove it, or give a new folder")
    if args.encoder and (args.start or args.guesser):
        raise JrcnormError("--from and --guesser are for the default networks; leave them out with --encoder")
    documents = [document for path in args.inputs for document in read_labelled(path, args.lang)]
    if args.encoder:
        from jrcnorm.bert.training import train

        train(documents, args.output, bert_options.BertOptions.from_arguments(args))
    else:
        _train_default(documents, args)
    return 0


def _train_default(documents: Sequence[LabelledDocument], args: argparse.Namespace) -> None:
    from jrcnorm.build.endings.training import train_endings
    from jrcnorm.build.guesser.training import train_guesser
    from jrcnorm.build.training_set import Schedule, TrainingSet, cleaned_document

    if args.guesser and not any(label.type for document in documents for label in document.labels):
        raise JrcnormError(
            "no span has a type, so there is nothing to train the guesser on; leave out --guesser"
        )
    resources = Resources()
    start = resources.classifier if args.start == _SHIPPED else Path(args.start) if args.start else None
    by_language = defaultdict(list)
    for document in documents:
        tables = load_language(document.lang).tables
        by_language[tables].append(cleaned_document(document)._replace(lang=tables))
    settings = {
        lang: Settings(lang, Lookup(), resources, start or resources.classifier) for lang in by_language
    }
    sets = [TrainingSet(own, settings[lang].matcher()) for lang, own in by_language.items()]
    schedule = Schedule(args.epochs or _EPOCHS, args.seed, start)
    treebanks = [path for given in args.inputs for path in treebank_paths(given)]
    if treebanks and not any(document.labels for document in documents):
        _copy_classifier(start or resources.classifier, args)
    else:
        train_endings([([each], {}) for each in sets], args.output, resources, schedule)
    if treebanks:
        _train_lemmatizer(treebanks, start, args)
    if args.guesser:
        start = resources.guesser_for(start) if start else None
        train_guesser(sets, args.output / "guesser", resources, schedule._replace(start_from=start))


def _copy_classifier(folder: Path, args: argparse.Namespace) -> None:
    """A treebank without trees has no phrases to learn from."""
    if not args.start and language_code(args.lang) not in LANGUAGES:
        raise JrcnormError(
            "a new language needs base forms of phrases too; give a treebank with trees, or labelled names"
        )
    shutil.copytree(folder, args.output, ignore=shutil.ignore_patterns("words"), dirs_exist_ok=True)


def _train_lemmatizer(treebanks: Sequence[Path], start: Path | None, args: argparse.Namespace) -> None:
    from jrcnorm.build.training_set import Schedule
    from jrcnorm.build.words.step import train_on_treebank
    from jrcnorm.words.lemmatizer import model_for

    language, resources = load_language(language_code(args.lang)), Resources()
    sentences = [words for path in treebanks for words in read_sentences(path)]
    schedule = Schedule(args.epochs or _EPOCHS, args.seed, start and model_for(language, start, resources))
    train_on_treebank(sentences, language, args.output / "words", resources, schedule)

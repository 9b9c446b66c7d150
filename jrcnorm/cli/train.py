import argparse
from collections import defaultdict
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from jrcnorm.bert import options as bert_options
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.labelled import read_labelled
from jrcnorm.errors import JrcnormError
from jrcnorm.language import load_language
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
    train_endings([([each], {}) for each in sets], args.output, resources, schedule)
    if args.guesser:
        start = resources.guesser_for(start) if start else None
        train_guesser(sets, args.output / "guesser", resources, schedule._replace(start_from=start))

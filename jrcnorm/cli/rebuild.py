"""jrcnorm rebuild: every shipped table and model, from the public data."""

import argparse
import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tqdm import tqdm

from jrcnorm.datasets.archives import unpacked
from jrcnorm.language import TABLE_LANGUAGES
from jrcnorm.storage.resources import Resources

STEPS = ("spelling", "entities", "tables", "endings", "teacher", "guesser", "calibration", "words")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("data", type=Path, help="the folder of corpora, as archives or unpacked")
    add(
        "-o",
        "--output",
        type=Path,
        required=True,
        help="a checkout, or a new folder for Normalizer(data=...)",
    )
    add("--steps", nargs="+", choices=STEPS, default=STEPS, help="the steps to run (default: all)")
    add("--topics", nargs="+", default=(), help="use only these topics of SlavicNER")
    add("--withhold", type=Path, metavar="FOLDER", help="test cases whose names must not be generated")
    add("--work", type=Path, default=Path("work"), help="for intermediate files (default: work)")
    add(
        "--cldr", type=Path, default=Path("/usr/share/unicode/cldr"), help="CLDR's folder (default: Debian's)"
    )
    add(
        "--brands",
        type=Path,
        default=Path("node_modules/name-suggestion-index"),
        help="the folder of the npm package name-suggestion-index (default: where npm installs it)",
    )
    add("--epochs", type=int, help="passes over the data (default: 4; 5 for words)")
    add(
        "--from",
        dest="start",
        type=Path,
        metavar="FOLDER",
        help="an ending model to take the first weights from",
    )
    add("--scale", type=float, default=1.0, help="multiplies the amount of generated data (default: 1)")
    add("--encoder", default="FacebookAI/xlm-roberta-base", help="the teacher's (default: %(default)s)")
    add("--layers", type=int, default=8, help="of the encoder to keep (default: %(default)s)")
    add(
        "--teacher-words",
        type=int,
        default=215_000,
        help="for the teacher to learn from (default: %(default)s)",
    )
    add("--taught-words", type=int, default=480_000, help="for the teacher to label (default: %(default)s)")
    add("--seed", type=int, default=0)


def run(args: argparse.Namespace) -> int:
    from jrcnorm.build.endings.calibration import calibrate
    from jrcnorm.build.endings.training import train_endings
    from jrcnorm.build.entities.step import build_entities
    from jrcnorm.build.examples.curriculum import Curriculum
    from jrcnorm.build.guesser.doubts import doubts
    from jrcnorm.build.guesser.step import build_guesser
    from jrcnorm.build.sources import Sources
    from jrcnorm.build.spelling.step import build_matcher
    from jrcnorm.build.tables.step import build_tables
    from jrcnorm.build.teacher.corpora import Corpora
    from jrcnorm.build.teacher.step import Budget, run_teacher
    from jrcnorm.build.training_set import Schedule
    from jrcnorm.build.words.step import build_words

    # Collecting among millions of small objects would take a third of the time.
    gc.disable()
    sources = Sources(
        unpacked(args.data, args.work / "data"), args.work, args.cldr, args.topics, args.withhold
    )
    output = Resources.under(args.output)

    def tables() -> None:
        for lang in tqdm(TABLE_LANGUAGES, desc="tables"):
            build_tables(lang, sources, output)

    def endings() -> None:
        plans = (Curriculum(lang, sources, output, args.seed, args.scale) for lang in TABLE_LANGUAGES)
        languages = ((plan.ending_sets(), plan.dictionary_edits()) for plan in plans)
        train_endings(
            languages, output.classifier, output, Schedule(args.epochs or 4, args.seed, args.start), anew=True
        )

    def teacher() -> None:
        budget = Budget(args.encoder, args.layers, args.teacher_words, args.taught_words)
        latest = output if output.guesser.exists() else Resources()
        run_teacher(Corpora(sources), args.work / "teacher", budget, partial(doubts, latest), args.seed)

    def guesser() -> None:
        build_guesser(
            sources, args.work / "teacher", output, Schedule(args.epochs or 4, args.seed), args.scale
        )

    steps: tuple[Callable[[], None], ...] = (
        lambda: build_matcher(sources.data, output, args.seed),
        lambda: build_entities(sources, args.brands, output),
        tables,
        endings,
        teacher,
        guesser,
        lambda: calibrate(output, sources.development()),
        lambda: build_words(sources.data, TABLE_LANGUAGES, output, Schedule(args.epochs or 5, args.seed)),
    )
    for name, step in zip(STEPS, steps, strict=True):
        if name in args.steps:
            step()
            gc.collect()
    return 0

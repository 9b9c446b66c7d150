"""Recognition on corpora held out from training."""

import argparse
import csv
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from pathlib import Path

from benchmarks.setting import Setting
from benchmarks.side_results import save
from benchmarks.steps import peers
from benchmarks.systems.catalogue import SYSTEMS
from benchmarks.systems.interface import Found
from jrcnorm import Normalizer
from jrcnorm.datasets.document import LabelledDocument
from jrcnorm.datasets.raw_text import model_labelled, read_raw_texts
from jrcnorm.datasets.splits import load_split
from jrcnorm.datasets.tagged_words import TAGGED_TESTS, read_tagged_corpus
from jrcnorm.evaluation.tally import Tally, overlap, percent, total
from jrcnorm.language import LANGUAGES

_NEUTRAL, _PEER_DOCUMENTS = ("wikiner", "model-labelled"), 100  # No peer learned from these.

_SHARED_TYPES = ("PER", "LOC", "ORG")
_QUOTES = "\"'«»„“”"


def held_out_sets(data: Path) -> Iterator[tuple[str, list[LabelledDocument]]]:
    yield "nerel", load_split(data, "nerel", "test")
    for corpus in TAGGED_TESTS:
        yield corpus, read_tagged_corpus(data, corpus, test=True)
    yield (
        "model-labelled",
        [it for lang in LANGUAGES for it in model_labelled(read_raw_texts(data, lang), "test")],
    )
    articles = load_split(data, "slavicner", "cross-topic")
    yield "slavicner", articles
    for name, change in (("lower case", str.lower), ("capitals", str.upper)):
        recased = [
            it._replace(text=change(it.text)) for it in articles if len(change(it.text)) == len(it.text)
        ]
        yield f"slavicner in {name}", recased


def f1_scores(documents: Sequence[LabelledDocument], answers: Sequence[Sequence[Found]]) -> dict[str, float]:
    """`exact` wants the offsets and type. `overlap` scores the types that all corpora share, and any overlap counts."""
    exact, loose = [], []
    for document, names in zip(documents, answers, strict=True):
        gold = {(*label.parts[0], label.type) for label in document.labels}
        found = {(start, end, kind) for start, end, kind in names}
        exact.append(overlap(gold, found))
        gold, found = ({name for name in side if name[2] in _SHARED_TYPES} for side in (gold, found))
        recalled, precise = (
            sum(
                any(kind == other and start < b and a < end for a, b, other in theirs)
                for start, end, kind in ours
            )
            for ours, theirs in ((gold, found), (found, gold))
        )
        loose.append(Tally(recalled, len(gold), precise, len(found)))
    return {"exact": round(total(exact).f1, 1), "overlap": round(total(loose).f1, 1)}


def sentence_scores(path: Path, normalizer: Callable[[str], Normalizer]) -> dict[str, dict[str, float]]:
    """The share of rows right, by language and by kind: in span and type, and in the base form too."""
    with path.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if row["type"]]
    results = defaultdict(list)
    for row in rows:
        if row["lang"] in LANGUAGES:
            alike = {"ORG", "PRO"} if row["kind"] == "media" else {row["type"]}
            lemmas = [
                mention.lemma.strip(_QUOTES)
                for mention in normalizer(row["lang"]).find(row["text"])
                if mention.text.strip(_QUOTES) == row["mention"].strip(_QUOTES) and mention.type in alike
            ]
            for group in ("all", row["lang"], row["kind"]):
                results[group].append((bool(lemmas), row["lemma"].strip(_QUOTES) in lemmas))
    return {
        group: {
            measure: round(percent(sum(column), len(column)), 1)
            for measure, column in zip(("found", "end_to_end"), zip(*outcomes, strict=True), strict=True)
        }
        for group, outcomes in sorted(results.items())
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.recognition", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of unpacked corpora")
    parser.add_argument("--sentences", type=Path, help="a table of lang, kind, text, mention, lemma and type")
    parser.add_argument("--rebuilt", type=Path, help="a folder from jrcnorm rebuild; nothing is saved")
    parser.add_argument("--peers", type=Path, help="the peers' virtual environment, to score them too")
    parser.add_argument("--work", type=Path, default=Path("work"), help="keeps the peers' answers")
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    normalizer = cache(partial(Normalizer, data=args.rebuilt))

    def scores(documents: Sequence[LabelledDocument]) -> dict[str, float]:
        found = (normalizer(document.lang).find(document.text) for document in documents)
        return f1_scores(documents, [[(it.start, it.end, it.type) for it in mentions] for mentions in found])

    figures = {}
    for name, documents in held_out_sets(args.data):
        figures[name] = scores(documents)
        for system, entry in SYSTEMS.items() if args.peers and name in _NEUTRAL else ():
            for lang in entry.languages if entry.neural and entry.finds_names else ():
                if own := [document for document in documents if document.lang == lang][:_PEER_DOCUMENTS]:
                    setting = Setting(
                        args.data, args.work.resolve(), args.peers.resolve(), Path(), trial=False
                    )
                    theirs = peers.answers(setting, system, "pipe", f"{name}-{lang}", own)
                    figures[f"{name}, {lang}: jrcnorm"] = scores(own)
                    figures[f"{name}, {lang}: {entry.title}"] = f1_scores(own, theirs)
    if args.sentences:
        figures |= {
            f"sentences: {group}": row for group, row in sentence_scores(args.sentences, normalizer).items()
        }
    save("recognition", figures, keep=not args.rebuilt)


if __name__ == "__main__":
    main()

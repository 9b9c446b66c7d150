"""Trains and scores the RuBERT paper's system on RuNormAS named; see docs/bert.md."""

import argparse
import json
import random
import subprocess
import time
from dataclasses import asdict, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import torch

from benchmarks.bert_tables import RESULTS, write_tables
from jrcnorm.bert.classifier import load
from jrcnorm.bert.options import BertOptions
from jrcnorm.bert.postprocessing import as_in_the_paper
from jrcnorm.bert.training import train
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.datasets.splits import load_split
from jrcnorm.evaluation.base_forms import accuracy, judge
from jrcnorm.evaluation.error_kinds import error_counts
from jrcnorm.evaluation.predictions import Answers, gold_mentions
from jrcnorm.lemmas.protocol import Phrase
from jrcnorm.mention import NO_NAME

CORPUS = "runormas-named"
ENCODER = "google-bert/bert-base-multilingual-cased"

VARIANT_TRAINING_SPANS = 2400
VARIANT_DEV_SPANS = 1000
VARIANTS: dict[str, dict[str, Any]] = {
    "linear": {"ner": False, "context": 0},
    "bigru": {"ner": False, "context": 0, "head": "bigru"},
    "multi-task": {"context": 0},
    "context 2": {"ner": False, "context": 2},
    "multi-task, context 2": {"context": 2},
    "multi-task, context 3": {"context": 3},
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.bert_variants", description=__doc__)
    parser.add_argument("run", choices=("full", "variants"))
    parser.add_argument("data", type=Path, help="the folder with the unpacked corpora")
    parser.add_argument("--peers", type=Path, required=True, help="a Python that has Natasha")
    parser.add_argument("--model", type=Path, help="keep the full run's model here; one found here is reused")
    parser.add_argument("--encoder", default=ENCODER)
    args = parser.parse_args()
    with TemporaryDirectory() as scratch:
        if args.run == "full":
            full_run(args, args.model or Path(scratch))
        else:
            compare_variants(args, Path(scratch))
    write_tables()


def full_run(args: argparse.Namespace, folder: Path) -> None:
    record = folder / "training.json"
    if not record.exists():
        documents = with_natasha_types(load_split(args.data, CORPUS, "train"), args.peers)
        options = BertOptions(args.encoder, trained_layers=2)
        record.write_text(json.dumps(timed_training(documents, folder, options)))
    figures = json.loads(record.read_text())
    for split in ("dev", "test"):
        figures[split] = score(folder, load_split(args.data, CORPUS, split))
    save("full", figures)


def compare_variants(args: argparse.Namespace, scratch: Path) -> None:
    documents = sample(load_split(args.data, CORPUS, "train"), VARIANT_TRAINING_SPANS)
    documents = with_natasha_types(documents, args.peers)
    dev = sample(load_split(args.data, CORPUS, "dev"), VARIANT_DEV_SPANS)
    budget = BertOptions(args.encoder, trained_layers=1, batch_size=16, learning_rate=3e-4)
    figures = {}
    for name, variant in VARIANTS.items():
        with TemporaryDirectory(dir=scratch) as folder:
            figures[name] = timed_training(documents, Path(folder), replace(budget, **variant))
            figures[name]["dev"] = score(Path(folder), dev)
        save("variants", figures)


def sample(documents: list[LabelledDocument], spans: int) -> list[LabelledDocument]:
    everything = [(document, label) for document in documents for label in document.labels]
    chosen: dict[LabelledDocument, list[Label]] = {}
    for document, label in random.Random(0).sample(everything, spans):
        chosen.setdefault(document, []).append(label)
    return [document._replace(labels=tuple(labels)) for document, labels in chosen.items()]


def with_natasha_types(documents: list[LabelledDocument], peers: Path) -> list[LabelledDocument]:
    tagged = subprocess.run(
        [peers, Path(__file__).with_name("natasha_types.py")],
        input=json.dumps([document.text for document in documents]).encode(),
        stdout=subprocess.PIPE,
        check=True,
    )
    return [
        document._replace(labels=tuple(_typed(label, spans) for label in document.labels))
        for document, spans in zip(documents, json.loads(tagged.stdout), strict=True)
    ]


def _typed(label: Label, spans: list[tuple[int, int, str]]) -> Label:
    """The label takes the type of the tagged span that overlaps it most."""
    overlap, kind = max(
        (
            (min(end, stop) - max(start, begin), kind)
            for start, end in label.parts
            for begin, stop, kind in spans
        ),
        default=(0, NO_NAME),
    )
    return label._replace(type=kind if overlap > 0 else NO_NAME)


def timed_training(
    documents: list[LabelledDocument], folder: Path, options: BertOptions
) -> dict[str, object]:
    cpu_started = time.process_time()
    train(documents, folder, options)
    return {
        "options": asdict(options),
        "training_spans": sum(len(document.labels) for document in documents),
        "threads": torch.get_num_threads(),
        "training_cpu_seconds": round(time.process_time() - cpu_started),
    }


def score(folder: Path, documents: list[LabelledDocument]) -> dict[str, object]:
    """The classifier alone, on the labelled spans, with each post-processing."""
    classifier = load(folder, postprocessing="keep")
    phrases = [Phrase(doc.lang, doc.text, label.parts) for doc in documents for label in doc.labels]
    cpu_started = time.process_time()
    readings = iter(classifier.predict(phrases))
    cpu_seconds = round(time.process_time() - cpu_started)
    gold = [gold_mentions(document) for document in documents]
    kept = [[mention._replace(lemma=next(readings).lemma) for mention in row] for row in gold]
    lossy = [[mention._replace(lemma=as_in_the_paper(mention.lemma)) for mention in row] for row in kept]
    unchanged = [[mention._replace(lemma=mention.text) for mention in row] for row in gold]
    return {
        "cpu_seconds": cpu_seconds,
        "keep": _figures(documents, kept),
        "paper": _figures(documents, lossy),
        "unchanged": accuracy(judge(documents, unchanged)),
    }


def _figures(documents: list[LabelledDocument], answers: Answers) -> dict[str, object]:
    outcomes = judge(documents, answers)
    return {**accuracy(outcomes), "errors": error_counts(outcomes)}


def save(run: str, figures: object) -> None:
    """Replaces one run's figures and keeps the other's."""
    results = json.loads(RESULTS.read_text()) if RESULTS.exists() else {}
    RESULTS.write_text(json.dumps({**results, run: figures}, indent=1) + "\n")


if __name__ == "__main__":
    main()

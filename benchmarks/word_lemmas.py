"""Every word's lemma beside the peers, on held-out treebank files; and the speed of `pipe_lemmas`."""

import argparse
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.articles import articles, up_to
from benchmarks.environment import set_up_peers
from benchmarks.processes import run_job, write_sample
from benchmarks.setting import Setting
from benchmarks.side_results import save
from jrcnorm import Normalizer
from jrcnorm.build.words.treebanks import split_treebanks
from jrcnorm.datasets.document import Label, LabelledDocument
from jrcnorm.datasets.treebank_phrases import Word
from jrcnorm.evaluation.word_lemmas import documents_of, lemmatized, score_words
from jrcnorm.language import LANGUAGES, load_language

# The test of each language, and its peers. The other `dev` files serve for error analysis.
_TESTS = {
    "ru": ("ru_gsd-ud-dev", "pymorphy3 simplemma lemmagen3"),
    "pl": ("pl_pud-ud-test (a fifth)", "simplemma lemmagen3 spacy"),
    "cs": ("cs_cac-ud-dev", "simplemma lemmagen3"),
    "uk": ("uk_parlamint-ud-dev", "pymorphy3 simplemma lemmagen3"),
    "sl": ("sl_ssj-ud-dev", "simplemma lemmagen3 spacy"),
    "sk": ("sk_snk-ud-dev", "simplemma lemmagen3"),
    "hr": ("hr_set-ud-dev", "simplemma lemmagen3 spacy"),
    "sr": ("sr_set-ud-dev", "simplemma lemmagen3 spacy"),
    "mk": ("setmk.15k (a fifth)", "simplemma lemmagen3 spacy"),
    "be": ("be_hse-ud-dev", ""),
}
_PEERS_CODES = {("simplemma", "hr"): "hbs", ("simplemma", "sr"): "hbs", ("spacy", "sr"): "hr"}
_PIPELINES = {"ru": "natasha", "pl": "spacy", "sl": "spacy"}
_OWN_CHARACTERS, _PEER_CHARACTERS, _ROUNDS = 1_500_000, 50_000, 3


def _accuracy(setting: Setting, lang: str) -> dict[str, object]:
    name, peers = _TESTS[lang]
    sentences = split_treebanks(setting.data, load_language(load_language(lang).tables))[1][name]
    tokens = lemmatized(Normalizer(lang), sentences)
    ours = score_words(sentences, [token.lemma for token in tokens], [token.pos for token in tokens])
    return {"file": name, "jrcnorm": ours} | {
        peer: _peer(setting, peer, lang, sentences) for peer in peers.split()
    }


def _peer(setting: Setting, peer: str, lang: str, sentences: Sequence[Sequence[Word]]) -> float | None:
    documents = (
        LabelledDocument("", lang, text, tuple(Label((span,), None, None) for span in spans), "")
        for text, spans in documents_of(sentences)
    )
    sample = write_sample(setting, "words", documents)
    answers = run_job(
        setting, peer, _PEERS_CODES.get((peer, lang), lang), "words", sample, answers=True
    ).answers
    return score_words(sentences, list(chain.from_iterable(answers)), None)["content_lemmas"]


def _speed(setting: Setting, lang: str) -> dict[str, object]:
    """Characters a second of processor time, on news that is read once."""
    news, peer = articles(setting, lang), _PIPELINES[lang]
    ours = write_sample(setting, "ours", up_to(_OWN_CHARACTERS, news))
    theirs = write_sample(setting, "theirs", up_to(_PEER_CHARACTERS, news))
    jobs = {
        "pipe_lemmas": ("jrcnorm", lang, "pipe_lemmas", ours),
        "pipe": ("jrcnorm", lang, "pipe", ours),
        peer: (peer, lang, "pipe", theirs),
    }
    rounds = [{name: run_job(setting, *job) for name, job in jobs.items()} for _ in range(_ROUNDS)]
    speeds = {
        name: round(job[-1].characters / median(runs[name].processor_seconds for runs in rounds))
        for name, job in jobs.items()
    }
    megabytes = round(rounds[0]["pipe_lemmas"].megabytes)
    return {**speeds, "times": round(speeds["pipe_lemmas"] / speeds[peer], 1), "megabytes": megabytes}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.word_lemmas", description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of unpacked corpora")
    parser.add_argument("--peers", type=Path, default=Path("work/peers"), help="the peers' environment")
    parser.add_argument("--only", choices=("accuracy", "speed"))
    args = parser.parse_args()
    set_up_peers(args.peers, ("hr", "mk", "pl", "sl"))
    with TemporaryDirectory() as work:
        setting = Setting(args.data, Path(work), args.peers.absolute(), Path(work), trial=False)
        if args.only != "speed":
            save("word_lemmas", {lang: _accuracy(setting, lang) for lang in _TESTS if lang in LANGUAGES})
        if args.only != "accuracy":
            save("word_lemmas_speed", {lang: _speed(setting, lang) for lang in _PIPELINES})


if __name__ == "__main__":
    main()

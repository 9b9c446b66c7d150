"""The step of `jrcnorm rebuild` that makes the name matcher, and its figures on the pairs held out from it."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from pathlib import Path
from statistics import fmean

from jrcnorm.build.spelling.fitting import fitted_weights
from jrcnorm.build.spelling.known_names import known_entities
from jrcnorm.build.spelling.pairs import Pair, PairMaker
from jrcnorm.build.spelling.tables import given_name_rows, legal_form_rows
from jrcnorm.spelling.given_names import GIVEN_NAMES
from jrcnorm.spelling.keys import word_keys
from jrcnorm.spelling.legal_forms import LEGAL_FORMS
from jrcnorm.spelling.matcher import LIKELY
from jrcnorm.spelling.words import WEIGHTS, WordMatcher
from jrcnorm.storage.resources import Resources


def build_matcher(data: Path, output: Resources, seed: int = 0) -> None:
    LEGAL_FORMS.write(output.legal_forms, legal_form_rows())
    entities = known_entities(data)
    GIVEN_NAMES.write(output.given_names, given_name_rows(entities))
    maker = PairMaker(data, entities, seed)
    real = list(maker.real())
    weights = fitted_weights(pair for pair in chain(real, maker.transcribed()) if not pair.held_out)
    WEIGHTS.write(
        output.spelling_weights, (f"{name}\t{weight:g}" for name, weight in sorted(weights.items()))
    )
    for line in held_out_figures(WordMatcher(weights), (pair for pair in real if pair.held_out)):
        print(line)


def held_out_figures(matcher: WordMatcher, pairs: Iterable[Pair]) -> list[str]:
    outcomes = defaultdict(list)
    for first, second, kind in pairs:
        shares_key = not set(word_keys(first.text)).isdisjoint(word_keys(second.text))
        accepted = matcher(first.text, second.text, first.lang, second.lang) >= LIKELY
        outcomes[kind].append((shares_key, accepted, shares_key and accepted))
    return [
        "{}: {} held-out pairs; share a key {:.1%}, likely {:.1%}, both {:.1%}".format(
            kind, len(rows), *map(fmean, zip(*rows, strict=True))
        )
        for kind, rows in sorted(outcomes.items())
    ]

"""The systems that are compared."""

from pathlib import Path
from typing import NamedTuple

SLAVICNER_LANGUAGES = ("ru", "pl", "cs", "bg", "uk", "sl")
SPACY_MODELS = "spacy-models"
"""A folder inside the peers' environment."""


class Entry(NamedTuple):
    title: str
    languages: tuple[str, ...]
    distributions: tuple[str, ...] = ()
    neural: bool = False
    """A slow peer with models of its own, which is timed on a sample."""
    finds_names: bool = False


SYSTEMS = {
    "jrcnorm": Entry("jrcnorm", SLAVICNER_LANGUAGES, finds_names=True),
    "unchanged": Entry("unchanged", SLAVICNER_LANGUAGES),
    "natasha": Entry("Natasha", ("ru",), ("natasha",), neural=True, finds_names=True),
    "natasha_per_span": Entry("Natasha, span by span", ("ru",), ("natasha",), neural=True),
    "pymorphy3": Entry("pymorphy3", ("ru", "uk"), ("pymorphy3", "pymorphy3-dicts-uk")),
    "simplemma": Entry("simplemma", SLAVICNER_LANGUAGES, ("simplemma",)),
    "lemmagen3": Entry("lemmagen3", SLAVICNER_LANGUAGES, ("lemmagen3",)),
    "morfeusz": Entry("Morfeusz", ("pl",), ("morfeusz2",)),
    "spacy": Entry("spaCy", ("pl", "sl"), ("spacy",), neural=True, finds_names=True),
}


def spacy_model(environment: Path, lang: str) -> list[Path]:
    """The model's folder, or nothing if it is not installed."""
    return [path.parent for path in (environment / SPACY_MODELS).rglob(f"{lang}_core_news_md-*/config.cfg")]

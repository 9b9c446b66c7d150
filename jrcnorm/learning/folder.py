"""Writes what a corpus has taught as a folder of tables, which `Normalizer(learned=...)` loads."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from jrcnorm.files.spreadsheet import inert
from jrcnorm.language import load_language
from jrcnorm.learning.evidence import Evidence
from jrcnorm.learning.new_names import new_names
from jrcnorm.learning.suffixes import suffix_rule_rows
from jrcnorm.lexicon.names import LEXICON, Lexicon, compile_names
from jrcnorm.lexicon.suffix_rules import SUFFIX_RULES
from jrcnorm.linking.corpus import link_corpus
from jrcnorm.storage.tables import TableFormat

VARIANTS = TableFormat("variants", 1, ("name", "variant", "count"))


class Learned(NamedTuple):
    names: int
    variants: int
    rules: int


def write_learned(
    folder: Path, evidence: Evidence, known_names: Callable[[str], Lexicon]
) -> dict[str, Learned]:
    """Returns each language's numbers of rows."""
    linked = link_corpus(evidence.names)
    entities, reliable = linked.entities, evidence.reliable_ids(linked.merged_ids)
    sizes = {}
    for lang in sorted(evidence.languages):
        names = list(new_names(entities, reliable, lang, known_names(lang), load_language(lang).declension))
        variants = Counter(
            {(name, form): n for (own, name, form), n in evidence.variants.items() if own == lang}
        )
        # Rules come from the names that were known before: guessed base forms would only echo the classifier.
        rules = [
            row
            for row in suffix_rule_rows(variants, load_language(lang).alphabet)
            if all(inert(c) == c for c in row.split("\t"))
        ]
        variants |= Counter({(name.name, form): n for name, forms in names for form, n in forms.items()})
        SUFFIX_RULES.write(folder / lang / "suffixes.tsv", rules)
        VARIANTS.write(folder / lang / "variants.tsv", _variant_rows(variants))
        LEXICON.write(folder / lang / "names.tsv", compile_names(name for name, _ in names))
        sizes[lang] = Learned(len(names), len(variants), len(rules))
    return sizes


def _variant_rows(variants: Counter[tuple[str, str]]) -> Iterator[str]:
    """The commonest name first, with its variants together."""
    totals: Counter[str] = Counter()
    for (name, _), count in variants.items():
        totals[name] += count
    for name, form in sorted(
        variants, key=lambda pair: (-totals[pair[0]], pair[0], -variants[pair], pair[1])
    ):
        yield f"{inert(name)}\t{inert(form)}\t{variants[name, form]}"

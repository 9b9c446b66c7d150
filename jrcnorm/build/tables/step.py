"""Builds what is looked up: word tables, lexicons and suffix rules."""

from random import Random

from jrcnorm.build.examples.grammar import Grammar
from jrcnorm.build.sources import Sources
from jrcnorm.build.tables.corpus_names import corpus_names
from jrcnorm.build.tables.lexicons import joined_names
from jrcnorm.build.tables.name_types import typed_sightings
from jrcnorm.build.tables.person_names import shippable_names
from jrcnorm.build.tables.word_tables import word_table_arrays
from jrcnorm.language import load_language
from jrcnorm.learning.suffixes import VariantFinder, suffix_rule_rows
from jrcnorm.lexicon.names import LEXICON, Lexicon, compile_names
from jrcnorm.lexicon.suffix_rules import SUFFIX_RULES
from jrcnorm.storage.arrays import write_arrays
from jrcnorm.storage.resources import Resources

_SUFFIX_CHARS, _TEXTS_AT_ONCE = 10_000_000, 100


def build_tables(lang: str, sources: Sources, output: Resources) -> None:
    language, public = load_language(lang), sources.public_names(lang)
    names = shippable_names(sources.data, language)
    names["place"] = {name.name for name in public.values() if name.type == "LOC" and name.name.isalpha()}
    entries = Grammar(lang, Random()).entries
    for word_class in ("given_m", "given_f", "surname_m", "surname_f", "place"):
        names[word_class].update(word for word, _ in entries[word_class] if word.isalpha())
    write_arrays(
        output.words(lang), word_table_arrays(language, sources.usage(lang), sources.dictionary(lang), names)
    )

    corpus = corpus_names(typed_sightings(sources, lang), lang)
    rows = compile_names(joined_names(corpus, public, language), language.alphabet)
    LEXICON.write(output.names(lang), rows)

    finder, texts = VariantFinder(Lexicon(rows, language.alphabet)), sources.texts(lang)
    texts = texts[:: 1 + sum(map(len, texts)) // _SUFFIX_CHARS]
    variants = (
        pair
        for start in range(0, len(texts), _TEXTS_AT_ONCE)
        for pair in finder.variants(texts[start : start + _TEXTS_AT_ONCE])
    )
    SUFFIX_RULES.write(output.suffixes(lang), suffix_rule_rows(variants, language.alphabet))

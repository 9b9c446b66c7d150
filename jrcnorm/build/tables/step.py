from random import Random

from tqdm import tqdm

from jrcnorm.build.examples.grammar import Grammar
from jrcnorm.build.sources import Sources
from jrcnorm.build.tables.corpus_names import corpus_names
from jrcnorm.build.tables.lexicons import joined_names, place_names, well_known_names
from jrcnorm.build.tables.name_types import typed_sightings
from jrcnorm.build.tables.person_names import shippable_names
from jrcnorm.build.tables.places import places
from jrcnorm.build.tables.word_tables import capital_shares, word_frequencies, word_table_arrays
from jrcnorm.language import LANGUAGES, load_language
from jrcnorm.learning.suffixes import VariantFinder, suffix_rule_rows
from jrcnorm.lexicon.names import LEXICON, Lexicon, compile_names, without_ids
from jrcnorm.lexicon.suffix_rules import SUFFIX_RULES
from jrcnorm.storage.arrays import write_arrays
from jrcnorm.storage.resources import Resources


def build_tables(sources: Sources, output: Resources) -> None:
    public, corpus = {}, {}
    for lang in tqdm(LANGUAGES, desc="word tables"):
        frequencies, capitals = word_frequencies(lang), capital_shares(sources.texts(lang))
        public[lang] = place_names(places(lang, sources.cldr, frequencies), capitals)
        corpus[lang] = corpus_names(typed_sightings(sources, lang), lang)
        grammar = Grammar(lang, Random())
        names = shippable_names(lang, grammar.alphabet)
        names["place"] = {place.name for place in public[lang].values() if place.name.isalpha()}
        for word_class in ("given_m", "given_f", "surname_m", "surname_f", "place"):
            names[word_class].update(word for word, _ in grammar.entries[word_class] if word.isalpha())
        write_arrays(
            output.words(lang),
            word_table_arrays(lang, frequencies, capitals, sources.dictionary(lang), names),
        )
        public_rows = compile_names(public[lang].values())
        LEXICON.write(sources.work / f"places-{lang}.tsv.gz", public_rows)
    public = {lang: names | well_known_names(lang) for lang, names in public.items()}
    for lang in tqdm(LANGUAGES, desc="suffix rules"):
        alphabet = load_language(lang).alphabet
        rows = without_ids(compile_names(joined_names(corpus[lang], public[lang]), alphabet))
        LEXICON.write(output.names(lang), rows)
        finder, texts = VariantFinder(Lexicon(rows, alphabet)), sources.texts(lang)
        variants = (
            pair
            for start in range(0, len(texts), 100)
            for pair in finder.variants(texts[start : start + 100])
        )
        SUFFIX_RULES.write(output.suffixes(lang), suffix_rule_rows(variants, alphabet))

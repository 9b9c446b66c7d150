"""The step `entities` of `jrcnorm rebuild`."""

from itertools import chain
from pathlib import Path

from jrcnorm.build.entities.corpora import Aliases, full_names_in_news
from jrcnorm.build.entities.index import Indexer
from jrcnorm.build.entities.places import add_places
from jrcnorm.build.entities.records import ENGLISH
from jrcnorm.build.entities.spellings import usual_spellings
from jrcnorm.build.entities.wikidata import add_brands, wikidata_records
from jrcnorm.build.entities.writing import write_table
from jrcnorm.build.sources import Sources
from jrcnorm.datasets.nerel import read_nerel
from jrcnorm.datasets.raw_text import read_raw_texts
from jrcnorm.language import ALL_LANGUAGES, TABLE_LANGUAGES
from jrcnorm.linking.keys import KeyMaker
from jrcnorm.storage.resources import ENTITIES, Resources


def build_entities(sources: Sources, brands: Path, output: Resources) -> None:
    records = wikidata_records(sources.data / "wikidata")
    add_brands(records, brands)
    add_places(records, sources.cldr)
    spellings = usual_spellings(records.values())
    keys = {lang: KeyMaker(lang, spellings) for lang in (ENGLISH, *ALL_LANGUAGES)}
    aliases = Aliases(records, keys)
    aliases.add_well_known()
    # NEREL's development part is left for tuning the scores.
    labelled = read_nerel(sources.data / "nerel" / "train")
    labelled += [document for lang in TABLE_LANGUAGES for document in sources.labelled(lang, "slavicner")]
    aliases.add_labelled(labelled)
    raw = (text for lang in ALL_LANGUAGES for _, _, text in read_raw_texts(sources.data, lang).values())
    news = full_names_in_news(chain(raw, (document.text for document in labelled)), keys[ENGLISH])
    index = Indexer(keys, ALL_LANGUAGES, news).index(records.values())
    write_table(output.lexicons / ENTITIES, index, spellings, ALL_LANGUAGES)

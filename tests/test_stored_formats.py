"""What release 0.1.0 stored still opens. `format_1_model` is from its `jrcnorm train --guesser`."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from jrcnorm import JrcnormError, Normalizer
from jrcnorm.known.lexicon import LEXICON, compile_names
from jrcnorm.known.name import Name
from jrcnorm.languages import LANGUAGES
from jrcnorm.linking.known_keys import ENTITY_KEYS
from jrcnorm.resources import Resources
from jrcnorm.stored import read_arrays, write_arrays

MODEL = Path(__file__).with_name("format_1_model")


def test_a_model_gives_the_answers_and_scores_that_it_gave():
    found = Normalizer("sk", classifier=MODEL).find("hovoril s Pirakom dnes a s Belom")
    assert [(mention.text, mention.lemma, mention.type, mention.score) for mention in found] == [
        ("Pirakom", "Pirak", "PER", 0.9999),
        ("Belom", "Bel", "PER", 0.9999),
    ]


@pytest.fixture
def rebuilt(tmp_path):
    """A small folder in the formats of 0.1.0's `jrcnorm rebuild`."""
    shipped, old = Resources(), Resources.under(tmp_path)
    shutil.copytree(shipped.models, old.models)
    for lang in LANGUAGES:
        names = [Name("Astra Zeneca", "company-1", "ORG")] * (lang == "pl")
        LEXICON.write(old.names(lang), compile_names(names))
    words = read_arrays(shipped.words("bg"))
    write_arrays(old.words("bg"), words | {"format_version": np.array(1), "columns": words["columns"][:7]})
    ENTITY_KEYS._replace(version=1).write(old.entity_keys, ["name:astra-sinika\tcompany-1"])
    shutil.copy(shipped.spellings, old.spellings)
    return tmp_path


def test_rebuilt_tables_keep_their_words_and_ids(rebuilt):
    normalizer = Normalizer("bg", data=rebuilt)
    assert normalizer.normalize("Европейската комисия") == "Европейска комисия"
    assert normalizer.normalize_spans("Астра Зенека", [(0, 12, "ORG")])[0].entity_id == "company-1"


def test_a_later_format_is_refused(rebuilt):
    ENTITY_KEYS._replace(version=99).write(Resources.under(rebuilt).entity_keys, [])
    with pytest.raises(JrcnormError, match="format version 99"):
        Normalizer("bg", data=rebuilt)

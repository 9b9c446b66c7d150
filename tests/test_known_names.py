import pytest

from jrcnorm import Name, Normalizer
from jrcnorm.language import TABLE_LANGUAGES
from jrcnorm.lexicon.names import LEXICON
from jrcnorm.storage.resources import Resources

NAMES = [Name("Andrej Babiš", "babis", "PER"), Name("Josef Mill", "mill", "PER")]


def matched(text, names=NAMES, lang="cs", **options):
    return [m.entity_id for m in Normalizer(lang, names=names, **options).find(text) if m.source == "list"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"preset": "jrc-1"}, []),
        ({"preset": "jrc-2"}, ["babis", "mill"]),
        ({"preset": "jrc-3"}, ["babis"]),
        ({"preset": "jrc-4"}, ["babis"]),
        ({"preset": "jrc-3", "threshold": 0.99}, []),
        ({}, ["babis"]),
    ],
)
def test_the_papers_examples(options, expected):
    assert matched("S Andrejem Babišem mluvila Josefa Miller.", **options) == expected


def test_the_wildcard_drops_two_letters_one_of_four_and_none_of_three():
    names = [Name("Ivo Malý Dlouhán", "x", "PER")]
    assert matched("Přišel Ivoš Malému Dlouhxx.", names, preset="jrc-2") == ["x"]
    for text in ("Přišel Iva Malý Dlouhán.", "Přišel Ivo Maxý Dlouhán.", "Přišel Ivo Malý Dlouxán."):
        assert matched(text, names, preset="jrc-2") == []


def test_a_name_inside_a_longer_one_is_ignored():
    names = [Name("Josef Mill", "mill", "PER"), Name("Nadace Josef Mill", "fund", "ORG")]
    assert matched("Pomohla i Nadace Josef Mill.", names, preset="jrc-1") == ["fund"]


def test_a_place_yields_to_a_homograph_of_another_type():
    names = [Name("Martin", "town", "LOC"), Name("Martin", "man", "PER")]
    assert matched("To je Martin.", names, preset="jrc-1") == ["man"]


@pytest.mark.parametrize(
    ("lang", "text", "name"),
    [
        ("uk", "Він приїхав з Києва.", "Київ"),
        ("pl", "Był we Włoszech.", "Włochy"),
        ("cs", "Jde do Bílého domu.", "Bílý dům"),
    ],
)
def test_only_the_default_inflects_places_and_sees_alternations(lang, text, name):
    names = [Name(name, "x", "LOC")]
    assert matched(text, names, lang) == ["x"]
    assert matched(text, names, lang, preset="jrc-2") == []


def test_explain_names_the_rule_that_the_filter_rejected():
    [explanation] = Normalizer("cs", names=NAMES, preset="jrc-3").explain("Včera promluvila Josefa Miller.")
    [rejected] = [reading for reading in explanation.rejected if reading.name == "Josef Mill"]
    assert rejected.probability < 0.01 and rejected.rule.endswith("ler")


def test_the_lexicons_hold_a_hundred_thousand_names():
    assert sum(len(LEXICON.read(Resources().names(lang))) for lang in TABLE_LANGUAGES) >= 100_000


def test_a_listed_foreign_woman_is_found_with_the_czech_ending():
    names = [Name("Greta Lindholm", "greta", "PER", "f")]
    assert matched("Jednal s Gretou Lindholmovou.", names) == ["greta"]


def test_the_lexicon_does_not_repeat_labellers_who_kept_the_article(shipped):
    assert shipped("bg").normalize("Обединеното кралство") == "Обединено кралство"

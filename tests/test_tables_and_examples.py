from random import Random

from jrcnorm.build.examples.grammar import Grammar
from jrcnorm.build.examples.name_pools import coined
from jrcnorm.build.examples.real_contexts import RealContexts
from jrcnorm.build.examples.synthesis import Synthesiser
from jrcnorm.build.tables.dictionaries import Entry
from jrcnorm.build.tables.lexemes import ParadigmTagger, tagged, vesum_grammar
from jrcnorm.build.tables.wikidata_names import wikidata_names
from jrcnorm.language import load_language
from jrcnorm.mention import join_parts

RUSSIAN = {
    "врачу": [("NOUN:datv:sing:masc:anim", "врач")],
    "новой": [(f"ADJF:{case}:sing:femn", "новая") for case in ("gent", "datv", "loct")],
    "школе": [(f"NOUN:{case}:sing:femn", "школа") for case in ("datv", "loct")],
    "книги": [("NOUN:gent:sing:femn", "книга"), ("NOUN:nomn:plur:femn", "книги")],
}


def contexts(text):
    dictionary = {word: Entry(analyses) for word, analyses in RUSSIAN.items()}
    return RealContexts(load_language("ru"), [text], dictionary, {}, Random(0))


def test_a_word_in_a_clear_case_makes_room_for_names_in_that_case():
    synthesiser, declension = Synthesiser("ru", {}, (), Random(0)), load_language("ru").declension
    documents = list(
        contexts("Срочно дозвонитесь врачу до вечера.").with_other_names({"m": 3}, {}, synthesiser)
    )
    assert len(documents) == 3
    for document in documents:
        [label] = document.labels
        assert document.text.startswith("Срочно дозвонитесь") and label.gender == "m"
        form, lemma = join_parts(document.text, label.parts), label.lemma
        assert " " in lemma or form in declension.inflect(lemma, "surname_m", "dat")


def test_only_a_phrase_with_one_reading_is_labelled():
    [document] = contexts("Книги, говорят, лежат в новой школе, а не дома.").phrases(10)
    assert [label.lemma.lower() for label in document.labels] == ["новая школа"]


def test_a_dictionary_without_tags_gets_them_from_the_paradigms():
    forms = ["ulice", "ulici", "ulicí", "ulic", "ulicím", "ulicích", "ulicemi"]
    analyses = set(ParadigmTagger(load_language("cs").declension)("ulice", forms, False))
    assert {("ulici", "NOUN:Dat/Sing/Fem", "ulice"), ("ulicích", "NOUN:Loc/Plur/Fem", "ulice")} <= analyses


def test_an_adjective_keeps_its_gender_in_its_nominative():
    rows = [("новий", "adj:m:v_naz"), ("нова", "adj:f:v_naz"), ("новій", "adj:f:v_mis")]
    analyses = list(tagged([(form, vesum_grammar(tag)) for form, tag in rows], False))
    assert analyses[-1] == ("новій", "ADJ:Loc/Sing/Fem", "нова")


def test_wikidata_names_come_in_the_order_and_script_of_the_news(tmp_path):
    (tmp_path / "wikidata").mkdir()
    entities = "qid\ttype\tgender\tcountry\tpopularity\nQ1\tPER\tf\tRS\t3\n"
    names = "qid\tlang\tname\tis_label\nQ1\tru\tЛукич, Ана Петровна\t1\nQ1\tsr\tАна Лукић\t1\n"
    (tmp_path / "wikidata" / "entities.tsv").write_text(entities, encoding="utf-8")
    (tmp_path / "wikidata" / "names.tsv").write_text(names, encoding="utf-8")
    found = [name[:3] for lang in ("ru", "hr") for name in wikidata_names(tmp_path, load_language(lang))]
    assert found == [("Ана Лукич", "PER", "f"), ("Ana Lukić", "PER", "f")]


def test_coined_names_are_new_and_end_as_real_ones_do():
    real = ["Marinek", "Karolec", "Barinský"]
    made = coined(real, Random(0))
    assert "Karinek" in made and made.isdisjoint(real)
    assert {name[-4:] for name in made} <= {name[-4:] for name in real}


def test_a_grammar_can_make_up_a_case():
    grammar = Grammar("bg", Random(0))
    grammar.read("@PER_poet_m surname_m\nПенчо\n=own о>ев\n@frames\nЧета {PER_poet_m:own+ите} песни.")
    text, [label] = grammar.sentence("frames")
    assert (text, label.lemma, label.gender) == ("Чета Пенчевите песни.", "Пенчо", "m")

import csv
from functools import cache
from pathlib import Path

import pytest

from jrcnorm import Normalizer
from jrcnorm.errors import JrcnormError
from jrcnorm.language import LANGUAGES
from jrcnorm.lexicon.names import Name

CASES = Path(__file__).parent / "cases" / "sanctions"
SECHIN = Name("SECHIN, Igor Ivanovich", "s", "PER")


@cache
def watching(lang, *names, **options):
    return Normalizer(lang, names=names, listed_only=True, **options)


def found(text, *names, lang="ru", **options):
    return [(mention.text, mention.entity_id) for mention in watching(lang, *names, **options).find(text)]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_a_list_in_latin_letters_finds_its_names_and_not_their_near_misses(lang):
    with (CASES / "sentences.tsv").open(encoding="utf-8") as file:
        rows = [
            row for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE) if row["lang"] == lang
        ]
    normalizer = Normalizer(lang, names=CASES / "list.csv")
    wrong = [
        row["text"]
        for row, mentions in zip(rows, normalizer.pipe(row["text"] for row in rows), strict=True)
        if (row["id"] in {mention.entity_id for mention in mentions}) != (row["expect"] == "match")
    ]
    assert len(wrong) < len(rows)
    assert len(wrong) <= 1 + len(rows) // 15, wrong


@pytest.mark.parametrize(
    ("lang", "text", "mention"),
    [
        ("ru", "Санкции ввели против {} в среду.", "Игоря Сечина"),
        ("ru", "Письмо подписал {} в среду.", "И. И. Сечин"),
        ("uk", "Санкції запровадили проти {} у середу.", "Ігоря Сечіна"),
        ("pl", "Sankcje nałożono na {} w środę.", "Igora Sieczina"),
    ],
)
def test_a_person_as_a_sanctions_list_spells_him(lang, text, mention):
    assert found(text.format(mention), SECHIN, lang=lang) == [(mention, "s")]


@pytest.mark.parametrize("listed", ["ПАО «Сбербанк»", "PJSC SBERBANK"])
@pytest.mark.parametrize("kind", ["ORG", ""])
def test_a_firm_is_found_without_its_legal_form(listed, kind):
    assert found("Акции Сбербанка выросли.", Name(listed, "b", kind)) == [("Сбербанка", "b")]


@pytest.mark.parametrize("listed", ["Петров Иван Ильич", "Иван Ильич Петров", "PETROV, Ivan Ilyich"])
@pytest.mark.parametrize(
    "text",
    [
        "Об этом заявил Петров Иван Николаевич.",
        "С ним спорил Иван Петров-Водкин.",
        "Пришёл Иван Водкин-Петров.",
    ],
)
def test_a_namesake_is_not_the_listed_man(listed, text):
    assert found(text, Name(listed, "p", "PER", "m")) == []
    assert found("С ним спорил Иван Петров.", Name(listed, "p", "PER", "m")) == [("Иван Петров", "p")]


def test_the_lookup_stops_at_a_double_surname_too():
    assert found("С ним спорил Иван Петров-Водкин.", Name("Иван Петров", "p")) == []


def test_the_score_falls_with_the_evidence_and_the_threshold_cuts_it():
    name = Name("ZAVIRUKHIN, Pyotr Ilyich", "z", "PER")
    texts = [f"Об этом заявил {form}." for form in ("Пётр Завирухин", "П. И. Завирухин", "Завирухин")]
    [full], [initials], [alone] = watching("ru", name).pipe(texts)
    assert 1 >= full.score > initials.score > 0.5 > alone.score
    assert [len(found(text, name, list_threshold=0.5)) for text in texts] == [1, 1, 0]
    with pytest.raises(JrcnormError, match="from 0 to 1"):
        Normalizer("ru", list_threshold=50)


def test_a_common_surname_needs_the_full_name_in_the_document():
    name = Name("Sergey Ivanov", "i", "PER")
    assert found("Об этом заявил Иванов.", name) == []
    assert found("Выступил Сергей Иванов. По словам Иванова, всё готово.", name)[1] == ("Иванова", "i")
    assert found("Выступил Пётр Иванов. По словам Иванова, всё готово.", name) == []


def test_given_spans_are_matched_too():
    [mention] = watching("ru", SECHIN).normalize_spans("Иск к Игорю Сечину", [(6, 18)])
    assert (mention.lemma, mention.entity_id, mention.source) == (SECHIN.name, "s", "list")


def test_explain_says_which_parts_matched():
    [explanation] = watching("ru", SECHIN).explain("Письмо получили от Игоря Ивановича Сечина.")
    assert [part[:3] for part in explanation.parts][:3] == [
        ("surname", "sechin", "сечин"),
        ("given name", "igor", "игорь"),
        ("patronymic", "ivanovich", "иванович"),
    ]


@pytest.mark.parametrize(
    "text", ["", "«", "«»", "А", "И. И.", "Сечин-", "-Сечин", "Игорь " * 3000, "Я" * 50_000]
)
def test_odd_texts_name_nobody_in_full(text):
    mentions = watching("ru", SECHIN, Name("PJSC SBERBANK"), Name("«!» 1"), Name("Ь")).find(text)
    assert all(mention.score < 0.5 for mention in mentions)


@pytest.mark.parametrize("lang", ["cs", "sk"])
def test_a_name_listed_without_accents_is_found_however_many_it_has(lang):
    normalizer = Normalizer(lang, names=[Name("Jiri Rericha", "r1", "PER")], listed_only=True)
    assert [mention.entity_id for mention in normalizer.find("Starosta Jiří Řeřicha odstoupil.")] == ["r1"]


def test_tokens_carry_the_listed_names_that_find_gives():
    normalizer, text = Normalizer("ru", names=[Name("Igor Sechin", "s1", "PER")]), "Суд вызвал Игоря Сечина."
    [mention] = normalizer.find(text)
    assert mention.entity_id == "s1"
    assert [token.mention for token in normalizer.lemmatize(text)] == [None, None, mention, mention, None]


@pytest.mark.parametrize("listed", ["Жарко Ћупрић", "Žarko Ćuprić"])
@pytest.mark.parametrize("text", ["Разговарао је са Жарком Ћуприћем.", "Razgovarao je sa Žarkom Ćuprićem."])
def test_a_serbian_name_is_reported_in_the_script_of_its_list(listed, text):
    [mention] = Normalizer("sr", names=[Name(listed, "z", "PER")]).find(text)
    assert (mention.lemma, mention.entity_id) == (listed, "z")

import pytest

from jrcnorm.spelling.keys import name_keys, person_keys
from jrcnorm.spelling.latin import romanised
from jrcnorm.spelling.legal_forms import without_legal_form
from jrcnorm.spelling.matcher import LIKELY, load_matcher
from jrcnorm.spelling.persons import parse_person


def pairs(text):
    """Each line: a name, its language, another name, its language."""
    return [[cell.strip() for cell in line.split("|")] for line in text.strip().splitlines()]


ONE_PERSON = """
SECHIN, Igor Ivanovich | | Игорь Сечин | ru
SECHIN, Igor Ivanovich | | Ігор Сечін | uk
SECHIN, Igor Ivanovich | | Igor Sieczin | pl
SECHIN, Igor Ivanovich | | Igor Sečin | cs
SECHIN, Igor Ivanovich | | И. И. Сечин | ru
SECHIN Igor | | Сечин Игорь Иванович | ru
Jiri Dvorak | | Jiří Dvořák | cs
Jiri Dvorak | | Иржи Дворжак | ru
Nikolay Mikhaylovich Zhuravlev | | Микола Михайлович Журавльов | uk
Nikolay Zhuravlev | | Мікалай Жураўлёў | be
Oleksandr Hrytsenko | | Александр Гриценко | ru
Iuliia Shchukina | | Julija Ščukinová | cs
Yelena Vyazemskaya | | Jelena Wiaziemska | pl
Aliaksandr Lukashenka | | Александр Лукашенко | ru
Angela Merkel | en | Angela Merkelová | cs
Joe Biden | en | Джо Байдън | bg
Emmanuel Macron | en | Эмманюэль Макрон | ru
Ursula von der Leyen | en | Урсула фон дер Ляйен | ru
Hillary Rodham Clinton | en | Хилари Клинтон | mk
Djordje Djuricic | | Ђорђе Ђуричић | sr
Hristo Shterev | | Христо Щерев | bg
Walesa Lech | | Lech Wałęsa | pl
GARCIA LOPEZ, Juan | | Хуан Гарсия Лопес | ru
ALIYEV, Ilham Heydar oglu | | Ильхам Алиев | ru
Yuriy Kovalchuk | | Ю. Ковальчук | ru
"""
TWO_PERSONS = """
Иван Шаркунин | ru | Иван Жаркунин | ru
Ivan Sharkunin | | Иван Жаркунин | ru
SECHIN, Igor Ivanovich | | Иван Сечин | ru
SECHIN, Igor Ivanovich | | Игорь Петрович Сечин | ru
SECHIN, Igor Ivanovich | | И. П. Сечин | ru
SECHIN, Igor Ivanovich | | Сечина | ru
SECHIN, Igor Ivanovich | | Игорь Сечин-Водкин | ru
SECHIN, Igor Ivanovich | | Игорь Сечкин | ru
Aleksandr Shmatko | | Александра Шматко | ru
Aleksandr Shmatko | | Алексей Шматко | ru
Yuriy Kovalchuk | | Я. Ковальчук | ru
Petr Novák | cs | Nováková | cs
Petr Pavel | cs | Pavel Petr | cs
Donald Trump | en | Дональд Трамп-младший | ru
Фридрих Мерц | ru | Фридрих Мир | ru
"""
ONE_NAME = """
PJSC SBERBANK | | ПАО «Сбербанк» | ru
PJSC SBERBANK | | Sbierbank | pl
OBSHCHESTVO S OGRANICHENNOY OTVETSTVENNOSTYU YUZHMASH | | Южмаш | ru
SKODA AUTO A.S. | | Škoda Auto | cs
Gazprom Neft | en | Газпромнефть | ru
VTB | en | ВТБ | ru
CSKA | en | ЦСКА | ru
"""
TWO_NAMES = """
Veltrana | cs | Veltron | cs
Veltrana | | Велтрон | ru
WTA | en | WTO | pl
Мерц | ru | мир | ru
CEPEJ | cs | Taipei | en
Sparta Praha | cs | Sparta Praha B | cs
Су-34 | ru | Su-35 | en
Gazprom | en | Газпромбанк | ru
"""


@pytest.mark.parametrize(("first", "lang", "second", "other_lang"), pairs(ONE_PERSON))
def test_one_person_in_two_spellings(first, lang, second, other_lang):
    match = load_matcher().persons(first, second, lang, other_lang)
    assert match.probability >= LIKELY, match
    assert load_matcher().persons(second, first, other_lang, lang).probability == pytest.approx(
        match.probability
    )


@pytest.mark.parametrize(("first", "lang", "second", "other_lang"), pairs(TWO_PERSONS))
def test_a_part_that_differs_makes_another_person(first, lang, second, other_lang):
    match = load_matcher().persons(first, second, lang, other_lang)
    assert match.probability < LIKELY, match


@pytest.mark.parametrize(("first", "lang", "second", "other_lang"), pairs(ONE_NAME))
def test_one_firm_in_two_spellings(first, lang, second, other_lang):
    assert set(name_keys(first)) & set(name_keys(second))
    assert load_matcher().names(first, second, lang, other_lang) >= LIKELY


@pytest.mark.parametrize(("first", "lang", "second", "other_lang"), pairs(TWO_NAMES))
def test_names_that_only_sound_alike(first, lang, second, other_lang):
    assert load_matcher().names(first, second, lang, other_lang) < LIKELY


@pytest.mark.parametrize(
    "spellings",
    [
        ("KHRUSHCHEV, Nikita", "Никита Хрущёв", "Nikita Chruszczow", "Nikita Chruščov", "Мікіта Хрушчоў"),
        ("Dabrowski", "Dąbrowski", "Домбровский"),
        ("Merkel", "Merkelová", "Меркель"),
    ],
)
def test_spellings_share_a_key(spellings):
    assert set.intersection(*(set(person_keys(name)) for name in spellings))


def test_the_parts_of_a_person():
    assert parse_person("Петрова-Водкина Анна Ильинична")[:4] == (
        ("петрова", "водкина"),
        ("анна",),
        "ильинична",
        "f",
    )
    assert not load_matcher().persons("Igor Sechin", "И. Сечин").complete


@pytest.mark.parametrize("name", ["", " ", ",", "...", "«»", "ООО", "Jr.", "ь", "李克强", "a" * 5000])
def test_odd_names_match_nobody(name):
    assert load_matcher().persons(name, "Igor Sechin").probability < LIKELY
    assert load_matcher().names(name, "Gazprom") < LIKELY


@pytest.mark.parametrize(
    ("name", "bare"),
    [
        ("ПАО «Сбербанк»", "Сбербанк"),
        ("JSC NPO ENERGOMASH", "ENERGOMASH"),
        ("Lesy, s.r.o.", "Lesy"),
        ("Żabka Sp. z o.o.", "Żabka"),
        ("AS Roma", "AS Roma"),
        ("Novi Sad", "Novi Sad"),
        ("Too Good To Go", "Too Good To Go"),
        ("Apple Inc.", "Apple"),
        ("ООО", "ООО"),
    ],
)
def test_legal_forms(name, bare):
    assert without_legal_form(name) == bare


def test_readable_latin_letters():
    names = ("Мишель Обама", "ru"), ("Гриценко", "uk"), ("Jiří Wałęsa", "cs"), ("ЦСКА Щёлково", "ru")
    assert [romanised(*name) for name in names] == [
        "Mishel Obama",
        "Hrytsenko",
        "Jiri Walesa",
        "TSSKA Shchyolkovo",
    ]

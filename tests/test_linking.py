import json

import pytest
from command_line import run

from jrcnorm import Entity, Normalizer


def entity(normalizer, name, kind="PER"):
    return normalizer.normalize_spans(name, [(0, len(name), kind)])[0].entity_id


def ids_by_text(normalizer, text, *names, kind="PER"):
    spans = [(text.rindex(name), text.rindex(name) + len(name), kind) for name in names]
    return [mention.entity_id for mention in normalizer.normalize_spans(text, spans)]


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("PER", {"cs": "Joe Biden", "ru": "Джо Байден", "bg": "Джо Байдън"}),
        ("PER", {"cs": "Angelou Merkelovou", "ru": "Ангелы Меркель", "pl": "Angeli Merkel"}),
        ("PER", {"cs": "Merkelová", "ru": "Меркель"}),
        ("PER", {"pl": "Mariną Szewczukową", "ru": "Марине Шевчуковой", "cs": "Marina Ševčukovová"}),
        ("PER", {"ru": "Шевчуковой Марине Олеговне", "uk": "Марина Олегівна Шевчукова"}),
        ("LOC", {"cs": "Praha", "bg": "Прага", "ru": "Прага", "sl": "Praga"}),
        ("LOC", {"cs": "Lublaň", "ru": "Любляна", "sl": "Ljubljana"}),
        ("PER", {"cs": "Jaroslav Hnatjuk", "uk": "Ярослав Гнатюк"}),
        ("PER", {"pl": "George Hunter", "ru": "Джордж Хантер"}),
        ("LOC", {"uk": "Києва", "pl": "Kijowie", "cs": "Kyjev"}),
        ("LOC", {"pl": "Włoszech", "bg": "Италия", "sl": "Italiji"}),
        (
            "ORG",
            {"cs": "Severní zelená liga", "ru": "Северная зелёная лига", "sl": "Severna zelena liga"},
        ),
        # Translations, abbreviations and short forms.
        ("ORG", {"pl": "WHO", "ru": "ВОЗ", "bg": "СЗО", "cs": "Světové zdravotnické organizace"}),
        ("ORG", {"cs": "Oxfordská univerzita", "sl": "Univerza v Oxfordu", "pl": "Uniwersytet Oksfordzki"}),
        ("ORG", {"pl": "AstraZeneca", "ru": "Астра Зенека"}),
        ("ORG", {"ru": "Министерство юстиции Польши", "cs": "polské ministerstvo spravedlnosti"}),
        ("ORG", {"ru": "МИД Польши", "bg": "Министерство на външните работи на Полша", "pl": "polskie MSZ"}),
        (
            "ORG",
            {
                "ru": "Минздрав Чехии",
                "uk": "Міністерство охорони здоров'я Чехії",
                "sl": "češko ministrstvo za zdravje",
            },
        ),
        ("LOC", {"pl": "Police", "ru": "Полице"}),
        ("LOC", {"ru": "польская", "cs": "polský"}),
        ("ORG", {"ru": "Эйч-би-си", "pl": "HBC"}),
        ("LOC", {"sl": "Republika Kazahstan", "pl": "Kazachstan"}),
        ("PER", {"ru": "Джозеф Байден", "pl": "Joe Biden"}),
        ("PER", {"uk": "Володимир Ткачук", "ru": "Владимир Ткачук", "pl": "Wołodymyr Tkaczuk"}),
        ("PER", {"pl": "Grzegorz Wrona", "ru": "Гжегож Врона"}),
    ],
)
def test_one_entity_has_one_id_in_all_languages(shipped, kind, names):
    assert len({entity(shipped(lang), name, kind) for lang, name in names.items()}) == 1


@pytest.mark.parametrize(
    ("lang", "kind", "first", "second"),
    [
        ("pl", "LOC", "Austria", "Australia"),
        ("pl", "PRO", "indium", "indyjski"),
        ("pl", "LOC", "Dania", "duński"),
        ("cs", "ORG", "WTA", "WTO"),
        ("cs", "LOC", "Litva", "Lotyšsko"),
        ("ru", "ORG", "ОПЕК", "ОПЕК+"),
        ("ru", "PER", "Иван Шухаркин", "Иван Жухаркин"),
        ("ru", "PER", "Пётр Ильич Завирухин", "Пётр Петрович Завирухин"),
        ("ru", "PER", "Владимир Спиридонович Путин", "Владимир Путин"),
        ("pl", "PER", "Ewa Wronecka", "Ewa Wronecka-Lis"),
        ("pl", "ORG", "Rada Europy", "Rada Europejska"),
        ("uk", "ORG", "Європейська Рада", "Європейський парламент"),
        ("pl", "PER", "Elżbieta I", "Elżbieta II"),
        ("cs", "PRO", "Fallout II", "Fallout III"),
        ("cs", "PRO", "Tesla Model Y", "Tesla Model"),
        ("pl", "PRO", "Gazeta Polska", "Polska"),
        ("cs", "LOC", "Lublaň", "Lublin"),
        ("sl", "LOC", "Švedska", "Švica"),
        ("ru", "LOC", "Словакия", "Словения"),
        ("cs", "PER", "Jan Vomáčka", "Petr Vomáčka"),
        ("cs", "PER", "Petr Hrubeš", "Petra Hrubešová"),
        ("cs", "PER", "Hrubeš", "Hrubešová"),
        ("ru", "PER", "Саша Лаптев", "Саша Лаптева"),
        ("pl", "PER", "Stanisław Wrona", "Stanisława Wrona"),
        ("pl", "PER", "Marek Wrona", "Mirek Wrona"),
        ("ru", "PER", "Борис Джонсон", "Стэнли Джонсон"),
    ],
)
def test_different_entities_stay_apart(shipped, lang, kind, first, second):
    assert entity(shipped(lang), first, kind) != entity(shipped(lang), second, kind)


def test_a_surname_joins_its_full_name(shipped):
    text = "Přišli Karel Hrubeš a Jana Hrubešová. S Hrubešem jsme mluvili, s Hrubešovou ne."
    man, woman, he, she = ids_by_text(
        shipped("cs"), text, "Karel Hrubeš", "Jana Hrubešová", "Hrubešem", "Hrubešovou"
    )
    assert man == he != woman == she


def test_a_famous_surname_joins_the_namesake_in_the_document(shipped):
    text = "Trenér Adam Johnson odešel. S Johnsonem nikdo nemluvil."
    assert len(set(ids_by_text(shipped("cs"), text, "Adam Johnson", "Johnsonem"))) == 1


def test_a_shared_surname_does_not_merge_its_bearers(shipped):
    text = "Přišli Karel Hrubeš a Pavel Hrubeš. S Hrubešem jsme mluvili."
    karel, pavel, _ = ids_by_text(shipped("cs"), text, "Karel Hrubeš", "Pavel Hrubeš", "Hrubešem")
    assert karel != pavel


def test_an_abbreviation_joins_its_expansion(shipped):
    text = "Protestuje Svaz moravských včelařů (SMV). Podle SMV je zákon špatný."
    assert len(set(ids_by_text(shipped("cs"), text, "Svaz moravských včelařů", "SMV", kind="ORG"))) == 1


def test_a_state_is_not_the_city_of_its_name(shipped):
    assert entity(shipped("ru"), "штат Нью-Йорк", "LOC") != entity(shipped("ru"), "Нью-Йорк", "LOC")


def linked(normalizer, text, *names):
    """The entities of the names, each given with its type."""
    spans = [(text.index(name), text.index(name) + len(name), kind) for name, kind in names]
    return list(map(normalizer.entity, normalizer.normalize_spans(text, spans)))


@pytest.mark.parametrize(
    ("lang", "text", "name", "country"),
    [
        ("cs", "Mluvčí maďarského ministerstva financí jednal s Polskem.", "ministerstva financí", "HU"),
        ("ru", "В Минюсте Узбекистана ответили России.", "Минюсте", "UZ"),
        ("bg", "Това заяви Министерството на финансите на Гърция.", "Министерството на финансите", "GR"),
        ("pl", "Decyzję podjął w Krakowie Sąd Najwyższy.", "Sąd Najwyższy", "PL"),
        ("ru", "МИД вызвал посла Польши.", "МИД", None),
        ("sl", "Demokratska stranka je zmagala.", "Demokratska stranka", None),
    ],
)
def test_an_institution_takes_its_country_from_its_phrase_or_sentence(shipped, lang, text, name, country):
    assert linked(shipped(lang), text, (name, "ORG"))[0].country == country


def test_a_ministry_is_that_of_the_country_which_the_document_is_about(shipped):
    def ministry(*places):
        text = f"{', '.join(places)}. Školy se zavřou, oznámilo ministerstvo zdravotnictví."
        names = [("ministerstvo zdravotnictví", "ORG"), *((place, "LOC") for place in places)]
        return linked(shipped("cs"), text, *names)[0]

    polish = ministry("Polsko", "Varšava", "Krakov")
    assert polish.id == entity(shipped("ru"), "Министерство здравоохранения Польши", "ORG")
    assert ministry("Maďarsko", "Budapešť", "Debrecín").country == "HU"
    assert ministry("Polsko", "Varšava", "Maďarsko", "Budapešť").country is None


def test_institutions_of_no_stated_country_share_no_id_across_languages(shipped):
    assert entity(shipped("ru"), "Минздрав", "ORG") != entity(shipped("sl"), "ministrstvo za zdravje", "ORG")
    assert entity(shipped("ru"), "Северная зелёная партия", "ORG") != entity(
        shipped("cs"), "Severní zelená strana", "ORG"
    )


def test_a_club_is_not_its_town(shipped):
    cs, town = shipped("cs"), entity(shipped("cs"), "Valencia", "LOC")
    assert entity(cs, "Valencia", "ORG") != town
    assert linked(cs, "Trenér chválil, Valencia dala tři góly.", ("Valencia", "LOC"))[0].type == "ORG"
    assert linked(cs, "Zápas se hrál ve Valencii.", ("Valencii", "LOC"))[0].id == town


def test_a_typo_does_not_take_the_surnames_of_a_document(shipped):
    text = "Přišel Kaerl Hrubeš. O Hrubešovi se ví. Pak Karel Hrubeš odešel a s Karlem Hrubešem i ostatní."
    ids = ids_by_text(shipped("cs"), text, "Kaerl Hrubeš", "Hrubešovi", "Karel Hrubeš", "Karlem Hrubešem")
    assert set(ids) == {entity(shipped("cs"), "Karel Hrubeš")}


def test_a_known_entity_has_its_wikidata_id_and_facts(shipped):
    [town] = linked(shipped("ru"), "Он жил в Кракове.", ("Кракове", "LOC"))
    assert (town.label, town.type, town.country, town.wikidata) == ("Kraków", "LOC", "PL", town.id)
    assert town.id.startswith("Q")
    assert (round(town.latitude), round(town.longitude), type(town.geonames)) == (50, 20, int)


def test_an_unknown_entity_has_a_readable_id_and_label(shipped):
    [person] = linked(shipped("ru"), "Пришёл Иван Шухаркин.", ("Иван Шухаркин", "PER"))
    assert person == Entity("per:ivan-shuharkin", "PER", "Ivan Shukharkin")


def item(number, name, *properties):
    labels = {"cs": {"language": "cs", "value": name}}
    return json.dumps({"id": f"Q{number}", "labels": labels, "claims": dict.fromkeys(properties, ())})


# The ids are invented.
PARANAMES = """wikidata_id\teng\tlabel\tlanguage\ttype
Q9000000001\tRadim Kvasnak\tRadim Kvasnák\tcs\tPER
Q9000000002\tKarel Kvasnak\tKarel Kvasnák\tcs\tPER
Q9000000003\tKarel Kvasnak\tKarel Kvasnák\tcs\tPER
"""
NAMES = ["Radim Kvasnák", "Karel Kvasnák", "Karel Kvasnák"]
DUMP = "[\n" + ",\n".join(item(9000000001 + at, name, "P21") for at, name in enumerate(NAMES)) + "\n]\n"


@pytest.mark.parametrize(("name", "content"), [("paranames.tsv", PARANAMES), ("extract.json", DUMP)])
def test_a_users_extract_gives_its_ids_but_not_to_namesakes(tmp_path, capsys, name, content):
    (tmp_path / name).write_text(content, encoding="utf-8")
    assert run(capsys, "compile", tmp_path / name, "-o", tmp_path / "own.tsv").status == 0
    cs = Normalizer("cs", names=tmp_path / "own.tsv")
    text = "Mluvili jsme s Radimem Kvasnákem a s Karlem Kvasnákem."
    entities = linked(cs, text, ("Radimem Kvasnákem", "PER"), ("Karlem Kvasnákem", "PER"))
    assert [one.wikidata for one in entities] == ["Q9000000001", None]

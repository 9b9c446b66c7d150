import pytest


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
        ("PER", {"pl": "Mariną Szewczukową", "ru": "Шевчуковой Марине Олеговне", "cs": "Marina Ševčukovová"}),
        ("LOC", {"cs": "Praha", "bg": "Прага", "ru": "Прага", "sl": "Praga"}),
        ("LOC", {"cs": "Lublaň", "ru": "Любляна", "sl": "Ljubljana"}),
        ("PER", {"cs": "Jaroslav Hnatjuk", "uk": "Ярослав Гнатюк"}),
        ("PER", {"pl": "George Hunter", "ru": "Джордж Хантер"}),
        ("LOC", {"uk": "Києва", "pl": "Kijowie", "cs": "Kyjev"}),
        ("LOC", {"pl": "Włoszech", "bg": "Италия", "sl": "Italiji"}),
        (
            "ORG",
            {"cs": "Severní zelená strana", "ru": "Северная зелёная партия", "sl": "Severna zelena stranka"},
        ),
        # Translations, abbreviations and short forms.
        ("ORG", {"pl": "WHO", "ru": "ВОЗ", "bg": "СЗО", "cs": "Světové zdravotnické organizace"}),
        ("ORG", {"cs": "Oxfordská univerzita", "sl": "Univerza v Oxfordu", "pl": "Uniwersytet Oksfordzki"}),
        ("ORG", {"pl": "AstraZeneca", "ru": "Астра Зенека"}),
        ("ORG", {"ru": "Министерство юстиции Польши", "cs": "polské ministerstvo spravedlnosti"}),
        ("ORG", {"ru": "МИД Польши", "bg": "Министерство на външните работи на Полша", "pl": "polskie MSZ"}),
        ("ORG", {"ru": "Минздрав", "uk": "Міністерство охорони здоров'я", "sl": "ministrstvo za zdravje"}),
        ("LOC", {"ru": "польская", "cs": "Polsko"}),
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


def test_a_ministry_is_that_of_the_country_which_the_document_is_about(shipped):
    def ministry(country):
        text = f"{country} zavře školy, oznámilo ministerstvo zdravotnictví."
        spans = [(0, len(country), "LOC"), (text.index("mini"), len(text) - 1, "ORG")]
        return shipped("cs").normalize_spans(text, spans)[1].entity_id

    assert ministry("Polsko") != ministry("Maďarsko")
    assert ministry("Polsko") == entity(shipped("ru"), "Министерство здравоохранения Польши", "ORG")

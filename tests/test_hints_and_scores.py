import pytest
from command_line import run

from jrcnorm import JrcnormError, Name, Normalizer


@pytest.mark.parametrize(
    ("lang", "name", "his", "hers"),
    [
        ("ru", "Петрова", "Петров", "Петрова"),
        ("ru", "Путина", "Путин", "Путина"),
        ("ru", "Кузнецову", "Кузнецов", "Кузнецова"),
        ("uk", "Олександра Коваль", None, "Олександра Коваль"),
        ("cs", "Petra", "Petr", "Petra"),
        ("pl", "Aleksandra", "Aleksander", "Aleksandra"),
        ("sl", "Martina", "Martin", "Martina"),
    ],
)
def test_a_gender_decides_between_his_form_and_her_name(shipped, lang, name, his, hers):
    assert shipped(lang).normalize(name, gender="f") == hers
    assert his is None or shipped(lang).normalize(name, gender="m") == his


def test_with_no_hint_a_common_nominative_stays(shipped):
    staying = ["Петрова", "Иванова", "Смирнова", "Кузнецова", "Попова", "Соколова", "Морозова", "Грязи"]
    assert shipped("ru").normalize_many([*staying, "Путина"]) == [*staying, "Путин"]


def test_hints_are_one_for_all_or_one_for_each(shipped):
    russian, names = shipped("ru"), ["Петрова", None, "Петрова", "Петрова", "Москве"]
    genders = ["Ж", "m", " male ", float("nan"), "f"]
    types = ["PER", None, "person", "", "LOC"]
    assert russian.normalize_many(names, gender=genders, type=types) == [
        "Петрова",
        None,
        "Петров",
        "Петрова",
        "Москва",
    ]
    [town] = russian.normalize_names(["Кирова"], type="LOC")
    assert (town.lemma, town.type) == ("Киров", "LOC")


@pytest.mark.parametrize(
    ("hints", "message"),
    [
        ({"gender": "x"}, "unknown gender 'x'"),
        ({"type": "thing"}, "unknown type"),
        ({"gender": ["f"]}, "1 values for 2"),
    ],
)
def test_a_bad_hint_is_named(shipped, hints, message):
    with pytest.raises(JrcnormError, match=message):
        shipped("ru").normalize_many(["Петрова", "Иванова"], **hints)


def test_a_pin_corrects_its_own_name_only():
    russian = Normalizer("ru", names=[Name("Петрова", lemma="Петрова")])
    assert russian.normalize_many(["Петрова", "Ивана Петрова"]) == ["Петрова", "Иван Петров"]
    assert [mention.lemma for mention in russian.find("Суд арестовал Ивана Петрова.")] == ["Иван Петров"]


def test_the_command_takes_hints_from_options_and_columns(capsys, tmp_path):
    (tmp_path / "a.csv").write_text("name,Sex\nПетрова,ж\nПетрова,\nПетрова,7\n", encoding="utf-8")
    options = ["normalize", tmp_path / "a.csv", "--lang", "ru", "--gender", "m", "--gender-column"]
    status, out, err = run(capsys, *options, "sex")
    assert (status, [line.split(",")[-1] for line in out.splitlines()]) == (3, ["lemma", "Петрова", "Петров"])
    assert "unknown gender '7'" in err
    assert "no column 'gender'" in run(capsys, *options, "gender").err


def test_what_is_no_word_of_the_language_scores_low(shipped):
    nonsense, russian, czech = shipped("cs").normalize_names(["asdfgh", "Москве", "Olomouci"])
    assert max(nonsense.score, russian.score) <= 0.3 < 0.8 < czech.score

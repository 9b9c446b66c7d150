import pytest

from jrcnorm import Normalizer


def found(normalizer, text):
    return [(mention.text, mention.type) for mention in normalizer.find(text)]


@pytest.mark.parametrize(
    ("lang", "text", "names"),
    [
        ("ru", "путин с лукашенко опять в сочи", [("путин", "PER"), ("лукашенко", "PER"), ("сочи", "LOC")]),
        ("cs", "v pátek přijel petr fiala do ostravy", [("petr fiala", "PER"), ("ostravy", "LOC")]),
        ("pl", "Lech Poznań wygrał w Gdańsku.", [("Lech Poznań", "ORG"), ("Gdańsku", "LOC")]),
        ("uk", "«Шахтар» зіграв унічию у Львові.", [("Шахтар", "ORG"), ("Львові", "LOC")]),
        (
            "ru",
            "Он возглавил Центр по изучению проблем народонаселения и уехал.",
            [("Центр по изучению проблем народонаселения", "ORG")],
        ),
    ],
)
def test_lower_case_clubs_and_long_names(shipped, lang, text, names):
    assert found(shipped(lang), text) == names


def test_a_text_in_lower_case_does_not_change_its_neighbours(shipped):
    texts = [
        "Вера в успех не покидала Надежду.",
        "вчера видел путина в москве",
        "ПОЖАР В ТУЛЕ\nОгонь потушен.",
    ]
    assert list(shipped("ru").pipe(texts)) == [shipped("ru").find(text) for text in texts]


def test_a_listed_name_is_not_forced_on_a_common_word_in_lower_case(tmp_path):
    (tmp_path / "names.csv").write_text("id,type,name\nw1,ORG,Победа\n", encoding="utf-8")
    assert found(Normalizer("ru", names=tmp_path / "names.csv"), "это была наша первая победа в сезоне") == []

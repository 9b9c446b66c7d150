import pickle
import subprocess
import sys
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jrcnorm import JrcnormError, Normalizer, terms
from jrcnorm.language import LANGUAGES
from jrcnorm.mention import UPOS

# Model-written. Each sentence has a word that is ambiguous out of context, or irregular.
SENTENCES = {
    "ru": ("Люди были недовольны ценами новых квартир", "человек быть недовольный цена новый квартира"),
    "uk": ("Діти читали цікаві книжки про об’єкти", "дитина читати цікавий книжка про об'єкт"),
    "be": ("Яна ўзяла новыя кнігі", "яна узяць новы кніга"),
    "pl": ("Dziś mam lepsze wiadomości dla ludzi", "dziś mieć dobry wiadomość dla człowiek"),
    "cs": ("Poslanci neschválili nejnovější návrhy zákonů", "poslanec schválit nový návrh zákon"),
    "sk": ("Poslanci neschválili nové návrhy zákonov", "poslanec schváliť nový návrh zákon"),
    "sl": ("Vlada je sprejela nove ukrepe", "vlada biti sprejeti nov ukrep"),
    "hr": ("Vlada je donijela nove mjere za ljude", "vlada biti donijeti nov mjera za čovjek"),
    "bs": ("Vlada je usvojila nove zakone", "vlada biti usvojiti nov zakon"),
    "sr": ("Влада је донела нове мере за људе", "влада бити донети нов мера за човек"),
    "bg": ("Учениците четат най-новите книги за събирането", "ученик чета нов книга за събиране"),
    "mk": ("Учениците ги читаат новите книги", "ученик тие чита нов книга"),
}
NEWS = "Вчера Анна Петрова приехала в Нижний Новгород. Там её ждали, но г. Бор она не увидела!"


def texts(tokens):
    return [token.text for token in tokens]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_language_gives_dictionary_forms(shipped, lang):
    text, lemmas = SENTENCES[lang]
    # The Croatian treebank has "Vlada" as a proper noun.
    assert [token.lemma.lower() for token in shipped(lang).lemmatize(text)] == lemmas.split()


def test_the_context_chooses_the_lemma_and_the_tag(shipped):
    tokens = shipped("ru").lemmatize("Заводы стали выпускать трубы из стали.")
    assert [token[3:5] for token in tokens if token.text == "стали"] == [("стать", "VERB"), ("сталь", "NOUN")]


def test_a_word_that_no_dictionary_has_is_read_by_its_ending(shipped):
    tokens = shipped("ru").lemmatize("Они любовались глокой куздрой и бизнес-шмяками")
    assert [token.lemma for token in tokens[2:4]] == ["глокий", "куздра"]
    assert tokens[-1].lemma.startswith("бизнес-шмяк") and tokens[-1].lemma != tokens[-1].text


@pytest.mark.parametrize(
    ("lang", "token"),
    [
        *(
            ("ru", token)
            for token in ("кто-то", "3,5", "12:30", "т.е.", "руб.", "1990-х", "...", "👍🏽", "🇨🇿")
        ),
        *(
            ("ru", token)
            for token in ("https://example.org/a-b?c=1&d=2", "ivan.petrov@example.org", "#выборы")
        ),
        ("uk", "об'єкт"),
        ("cs", "e-mail"),
        ("sl", "15."),
    ],
)
def test_what_is_one_token(shipped, lang, token):
    assert texts(shipped(lang).lemmatize(f"a ({token} b), {token} c")) == [
        "a",
        "(",
        token,
        "b",
        ")",
        ",",
        token,
        "c",
    ]


def test_signs_numbers_and_addresses_are_their_own_lemmas(shipped):
    tokens = shipped("ru").lemmatize("«Рост» — 3,5 % 😀 www.Example.org/Города.")
    assert [token[3:5] for token in tokens[2:]] == [
        ("»", "PUNCT"),
        ("—", "PUNCT"),
        ("3,5", "NUM"),
        ("%", "SYM"),
        ("😀", "SYM"),
        ("www.Example.org/Города", "SYM"),
        (".", "PUNCT"),
    ]


def test_the_tokens_of_a_name_hold_the_mention_that_find_gives(shipped):
    ru = shipped("ru")
    tokens = ru.lemmatize(NEWS)
    assert list(dict.fromkeys(token.mention for token in tokens if token.mention)) == ru.find(NEWS)
    assert [token.lemma for token in tokens[1:3]] == ["Анна", "Петрова"]
    assert terms(tokens[:8]) == ["вчера", "Анна_Петрова", "приехать", "в", "Нижний_Новгород"]
    assert terms(tokens[:8], "propn, verb", ids=True) == [
        tokens[1].mention.entity_id,
        "приехать",
        tokens[5].mention.entity_id,
    ]
    with pytest.raises(JrcnormError, match="no part of speech 'NOUNS'"):
        terms(tokens, ["NOUNS"])


def test_a_surname_is_a_proper_noun_though_it_looks_like_a_word(shipped):
    assert shipped("bg").lemmatize("Това заяви кметът Димитър Николов")[-1][3:5] == ("Николов", "PROPN")


def test_offsets_are_those_of_the_text_as_typed(shipped):
    text = "<p>Но\u0301вые&nbsp;кни\u00adги</p> <b>стoлы</b>"
    tokens = shipped("ru").lemmatize(text)
    assert [token.lemma for token in tokens] == ["новый", "книга", "стол"]
    assert [text[token.start : token.end] for token in tokens] == ["Но\u0301вые", "кни\u00adги", "стoлы"]


@given(st.text("абвНПе aZ19.,-'@:/#\n!😀\ud800") | st.text())
def test_any_text_gives_tokens_in_order(shipped, text):
    ru = shipped("ru")
    tokens = ru.lemmatize(text)
    assert all(
        token.text == text[token.start : token.end] and token.lemma and token.pos in UPOS for token in tokens
    )
    assert all(first.end <= second.start for first, second in pairwise(tokens))
    assert [token for sentence in ru.sentences(text, tokens) for token in sentence] == tokens


@pytest.mark.parametrize("text", [f"{NEWS} " * 700, "ж" * 60_000 + " конец", "а-" * 30_000], ids=range(3))
def test_a_long_text_loses_nothing(shipped, text):
    assert "".join(texts(shipped("ru").lemmatize(text))) == text.replace(" ", "")


def test_batches_and_workers_change_nothing(shipped):
    ru, documents = shipped("ru"), [NEWS, "", "стали", " \n", *(text for text, _ in SENTENCES.values())] * 30
    expected = [ru.lemmatize(text) for text in documents[:16]] * 30
    assert list(ru.pipe_lemmas(documents)) == expected
    assert list(pickle.loads(pickle.dumps(ru)).pipe_lemmas(documents, workers=2)) == expected


def test_own_tokens_are_kept(shipped):
    [tokens] = shipped("ru").pipe_tokens([("Кто-то читал книги", [(0, 3), (4, 6), (13, 18)])])
    assert texts(tokens) == ["Кто", "то", "книги"]
    assert tokens[-1].lemma == "книга"
    with pytest.raises(JrcnormError, match="out of order"):
        list(shipped("ru").pipe_tokens([("два слова", [(4, 9), (0, 3)])]))


@pytest.mark.parametrize(
    ("lang", "sentences"),
    [
        (
            "ru",
            ["Он живёт в г. Туле.", "Это сказал А. С. Иванов в 2020 г.", "«Правда?» — спросили его.", "Да!"],
        ),
        ("cs", ["Přednášel prof. Novák dne 5. května.", "Přišlo 20 lidí.", "Praha mlčí."]),
    ],
)
def test_sentences(shipped, lang, sentences):
    text = "Titulek\n" + " ".join(sentences)
    found = shipped(lang).sentences(text, shipped(lang).lemmatize(text))
    assert [text[own[0].start : own[-1].end] for own in found] == ["Titulek", *sentences]


def test_a_paragraph_ends_a_sentence_and_a_wrapped_line_does_not(shipped):
    text = "<h1>Визит</h1>Вчера вечером министр приехал в\nМоскву и провёл переговоры, а\nпотом улетел домой."
    assert list(map(len, shipped("ru").sentences(text, shipped("ru").lemmatize(text)))) == [1, 15]


def test_data_that_was_rebuilt_without_lemma_tables_uses_the_shipped_ones(shipped, tmp_path):
    from jrcnorm.storage.resources import Resources

    own, resources = Resources.under(tmp_path), Resources()
    own.models.mkdir(parents=True)
    for model in resources.models.iterdir():
        if model != resources.lemmatizer:
            (own.models / model.name).symlink_to(model)
    own.lexicons.symlink_to(resources.lexicons)
    own.rules.symlink_to(resources.rules)
    assert Normalizer("ru", data=tmp_path).lemmatize(NEWS) == shipped("ru").lemmatize(NEWS)


def test_find_loads_nothing_of_the_lemmatizer():
    code = (
        "import sys, jrcnorm; jrcnorm.Normalizer('cs').find('Praha'); print('jrcnorm.words' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"

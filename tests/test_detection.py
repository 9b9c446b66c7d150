import pytest

from jrcnorm.corpus.detection import detect_language
from jrcnorm.language import LANGUAGES, load_language

SENTENCES = [
    ("be", "Міністр замежных спраў учора выступіў у Мінску і адказаў на пытанні журналістаў."),
    ("bg", "Министърът на външните работи говори вчера в София и отговори на въпросите."),
    ("cs", "Ministr zahraničí včera vystoupil v Praze a odpověděl na otázky novinářů."),
    ("hr", "Ministar vanjskih poslova jučer je govorio u Zagrebu i odgovarao na pitanja novinara."),
    ("mk", "Министерот за надворешни работи вчера зборуваше во Скопје и одговараше на прашања."),
    ("pl", "Minister spraw zagranicznych wystąpił wczoraj w Warszawie i odpowiedział na pytania."),
    ("ru", "Министр иностранных дел вчера выступил в Москве и ответил на вопросы журналистов."),
    ("sk", "Minister zahraničných vecí včera vystúpil v Bratislave a odpovedal na otázky novinárov."),
    ("sl", "Zunanji minister je včeraj govoril v Ljubljani in odgovarjal na vprašanja novinarjev."),
    ("sr", "Министар спољних послова јуче је говорио у Београду и одговарао на питања новинара."),
    ("sr", "Ministar spoljnih poslova juče je govorio u Beogradu i odgovarao na pitanja novinara."),
    ("uk", "Міністр закордонних справ учора виступив у Києві та відповів на запитання."),
]
HEADLINES = [("uk", "Вибухи в Одесі"), ("ru", "Взрывы в Одессе"), ("pl", "Babiš przyjechał do Warszawy")]


@pytest.mark.parametrize(("lang", "text"), [case for case in SENTENCES + HEADLINES if case[0] in LANGUAGES])
def test_our_languages_are_told_apart(lang, text):
    assert load_language(detect_language(text)).tables == load_language(lang).tables


def test_markup_and_a_foreign_opening_do_not_decide():
    text = dict(SENTENCES)["cs"]
    assert detect_language('<div class="article-body main-content with-sidebar">' * 40 + text) == "cs"
    assert detect_language("We use cookies to give you the best of our website. " * 3 + text * 9) == "cs"


@pytest.mark.parametrize(
    "text",
    [
        "Ok",
        "Explosions in Odessa",
        "Алматыда жер сілкінді",
        "Užsienio reikalų ministras vakar kalbėjo Vilniuje.",
        "Wonkowny minister je wčera w Budyšinje rěčał a na prašenja nowinarjow wotmołwił. Wón chce přichodny tydźeń "
        "zaso přińć, dokelž su wšitcy wobydlerjo města spokojom a chcedźa hišće wjace wědźeć.",
    ],
)
def test_another_language_is_not_taken_for_ours(text):
    assert detect_language(text) not in LANGUAGES

"""Text as it comes from PDFs, e-mail and scrapers."""

import textwrap
from itertools import permutations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jrcnorm import JrcnormError, Name, Normalizer

ARTICLE = (
    "Premiér Andrej Babiš jednal včera v Českých Budějovicích s Angelou Merkelovou o tom, zda se má Evropská unie "
    "rozšířit. Podle Miloše Zemana to odmítnou ve Spojených státech i v Karlových Varech, kde o věci mluvil také "
    "Donald Trump se zástupci Evropské komise."
)


def names(mentions):
    return [(mention.lemma, mention.type, mention.entity_id) for mention in mentions]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", " \n", "\n> ", "\n    "])
@pytest.mark.parametrize("width", [30, 45, 50, 60, 72, 80])
def test_wrapped_text_has_the_names_of_the_unwrapped(shipped, width, line_end):
    wrapped = line_end.join(textwrap.wrap(ARTICLE, width))
    expected, mentions = shipped("cs").find(ARTICLE), shipped("cs").find(wrapped)
    assert names(mentions) == names(expected)
    assert [wrapped[m.start : m.end].replace(line_end, " ") for m in mentions] == [m.text for m in expected]


def test_listed_names_are_found_across_ragged_lines():
    listed = Normalizer("cs", names=[Name("Zdeněk Šťovíček"), Name("Horní Lhotka")], listed_only=True)
    mentions = listed.find("Starosta jednal se Zdeňkem\nŠťovíčkem v Horní\nLhotce.")
    assert [(m.text, m.lemma) for m in mentions] == [
        ("Zdeňkem\nŠťovíčkem", "Zdeněk Šťovíček"),
        ("Horní\nLhotce", "Horní Lhotka"),
    ]


def test_a_given_name_reaches_its_surname_on_the_next_line(shipped):
    [mention] = shipped("cs").find("Starosta jednal se Zdeňkem\nŠťovíčkem.")
    assert mention.lemma == "Zdeněk Šťovíček"


@pytest.mark.parametrize(
    ("lang", "before", "typed", "lemma"),
    [
        ("cs", "Vlak přijel do ", "Českých Budě-\njovic", "České Budějovice"),
        ("cs", "Vlak přijel do ", "Českých Budě\xad\r\njovic", "České Budějovice"),
        ("cs", "Starosta jednal s ", "Petrem Vomáč-\nkou", "Petr Vomáčka"),
        ("ru", "Он прилетел из ", "Санкт-\nПетербурга", "Санкт-Петербург"),
        ("ru", "Он давно живёт в ", "Ростове-\nна-Дону", "Ростов-на-Дону"),
        ("ru", "ОН ПРИЛЕТЕЛ ИЗ ", "НОВО-\nСИБИРСКА", "НОВОСИБИРСК"),
        ("pl", "Rozmawiał z ", "Władysławem Kosiniakiem-\n-Kamyszem", "Władysław Kosiniak-Kamysz"),
    ],
)
def test_a_word_hyphenated_at_the_line_end_is_joined(shipped, lang, before, typed, lemma):
    assert [(m.text, m.lemma) for m in shipped(lang).find(f"{before}{typed}.")] == [(typed, lemma)]


@pytest.mark.parametrize("width", [None, 30, 45, 72])
@pytest.mark.parametrize("headline", ["Volby vyhrál Fiala", "Sněmovní volby překvapivě vyhrál Petr Fiala"])
def test_a_headline_does_not_run_into_the_next_name(shipped, headline, width):
    body = ARTICLE.removeprefix("Premiér ")
    text = headline + "\n" + (textwrap.fill(body, width) if width else body)
    first, second, *_ = (mention for mention in shipped("cs").find(text) if mention.type == "PER")
    assert (first.end, second.text) == (len(headline), "Andrej Babiš")


def test_the_rows_of_a_list_stay_apart(shipped):
    rows = ["Andrej Babiš", "Petr Pavel", "Miloš Zeman", "Vladimír Novotný", "Angela Merkelová"]
    assert [mention.text for mention in shipped("cs").find("\n".join(rows))] == rows


@pytest.mark.parametrize(
    ("text", "typed"),
    [
        ("Он живёт в Нижнем&nbsp;Новгороде.", "Нижнем&nbsp;Новгороде"),
        ("Он живёт в&#160;Нижнем&amp;nbsp;Новгороде.", "Нижнем&amp;nbsp;Новгороде"),
        ("Он живёт в &#x41d;ижнем Новгороде.", "&#x41d;ижнем Новгороде"),
        ('<p style="font-family: Arial">Он живёт в <b>Нижнем Новгороде</b>.</p>', "Нижнем Новгороде"),
        ('Он живёт в Нижнем <a title="Москва > Тверь" href="/Moscow">Новгороде</a>.', None),
        (
            "<script>var Google = 'Москва'</script><!-- Яндекс -->Он живёт в Нижнем Новгороде.",
            "Нижнем Новгороде",
        ),
        ("&lt;font face=Arial&gt;Он живёт в Нижнем Новгороде.&lt;/font&gt;", "Нижнем Новгороде"),
        ("<Text><![CDATA[Он живёт в Нижнем Новгороде.]]></Text>", "Нижнем Новгороде"),
        ("Тег <script> не закрыт, а он живёт в Нижнем Новгороде.", "Нижнем Новгороде"),
    ],
)
def test_markup_holds_no_names_and_references_are_characters(shipped, text, typed):
    [mention] = shipped("ru").find(text)
    assert mention.lemma == "Нижний Новгород"
    assert mention.text == (typed or text[text.index("Нижнем") : text.index("</a>")])
    assert shipped("ru").normalize_spans(text, [mention[:2]])[0].lemma == "Нижний Новгород"


def test_a_block_element_parts_names(shipped):
    mentions = shipped("cs").find("<h1>Volby vyhrál Petr Fiala</h1><p>Andrej Babiš prohrál.</p>")
    assert [mention.text for mention in mentions] == ["Petr Fiala", "Andrej Babiš"]


@pytest.mark.parametrize("phrase", ["AT&T", "<Praha>", "Marks & Spencer", "P&G;", "<A tak dále>"])
def test_what_only_looks_like_markup_stays(shipped, phrase):
    assert shipped("cs").normalize(phrase).lower() == phrase.lower()


@given(
    st.lists(
        st.sampled_from(
            [
                "<b>",
                "</p>",
                "<!--",
                "-->",
                "&amp;",
                "&#0;",
                "&lt;",
                "<",
                ">",
                "-\n",
                "\n",
                " ",
                "v Praze",
                "Petr",
                "\u0301",
            ]
        )
    ).map("".join)
)
def test_offsets_stay_in_order_whatever_is_replaced(shipped, text):
    bounds = [at for mention in shipped("cs").find(text) for at in mention[:2]]
    assert bounds == sorted(bounds) and all(0 <= at <= len(text) for at in bounds)


@pytest.mark.parametrize("start", [49_985, 49_995, 50_000])
def test_a_name_across_the_cut_of_a_long_text_is_whole(start):
    listed = Normalizer("cs", names=[Name("Zdeněk Šťovíček")], listed_only=True)
    text = ("a b " * 15_000)[: start - 1] + " Zdeňkem Šťovíčkem a tak dále."
    expected = [(start, start + 17, "Zdeňkem Šťovíčkem", "Zdeněk Šťovíček")]
    assert [mention[:4] for mention in listed.find(text)] == expected
    assert [mention[:4] for mention in listed.normalize_spans(text, [(start, start + 17)])] == expected


def test_the_order_of_given_spans_changes_nothing(shipped):
    text = "Přijel Petr Novák. Novák mlčel, a tak promluvil Jan Novák."
    spans = [(7, 17), (19, 24), (48, 57), (48, 51)]
    expected = dict(zip(spans, shipped("cs").normalize_spans(text, spans), strict=True))
    assert expected[19, 24].entity_id == expected[7, 17].entity_id
    for order in permutations(spans):
        assert shipped("cs").normalize_spans(text, order) == [expected[span] for span in order]


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("sl", "Srečal se je z Alom Gorom. Pisal je Alu Goru."),
        ("ru", "Ждут Валентина Громова. Валентин Громов опоздал."),
    ],
)
def test_explain_lists_the_answer_first(shipped, lang, text):
    reasons = shipped(lang).explain(text)
    assert len(reasons) == 2
    assert all(
        reason.alternatives[0][:2] == (reason.mention.lemma, reason.mention.score) for reason in reasons
    )


def test_one_string_or_a_whole_table_is_no_column(shipped):
    import pandas

    for column in ("Praze", pandas.DataFrame({"name": ["Praze"]}), [["Praze"]], [b"Praze"]):
        with pytest.raises(JrcnormError):
            shipped("cs").normalize_many(column)
    with pytest.raises(JrcnormError, match="one column"):
        list(shipped("cs").pipe(pandas.DataFrame({"text": ["v Praze"]})))


def test_an_arrow_column_is_read(shipped):
    pyarrow = pytest.importorskip("pyarrow")
    column = pyarrow.table({"name": ["Praze", None]})["name"]
    assert shipped("cs").normalize_many(column) == ["Praha", None]
    assert [found[0].lemma for found in shipped("cs").pipe(pyarrow.array(["Žije v Praze."]))] == ["Praha"]

import json
import shutil
from pathlib import Path

import pytest
from command_line import CZECH, read, run

from jrcnorm import JrcnormError, Mention, Normalizer
from jrcnorm.display import Article, Report, show

NEWS = Path(__file__).parents[1] / "examples" / "news.jsonl"
MARKUP = "</mark></script></textarea><img src=x onerror='window.ran=1'>\"><script>window.ran=1</script>&amp;"


def marked(text, lang, *names):
    """An article from (form, lemma, type, id) rows."""
    mentions = [
        Mention(text.index(form), text.index(form) + len(form), form, lemma, kind, entity, 1.0, "list")
        for form, lemma, kind, entity in names
    ]
    return Article(text, mentions, lang, f"{lang}-1")


ARTICLES = [
    marked(
        "Andrej Babiš je v Praze. Babišovi to svědčí, Babišem to nekončí.",
        "cs",
        ("Andrej Babiš", "Andrej Babiš", "PER", "p1"),
        ("Praze", "Praha", "LOC", "l1"),
        ("Babišovi", "Babiš", "PER", "p1"),
        ("Babišem", "Babiš", "PER", "p1"),
    ),
    marked("Он был в Праге.", "ru", ("Праге", "Прага", "LOC", "l1")),
    marked("Był w Łodzi.", "pl", ("Łodzi", "Łódź", "LOC", "l10")),
]


@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("no chromium on PATH")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def page(browser):
    """A page that must log no error and fetch nothing but itself."""
    page = browser.new_page(offline=True)
    page.set_default_timeout(120_000)
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
    yield page
    page.close()
    assert not faults


@pytest.fixture
def opened(page, tmp_path):
    def open_report(articles):
        Report(articles).save(tmp_path / "report.html")
        page.goto((tmp_path / "report.html").as_uri())
        return page

    return open_report


def texts(place, selector):
    return place.locator(f"{selector}:visible").all_text_contents()


def entities(place):
    return texts(place, "td button")


def test_the_table_has_counts_and_variants_by_language(opened):
    page = opened(ARTICLES)
    assert entities(page) == ["Andrej Babiš", "Praha", "Łódź"]
    babis, prague, _ = page.locator("tbody tr").all()
    assert texts(babis, "td")[1:4] == ["PER", "3", "1"]
    assert texts(prague, "td")[1:4] == ["LOC", "2", "2"]
    assert texts(prague, "li") == ["cs Praze", "ru Праге"]


def test_names_are_coloured_by_type_and_followed_by_their_base_form(opened):
    person, place = opened(ARTICLES).locator("mark").all()[:2]
    colour, after = "m => getComputedStyle(m).backgroundColor", "m => getComputedStyle(m, '::after').content"
    assert person.evaluate(colour) != place.evaluate(colour)
    assert person.evaluate(after) == "none"
    assert "Praha" in place.evaluate(after)


@pytest.mark.parametrize(
    ("query", "names", "articles"),
    [
        ("BABIS", ["Andrej Babiš"], ["cs cs-1"]),
        ("babiš  andrej", ["Andrej Babiš"], ["cs cs-1"]),
        ("праге", ["Praha"], ["cs cs-1", "ru ru-1"]),
        ("lodz", ["Łódź"], ["pl pl-1"]),
        ("l10", ["Łódź"], ["pl pl-1"]),
        (".*(", [], []),
    ],
)
def test_search(opened, query, names, articles):
    page = opened(ARTICLES)
    page.fill("input", query)
    assert (entities(page), texts(page, "article header")) == (names, articles)
    assert page.text_content("output") == f"Found: entities {len(names)}, articles {len(articles)}"
    page.fill("input", "")
    assert len(entities(page)) == len(texts(page, "article")) == 3


def test_a_click_chooses_an_entity_or_a_type_and_another_undoes_it(opened):
    page = opened(ARTICLES)
    for target, chosen in [
        ("mark:text('Праге')", ["Praha"]),
        ("td button:text('Łódź')", ["Łódź"]),
        ("button:text('LOC')", ["Praha", "Łódź"]),
    ]:
        page.click(target)
        assert entities(page) == chosen
        page.click(target)
        assert len(entities(page)) == 3


def test_a_long_table_draws_its_top_and_search_reaches_the_rest(opened):
    page = opened(marked(f"N{n}", "cs", (f"N{n}", f"N{n}", "PER", f"p{n}")) for n in range(201))
    for query, rows, cut in [(None, 200, True), ("n200", 1, False), ("n", 200, True)]:
        if query:
            page.fill("input", query)
        assert (len(entities(page)), page.is_visible("footer")) == (rows, cut)
    assert page.text_content("output") == "Found: entities 201, articles 201"


def test_nested_crossing_and_split_spans_leave_the_text_whole(opened):
    text = "Univerzita Karlova v Praze\na v Brně"
    mentions = Normalizer("cs").normalize_spans(text, [(21, 26), (0, 26), (21, 35), [(0, 10), (29, 35)]])
    page = opened([Article(text, mentions)])
    assert texts(page, "article p") == [text]
    assert texts(page, "mark") == [text, text[:26], "Praze", "Praze"]


@pytest.mark.parametrize("in_notebook", [False, True])
def test_markup_stays_text(opened, page, in_notebook):
    """A notebook has no content security policy to fall back on."""
    text = f"{MARKUP} and {MARKUP}"
    mention = Mention(0, len(MARKUP), MARKUP, f"lemma {MARKUP}", MARKUP, f"id {MARKUP}", 1.0, MARKUP)
    articles = [Article(text, [mention], MARKUP, MARKUP)]
    if in_notebook:
        page.set_content(Report(articles)._repr_html_())
    else:
        opened(articles)
    page.fill("input", MARKUP)
    page.click("td button")
    assert texts(page, "article p") == [text]
    assert texts(page, "article header") == texts(page, "li") == [f"{MARKUP} {MARKUP}"]
    assert entities(page) == [page.get_attribute("mark", "data-lemma")] == [mention.lemma]
    assert texts(page, "td small") == [mention.entity_id]
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    assert page.evaluate("window.ran") is None


def test_two_results_in_a_notebook_disturb_neither_each_other_nor_the_notebook(page):
    formatter = pytest.importorskip("IPython.core.formatters").DisplayFormatter()
    page.set_content("<main><input><mark>own</mark><table><tr><td>cell</td></tr></table></main>")
    styles = """() => [...document.querySelectorAll('body, main *')].map(getComputedStyle)
        .map(style => [style.font, style.color, style.background, style.padding, style.border])"""
    before = page.evaluate(styles)
    for report in (Report(ARTICLES), Report(ARTICLES)):
        # As a notebook does it: added to a loaded page, with its scripts run.
        add = "html => document.body.append(document.createRange().createContextualFragment(html))"
        page.evaluate(add, formatter.format(report)[0]["text/html"])
    first, second = page.locator(".jrcnorm").all()
    first.locator("input").fill("babis")
    second.locator("button:text('LOC')").click()
    assert page.evaluate(styles) == before
    page.fill("main input", "nothing")
    assert (entities(first), entities(second)) == (["Andrej Babiš"], ["Praha", "Łódź"])


def test_find_writes_the_page(page, capsys, tmp_path):
    assert run(capsys, "find", NEWS, "-o", tmp_path / "news.html").status == 0
    records = run(capsys, "find", NEWS).records
    page.goto((tmp_path / "news.html").as_uri())
    assert texts(page, "article p") == [record["text"] for record in read(NEWS)]
    assert texts(page, "mark") == [mention["text"] for record in records for mention in record["mentions"]]
    page.fill("input", "Praze")
    assert entities(page) == ["Praha"]


def test_the_command_and_python_write_one_page_whatever_the_shards(capsys, tmp_path):
    records = [{"id": f"<{n}>", "lang": "cs", "text": f"{CZECH} \ud83d" + " " * 50_000} for n in range(7)]
    corpus = tmp_path / "news.jsonl"
    corpus.write_text("\n".join(map(json.dumps, records)))
    mentions = Normalizer("cs").find(records[0]["text"])
    report = Report(Article(record["text"], mentions, "cs", record["id"]) for record in records)
    report.save(tmp_path / "python.html")
    written = run(capsys, "find", corpus, "--format", "html", "--workers", 2).out
    assert written == (tmp_path / "python.html").read_text(encoding="utf-8")
    assert report._repr_html_() in written


def test_a_text_with_no_names_and_a_report_with_no_texts(opened):
    assert texts(opened([Article("nic", [])]), "article p") == ["nic"]
    assert "Articles: 0" in opened([]).text_content(".jn-counts")


def test_mentions_of_another_text_are_refused():
    with pytest.raises(JrcnormError, match="its own mentions"):
        show("Jiný text, a o něco delší než ten první.", ARTICLES[0].mentions)


def test_swapped_arguments_are_refused():
    with pytest.raises(JrcnormError, match="give an Article"):
        show(ARTICLES[0].mentions, ARTICLES[0].text)

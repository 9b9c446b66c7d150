"""The report, in headless Chromium."""

import csv
import json
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest
from command_line import CZECH, read, run, write

from jrcnorm import JrcnormError, Mention, Normalizer
from jrcnorm.display import Article, Report, show

NEWS = Path(__file__).parents[1] / "examples" / "news.jsonl"
MARKUP = "</script><!--<script><img src=x onerror='window.ran=1'>\"$data<script>window.ran=1</script>&amp;"
PHONE = {"width": 390, "height": 800}


def marked(text, lang, *names, score=1.0, **fields):
    """An article from (form, lemma, type, id) rows."""
    mentions = [
        Mention(text.index(form), text.index(form) + len(form), form, lemma, kind, entity, score, "list")
        for form, lemma, kind, entity in names
    ]
    return Article(text, mentions, lang, f"{lang}-1", **fields)


def named(lang, *names):
    return marked(", ".join(names), lang, *((name, name, "PER", f"{lang} {name}") for name in names))


def found(lang, text):
    return Article(text, Normalizer(lang).find(text), lang)


ARTICLES = [
    marked(
        "😀 Andrej Babiš je v Praze. Babišovi to svědčí, Babišem to nekončí.",
        "cs",
        ("Andrej Babiš", "Andrej Babiš", "PER", "p1"),
        ("Praze", "Praha", "LOC", "Q1085"),
        ("Babišovi", "Babiš", "PER", "p1"),
        ("Babišem", "Babiš", "PER", "p1"),
        date="2024-03-01T10:00:00Z",
    ),
    marked("Он был в Праге.", "ru", ("Праге", "Прага", "LOC", "Q1085"), date=date(2024, 3, 4)),
    marked("Był w Łodzi.", "pl", ("Łodzi", "Łódź", "LOC", "l10")),
]
PEOPLE = [
    named("ru", "Алексей Навальный", "Олаф Шольц", "Фёдор Смолов"),
    named("pl", "Siergiej Ławrow", "Joe Biden", "Robert O'Brien"),
    named("sl", "Novak Đoković", "Karl D’Arcy"),
    named("uk", "Володимир Зеленський"),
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
    page.set_default_timeout(60_000)
    faults = []
    page.on("pageerror", faults.append)
    page.on("console", lambda message: faults.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or faults.append(request.url))
    yield page
    page.close()
    assert not faults


@pytest.fixture
def opened(page, tmp_path):
    def open_report(articles, view=""):
        Report(articles).save(tmp_path / "report.html")
        page.goto("about:blank")
        page.goto(f"{(tmp_path / 'report.html').as_uri()}#{view}")
        return page

    return open_report


@pytest.fixture
def made(page, capsys, tmp_path):
    """Opens the page that a command writes."""

    def open_output(*arguments):
        outcome = run(capsys, *arguments, "-o", tmp_path / "made.html")
        assert outcome.status == 0, outcome.err
        page.goto("about:blank")
        page.goto((tmp_path / "made.html").as_uri())
        return page

    return open_output


def texts(place, selector):
    return place.locator(f"{selector}:visible").all_text_contents()


def entities(place):
    return texts(place, "td a.row")


def counts(page):
    """Each row's id, mentions and articles."""
    script = "rows => rows.map(row => [row.dataset.key, row.cells[2].innerText, row.cells[3].innerText])"
    return page.locator("tr[data-key]").evaluate_all(script)


def saved(page, name, folder):
    page.click("#tab-corrections")
    with page.expect_download() as download:
        page.click(f"text=Save {name}")
    download.value.save_as(folder / name)
    return folder / name


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def data_of(path):
    return json.loads(path.read_text(encoding="utf-8").split('id="data"')[1].split(">", 1)[1].split("<")[0])


def test_the_ranking_is_sorted_and_filtered(opened):
    page = opened(ARTICLES)
    assert entities(page) == ["Andrej Babis", "Prague", "Lodz"]
    assert counts(page) == [["p1", "3", "1"], ["Q1085", "2", "2"], ["l10", "1", "1"]]
    assert page.get_attribute("td .outside", "href") == "https://www.wikidata.org/wiki/Q1085"
    page.click("#sort-articles")
    assert entities(page)[0] == "Prague"
    page.click("#sort-label")
    page.click("#sort-label")
    assert entities(page) == ["Prague", "Lodz", "Andrej Babis"]
    page.click("#types >> text=Places")
    assert entities(page) == ["Prague", "Lodz"]
    page.select_option("#lang", "ru")
    assert counts(page) == [["Q1085", "1", "1"]]


def test_an_entity_has_forms_excerpts_companions_and_dates(opened):
    page = opened(ARTICLES, "entity=Q1085")
    assert texts(page, ".named > b") == ["Praha", "Прага"]
    assert texts(page, ".form") == texts(page, ".excerpt mark") == ["Praze", "Праге"]
    assert texts(page, ".entity .bars li") == ["Andrej Babis1"]
    assert page.locator(".entity .timeline span").count() == 4
    page.click(".entity [title='4 Mar 2024: 1 mention']")
    assert counts(page) == [["Q1085", "1", "1"]]
    page.click(".excerpt")
    assert (texts(page, ".text"), texts(page, ".target")) == (["Он был в Праге."], ["Праге"])


def test_search_finds_a_name_in_any_script_order_or_apostrophe(opened):
    page = opened(PEOPLE)
    wanted = {
        "Алексей Навальный": ["Navalny", "Nawalny", "Navalnyj Alexej", "навальн"],
        "Siergiej Ławrow": ["Лавров", "Sergey Lavrov", "lawrow"],
        "Novak Đoković": ["Dokovic", "Djokovic", "Джокович", "Ђоковић", "Đokovic\u0301"],
        "Joe Biden": ["Biden, Joe", "Байден", "Джо Байден", "pl Joe Biden"],
        "Robert O'Brien": ["O’Brien", "obrien", "O Brien", "О'Брайен"],
        "Karl D’Arcy": ["D'Arcy", "dʼarcy"],
        "Олаф Шольц": ["Scholz"],
        "Фёдор Смолов": ["Федор", "Fyodor", "Fedor"],
        "Володимир Зеленський": ["Zelensky", "Zelenskyy", "Зеленский", "Zełenski"],
    }
    shown = {}
    for query in [*(query for queries in wanted.values() for query in queries), ".*(", "Merkel"]:
        page.fill("#search", query)
        shown[query] = [row[0][3:] for row in counts(page)]
    expected = {query: [name] for name, queries in wanted.items() for query in queries}
    assert shown == expected | {".*(": [], "Merkel": []}
    page.fill("#search", "Лавров")
    assert texts(page, ".excerpt mark") == ["Siergiej Ławrow"]


def test_a_type_lights_its_own_names_and_only_those(opened):
    # One mention's type differs from its entity's.
    article = ARTICLES[0]._replace(
        mentions=[*ARTICLES[0].mentions[:3], ARTICLES[0].mentions[3]._replace(type="LOC")]
    )
    page = opened([article])
    assert "Praha" in page.locator("mark").nth(1).evaluate("m => getComputedStyle(m, '::after').content")
    page.click("#types >> text=People")
    lit = "marks => marks.filter(m => getComputedStyle(m).backgroundColor[3] != 'a').map(m => m.textContent)"
    assert page.locator("mark").evaluate_all(lit) == ["Andrej Babiš", "Babišovi", "Babišem"]
    assert texts(page, ".text") == [article.text]


def test_reloading_and_going_back_keep_the_view(opened):
    page = opened(ARTICLES)
    page.locator("#search").press_sequentially("prah")
    page.click(".excerpt")
    page.reload()
    assert (page.input_value("#search"), texts(page, ".target")) == ("prah", ["Praze"])
    page.go_back()
    assert (page.input_value("#search"), entities(page)) == ("prah", ["Prague"])
    page.go_back()
    assert (page.input_value("#search"), len(entities(page))) == ("", 3)
    page = opened(ARTICLES, "tab=x&sort=constructor&entity=x&article=x&period=&check=x")
    assert len(entities(page)) == 3


def test_the_keyboard_reaches_entities_and_names(opened):
    page = opened(ARTICLES)
    for key in "/", "ArrowDown", "ArrowDown", "ArrowRight":
        page.keyboard.press(key)
    assert texts(page, "h2") == ["Prague"]
    page.keyboard.press("ArrowLeft")
    assert texts(page, ":focus") == ["Prague"]
    page.locator(".excerpts a").first.press("Enter")
    assert texts(page, ":focus") == ["Praze"]
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert texts(page, "h2") == ["Andrej Babis"]


def test_a_phone_shows_one_pane_and_nothing_runs_off_it(opened, page):
    page.set_viewport_size(PHONE)
    long = "Dlouhé" * 30
    opened([*ARTICLES, marked(long, "cs", (long, long, "ORG", long), score=0.1)])
    assert page.locator("td a.row").first.bounding_box()["y"] < 400
    too_wide = "[...document.querySelectorAll('html, main > *')].some(e => e.scrollWidth > e.clientWidth)"
    steps = ["a.row >> text=Dlouhe", ".excerpt", ".back", "#tab-check", "text=Not a name", "#tab-corrections"]
    for target in [*steps, "#tab-help", "#tab-entities"]:
        page.click(target)
        assert (page.evaluate(too_wide), page.locator("main > :visible").count()) == (False, 1), target


def test_the_theme_follows_the_system_until_it_is_switched(opened, page):
    def is_dark():
        return int(page.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0]) < 128

    page.emulate_media(color_scheme="dark")
    opened(ARTICLES)
    assert is_dark()
    page.click("#theme")
    page.reload()
    assert not is_dark()


def test_a_rival_reading_and_a_false_name_are_saved_as_a_name_list(opened, tmp_path):
    text = "Starosta jednal se Šťovíčkem o Horní Lhotce."
    person, place = Normalizer("cs").find(text)
    doubtful = [person._replace(lemma="Šťovíčko", score=0.3), place._replace(score=0.2)]
    page = opened([Article(text, doubtful, "cs"), *ARTICLES], "tab=check")
    assert texts(page, ".score") == ["0.20", "0.30"]
    page.click("text=Not a name")
    page.click(".choice >> text='Šťovíček'")
    page.reload()
    assert texts(page, ".choice[aria-pressed=true]") == ["Not a name", "Šťovíček"]
    corrected = Normalizer("cs", names=saved(page, "names.csv", tmp_path))
    for again in text, "Přišel dopis od Šťovíčka.":
        assert [(each.lemma, each.source) for each in corrected.find(again)] == [("Šťovíček", "list")]


def test_a_typed_base_form_lasts_and_no_cell_is_a_formula(opened, tmp_path):
    text = "Napsal to @kvasnok a =Kvasnok(1)."
    names = [("@kvasnok", "@kvasnok", "PER", "=p1"), ("=Kvasnok(1)", "=Kvasnok(1)", "ORG", "+p2")]
    page = opened([marked(text, "cs", *names)], "tab=entities&entity==p1")
    page.click(".form")
    page.fill("dialog input", '=HYPERLINK("x"), a')
    page.keyboard.press("Enter")
    page.click("text=Same as…")
    page.fill("dialog input", "kvasnok")
    page.click("dialog li button")
    name_list, merges = (saved(page, name, tmp_path) for name in ("names.csv", "merges.csv"))
    cells = [cell for path in (name_list, merges) for row in rows_of(path) for cell in row.values()]
    assert {"'=p1", "'+p2", "'@kvasnok"} <= set(cells)
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    assert '=HYPERLINK("x"), a' in [each.lemma for each in Normalizer("cs", names=name_list).find(text)]


def test_the_page_merges_as_link_does_and_link_reads_its_corrections(made, capsys, tmp_path):
    texts_ = ["Starosta Zbyněk Kvasnok jednal v Brně.", "Ministr Kvasnok odjel do Ostravy."]
    corpus = write(tmp_path / "news.jsonl", [{"lang": "cs", "text": text} for text in texts_])
    records = write(tmp_path / "found.jsonl", run(capsys, "find", corpus).records)

    def linked(*options):
        table = csv.DictReader(run(capsys, "link", records, *options).out.lstrip("\ufeff").splitlines())
        return [[row["id"], row["mentions"], row["articles"]] for row in table]

    page = made("report", records)
    assert counts(page) == linked()
    assert entities(page) == ["Zbynek Kvasnok", "Brno", "Ostrava"]
    page.click("a.row >> text=Brno")
    page.click("text=Same as…")
    page.fill("dialog input", "Острава")
    page.click("dialog li button")
    page.click("#tab-check")
    page.click("#check-merges")
    page.click("text=Not the same")
    merges = saved(page, "merges.csv", tmp_path)
    page = made("report", records, "--corrections", merges)
    assert counts(page) == linked("--corrections", merges)
    assert [row[1] for row in counts(page)] == ["2", "1", "1"]
    assert {"Kvasnok", "Zbynek Kvasnok"} < set(entities(page))
    # The next file replaces the last, so it must hold all of it.
    pairs = [list(row.values())[:3] for row in rows_of(merges)]
    assert [list(row.values())[:3] for row in rows_of(saved(page, "merges.csv", tmp_path))] == pairs


def test_a_form_of_another_entity_is_parted_from_it(made, capsys, tmp_path):
    records = write(tmp_path / "found.jsonl", run(capsys, "find", NEWS).records)
    page = made("report", records)
    page.click("a.row >> text=Warsaw")
    page.click(".form >> text=Warszawy")
    page.click("dialog >> text=Not Warsaw")
    page = made("report", records, "--corrections", saved(page, "merges.csv", tmp_path))
    assert ["Q270", "11", "11"] in counts(page)


def test_saved_output_gives_the_page_that_find_gives(made, capsys, tmp_path):
    page = made("find", NEWS)
    direct = counts(page)
    page.click("#tab-articles")
    assert texts(page, ".text") == [read(NEWS)[0]["text"]]
    for name in "found.jsonl", "found.csv":
        run(capsys, "find", NEWS, "-o", tmp_path / name)
    run(capsys, "link", tmp_path / "found.jsonl", "--records", tmp_path / "linked.jsonl")
    for name in "found.jsonl", "linked.jsonl", "found.csv":
        assert counts(made("report", tmp_path / name)) == direct
    assert "no texts" in page.text_content("#detail")


def test_report_refuses_what_is_not_finds_output(capsys, tmp_path):
    [record] = run(capsys, "find", write(tmp_path / "one.jsonl", [{"lang": "cs", "text": CZECH}])).records
    edited = write(tmp_path / "edited.jsonl", [record | {"text": "Jiný text."}])
    run(capsys, "link", edited, "-o", table := tmp_path / "entities.csv")
    for source, cause in (NEWS, "no mentions"), (edited, "its own mentions"), (table, "--records"):
        outcome = run(capsys, "report", source, "-o", tmp_path / "page.html")
        assert (outcome.status, cause in outcome.err, (tmp_path / "page.html").exists()) == (1, True, False)


def test_a_large_corpus_keeps_all_counts_and_a_sample_of_texts(opened):
    articles = [
        marked(
            f"N{n % 150} a Brno",
            "cs",
            (f"N{n % 150}", f"N{n % 150}", "PER", f"p{n % 150}"),
            ("Brno", "Brno", "LOC", "b"),
        )
        for n in range(10_050)
    ]
    page = opened(articles)
    assert counts(page)[:2] == [["b", "10,050", "10,050"], ["p0", "67", "67"]]
    assert "Counts cover all 10,050 articles. Texts are a random sample of 10,000." in texts(page, ".note")
    assert len(entities(page)) == 100
    page.click("text=51 more…")
    assert len(entities(page)) == 151


def test_long_texts_are_sampled_too(tmp_path):
    text = "Brno " + "a " * 150_000 + "Praha"
    article = marked(text, "cs", ("Brno", "Brno", "LOC", "b"), ("Praha", "Praha", "LOC", "p"))
    Report([article] * 50).save(tmp_path / "long.html")
    assert (tmp_path / "long.html").stat().st_size < 8_300_000
    assert [entity["cells"][0][2:] for entity in data_of(tmp_path / "long.html")["entities"]] == [
        [50, 50]
    ] * 2


@pytest.mark.parametrize(
    ("written", "day"),
    [
        ("2024-03-04 23:59", "2024-03-04"),
        (20240304, "2024-03-04"),
        ("4. 3. 2024", "2024-03-04"),
        ("Mon, 04 Mar 2024 10:00:00 +0100", "2024-03-04"),
        (1709546400, "2024-03-04"),
        (1709546400000.0, "2024-03-04"),
        ("03/04/2024", ""),
        ("2024-13-40", ""),
        ({"a": 1}, ""),
    ],
)
def test_a_records_date_is_read_unless_it_is_ambiguous(capsys, tmp_path, written, day):
    corpus = write(tmp_path / "news.jsonl", [{"lang": "cs", "text": CZECH, "Published At": written}])
    run(capsys, "find", corpus, "-o", tmp_path / "news.html")
    assert data_of(tmp_path / "news.html")["articles"][0]["date"] == day


def test_a_stray_date_does_not_flatten_the_chart(opened):
    days = [date(1970, 1, 1), *(date(2024, 1, 1) + timedelta(n) for n in range(140))]
    page = opened(ARTICLES[1]._replace(date=day) for day in days)
    assert page.locator(".overview .timeline span").count() == 20
    assert "Not drawn: 1 mention" in page.text_content(".overview")


def test_nested_crossing_and_split_spans_leave_the_text_whole(opened):
    text = "Univerzita Karlova v Praze\na v Brně"
    mentions = Normalizer("cs").normalize_spans(text, [(21, 26), (0, 26), (21, 35), [(0, 10), (29, 35)]])
    page = opened([Article(text, mentions)])
    assert texts(page, ".text") == [text]
    assert texts(page, "mark") == [text, text[:26], "Praze", "Praze"]


@pytest.mark.parametrize("in_notebook", [False, True])
def test_markup_stays_text(opened, page, in_notebook):
    text = f"{MARKUP} and {MARKUP}"
    mention = Mention(0, len(MARKUP), MARKUP, f"lemma {MARKUP}", MARKUP, f"id {MARKUP}", 0.1, MARKUP)
    articles = [Article(text, [mention], MARKUP, MARKUP, MARKUP, MARKUP, "javascript:window.ran=1")]
    if in_notebook:
        page.set_content(Report(articles)._repr_html_())
        assert page.locator("body *").count() == 2
        page = page.frames[1]
        page.wait_for_selector(".text")
    else:
        opened(articles)
    assert (texts(page, ".text"), texts(page, "h2"), texts(page, ".outside")) == ([text], [MARKUP], [])
    for target in "mark", "#tab-check", "text=Not a name", "#tab-corrections", "#tab-help", "#tab-entities":
        page.click(target)
        assert (page.locator("img").count(), page.locator("script").count()) == (0, 2)
    page.fill("#search", MARKUP)
    assert entities(page) == [mention.lemma]
    assert page.evaluate("window.ran") is None


def test_two_results_in_a_notebook_disturb_neither_each_other_nor_the_notebook(page, tmp_path):
    formatter = pytest.importorskip("IPython.core.formatters").DisplayFormatter()
    page.set_content("<input>")
    for report in (Report(ARTICLES), Report(ARTICLES)):
        add = "html => document.body.insertAdjacentHTML('beforeend', html)"
        page.evaluate(add, formatter.format(report)[0]["text/html"])
    first, second = (page.frame_locator("iframe").nth(at) for at in (0, 1))
    first.locator("#search").fill("babis")
    second.locator("#types >> text=Places").click()
    assert (entities(first), entities(second), page.url) == (
        ["Andrej Babis"],
        ["Prague", "Lodz"],
        "about:blank",
    )
    first.locator(".form").first.click()
    first.locator("dialog .primary").click()
    first.locator("#tab-corrections").click()
    with page.expect_download() as download:
        first.locator("text=Save names.csv").click()
    assert download.value.suggested_filename == "names.csv"


def test_the_command_and_python_write_one_page_whatever_the_shards(capsys, tmp_path):
    records = [{"id": f"<{n}>", "lang": "cs", "text": f"{CZECH} \ud83d" + " " * 50_000} for n in range(7)]
    corpus = tmp_path / "news.jsonl"
    corpus.write_text("\n".join(map(json.dumps, records)))
    article = found("cs", records[0]["text"])
    Report(article._replace(id=record["id"]) for record in records).save(tmp_path / "python.html")
    written = run(capsys, "find", corpus, "--format", "html", "--workers", 2).out
    assert written == (tmp_path / "python.html").read_text(encoding="utf-8")


def test_a_text_with_no_names_and_a_report_with_no_texts(opened):
    assert texts(opened([Article("nic", [])]), ".text") == ["nic"]
    page = opened([])
    assert page.text_content("#totals") == "0 articles · 0 mentions · 0 entities"
    for tab in "articles", "check", "entities":
        page.click(f"#tab-{tab}")
        assert page.is_visible(".empty")


def test_mentions_of_another_text_are_refused():
    with pytest.raises(JrcnormError, match="its own mentions"):
        show("Jiný text, a o něco delší než ten první.", ARTICLES[0].mentions)


def test_swapped_arguments_are_refused():
    with pytest.raises(JrcnormError, match="give an Article"):
        show(ARTICLES[0].mentions, ARTICLES[0].text)

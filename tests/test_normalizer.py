import gc
import pickle
import shutil
import subprocess
import sys
import tracemalloc
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice, product

import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from jrcnorm import JrcnormError, Normalizer, Reading
from jrcnorm.mention import MAX_DOCUMENT_CHARS
from jrcnorm.model.layers import Linear
from jrcnorm.storage.resources import Resources

CZECH = "Prezident jednal s Andrejem Babišem v Praze."


@pytest.mark.parametrize(
    ("lang", "text", "person", "place"),
    [
        ("ru", "Министр встретился с Игорем Лаптевым в Казани.", "Игорь Лаптев", "Казань"),
        ("pl", "Minister spotkał się z Markiem Wilczyńskim w Krakowie.", "Marek Wilczyński", "Kraków"),
        ("cs", CZECH, "Andrej Babiš", "Praha"),
        ("bg", "Министърът се срещна с Петър Колев в Южна Корея.", "Петър Колев", "Южна Корея"),
        ("uk", "Міністр зустрівся з Тарасом Гнатюком у Львові.", "Тарас Гнатюк", "Львів"),
        ("sl", "Minister se je sestal z Markom Zupanom v Mariboru.", "Marko Zupan", "Maribor"),
    ],
)
def test_finds_names_with_their_base_forms(shipped, lang, text, person, place):
    assert [(m.lemma, m.type) for m in shipped(lang).find(text)] == [(person, "PER"), (place, "LOC")]


def test_spans_may_nest_come_in_any_order_and_have_parts(shipped):
    text = "Он говорил о новой, но спорной реформе Министерства финансов России."
    mentions = shipped("ru").normalize_spans(text, [(61, 67), (39, 67), [(13, 18), (31, 38)]])
    assert [m.lemma for m in mentions] == ["Россия", "Министерство финансов России", "новая реформа"]
    assert [m.type for m in mentions] == ["LOC", "ORG", None]
    assert mentions[2][:3] == (13, 38, "новой реформе")


def test_a_footnote_asterisk_goes_and_quotes_stay(shipped):
    assert shipped("ru").normalize("движения «Северный ветер»*") == "движение «Северный ветер»"


def test_asterisks_of_emphasis_go(shipped):
    assert shipped("cs").normalize("**Andrejem Babišem**") == "Andrej Babiš"


def test_a_capital_that_only_starts_the_sentence_is_lowered(shipped):
    text = "Телеканал «Звезда» показал репортаж."
    assert shipped("ru").normalize_spans(text, [(0, 18)])[0].lemma == "телеканал «Звезда»"


@pytest.mark.parametrize(
    ("lang", "before", "typed", "lemma"),
    [
        ("cs", "Prezident jednal s ", unicodedata.normalize("NFD", "Andrejem Babišem"), "Andrej Babiš"),
        ("cs", "Pre\xadzident jednal s ", "Andrejem\xa0Babi\xadšem", "Andrej Babiš"),
        ("ru", "Мини\u0301стр встретился с ", "И\u0301горем Ла\u0301птевым", "Игорь Лаптев"),
        ("ru", "😀 Министр прилетел из ", "Mocквы", "Москва"),
        ("ru", "МИНИСТР ВСТРЕТИЛСЯ С ", "ИГОРЕМ ЛАПТЕВЫМ", "ИГОРЬ ЛАПТЕВ"),
        ("ru", "Министр посетил офис компании ", "Siemens", "Siemens"),
    ],
)
def test_offsets_point_into_the_callers_own_text(shipped, lang, before, typed, lemma):
    text, span = f"{before}{typed}.", (len(before), len(before + typed))
    for mentions in (shipped(lang).find(text), shipped(lang).normalize_spans(text, [span])):
        assert [m[:4] for m in mentions] == [(*span, typed, lemma)]


def test_empty_input_gives_nothing(shipped):
    czech = shipped("cs")
    assert czech.find("") == czech.find(" \n") == czech.normalize_spans("", []) == list(czech.pipe([])) == []
    assert czech.normalize("") == ""


def test_a_long_document_is_read_to_its_end(shipped):
    mentions = shipped("cs").find((CZECH + " ") * 3000)
    assert [m.lemma for m in mentions] == ["Andrej Babiš", "Praha"] * 3000
    assert mentions[-1].end == (len(CZECH) + 1) * 3000 - 2


def test_pipe_is_lazy_and_ordered(shipped):
    endless = (" " * number + CZECH for number in count())
    assert [found[0].start for found in islice(shipped("cs").pipe(endless), 3)] == [19, 20, 21]


def test_workers_threads_and_pickled_copies_agree(shipped):
    czech, texts = shipped("cs"), [f"{number}. {CZECH} Odjel do Brna." for number in range(900)]
    expected = list(czech.pipe(texts))
    assert list(czech.pipe(texts, workers=2)) == expected
    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(pickle.loads(pickle.dumps(czech)).find, texts[:100])) == expected[:100]


def test_spans_are_piped_lazily_in_order_and_through_workers(shipped):
    czech = shipped("cs")
    endless = ((" " * number + CZECH, [(number + 19, number + 35, "PER")]) for number in count())
    documents = list(islice(endless, 300))
    expected = [czech.normalize_spans(*document) for document in documents]
    assert [mention[:4] for mention in expected[2]] == [(21, 37, "Andrejem Babišem", "Andrej Babiš")]
    assert list(czech.pipe_spans(documents, workers=2)) == expected
    assert next(czech.pipe_spans(endless))[0].start == 319


def test_copies_of_a_text_do_not_share_their_spans():
    class Counting:
        def predict(self, phrases):
            return [Reading(str(sum(p.document == phrase.document for p in phrases))) for phrase in phrases]

    text = "o Hurvínkovi a Spejblovi"
    documents = [(text, [(2, 12)]), ("nic", []), (text, [(2, 12), (15, 24)])]
    piped = Normalizer("cs", classifier=Counting()).pipe_spans(documents)
    assert [[mention.lemma for mention in mentions] for mentions in piped] == [["1"], [], ["2", "2"]]


def test_earlier_documents_change_no_result(shipped):
    syllables = [consonant + vowel for consonant in "bdklmnprstvz" for vowel in "aeiou"]
    words = ["".join(parts) for parts in product(syllables, syllables, syllables[:20])]
    texts = [f"{' '.join(words[at : at + 300])} s {words[at].title()}em." for at in range(0, len(words), 300)]
    # There are more words than the guesser remembers, so they drive each other out.
    assert list(shipped("cs").pipe(texts)) == list(Normalizer("cs").pipe(reversed(texts)))[::-1]


@pytest.mark.parametrize("task", ["find", "normalize"])
def test_overlong_words_do_not_pile_up_in_the_caches(shipped, task):
    call = getattr(shipped("ru"), task)
    call("Андрей Белов")
    tracemalloc.start()
    try:
        for number in range(75):
            call(f"Андрей Б{number}{'1' * 40_000}")
        kept, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert kept < 8_000_000


def test_any_object_with_predict_is_a_classifier():
    class Shouting:
        def predict(self, phrases):
            return [Reading(phrase.text.upper(), 0.5) for phrase in phrases]

    [mention] = Normalizer("cs", classifier=Shouting()).normalize_spans("o Hurvínkovi", [(2, 12)])
    assert (mention.lemma, mention.score, mention.source) == ("HURVÍNKOVI", 0.5, "classifier")


def test_inference_imports_no_training_package():
    program = "import sys, jrcnorm; jrcnorm.Normalizer('cs').find('Praha'); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=True
    ).stdout
    assert {"torch", "nltk", "wordfreq"}.isdisjoint(modules.split())


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (
            lambda n: Normalizer("de"),
            "unknown language 'de'; choose from be, bg, bs, cs, hr, mk, pl, ru, sk, sl, sr, uk",
        ),
        (lambda n: Normalizer("cs", preset="jrc-9"), "unknown preset"),
        (lambda n: Normalizer("cs", threshold=5), "from 0 to 1"),
        (lambda n: Normalizer("cs", classifier="nowhere"), "no model at .*nowhere"),
        (lambda n: Normalizer("cs", classifier=object()), "no predict method"),
        (lambda n: Normalizer("cs", names=["nowhere.tsv"]), "nowhere.tsv"),
        (lambda n: n.normalize_spans("Praha", [(0, 6)]), r"\(0, 6\) is outside the text"),
        (lambda n: n.normalize_spans("Praha", [(-1, 2)]), "outside the text"),
        (lambda n: n.normalize_spans("Praha", [(0.5, 2)]), "is no span"),
        (lambda n: n.normalize_spans("Praha", [[]]), "is no span"),
        (lambda n: n.find(b"Praha"), "must be a str, not bytes"),
        (lambda n: list(n.pipe("Praha")), "put it in a list"),
        (lambda n: list(n.pipe_spans(["Praha"])), "give a pair of a text and its spans"),
        (lambda n: list(n.pipe_spans([("Praha", [(0, 6)])])), "outside the text"),
        (lambda n: n.find("a" * (MAX_DOCUMENT_CHARS + 1)), "split it"),
    ],
)
def test_bad_input_says_what_to_do(shipped, call, message):
    with pytest.raises(JrcnormError, match=message):
        call(shipped("cs"))


@pytest.mark.parametrize(
    ("file", "damage", "message"),
    [
        ("weights.npz", lambda data: data[:1000], "damaged"),
        ("weights.npz", lambda data: data[:5000] + bytes(100) + data[5100:], "damaged"),
        ("weights.npz", lambda data: pickle.dumps({}), "damaged"),
        ("manifest.json", lambda data: data[:-9], "damaged"),
        ("manifest.json", lambda data: data.replace(b'version": 3', b'version": 9'), "format version 9"),
    ],
)
def test_a_damaged_model_is_refused(tmp_path, file, damage, message):
    folder = shutil.copytree(Resources().classifier, tmp_path / "model")
    (folder / file).write_bytes(damage((folder / file).read_bytes()))
    with pytest.raises(JrcnormError, match=message):
        Normalizer("cs", classifier=folder)


def test_offsets_may_be_whole_numbers_with_a_point(shipped):
    spans = [(19.0, 35.0), [[19.0, 35.0]], {"start": 19.0, "end": 35.0}]
    assert {m[:4] for m in shipped("cs").normalize_spans(CZECH, spans)} == {
        (19, 35, "Andrejem Babišem", "Andrej Babiš")
    }


def test_a_date_from_another_pipeline_is_no_name(shipped):
    [mention] = shipped("pl").normalize_spans("Przyjechał 5 maja.", [(11, 17, "date")])
    assert mention.type is None


@pytest.mark.parametrize(
    ("lang", "text", "end", "lemma"),
    [
        ("bg", "Световната търговска организация избра директор.", 32, "Световна търговска организация"),
        ("ru", "Следственный отдел молчит. Мы писали в следственный отдел.", 18, "следственный отдел"),
        ("ru", "Церковь против. Об этом Церковь заявила вчера.", 7, "Церковь"),
    ],
)
def test_a_known_name_or_the_document_tells_whether_a_first_capital_stays(shipped, lang, text, end, lemma):
    assert shipped(lang).normalize_spans(text, [(0, end)])[0].lemma == lemma


@pytest.mark.parametrize("switch", [gc.enable, gc.disable])
def test_the_garbage_collector_is_left_as_it_was(shipped, switch):
    switch()
    before = gc.isenabled()
    shipped("cs").find("Přijel do Prahy.")
    after = gc.isenabled()
    gc.enable()
    assert after == before


def test_the_networks_use_one_blas_thread_and_put_the_limit_back(shipped):
    def threads():
        # SciPy, which other tests load, brings a BLAS of its own that NumPy does not use.
        pools = [pool for pool in threadpool_info() if "scipy.libs" not in pool["filepath"]]
        return {pool["num_threads"] for pool in pools if pool["user_api"] == "blas"}

    def watch(frame, event, _):
        if event == "call" and frame.f_code is Linear.__call__.__code__:
            during.update(threads())

    if not threads():
        pytest.skip("this BLAS has no limit to set")
    czech, during = shipped("cs"), set()
    with threadpool_limits(2, user_api="blas"):
        sys.setprofile(watch)
        try:
            czech.find("Přijel za Hurvínkem Spejblem.")
        finally:
            sys.setprofile(None)
        assert (during, threads()) == ({1}, {2})

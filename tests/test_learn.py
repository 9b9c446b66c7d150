from collections import Counter

import pytest
from command_line import run, write

from jrcnorm import Mention, Normalizer
from jrcnorm.learning.evidence import Evidence, Thresholds
from jrcnorm.learning.folder import VARIANTS
from jrcnorm.learning.observer import Observation
from jrcnorm.lexicon.names import LEXICON, parse_row
from jrcnorm.lexicon.suffix_rules import read_suffix_rules

CZECH = [f"Jak řekl ministr Radim Kvasnák, práce potrvají {days} dní." for days in range(5, 9)]
RUSSIAN = [f"Как заявил министр Радим Кваснак, работы займут {days} дней." for days in (5, 6)]


def learn(capsys, folder, records, *options):
    outcome = run(capsys, "learn", write(folder / "news.jsonl", records), "-o", folder / "learned", *options)
    assert outcome.status == 0, outcome.err
    return folder / "learned"


def articles(texts, lang="cs", **fields):
    return [{"lang": lang, "text": text, **fields} for text in texts]


def learned_names(folder, lang="cs"):
    return {name.name: name for name in map(parse_row, LEXICON.read(folder / lang / "names.tsv"))}


def test_a_frequent_guess_becomes_known_with_one_id_across_scripts(tmp_path, capsys):
    rare = "Jak řekl ministr Karel Vomáčka, práce skončily."
    folder = learn(capsys, tmp_path, articles([*CZECH, rare]) + articles(RUSSIAN, "ru"))
    czech, russian = learned_names(folder), learned_names(folder, "ru")
    assert (list(czech), list(russian)) == (["Radim Kvasnák"], ["Радим Кваснак"])
    assert czech["Radim Kvasnák"].id == russian["Радим Кваснак"].id != ""
    [mention] = Normalizer("cs", learned=folder).normalize_names(["Radimem Kvasnákem"])
    assert (mention.lemma, mention.source) == ("Radim Kvasnák", "lexicon")


@pytest.mark.parametrize(
    ("records", "options"),
    [
        (articles(CZECH[:1] * 5), []),
        (articles(CZECH, source="one paper"), []),
        ([{"lang": "cs", "text": t, "url": f"https://example.org/{n}"} for n, t in enumerate(CZECH)], []),
        (articles(CZECH), ["--min-languages", 2]),
        (articles(CZECH), ["--block", "Radim Kvasnák"]),
    ],
)
def test_copies_and_single_sources_make_no_name_reliable(tmp_path, capsys, records, options):
    assert learned_names(learn(capsys, tmp_path, records, *options)) == {}


def test_variants_and_suffix_rules_come_from_known_names(tmp_path, capsys):
    own = tmp_path / "own.txt"
    own.write_text("Alan Brimby\nAlan Dornby\n", encoding="utf-8")
    texts = ["Čekali na Alana Brimbyho a na Alana Dornbyho.", "Přišel Alan Brimby. Znám Alana Brimbyho."]
    folder = learn(capsys, tmp_path, articles(texts), "--names", own)
    variants = VARIANTS.read(folder / "cs" / "variants.tsv")
    assert variants[:2] == ["Alan Brimby\tAlana Brimbyho\t2", "Alan Brimby\tAlan Brimby\t1"]
    assert read_suffix_rules([folder / "cs" / "suffixes.tsv"])["by", "byho"] == pytest.approx(2 / 3, abs=1e-3)


def test_workers_change_nothing(tmp_path, capsys):
    def tables(*options):
        folder = learn(capsys, tmp_path, articles(CZECH), *options)
        return {path.name: path.read_bytes() for path in (folder / "cs").iterdir()}

    assert tables("--workers", 2) == tables()


def test_memory_is_bounded_and_frequent_names_survive():
    def observation(number):
        names = ["name:often", f"name:once-{number}"]
        mentions = [Mention(0, 1, name, name, "ORG", name, 1.0, "classifier") for name in names]
        return Observation("cs", number, str(number), mentions, Counter([("Brno", str(number))]))

    evidence = Evidence(Thresholds(), capacity=50)
    evidence.add(map(observation, range(2000)))
    assert max(len(evidence.names.counts), len(evidence.variants)) <= 50
    assert evidence.reliable_ids({}) == {"name:often"}


def test_an_unreadable_corpus_is_an_error(tmp_path, capsys):
    outcome = run(capsys, "learn", write(tmp_path / "a.jsonl", [{"body": "x"}]), "-o", tmp_path / "out")
    assert (outcome.status, "no field 'text'" in outcome.err) == (1, True)

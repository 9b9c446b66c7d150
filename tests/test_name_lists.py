import gzip
import zipfile

import pytest
from command_line import run

from jrcnorm import Normalizer
from jrcnorm.errors import JrcnormError
from jrcnorm.lexicon.lists.formats import list_rows
from jrcnorm.lexicon.names import parse_row

TABLE = "name,id,type,gender\nZdeněk Šťovíček,p1,PER,m\nHorní Lhotka,l1,LOC,\n"
JRC = [
    "1\tP\tu\tZdeňka+Šťovíčka",
    "1\tP\tu\tZdeněk+Šťovíček",
    "1\tP\tcs\tZdeňkem+Šťovíčkem",
    "1\tP\tu\tЗденеком+Штовичеком",
    "1\tP\tu\tЗденек+Штовичек",
    "1\tP\tde\tSdenek+Stowitschek",
    "1\tP\tu\t什托维切克",
    "2\tO\tu\tRada+pro+rybníky",
]


def save(folder, name, text, encoding="utf-8"):
    (folder / name).write_bytes(text.encode(encoding))
    return folder / name


def names(path, lang="cs"):
    return [parse_row(row) for row in list_rows(path, lang)]


def listed(normalizer, text):
    return [(m.text, m.lemma, m.entity_id) for m in normalizer.find(text) if m.source == "list"]


def geonames_row(number, name, alternates, population):
    cells = [number, name, name, alternates, 50.1, 14.4, "P", "PPL", "CZ", "", "", "", "", "", population]
    return "\t".join(map(str, [*cells, "", 200, "Europe/Prague", "2020-01-01"])) + "\n"


def test_listed_names_are_found_inflected_with_their_ids(tmp_path):
    cs = Normalizer("cs", names=save(tmp_path, "list.csv", TABLE))
    assert listed(cs, "Starosta jednal se Zdeňkem Šťovíčkem v Horní Lhotce.") == [
        ("Zdeňkem Šťovíčkem", "Zdeněk Šťovíček", "p1"),
        ("Horní Lhotce", "Horní Lhotka", "l1"),
    ]
    assert listed(cs, "Přišla i Zdeňka Šťovíčková.") == []


@pytest.mark.parametrize("entry", ["Пётр Ильич Завирухин", "Завирухин Пётр Ильич", "Завирухин, Пётр Ильич"])
@pytest.mark.parametrize("form", ["Петром Завирухиным", "Завирухиным Петром Ильичом", "Завирухиным Петром"])
def test_a_person_is_found_in_any_order(tmp_path, entry, form):
    ru = Normalizer("ru", names=save(tmp_path, "list.txt", entry))
    assert [found[:2] for found in listed(ru, f"Министр встретился с {form} в среду.")] == [(form, entry)]


def test_another_order_does_not_hide_a_listed_name(tmp_path):
    cs = Normalizer("cs", names=save(tmp_path, "list.csv", "name,id\nRadim Havel,a\nHavel Radim,b\n"))
    assert [m.entity_id for m in cs.normalize_names(["Radim Havel", "Havel Radim"])] == ["a", "b"]


def test_a_woman_is_not_a_case_of_a_listed_man(tmp_path):
    uk = Normalizer("uk", names=save(tmp_path, "list.csv", "name,gender\nВалерій Стефурак,ч\n"))
    assert listed(uk, "Про це повідомила Валерія Стефурак.") == []
    assert listed(uk, "Журналісти зустріли Валерія Стефурака.") != []


def test_pins_and_blocks(tmp_path):
    path = save(tmp_path, "list.csv", "name,lemma,block\nBrno,Brünn,\nPraha,,yes\n")
    mentions = Normalizer("cs", names=path).find("Ministr byl včera v Praze a dnes v Brně.")
    assert [mention.lemma for mention in mentions] == ["Brünn"]


def test_a_pinned_word_leaves_longer_names_whole(tmp_path):
    path = save(tmp_path, "list.csv", "name,type,lemma\nPetru,PER,Peter\nPeter,PER,Peter\n")
    mentions = Normalizer("sl", names=path).find(
        "Minister Peter Altmaier je odšel. Verniki so molili k Petru."
    )
    assert [mention.lemma for mention in mentions] == ["Peter Altmaier", "Peter"]


def test_the_apostrophe_that_keeps_a_cell_from_being_a_formula_is_no_part_of_it(tmp_path):
    [name] = names(save(tmp_path, "list.csv", "name,id,lemma\n'@kvasnok,'-k1,'@Kvasnok\n"))
    assert (name.name, name.id, name.lemma) == ("@kvasnok", "-k1", "@Kvasnok")


@pytest.mark.parametrize(
    ("file", "text", "encoding"),
    [
        ("a.csv", TABLE.replace(",", ";").replace("\n", "\r\n"), "utf-8-sig"),
        ("a.txt", TABLE.replace(",", "\t"), "utf-16"),
        ("a.csv", "Watch list\n\n" + TABLE.replace("name,id", " Name , ID") + ",,,\n", "utf-8"),
        (
            "a.csv",
            TABLE.replace("PER,m", "Osoba,Muž").replace("LOC,", "city,-").replace("gender", "Sex"),
            "utf-8",
        ),
    ],
)
def test_a_table_as_people_save_it(tmp_path, file, text, encoding):
    assert names(save(tmp_path, file, text, encoding)) == names(save(tmp_path, "clean.csv", TABLE))


def test_a_workbook(tmp_path):
    pytest.importorskip("python_calamine")
    book = pytest.importorskip("openpyxl").Workbook()
    for row in (["Watch list"], ["Name", "ID"], ["Brno", 17]):
        book.active.append(row)
    book.save(tmp_path / "list.xlsx")
    assert [name[:2] for name in names(tmp_path / "list.xlsx")] == [("Brno", "17")]


def test_a_plain_list_has_comments_and_commas(tmp_path):
    path = save(tmp_path, "list.txt", '# firms\n\n Lesy,  s. p. \r\n"Brno"\n')
    assert [name.name for name in names(path)] == ["Lesy, s. p.", "Brno"]


def test_a_row_applies_to_its_languages(tmp_path):
    path = save(tmp_path, "list.tsv", "name\tlang\nPraha\tCZ\nPraga\tpl, Slovene\nPrague\ten\nNATO\t\n")
    assert [[name.name for name in names(path, lang)] for lang in ("cs", "sl")] == [
        ["Praha", "NATO"],
        ["Praga", "NATO"],
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,type\nBrno,LOC\nPraha,LOC,x\n,PER\n", "line 3: 3 cells.*line 4: no name"),
        ("name,gender\nBrno,x\n", "line 2: unknown gender"),
        ("name,id\nLesy, s. p.,7\n", "line 2: 3 cells"),
        ("Brno,1\nPraha,2\n", "no header with a column 'name'"),
        ("name,id\n", "no names"),
    ],
)
def test_a_bad_list_says_where_and_why(tmp_path, text, message):
    with pytest.raises(JrcnormError, match=message):
        names(save(tmp_path, "list.csv", text))


def test_another_encoding_works_as_the_message_says(tmp_path, capsys):
    path = save(tmp_path, "list.csv", TABLE, "cp1250")
    with pytest.raises(JrcnormError, match="jrcnorm compile --encoding"):
        names(path)
    assert run(capsys, "compile", path, "--encoding", "cp1250", "-o", tmp_path / "out.tsv.gz").status == 0
    assert names(tmp_path / "out.tsv.gz") == names(save(tmp_path, "clean.csv", TABLE))


def test_compile_keeps_its_input_and_a_damaged_output_is_refused(tmp_path, capsys):
    path, compiled = save(tmp_path, "list.tsv", "Brno\n"), tmp_path / "out.tsv"
    assert run(capsys, "compile", path, "-o", path).status == 1
    assert path.read_text() == "Brno\n"
    run(capsys, "compile", path, "-o", compiled)
    compiled.write_bytes(compiled.read_bytes()[:-6])
    with pytest.raises(JrcnormError, match="damaged"):
        names(compiled)


def test_jrc_names_are_folded_and_give_ids(tmp_path):
    path = tmp_path / "entities.gz"
    path.write_bytes(gzip.compress("\r\n".join(["#", *JRC, ""]).encode()))
    assert [(name.name, name.id, name.type, name.listed) for name in names(path)] == [
        ("Zdeněk Šťovíček", "jrc:1", "PER", False),
        ("Зденек Штовичек", "jrc:1", "PER", False),
        ("Rada pro rybníky", "jrc:2", "ORG", False),
    ]
    [mention] = Normalizer("cs", names=path).find("Včera to řekl ministr Zdeněk Šťovíček.")
    assert mention.entity_id == "jrc:1"


def test_a_cut_dump_is_reported_with_its_line(tmp_path):
    with pytest.raises(JrcnormError, match="line 3: not a row of JRC-Names"):
        names(save(tmp_path, "entities.txt", f"#\n{JRC[0]}\n1\tP"))


def test_geonames_prefers_the_populous_place_and_skips_codes(tmp_path):
    rows = geonames_row(1, "Lhotka", "", 40) + geonames_row(2, "Lhotka", "LHK,lhwtka,Лготка", 900)
    with zipfile.ZipFile(tmp_path / "CZ.zip", "w") as archive:
        archive.writestr("readme.txt", "About this dump")
        archive.writestr("CZ.txt", rows)
    assert [name[:3] for name in names(tmp_path / "CZ.zip")] == [
        ("Lhotka", "geonames:2", "LOC"),
        ("Лготка", "geonames:2", "LOC"),
    ]


def test_geonames_alternate_names_go_by_language(tmp_path):
    rows = [(7, "link", "https://example.org/Lhotka", ""), (7, "cs", "Lhotka", ""), (8, "cs", "Lhotka", "1")]
    rows.append((8, "pl", "Ligotka", ""))
    text = "".join("1\t{}\t{}\t{}\t{}\t\t\t\t\t\n".format(*row) for row in rows)
    assert [name[:2] for name in names(save(tmp_path, "alternateNamesV2.txt", text))] == [
        ("Lhotka", "geonames:8")
    ]


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("a.json", '["Zdeněk Šťovíček", "Horní Lhotka"]'),
        ("a.json", '{\n "watched": [{"Name": "Zdeněk Šťovíček"}, "Horní Lhotka"]\n}'),
        ("a.jsonl", '{"name": "Zdeněk Šťovíček", "id": null}\n{"name": "Horní Lhotka"}\n'),
        ("a.txt", "- Zdeněk Šťovíček\n1. Horní Lhotka\n"),
        ("a.txt", "• Zdeněk Šťovíček,\n2) Horní Lhotka;\n"),
        ("a.txt", "Zdeněk Šťovíček  # starosta\nHorní Lhotka\n"),
        ("a.txt", "Zdeněk Šťovíček\nName\nHorní Lhotka\n"),
        ("a.csv", "Watch list\n\nJméno\nZdeněk Šťovíček\nHorní Lhotka\n"),
        ("a.csv", "name,surname,type\nZdeněk,Šťovíček,\nHorní Lhotka,,LOC\n"),
        ("a.csv", "Příjmení;Jméno\nŠťovíček;Zdeněk\n;Horní Lhotka\n"),
        ("a.csv", "name,first_name,last_name\nZdeněk Šťovíček,Zdeněk,Šťovíček\nHorní Lhotka,,\n"),
    ],
)
def test_a_list_as_people_type_it(tmp_path, file, text):
    assert [name.name for name in names(save(tmp_path, file, text))] == ["Zdeněk Šťovíček", "Horní Lhotka"]


@pytest.mark.parametrize(
    ("file", "text", "message"),
    [
        ("a.txt", "Zdeněk Šťovíček, Horní Lhotka, Jana Kvasnáková", "line 1: commas"),
        ("a.txt", "Zdeněk Šťovíček, Horní Lhotka", "line 1: commas"),
        ("a.csv", "name,surname\nJana,\n", "'Jana' has no surname"),
        ("a.jsonl", '{"title": "Brno"}', "no header with a column 'name'"),
        ("a.json", '["Brno", "Pra', "JSON"),
        ("a.xml", '<?xml version="1.0"?>\n<sdnList/>', "get the list as CSV"),
    ],
)
def test_a_list_that_could_never_match_is_refused(tmp_path, file, text, message):
    with pytest.raises(JrcnormError, match=message):
        names(save(tmp_path, file, text))


def test_a_number_or_a_remark_may_belong_to_a_name(tmp_path):
    listed = names(save(tmp_path, "a.txt", "1. FC Slovácko\nRada pro rybníky (RPR)\n"))
    assert [name.name for name in listed] == [
        "1. FC Slovácko",
        "Rada pro rybníky (RPR)",
        "Rada pro rybníky",
        "RPR",
    ]


NULLS = "-0- ," * 7
PUBLISHED = {
    "targets.simple.csv": (
        'id,schema,name,aliases,countries\nx7,Person,"ZAVIRUKHIN, Pyotr","Petr Zavirukhin;彼得",ru\n'
        "x8,Vessel,BERKUT,,ru\nx9,Spaceship,Zarya Two,,\n"
    ),
    "entities.ftm.json": (
        '{"id": "x7", "caption": "ZAVIRUKHIN, Pyotr", "schema": "Person", '
        '"properties": {"name": ["Petr Zavirukhin"], "gender": ["male"]}}\n'
        '{"id": "a1", "caption": "Moscow", "schema": "Address", "properties": {"full": ["Moscow"]}}\n'
        '{"id": "x8", "caption": "BERKUT", "schema": "Vessel", "properties": {"name": ["BERKUT"]}}\n'
    ),
    "sdn.csv": (
        f'7,"ZAVIRUKHIN, Pyotr","individual","RUSSIA",{NULLS}"DOB 1960; Gender Male."\r\n'
        f'8,"BERKUT","vessel","RUSSIA",{NULLS}-0- \r\n\x1a'
    ),
    "alt.csv": '7,31,"aka","ZAVIRUKHIN, Pyotr",-0- \r\n8,32,"fka","BERKUT",-0- \r\n\x1a',
    "eu.csv": (
        "\ufefffileGenerationDate;Entity_LogicalId;Entity_SubjectType;NameAlias_WholeName;NameAlias_Gender\n"
        "01/01/2026;7;P;Pyotr ZAVIRUKHIN;M\n01/01/2026;7;P;Petr Zavirukhin;\n01/01/2026;7;P;;\n01/01/2026;8;E;BERKUT;\n"
    ),
}


@pytest.mark.parametrize(
    ("file", "prefix"), list(zip(PUBLISHED, ["x", "x", "ofac:", "ofac:", "eu:"], strict=True))
)
def test_sanctions_lists_as_published_and_compiled(tmp_path, capsys, file, prefix):
    path = save(tmp_path, file, PUBLISHED[file])
    mentions = Normalizer("ru", names=path, listed_only=True).find(
        "Суд вызвал Петра Завирухина, владельца танкера «Беркут»."
    )
    assert [mention.entity_id for mention in mentions] == [f"{prefix}7", f"{prefix}8"]
    assert run(capsys, "compile", path, "-o", tmp_path / "out.tsv").status == 0
    assert names(tmp_path / "out.tsv") == names(path)


def test_aliases_report_the_main_name(tmp_path):
    path = save(tmp_path, "a.csv", "name,aliases,alias 2\nRada pro rybníky,Rybniční rada|RPR,Rybnikrada\n")
    assert {(name.name, name.lemma) for name in names(path)[1:]} == {
        (alias, "Rada pro rybníky") for alias in ("Rybniční rada", "RPR", "Rybnikrada")
    }


def test_a_compiled_list_is_read_by_url(tmp_path, capsys):
    path, compiled = save(tmp_path, "list.csv", TABLE), tmp_path / "out.tsv.gz"
    run(capsys, "compile", path, "-o", compiled)
    assert names(compiled.as_uri()) == names(path)


def test_jrc_names_do_not_depend_on_the_order_and_id_0_is_no_entity(tmp_path):
    rows = [
        *JRC,
        "3\tP\tu\tPetra+Lhota",
        "3\tP\tu\tPetro+Lhoto",
        "0\tP\tu\tJan+Pokorný",
        "0\tP\tu\tJana+Pokorná",
    ]
    forwards, backwards = (names(save(tmp_path, "jrc.txt", "\n".join(order))) for order in (rows, rows[::-1]))
    assert forwards == backwards
    assert [name[:2] for name in forwards[:2]] == [("Jan Pokorný", ""), ("Jana Pokorná", "")]


def test_geonames_prefers_a_town_to_its_municipality_but_not_to_a_state(tmp_path):
    places = [
        ("Celje", "A\tADM1", 49_000),
        ("Celje", "P\tPPLA", 37_000),
        ("Mali", "P\tPPL", 900_000),
        ("Mali", "A\tPCLI", 0),
    ]
    rows = [
        geonames_row(at, name, "", people).replace("P\tPPL", kind)
        for at, (name, kind, people) in enumerate(places)
    ]
    assert [name[:2] for name in names(save(tmp_path, "SI.txt", "".join(rows)))] == [
        ("Celje", "geonames:1"),
        ("Mali", "geonames:3"),
    ]

"""Reading a class list as schools export it."""

import csv
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import write
from workbooks import ods, xlsx

from pnp.errors import PnpError
from pnp.project.class_list import read_class_list
from pnp.project.names import Name, told_apart

FOUR = ["Mia", "Zoë", "Ben", "José"]


def read(content, *languages):
    path = content if isinstance(content, Path) else write("class.csv", content)
    return read_class_list(path, Path(), *languages)


def names(content, *languages):
    return [player.name for player in read(content, *languages).players]


def refusal(content):
    with pytest.raises(PnpError) as error:
        read(content)
    return str(error.value)


@pytest.mark.parametrize(
    "text",
    [
        "Mia\nZoë\nBen\nJosé",
        "\n Mia \n\nZoe\u0308\r\nBen\u00a0\rJosé\n\n\x1a",
        "NAME\nMia\nZoë\nBen\nJosé\n",
        "Class 4b, autumn\n\nStudent name\nMia\nZoë\nBen\nJosé\n",
        "Pupils\nMia\nZoë\nBen\nJosé\n",
        '```csv\nname\n"Mia\n"\nZoë\nBen\nJosé\n```\n',
        "1. Mia\n2. Zoë\n3. Ben\n4. José\n",
        "1,Mia\n2,Zoë\n3,Ben\n4,José\n",
        "Mia;;\nZoë;;\n;;\nBen;;\nJosé;;\n",
        "Smith, Mia\nO'Neil, Zoë\nvan der Berg, Ben\nGarcía López, José\n",
        'name\nSmith, Mia\n"Ng, Zoë"\nKay,Ben\nJosé\n',
        'id,Name,notes\n1,"Smith, Mia","two\nlines"\n2,Zoë,"a ""b"""\n3, Ben ,5" tall\n4,José\n',
        "Name:;Class 4b\n;;\nNr;Name;Vorname\n1;Smith;Mia\n2;Ng;Zoë\n3;Kay;Ben\n4;Ruiz;José\n5;;\n",
        "Last Name\tFirst_Name\tPhoto\nSmith\tMia\tyes\nNg\tZoë\tno\nKay\tBen\t\nRuiz\tJosé\tyes\n",
        "sep=;\nfirst name;parent name\nMia;A, B\nZoë;C, D\nfirst name;parent name\nBen;E\nJosé;F\n",
        "Name,First name\nMia Smith,Mia\nZoë Ng,Zoë\nBen Kay,Ben\nJosé Ruiz,José\n",
        "Legal first name,Preferred name\nAmelia,Mia\nZoë,Zoë\nBenjamin,Ben\nJosé,José\n",
        "first name,preferred name\nAmelia,Mia\nZoë,\nBenjamin,Ben\nJosé,\n",
    ],
)
def test_layouts_give_the_same_players_and_no_warning(text):
    assert (names(text), read(text).warnings) == (FOUR, ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_encodings_and_delimiters(encoding, delimiter):
    data = "".join(f"{name}{delimiter}4b\r\n" for name in ["Name", *FOUR]).encode(encoding)
    assert (names(data), read(data).warnings) == (FOUR, ())


CODE_PAGES = [
    ("cp1250", "pl", "Łukasz Małgorzata Michał Zośka"),
    ("cp1250", "cs", "Jiří Tomáš Eliška Ondřej"),
    ("cp1254", "tr", "Ayşe Çağla Işıl İpek Gökçe Barış Çağrı"),
    ("cp1251", "ru", "Иван Мария Ольга Дмитрий"),
    ("cp1253", "el", "Γιώργος Μαρία Ελένη Νίκος"),
    ("cp1255", "he", "נועה דוד יוסף תמר"),
    ("cp1256", "ar", "محمد فاطمة علي مريم"),
    ("cp932", "ja", "山田太郎 さくら 佐藤花子 健太"),
    ("gbk", "zh-Hans", "王伟 李娜 张敏 刘洋"),
    ("cp950", "zh-Hant", "陳怡君 林志明 黃雅婷 張家豪"),
    ("cp949", "ko", "김민준 이서연 박지훈 최유나"),
    ("cp874", "th", "สมชาย มาลี สุดา อนันต์"),
]


@pytest.mark.parametrize(("code_page", "language", "text"), CODE_PAGES)
def test_code_page_of_the_kits_language_is_read_with_a_warning(code_page, language, text):
    data = text.replace(" ", "\n").encode(code_page)
    assert names(data, language) == text.split()
    (warning,) = read(data, language).warnings
    assert text.split()[0] in warning.cause
    assert "class.encoding" in warning.fix


@pytest.mark.parametrize(
    ("code_page", "text"),
    [(code_page, text) for code_page, _, text in CODE_PAGES[3:]] + [("cp1252", "José Al"), ("cp1252", "Zoë")],
)
def test_code_page_of_another_script_is_read_in_an_english_kit(code_page, text):
    assert names(text.replace(" ", "\n").encode(code_page), "en") == text.split()


@pytest.mark.parametrize("save", [lambda rows: xlsx("a.xlsx", rows), lambda rows: ods("a.ods", rows)])
def test_workbook_with_a_title_and_an_offset_names_its_true_rows(save):
    rows = [[], [None, "Class 4b"], [], [None, "Name", "Colour"], [None, "Mia", "Navy"], [], [None, 7]]
    players = read(save(rows)).players
    assert [(p.name, p.color, p.location.key) for p in players] == [
        ("Mia", (0, 0, 128 / 255), "row 5"),
        ("7", None, "row 7"),
    ]


def test_first_sheet_with_names_is_read_and_the_next_is_named():
    path = xlsx("a.xlsx", [["Read me"]], A=[["name"], ["Mia"]], B=[["name"], ["Ben"]], C=[])
    assert names(path) == ["Mia"]
    assert 'only the sheet "A" is read, not "B"' in str(read(path).warnings[0])


def test_content_beats_the_files_ending():
    assert (
        names(xlsx("a.xlsx", [["Mia"]]).rename("a.csv"))
        == names(write("b.xls", "name\tx\nMia\t1"))
        == ["Mia"]
    )


def test_names_that_look_like_code_stay_as_typed():
    typed = ["=SUM(A1, B1)", "=1+1", "**Mia**", "{x}", "<b>Ben</b>", "@Al", "Tom & Jo"]
    assert names("\n".join(typed)) == names(xlsx("a.xlsx", [[name] for name in typed])) == typed


def test_same_first_names_get_as_much_of_the_last_as_they_need():
    text = "first name,last name\nMia,Smith\nMia,Stone\nmia,de Kok\nBen,Kay\n太郎,山田\nAl,Ng\nAl,Ng\n"
    assert names(text) == ["Mia Smith", "Mia Stone", "mia K.", "Ben", "山田太郎", "Al Ng 1", "Al Ng 2"]
    (warning,) = read(text).warnings
    assert warning.key == "rows 7, 8"


@given(st.lists(st.builds(Name, st.sampled_from(["Al", "AL", "Al 1", "Al B."]), st.text("Bb ", max_size=2))))
def test_no_two_players_are_called_the_same(given_names):
    called = told_apart(given_names)
    assert len({name.casefold() for name in called}) == len(given_names)
    assert all(name.startswith(own.first) for name, own in zip(called, given_names, strict=True))


@pytest.mark.slow
@given(
    st.lists(st.from_regex(r'[A-Z]x[a-z;"é]{0,6}', fullmatch=True), min_size=1, unique_by=str.casefold),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_ALL, csv.QUOTE_MINIMAL]),
    st.text(',;\t"\n a', max_size=8),
)
def test_whatever_a_csv_writer_wrote_is_read_back(typed, delimiter, quoting, note):
    writer = csv.writer(file := io.StringIO(), delimiter=delimiter, quoting=quoting)
    writer.writerows([["note", "name"], *([note, name] for name in typed)])
    assert names(file.getvalue()) == typed


def test_rows_that_are_left_out_are_named():
    found = read("Class 4b\nMia\nBen\nTotal: 2\n")
    assert [player.name for player in found.players] == ["Mia", "Ben"]
    assert [warning.key for warning in found.warnings] == ["row 1"]
    assert [row.row for row in found.left_out] == [1, 4]
    assert [warning.key for warning in read("name,color\nMia,\n,red\n").warnings] == ["row 3"]


def test_pictures_are_found_beside_the_list_or_in_the_project():
    beside, project = write("lists/Photos/Mia.JPG", "x"), write("ben.png", "x")
    path = write("lists/a.csv", "name,picture\nA,photos\\mia.jpg\nB,ben.png\nC,Photos/mia\nD,text:🦊\nE,\n")
    *files, words, nothing = (player.art for player in read(path).players)
    assert (files, words.text, nothing) == ([beside, project, beside], "🦊", None)


@pytest.mark.parametrize(
    ("content", "said"),
    [
        ("", "the list is empty"),
        (" \n,,\n,,\n", "the list is empty"),
        ("name,picture\n", "the list is empty"),
        ("Mia;Lee\nBen;Ott\n", 'Row 1 has A "Mia", B "Lee". Choose it in pnp.toml, as in class.column'),
        ("color\nred\n", 'Row 1 has A "color"'),
        ("name,Name\nMia,Ben\n", 'The headings in row 1 are A "name", B "Name"'),
        ("name,picture\nMia,\n\nBen,ben.jpg\n", 'class.csv: row 4: there is no picture "ben.jpg"'),
        ("name,colour\nMia,reddish\n", "class.csv: row 2: expected a colour"),
        ('name,x\nMia,1\n"Ben,2\nAva,3\n', "row 3: a quotation mark is never closed"),
        ("name\n" + "M" * 121, "row 2: this is 121 characters long"),
        ("name\nMi\x07a", "row 2: U+0007"),
        ("".join(f"Kid {n}\n" for n in range(1001)), "over 1,000 players"),
        ("a\n" * 900_000, "over 1,000 players"),
        ("a\n" * 1_100_000, "over the limit of 2 MB"),
        ("<html><table><tr><td>Mia", "a web page"),
        (b"%PDF-1.7\n", "neither a workbook nor text"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged workbook"),
    ],
    ids=lambda value: str(value)[:24],
)
def test_bad_list_is_refused_with_its_cause(content, said):
    assert said in refusal(content)


def test_a_thousand_players_are_allowed():
    assert len(names("name\n" + "".join(f"Kid {n}\n" for n in range(1000)))) == 1000


def test_workbook_that_is_cut_short_is_damaged():
    assert "damaged workbook" in refusal(xlsx("a.xlsx", [["Mia"]]).read_bytes()[:2000])


def test_small_workbook_that_claims_every_cell_is_refused():
    workbook = openpyxl.Workbook()
    workbook.active["A1"] = workbook.active["XFD1048576"] = "Mia"
    workbook.save("a.xlsx")
    assert "too large" in refusal(Path("a.xlsx"))


def test_workbook_that_unpacks_to_too_much_is_refused():
    with zipfile.ZipFile(path := xlsx("a.xlsx", [["Mia"]]), "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/more.xml", bytes(61_000_000))
    assert "too large" in refusal(path)


SIDE_BY_SIDE = """Class 5b
No;First name;Last name;;No;First name;Last name
1;Mia;Lee;;3;Ben;Kay
2;Zoë;Ng;;4;José;Ruiz
"""


def test_blocks_side_by_side_are_one_list_and_a_warning_says_so():
    found = read(SIDE_BY_SIDE)
    assert [(player.name, player.row) for player in found.players] == list(
        zip(FOUR, [3, 4, 5, 6], strict=True)
    )
    assert "from column E on counts as rows 5, 6" in str(*found.warnings)


def test_choosing_one_block_warns_that_the_other_is_not_read(run):
    write("class.csv", SIDE_BY_SIDE)
    write("pnp.toml", 'players = "class.csv"\nclass.column = "B"')
    said = run("build", "--only", "tournament").stderr
    assert "2 players" in said and "only these columns are read" in said


def test_row_that_differs_where_the_rest_agree_gets_a_warning():
    pupils = "".join(f"{first} {last},Student\n" for first in FOUR for last in ("Lee", "Ott"))
    (warning,) = read(f"Name,Role\n{pupils}Helen Marsh,Teacher\n").warnings
    assert "Helen Marsh" in warning.cause and "class.skip = [10]" in warning.fix


def test_reports_cover_sheet_is_passed_over_for_the_one_with_the_class():
    cover = [["Report", "Class Register"], ["Run by", "Helen Marsh"], ["School", "Oakfield Primary"]]
    assert names(xlsx("class.xlsx", cover, B5=[["Name"], *([name] for name in FOUR)])) == FOUR

"""Class lists in the shapes that schools give them: the right children, or a word on what was doubted."""

from pathlib import Path

import openpyxl
import pytest
from class_lists import made_list
from click.testing import CliRunner
from reading import LANGUAGES, write
from workbooks import ods, xlsx

from pnp.cli import cli
from pnp.errors import PnpError
from pnp.project.class_list import UnclearList, list_of_settings
from pnp.project.list_rows import Reason
from pnp.project.settings import settings_from

SEEDS = range(200)


def read(content, lang="en", **overruled):
    path = content if isinstance(content, Path) else write("class.csv", content)
    return list_of_settings(settings_from({"players": str(path), "lang": lang, "class": overruled}, Path()))


def names(content, **overruled):
    return [player.name for player in read(content, **overruled).players]


def said(content, **overruled):
    return " ".join(map(str, read(content, **overruled).warnings))


def refusal(content, **overruled):
    with pytest.raises(PnpError) as error:
        read(content, **overruled)
    return str(error.value)


@pytest.mark.slow
def test_changed_list_reads_right_or_says_what_it_doubted():
    right = 0
    for seed in SEEDS:
        made = made_list(seed)
        found = read(Path(made.file))
        rows = [player.row for player in found.players]
        if [player.name for player in found.players] == made.names:
            right += 1
            assert (rows, [row.row for row in found.left_out]) == (made.rows, made.other_rows), seed
        else:
            assert any("class." in warning.fix for warning in found.warnings), seed
    assert right >= 0.85 * len(SEEDS)


def test_class_table_puts_any_changed_list_right():
    for seed in SEEDS[::4]:
        made = made_list(seed)
        found = read(
            Path(made.file), column=made.columns, skip=made.other_rows + made.heading, keep=made.rows
        )
        assert ([player.name for player in found.players], found.warnings) == (made.names, ()), seed


# For each language: a heading of whole names, and those of first and last names.
HEADINGS = {
    "en": ("Student", "Given Name", "Pupil's surname"),
    "ar": ("اسم الطالب", "الاسم الأول", "اسم العائلة"),
    "bn": ("শিক্ষার্থীর নাম", "প্রথম নাম", "পদবি"),
    "de": ("Schüler/in", "Vorname", "Familienname"),
    "el": ("ΟΝΟΜΑΤΕΠΩΝΥΜΟ ΜΑΘΗΤΗ", "Όνομα", "Επώνυμο"),
    "es": ("Alumno/a", "Nombre", "Apellidos"),
    "fa": ("نام و نام خانوادگی", "نام", "نام خانوادگي"),
    "fr": ("Nom de l’élève", "Prénom", "NOM"),
    "he": ("שם התלמיד/ה", "שם פרטי", "שם משפחה"),
    "hi": ("विद्यार्थी का नाम", "पहला नाम", "उपनाम"),
    "id": ("Nama Siswa", "Nama Depan", "Nama Belakang"),
    "it": ("Nome dell'alunno", "Nome", "Cognome"),
    "ja": ("児童氏名", "名", "姓"),
    "ko": ("학생 이름", "이름", "성"),
    "nl": ("Naam leerling", "Voornaam", "Achternaam"),
    "pl": ("Imię i nazwisko ucznia", "Imię", "Nazwisko"),
    "pt-BR": ("Nome do Aluno", "Nome", "Sobrenome"),
    "ru": ("Ф.И.О. ученика", "Имя", "Фамилия"),
    "th": ("ชื่อ-นามสกุล", "ชื่อ", "นามสกุล"),
    "tr": ("ÖĞRENCİNİN ADI SOYADI", "Adı", "Soyadı"),
    "uk": ("П.І.Б.", "Імʼя", "Прізвище"),
    "vi": ("Họ và tên học sinh", "Tên", "Họ đệm"),
    "zh-Hans": ("学生姓名", "名", "姓"),
    "zh-Hant": ("學生姓名", "名", "姓氏"),
}


@pytest.mark.parametrize("lang", LANGUAGES)
def test_headings_are_known_in_each_language(lang):
    whole, first, last = HEADINGS[lang]
    one = read(f"Qqq;{whole}\nOak;Mia Lee\nElm;Ben Ott\n")
    two = read(f"{last};Qqq;{first}\nLee;Oak;Mia\nOtt;Elm;Ben\n")
    assert [player.name for player in one.players + two.players] == ["Mia Lee", "Ben Ott", "Mia", "Ben"]
    assert one.warnings == two.warnings == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Last name, First name"\nLee Mia\n"Ott, Ben"\n', "Mia|Ben"),
        ("NOM Prénom\nDE LA TOUR Marie Anne\nPETIT Noé\n", "Marie Anne|Noé"),
        ("Nr;Name, Vorname\n1;Weiß, Özlem\n2;Roth Jörg\n", "Özlem|Jörg"),
        ("First name and last name\nMia Lee\nBen Ott\n", "Mia Lee|Ben Ott"),
        ("Student Last,Student First Middle\nLee,Mia\nOtt,Ben\n", "Mia|Ben"),
        ("First,Last,Chosen name\nMargaret,Lee,Peggy\nBen,Ott,\n", "Peggy|Ben"),
        ("Name,Goes by\nMargaret Lee,Peg\nPeg Ott,Peg\n", "Peg L.|Peg O."),
        ("Name\nOtt Jr., Ben\nLee, Al, IV\nSam Kay Jr.\nJo Ng, Sr.\n", "Ben|Al|Sam Kay|Jo Ng"),
        ('Name\nLee, Margaret "Peg"\nOtt, Ben (Benji)\nNg, Al (new)\n', "Peg|Benji|Al"),
        ("Name\nLee, Mia (Oak)\nOtt, Ben (Oak)\nNg, Al (Oak)\n", "Mia|Ben|Al"),
        ('Name,x\n"""Lee, Mia""",1\n', "Mia"),
        ("1) Mia\n2.Ben\n10 - Al\n11 Jo\n", "Mia|Ben|Al|Jo"),
        ("•\tMia Lee\n•\tBen Ott\n", "Mia Lee|Ben Ott"),
        ("- Mia\n• Ben\nAl\nJo\n", "Mia|Ben|Al|Jo"),
        ("Mia Lee (20417)\nBen Ott (20418)\n", "Mia Lee|Ben Ott"),
        ("Group 1\nGroup 2\nGroup 3\n", "Group 1|Group 2|Group 3"),
        ("Mia 1\nBen\nMia 2\nAl\n", "Mia 1|Ben|Mia 2|Al"),
        ("Mia\nFirst\nBen\nSum Yi\n", "Mia|First|Ben|Sum Yi"),
        ("Klas Holm\nPage\nSum\nAl Grade\n", "Klas Holm|Page|Sum|Al Grade"),
        ("Kidad\nMia\n", "Kidad|Mia"),
        ("studentname,legallastname\nMia,Lee\n", "Mia"),
        ("Student,Name\n1001,Mia\n1002,Ben\n", "Mia|Ben"),
        ("name,class\nMia Lee,4b\nBen Ott,\nAl Ng,4b\n", "Mia Lee|Ben Ott|Al Ng"),
        ("id,name,,\n1,Mia,,\n2,Ben,code,room\n3,Al,1,Oak\n", "Mia|Ben|Al"),
        ("Name:,Mrs Kay\nRoom:,7\n\nNo.,Pupil\n1,Mia\n2,Ben\n", "Mia|Ben"),
        ('Student,ID,Login,Quiz\n  Points Possible,,,10\n"Lee, Mia",1,ml,9\n"Student, Test",9,t,\n', "Mia"),
        (
            "First,Last,Known as\nKay,Lee,Kit\nBen,Ott,-\nAl,Ng,N/A\nJo,Ray,none\nNat,Wu,Na\n",
            "Kit|Ben|Al|Jo|Na",
        ),
        ("First,Last\nMia,-\nMia,Null\nAl,Ng\n", "Mia|Mia N.|Al"),
        ("No,Name,Class\n1,Mia,4b\n2,-,\n3,Al,4b\n4,0,\n5,Jo,4b\n", "Mia|Al|Jo"),
        ("Mia\n-----\nBen\nAl\n", "Mia|Ben|Al"),
        ("| Name | Class |\n|:---|---|\n| Mia Lee | 4b |\n| Ben Ott | 4b |\n", "Mia Lee|Ben Ott"),
        ("Name\n0\n1\n2\n", "0|1|2"),
        ("1. Mia\n2) Ben\nAl\nJo\nSam\n", "Mia|Ben|Al|Jo|Sam"),
        ('Mia Lee <mia@example.org>\n"Ott, Ben" <ben@example.org>\nAl Ng\n', "Mia Lee|Ben|Al Ng"),
        ("No,Name,,Class\n,Last,First,\n1,Lee,Mia,4b\n2,Ott,Ben,4b\n", "Mia|Ben"),
        ("Name,\nMia Lee,needs glasses\nBen Ott,sits in front\n", "Mia Lee|Ben Ott"),
        ("Name,Teacher\nMia,Mrs Kay\nBen,Mr Fox\n", "Mia|Ben"),
        ("Name,Role\nMrs Kay,Teacher\nMr Fox,Teacher\n", "Mrs Kay|Mr Fox"),
    ],
)
def test_names_are_tidied_and_found_without_a_doubt(text, expected):
    assert (names(text), said(text)) == (expected.split("|"), "")


@pytest.mark.parametrize(
    ("text", "guess", "overruled", "meant"),
    [
        ("First\nMia\nBen\n", "Mia Ben", {"keep": [1]}, "First Mia Ben"),
        ("Mia\nName\nBen\n", "Ben", {"keep": [1, 2]}, "Mia Name Ben"),
        ("Mia\nBen\nSum\n", "Mia Ben Sum", {"skip": [3]}, "Mia Ben"),
        ("Adi\nMia\nBen\n", "Adi Mia Ben", {"skip": [1]}, "Mia Ben"),
        ("Mia\nBen\nTotal\n", "Mia Ben", {"keep": [3]}, "Mia Ben Total"),
        ("Owls\n\nA\nB\nC\nD\nE\n", "Owls A B C D E", {"skip": [1]}, "A B C D E"),
        ("Mia, Lee\nAl, Ng\n", "Lee Ng", {"column": ["A", "B"]}, "Mia Al"),
        ("Surname,Qqq\nLee,Mia\nNg,Al\n", "Lee Ng", {"column": ["Qqq", "A"]}, "Mia Al"),
        ("Lee, Mia\nNg, Al\n", "Mia Al", {"column": "A"}, "Mia Al"),
        ("No,Name,,Class\n1,Lee,Mia,4b\n2,Ng,Al,4b\n", "Lee Ng", {"column": ["C", "B"]}, "Mia Al"),
        ("Name,Child\nSue,Mia\nTom,Al\n", "Sue Tom", {"column": "B"}, "Mia Al"),
        ("Name,What is your child's name?\nSue,Mia\nTom,Al\n", "Sue Tom", {"column": "B"}, "Mia Al"),
        ("No,Name\n1,2\n1,Mia\n2,Al\n", "2 Mia Al", {"skip": [2]}, "Mia Al"),
        ("Last,First,Quiz\nDue,,3\nLee,Mia,9\nNg,Al,7\n", "Due Mia Al", {"skip": [2]}, "Mia Al"),
        ("Name,Role\nSue,Teacher\nMia,Student\nAl,Student\n", "Sue Mia Al", {"skip": [2]}, "Mia Al"),
        ("Name\nMrs.Kay\nMia\nAl\n", "Mrs.Kay Mia Al", {"skip": [2]}, "Mia Al"),
        (
            "Qqq,Zzz,Www\n1,Mia,Oak\n2,Al,Oak\n3,Jo,Oak\n4,Bo,Oak\n",
            "Mia Al Jo Bo",
            {"column": "zzz"},
            "Mia Al Jo Bo",
        ),
    ],
)
def test_doubt_names_the_key_that_settles_it(text, guess, overruled, meant):
    (key,) = overruled
    assert names(text) == guess.split()
    assert f"class.{key} = " in said(text)
    assert (names(text, **overruled), said(text, **overruled)) == (meant.split(), "")


@pytest.mark.parametrize("save", [xlsx, ods])
def test_hidden_rows_are_left_out_unless_they_are_kept(save):
    path = save(f"a.{save.__name__}", [["Name"], ["Mia"], [], ["Ben"], ["Al"], ["Jo"]], hidden=[4, 6])
    assert read(path).left_out == ((4, "Ben", Reason.HIDDEN), (6, "Jo", Reason.HIDDEN))
    assert names(path, keep=[6]) == ["Mia", "Al", "Jo"]


@pytest.mark.parametrize("save", [xlsx, ods])
def test_columns_have_the_spreadsheets_letters(save):
    path = save(f"a.{save.__name__}", [[], [None, None, "Name", "Parent"], [None, None, "Mia", "Ann"]])
    assert read(path).columns == (("C", "Name", "Mia"), ("D", "Parent", "Ann"))
    assert (read(path).name_columns, names(path, column="D")) == (("C",), ["Ann"])


def test_error_in_place_of_a_name_is_named():
    path = xlsx("a.xlsx", [["Name"], ["Mia"], ["#NAME?"], ["Ben"], ["#DIV/0!"]])
    assert names(path) == ["Mia", "Ben"]
    assert "rows 3, 5: left out, as the name is a spreadsheet's error" in said(path)


def test_formulas_with_no_result_give_way_to_other_columns_or_are_doubted():
    assert names(xlsx("a.xlsx", [["Name", "First", "Last"], ['=B2&" "&C2', "Mia", "Lee"]])) == ["Mia"]
    assert "never worked out" in said(xlsx("b.xlsx", [["Name"], ["=Other!A1"], ["=Other!A2"]]))


def test_impossible_duration_in_another_column_does_no_harm():
    workbook = openpyxl.load_workbook(xlsx("a.xlsx", [["Name", "Phone"], ["Mia", 4915100000000]]))
    workbook.active["B2"].number_format = "[h]:mm"
    workbook.save("a.xlsx")
    assert names(Path("a.xlsx")) == ["Mia"]


def test_first_sheet_of_names_wins_and_any_can_be_chosen():
    path = xlsx("a.xlsx", [["Mia Lee"], ["Ben Ott"]], Staff=[["Name"], ["Mrs Kay"]], Empty=[])
    assert names(path) == ["Mia Lee", "Ben Ott"]
    assert 'class.sheet = "Staff"' in said(path)
    assert (names(path, sheet="staff"), said(path, sheet="staff")) == (["Mrs Kay"], "")
    assert 'class.sheet: a.xlsx shows no sheet "4b"' in refusal(path, sheet="4b")


def test_hidden_sheet_is_mentioned():
    workbook = openpyxl.load_workbook(xlsx("a.xlsx", [["Mia"]], Old=[["Name"], ["Ben"]]))
    workbook["Old"].sheet_state = "hidden"
    workbook.save("a.xlsx")
    assert 'Mia. Hidden sheets are not read: "Old".' in read(Path("a.xlsx")).summary().cause


def test_unclear_list_is_refused_with_its_real_heading_and_its_columns():
    with pytest.raises(UnclearList) as error:
        read("Class 4b\nQqq,Zzz,Www\n1,Mia,Lee\n2,Ben,Ott\n")
    assert 'The headings in row 2 are A "Qqq", B "Zzz", C "Www"' in str(error.value)
    assert "class.column" in str(error.value)
    assert [column.example for column in error.value.found.columns] == ["1", "Mia", "Lee"]


def test_class_table_that_does_not_suit_the_list_is_reported():
    text = "Name,Room\nMia,1\n"
    assert 'class.column: the list has no column "F". The headings in row 1' in refusal(text, column="F")
    assert "class.skip: the list has nothing in row 9" in said(text, skip=[9])
    assert "class.keep: the list has no name in row 9" in said(text, keep=[9])
    assert "class.sheet: class.csv is a text file" in said(text, sheet="4b")


def test_encoding_can_be_named():
    data = "Łukasz\nMałgorzata\n".encode("cp1250")
    assert "class.encoding" in said(data)
    assert (names(data, encoding="cp1250"), said(data, encoding="cp1250")) == (["Łukasz", "Małgorzata"], "")
    assert "class.encoding: class.csv is not utf-8 text" in refusal(data, encoding="utf-8")
    assert 'class.encoding: unknown encoding "rot13"' in refusal(data, encoding="rot13")


@pytest.mark.parametrize(
    "text", ["נועה דוד", "Μαρία Νίκος", "Іван Їжак", "محمد علي", "Zoë", "Al J.R.", "สมชาย มาลี"]
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_unicode_is_never_taken_for_a_code_page(text, encoding):
    data = text.replace(" ", "\r\n").encode(encoding)
    assert (names(data), said(data)) == (text.split(), "")


def test_language_column_takes_tags_and_names():
    found = read("Name,Home language\nA,uk\nB,Deutsch\nC,Somali\nD,\nE,Portuguese\nF,Somali\nG,zh_TW\n")
    assert [player.language for player in found.players] == ["uk", "de", None, None, "pt-BR", None, "zh-Hant"]
    (warning,) = found.warnings
    assert (warning.key, "Somali" in warning.cause) == ("rows 4, 7", True)


def test_language_may_have_the_name_that_schools_give_it():
    found = read("Name,Home language\nA,Farsi\nB,MANDARIN\nC,Flemish\n")
    assert ([player.language for player in found.players], found.warnings) == (["fa", "zh-Hans", "nl"], ())


def test_heading_in_two_rows_keeps_the_columns_of_both():
    found = read("No,Name,,Language\n,Surname,Forename,\n1,Lee,Mia,uk\n2,Ott,Ben,\n")
    assert [(player.name, player.language) for player in found.players] == [("Mia", "uk"), ("Ben", None)]
    assert found.warnings == ()


def test_parents_under_the_same_headings_never_join_the_class():
    text = "No,Student,,Parent,\n,Last name,First name,Last name,First name\n1,Lee,Mia,Lee,Sue\n"
    assert "class.column" in refusal(text)
    assert (names(text, column=["C", "B"]), said(text, column=["C", "B"])) == (["Mia"], "")


def test_every_sub_heading_of_a_series_is_doubted():
    text = "Group A\nMia\nBen\nGroup B\nAl\nJo\n"
    assert "class.skip = [4]" in said(text)
    assert "class.skip = [4]" in said(text, skip=[1])
    assert (names(text, skip=[1, 4]), said(text, skip=[1, 4])) == (["Mia", "Ben", "Al", "Jo"], "")


@pytest.mark.parametrize("title", ["Oak Hill Primary", "Lincoln Elementary", "Riverside Academy"])
def test_schools_name_above_bare_names_is_doubted(title):
    assert "class.skip = [1]" in said(f"{title}\nMia Lee\nBen Ott\nAl Ng\n")


def test_row_that_is_kept_is_not_doubted():
    assert said("Name,Role\nSue,Teacher\nMia,Student\nAl,Student\n", keep=[2]) == ""


def test_doubt_quotes_the_cell_that_differs_in_a_long_row():
    rows = [f"Kim {last},{'x' * 70},{'Left' if last == 'H' else 'Enrolled'}\n" for last in "ABCDEFGH"]
    assert '"Kim H, Left"' in said("Name,Notes,Status\n" + "".join(rows))


def test_three_columns_are_listed_with_one_and():
    found = read("Last,First,Known as\nLee,Kay,Kit\n")
    assert found.source == 'columns A ("Last"), B ("First") and C ("Known as")'


def test_build_says_what_it_read_and_left_out():
    write(
        "a.csv",
        "Class 4b\nNo,Name\n"
        + "".join(f"{at},{name}\n" for at, name in enumerate("ABCDEFGHIJ"))
        + ",Total: 10",
    )
    result = CliRunner().invoke(cli, ["build", "--players", "a.csv", "--only", "tournament", "-o", "a.pdf"])
    assert result.stdout == "a.pdf\n"
    assert result.stderr.startswith(
        'note: a.csv: 10 players, from column B ("Name"): A, B, C, ..., H, I, J. Left out: row 1 (above the'
        ' names): "Class 4b"; row 13 (not like a pupil\'s row): "Total: 10".'
    )

"""Class lists made from a known class by seeded changes, as schools' programs and teachers make them."""

import csv
from random import Random
from typing import NamedTuple

from workbooks import xlsx


class School(NamedTuple):
    first: str  # headings
    last: str
    whole: str
    others: tuple[str, str, str]  # over a number, a class and a date
    titles: tuple[str, ...]
    groups: tuple[str, str]
    footers: tuple[str, ...]
    children: str  # each a first name and a last


# Finnish and Hungarian have no titles or totals in pnp's data, so only likeness can find theirs.
SCHOOLS = [
    School(
        "First name", "Surname", "Student", ("No.", "Class", "Born"),
        ("Oak Hill Primary", "Class list 4B", "Mrs Smith's Owls"), ("Red Table", "Blue Table"),
        ("Total: 8", "Printed on 12/09/2025", "8 pupils", "End of report"),
        "Mia Lee,Ben Ott,Zoë Ruiz,Sam O'Neil,First Wong,Sum Ng,Mary-Kate Page,Al Grade,Summer Day,Kid Cole",
    ),
    School(
        "Vorname", "Nachname", "Name des Schülers", ("Nr.", "Klasse", "Geboren"),
        ("Grundschule am See", "Klassenliste 4b"), ("Mädchen", "Jungen"), ("Anzahl: 8", "Seite 1 von 1"),
        "Jürgen Weiß,Özlem Kaya,Lena Kind,Paul Seite,Jörg Roth,Ida Berg,Klas Holm,Tim Vogel",
    ),
    School(
        "Prénom", "Nom", "Nom de l'élève", ("N°", "Classe", "Né(e) le"),
        ("École Jules Verne", "CM1 B"), ("Groupe A", "Groupe B"), ("Effectif : 8", "Édité le 02/09/2025"),
        "Léa Martin,Noé Petit,Inès Roux,Hugo Blanc,Chloé Faure,Jean-Luc Noir,Maël Roy,Adi Simon",
    ),
    School(
        "Ім'я", "Прізвище", "ПІБ учня", ("№", "Клас", "Дата"),
        ("Ліцей Сонячний", "Список учнів 4-Б класу"), ("Дівчата", "Хлопці"), ("Усього: 8",),
        "Іван Бойко,Марія Коваль,Олег Ткач,Ганна Мороз,Юрій Лис,Софія Гук,Петро Шевчук,Дарина Руда",
    ),
    School(
        "الاسم الأول", "اسم العائلة", "اسم الطالب", ("الرقم", "الصف", "التاريخ"),
        ("مدرسة النور", "قائمة الصف 4"), ("الإناث", "الذكور"), ("المجموع: 8",),
        "محمد حداد,فاطمة نجار,علي خوري,مريم صباغ,خالد عطار,ليلى سالم,عمر زيد,هدى ناصر",
    ),
    School(
        "Etunimi", "Sukunimi", "Nimi", ("Nro", "Luokka", "Syntynyt"),
        ("Koivun koulu", "Luokka 4B"), ("Tytöt", "Pojat"), ("Yhteensä 8", "Tulostettu 2.9.2025"),
        "Aino Laine,Eino Koski,Väinö Salo,Helmi Aho,Onni Niemi,Sofia Ranta,Leo Mäki,Venla Oja",
    ),
    School(
        "Keresztnév", "Vezetéknév", "Tanuló", ("Sorszám", "Osztály", "Született"),
        ("Napsugár Iskola", "4. b osztály"), ("Lányok", "Fiúk"), ("Összesen 8 fő",),
        "Anna Nagy,Bence Tóth,Réka Kiss,Máté Papp,Lili Varga,Ádám Fodor,Zsófi Bíró,Levi Vass",
    ),
]  # fmt: skip


class Made(NamedTuple):
    file: str
    names: list[str]  # as they should be printed
    rows: list[int]  # the players'
    other_rows: list[int]  # those that have text, but for the heading
    heading: list[int]  # its row, if it has one
    columns: list[str]  # as `class.column` would give the names'


def made_list(seed: int) -> Made:
    random = Random(seed)
    school = random.choice(SCHOOLS)
    children = [child.split() for child in school.children.split(",")]
    children = random.sample(children, random.randint(4, 8))
    style = random.choice(["split", "whole", "comma"])
    named = ["first", "last"] if style == "split" else ["whole"]
    columns = named + random.sample(["number", "class", "date", "email"], random.choice([0, 0, 1, 2, 3, 4]))
    random.shuffle(columns)
    is_workbook = random.random() < 0.1
    lines = [("other", [title]) for title in random.sample(school.titles, random.choice([0, 0, 1, 2]))]
    lines += [("empty", [])] * random.randint(0, 1)
    if len(columns) > 1 or random.random() < 0.5:
        headings = dict(zip(["number", "class", "date"], school.others, strict=True)) | school._asdict()
        lines.append(("heading", [headings.get(column, "E-mail") for column in columns]))
    groups = dict(zip([0, len(children) // 2], school.groups, strict=True)) if random.random() < 0.25 else {}
    names = []
    for at, (first, last) in enumerate(children):
        if at in groups:
            lines.append(("other", [groups[at]]))
        cells = {
            "first": first,
            "last": last,
            "whole": f"{last}, {first}" if style == "comma" else f"{first} {last}",
            "number": at + 1,
            "class": "4B",
            "date": f"{at + 10}.03.2016",
            "email": f"p{at}@example.org",
        }
        is_hidden = is_workbook and at > 1 and random.random() < 0.3
        lines.append(("hidden" if is_hidden else "player", [cells[column] for column in columns]))
        if not is_hidden:
            names.append(cells["whole"] if style == "whole" else first)
    lines += [("empty", [])] * random.randint(0, 1)
    lines += [("other", [footer]) for footer in random.sample(school.footers, random.randint(0, 1))]

    def numbers(*kinds):
        return [number for number, (kind, _) in enumerate(lines, 1) if kind in kinds]

    rows = [cells for _, cells in lines]
    file = "class.xlsx" if is_workbook else "class.csv"
    if is_workbook:
        xlsx(file, rows, hidden=numbers("hidden"))
    else:
        with open(file, "w", encoding=random.choice(["utf-8", "utf-8-sig", "utf-16"]), newline="") as out:
            padded = [row + [""] * (len(columns) - len(row)) if row else row for row in rows]
            csv.writer(out, delimiter=random.choice(",;\t")).writerows(random.choice([rows, padded]))
    letters = ["ABCDEF"[columns.index(column)] for column in named]
    return Made(file, names, numbers("player"), numbers("other", "hidden"), numbers("heading"), letters)

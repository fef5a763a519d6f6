"""Which rows of a class list are players, and which of its columns say what."""

import re
import unicodedata
from typing import NamedTuple

from pnp.art.pictures import PICTURE_SUFFIX
from pnp.errors import Location, quoted
from pnp.sources.spreadsheet.rows import Row

SEARCHED = 50  # rows, for the heading
MAX_LISTED = 12  # columns, in a message

# Headings as `_plain` leaves them. Of a kind's, the earlier wins.
_HEADINGS = {
    "name": "name names fullname displayname nom nombrecompleto nomecompleto naam namn navn imieinazwisko"
    " adsoyad adısoyadı фио 名前 氏名 姓名 이름 성명 الاسم שם नाम ชื่อ",
    "preferred": "preferredname preferredfirstname preferredforename knownas rufname roepnaam",
    "first": "firstname firstnames givenname givennames forename forenames first fname vorname prenom"
    " nombre nombres nome voornaam fornamn fornavn imie имя",
    "last": "lastname surname familyname last lname nachname familienname nomdefamille apellido apellidos"
    " cognome sobrenome apelido achternaam efternamn etternavn efternavn nazwisko фамилия",
    "picture": "picture pictures",
    "photo": "photo photos image foto bild",
    "color": "color colour",
}
_KINDS = {word: (kind, at) for kind, words in _HEADINGS.items() for at, word in enumerate(words.split())}
_WHO = "(?:student|pupil|player|child|children|kid|learner|participant|schuler|eleve|alumno)s?"
_TITLE = re.compile(r"(?i)^#|:$|\b(class|klasse|classe|clase|klas|grade|year|room|list|liste|roster)\b")
_TOTAL = re.compile(rf"(?i)(total|count|sum|summe|gesamt|anzahl)\b.*|\d+ {_WHO}")


class Columns(NamedTuple):
    name: int | None = None
    preferred: int | None = None  # a first name that beats the other, where it is filled in
    first: int | None = None
    last: int | None = None
    picture: int | None = None
    color: int | None = None


class Listing(NamedTuple):
    columns: Columns
    rows: list[Row]
    left_out: list[Row]  # a title or a total that might have been a name


def _plain(heading: str) -> str:
    """In lower case, with no accents, spaces or notes in brackets."""
    letters = unicodedata.normalize("NFKD", re.sub(r"\(.*?\)", "", heading[:100]).casefold())
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f\\s_.:*'’-]", "", letters))


def _kind(heading: str) -> tuple[str, int] | None:
    plain = _plain(heading)
    return _KINDS.get(plain) or _KINDS.get(re.sub(rf"^(?:{_WHO}|legal)|of{_WHO}$", "", plain))


def is_heading(cell: str) -> bool:
    return _kind(cell) is not None


def _named_columns(row: Row) -> dict[str, list[int]]:
    """For each kind, the columns that have its best heading."""
    kinds = [(found, column) for column, cell in enumerate(row.cells) if (found := _kind(cell))]
    best = {kind: rank for (kind, rank), _ in sorted(kinds, reverse=True)}
    return {kind: [column for found, column in kinds if found == (kind, rank)] for kind, rank in best.items()}


def heading_of(rows: list[Row]) -> Row | None:
    """A title can hold a heading's word too, as "Name: Class 4b" does, but it has fewer, and fewer cells."""
    headed = [row for row in rows[:SEARCHED] if _named_columns(row).keys() & {"name", "preferred", "first"}]
    return max(
        headed,
        key=lambda row: (len(_named_columns(row)), len(row.cells), not row.cells[0].endswith(":")),
        default=None,
    )


def find_columns(rows: list[Row], location: Location) -> Listing:
    heading = heading_of(rows)
    listing = _headed(heading, rows, location) if heading else _unheaded(rows, location)
    if len(listing.rows) > 1 and _TOTAL.fullmatch(" ".join(filter(None, listing.rows[-1].cells))):
        return Listing(listing.columns, listing.rows[:-1], [*listing.left_out, listing.rows[-1]])
    return listing


def _headed(heading: Row, rows: list[Row], location: Location) -> Listing:
    # A long report repeats its title and heading on each page.
    above = [row.cells for row in rows if row.number <= heading.number and row.cells]
    below = [row for row in rows if row.number > heading.number and row.cells not in above]
    named = _named_columns(heading)
    for kind in ("name", "first"):
        filled = [column for column in named.get(kind, ()) if any(row.cell(column) for row in below)]
        if len(filled) > 1:
            raise location.error(
                f"{len(filled)} columns are headed {quoted(heading.cells[filled[0]])}."
                f" The columns are {_listed(heading.cells)}.",
                "Head only one of them `name`.",
            )
        if filled:
            named[kind] = filled
    found = {kind: columns[0] for kind, columns in named.items()}
    # "Photo" may as well say whether the parents allow one.
    photo = found.pop("photo", None)
    if photo is not None and any(PICTURE_SUFFIX.search(row.cell(photo)) for row in below):
        found.setdefault("picture", photo)
    return Listing(Columns(**found), below, [])


def _unheaded(rows: list[Row], location: Location) -> Listing:
    """One column of names, perhaps beside their numbers."""
    worded = {column for row in rows for column, cell in enumerate(row.cells) if not _is_number(cell)}
    lone_kind = _kind(rows[0].cells[-1])
    if len(worded) > 1 or (lone_kind and lone_kind[0] != "last"):
        widest = max(rows[:SEARCHED], key=lambda row: sum(map(bool, row.cells)))
        raise location.error(
            f"it is not clear which column has the names. The columns are {_listed(widest.cells)}.",
            "Head one of them `name`.",
        )
    column = min(worded, default=len(rows[0].cells) - 1)
    cells = [row.cell(column) for row in rows]
    for at, cell in enumerate(cells[:SEARCHED]):
        if re.fullmatch(_WHO, _plain(cell)) or (_kind(cell) or ("",))[0] == "last":
            return Listing(Columns(name=column), rows[at + 1 :], rows[:at])
    titles = 0
    while titles < len(cells) - 1 and _is_title(cells[titles], cells[-1]):
        titles += 1
    return Listing(Columns(name=column), rows[titles:], rows[:titles])


def _is_number(cell: str) -> bool:
    return re.fullmatch(r"[\d.)# ]*", cell) is not None


def _is_title(cell: str, last: str) -> bool:
    """Unless the whole list is like that, as a list of teams might be."""
    return bool(_TITLE.search(cell)) and not _TITLE.search(last)


def _listed(cells: list[str]) -> str:
    names = [quoted(cell) for cell in cells if cell]
    more = f" and {len(names) - MAX_LISTED} more" if len(names) > MAX_LISTED else ""
    return ", ".join(names[:MAX_LISTED]) + more

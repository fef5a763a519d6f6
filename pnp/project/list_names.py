"""The names in a class list's rows, with no numbers or bullets, and the doubts about them."""

import re
from collections import Counter
from pathlib import Path

from pnp.errors import Problem, quoted
from pnp.project.classroom import ClassSettings
from pnp.project.list_cells import BULLET, is_blank, is_error, is_formula, most
from pnp.project.list_columns import Columns, Layout, describe_columns, letter
from pnp.project.list_report import MAX_DOUBTS, Locate
from pnp.project.list_words import heading
from pnp.project.names import Name, name_of, whole_name
from pnp.project.tiles import MAX_NAME
from pnp.sources import values
from pnp.sources.spreadsheet.rows import Row
from pnp.sources.toml import Node

_PUPIL_NUMBER = re.compile(r"(?<=\w) ?(?:[(\[]#?\w{0,2}\d{2,}[)\]]|[-–#]? ?\d{5,})$")  # Mia Lee (20417)
_NUMBERED = re.compile(r"^\d{1,3}[.)] (?=\D)")
_ADDRESS = re.compile(r"(?<=\S) ?<[^<>\s]+@[^<>\s]+>[,;]?$")  # Mia Lee <mia@example.org>
_QUOTED = re.compile(r'^"([^"]+)"$')  # by an export of an export
_TAG = re.compile(r" \([^)]*\)$")
_TWO_WORDS = re.compile(r"[^\s,]+ ?, ?[^\s,]+")


def written_name(row: Row, columns: Columns) -> str:
    return " ".join(cell for column in sorted(columns.of_names) if (cell := row.cell(column)))


def read_names(rows: list[Row], columns: Columns, locate: Locate) -> list[Name]:
    wholes = _tidy_cells(rows, columns.name, locate)
    chosen = _tidy_cells(rows, columns.preferred, locate)
    firsts = _tidy_cells(rows, columns.first, locate)
    lasts = _tidy_cells(rows, columns.last, locate)
    names = []
    for cells in zip(wholes, chosen, firsts, lasts, strict=True):
        filled = ["" if is_blank(cell) else cell for cell in cells]
        whole, preferred, first, last = filled if any(filled) else cells
        names.append(_name(whole, preferred, first, last, columns))
    return names


def _tidy_cells(rows: list[Row], column: int | None, locate: Locate) -> list[str]:
    """A bare number is taken off only where most rows have one: a lone "50 Cent" is a name."""
    cells = [values.wording(Node(row.cell(column), locate([row.number]), Path()), MAX_NAME) for row in rows]
    cells = ["" if is_error(cell) else cell for cell in cells]
    cells = [_QUOTED.sub(r"\1", _ADDRESS.sub("", cell)) for cell in cells]
    for pattern in (BULLET, _PUPIL_NUMBER):
        if most([pattern.search(cell) for cell in cells]):
            cells = [pattern.sub("", cell) for cell in cells]
    cells = [(_NUMBERED if cell[:1].isalnum() else BULLET).sub("", cell) for cell in cells]
    # What stands in brackets after three names or more is a group or a remark, and nobody's chosen name.
    tags = Counter(found[0] for cell in cells if (found := _TAG.search(cell)))
    return [_TAG.sub(lambda found: "" if tags[found[0]] > 2 else found[0], cell) for cell in cells]


def _name(whole: str, chosen: str, first: str, last: str, columns: Columns) -> Name:
    if chosen and whole and not last and chosen.casefold() not in whole.casefold():
        return Name(chosen, whole_name(whole, columns.last_name_leads).last or whole.split()[-1])
    first = chosen or first
    if first and whole and (columns.last is None or first.casefold() in whole.casefold()):
        # Beside a first name, "Name" is the whole name, or in many countries the family's.
        rest = re.sub(rf"(?i)(?<!\w){re.escape(first)}(?!\w)", "", whole, count=1).strip(" ,")
        return name_of(first, last or rest)
    if chosen and last:
        return Name(chosen, last)
    if whole and last and last.casefold() not in whole.casefold():
        return name_of(whole, last)
    if whole:
        return whole_name(whole, columns.last_name_leads)
    return name_of(first, last) if first and last else whole_name(first or last)


def name_doubts(
    rows: list[Row],
    names: list[Name],
    called: list[str],
    layout: Layout,
    settings: ClassSettings,
    locate: Locate,
) -> list[Problem]:
    doubts = _namesakes(rows, names, called, locate)
    head = layout.heading
    found = heading(head.text) if head and head.filled == 1 else None
    if head and found and found.may_be_a_name and head.number not in settings.skip.numbers:
        cause = f"{quoted(head.text)} was taken for the heading, but could be a name."
        number = [head.number]
        fix = f"If it is one, set class.keep = {number} in pnp.toml; if not, class.skip = {number}."
        doubts.append(locate(number).problem(cause, fix))
    if settings.column:
        return doubts
    written = [written_name(row, layout.columns) for row in rows]
    column = quoted(letter(layout.columns.of_names[0]))
    if not head and all(_TWO_WORDS.fullmatch(BULLET.sub("", name)) for name in written):
        cause = f'each row was read as "Last, First", so {quoted(written[0])} is {quoted(called[0])}.'
        fix = (
            f"If that is right, set class.column = {column} in pnp.toml. If the first name leads, set"
            ' class.column = ["A", "B"]. If a row is two players, put each on a row of their own.'
        )
        doubts.append(locate([]).problem(cause, fix))
    if head and head.filled > 1 and layout.columns.of_names == [layout.columns.last]:
        cause = f"only last names were found. {describe_columns(head, rows)}"
        fix = f"Name the column of first names in pnp.toml, or keep these with class.column = {column}."
        doubts.append(locate([]).problem(cause, fix))
    if most([is_formula(name) for name in called]):
        cause = f"the names are formulas that were never worked out, such as {quoted(called[0])}."
        fix = (
            "Open the list in a spreadsheet program and save it, or choose another class.column in pnp.toml."
        )
        doubts.append(locate([]).problem(cause, fix))
    return doubts


def _namesakes(rows: list[Row], names: list[Name], called: list[str], locate: Locate) -> list[Problem]:
    """A warning for each set of rows that share a whole name."""
    alike: dict[str, list[int]] = {}
    for at, name in enumerate(names):
        alike.setdefault(" ".join(name).strip().casefold(), []).append(at)
    sets = [same for same in alike.values() if len(same) > 1]
    if len(sets) > MAX_DOUBTS:
        sets = [sorted(at for same in sets for at in same)]
    return [
        locate([rows[at].number for at in same]).problem(
            f"these share a name, and print as {quoted(called[same[0]])} and so on.",
            "Add a last name or an initial. If a child is there twice, put one row in class.skip.",
        )
        for same in sets
    ]

"""Which row of a class list is its heading, and which of its columns say what."""

import re
from collections.abc import Sequence
from itertools import pairwise, zip_longest
from typing import NamedTuple

from pnp.art.files import PICTURE_SUFFIX
from pnp.errors import Location, Problem, quoted
from pnp.project.classroom import ClassSettings
from pnp.project.list_cells import Shape, is_error, is_formula, is_name_like, most, shape
from pnp.project.list_words import (
    NAME_KINDS,
    Heading,
    asks_for_pupils_name,
    heading,
    is_common_name,
    mentions_pupil,
)
from pnp.sources.spreadsheet.rows import Row
from pnp.sources.values import Text

SEARCHED = 50  # rows, for the heading
MAX_TITLE_ROWS = 2  # that look like names. More than that are probably names.
MAX_LISTED = 12  # columns, in a message


class Columns(NamedTuple):
    """Each is a column's index, from 0."""

    name: int | None = None
    preferred: int | None = None  # a first name that beats the other, where it is filled in
    first: int | None = None
    last: int | None = None
    picture: int | None = None
    color: int | None = None
    language: int | None = None
    last_name_leads: bool = False  # in `name`

    @property
    def of_names(self) -> list[int]:
        found = (self.name, self.preferred, self.first, self.last)
        return [column for column in found if column is not None]

    @property
    def optional(self) -> list[int]:
        """Those that a teacher fills in for only some children."""
        found = (self.preferred, self.picture, self.color, self.language)
        return [column for column in found if column is not None]


class Layout(NamedTuple):
    heading: Row | None
    columns: Columns
    doubts: tuple[Problem, ...] = ()


def letter(column: int) -> str:
    """As a spreadsheet shows it: A, B, and after Z, AA."""
    before, last = divmod(column, 26)
    return (letter(before - 1) if before else "") + chr(ord("A") + last)


def find_layout(rows: list[Row], settings: ClassSettings, place: Location) -> Layout:
    head = find_heading(rows, settings)
    body = _below(head, rows, settings)
    found, twice = _headed_columns(head, body)
    if settings.column:
        chosen = [_chosen_column(text, head, rows) for text in settings.column]
        return Layout(head, _with_names_in(chosen, found))
    if twice:
        raise place.error(
            f"{len(twice)} columns could have the names. {describe_columns(head, rows)}",
            f"Choose one in pnp.toml, as in class.column = {quoted(letter(twice[0]))}.",
        )
    if found.of_names:
        return Layout(head, found, _rival_doubts(head, rows, body, found, place))
    return _by_content(head, rows, body, found, place)


def _rival_doubts(
    head: Row | None, rows: list[Row], body: list[Row], found: Columns, place: Location
) -> tuple[Problem, ...]:
    """A warning if the names are taken from one column, and another may have the children's."""
    if head is None or len(found.of_names) > 1:
        return ()
    (taken,) = found.of_names
    named = [row for row in body if row.cell(taken)]

    def has_names(column: int) -> bool:
        cells = [row.cell(column) for row in named]
        return _may_be_names(cells) and not most([cell.split()[-1].islower() for cell in cells if cell])

    asking = [column for column, cell in enumerate(head.cells) if asks_for_pupils_name(cell)]
    rivals = [] if mentions_pupil(head.cell(taken)) else list(filter(has_names, asking))
    if rivals:
        rival = rivals[0]
        setting = quoted(letter(rival))
    elif not head.cell(taken + 1) and has_names(taken + 1):  # a heading that is merged over two columns
        rival = taken + 1
        setting = f"[{quoted(letter(rival))}, {quoted(letter(taken))}], the first name's column first"
    else:
        return ()
    doubt = place.problem(
        f"the names were taken from column {letter(taken)}, but column {letter(rival)} has names too."
        f" {describe_columns(head, rows)}",
        f"If that is right, set class.column = {quoted(letter(taken))} in pnp.toml;"
        f" if not, class.column = {setting}.",
    )
    return (doubt,)


def _below(head: Row | None, rows: list[Row], settings: ClassSettings) -> list[Row]:
    start = head.number if head else 0
    return [row for row in rows if row.number > start and row.number not in settings.skip.numbers]


def find_heading(rows: list[Row], settings: ClassSettings) -> Row | None:
    """The row that heads the names; or else a row that is all words, above columns of numbers."""
    rows = [row for row in rows if row.number not in settings.keep.numbers]
    top = rows[:SEARCHED]
    asked = [text.text.casefold() for text in settings.column if not _is_letter(text.text)]
    named = [row for row in top if asked and set(asked) <= {cell.casefold() for cell in row.cells}]
    if named:
        return named[0]
    headed = [row for at, row in enumerate(top) if _heads_names(row, rows[:at], rows[at + 1 : at + SEARCHED])]
    if headed:
        # A title can hold a heading's word too, but it has fewer of them, and fewer cells.
        best = max(headed, key=lambda row: (len(_headings(row)), row.filled, not row.text.endswith(":")))
        return _with_other_half(best, headed, top)
    return _heading_by_shape(top)


def _with_other_half(head: Row, headed: list[Row], rows: list[Row]) -> Row:
    """A heading in two rows, such as "Name" over "Last" and "First", as one row with the lower's number."""
    for upper, lower in pairwise(rows):
        is_adjacent = head in (upper, lower) and upper in headed and lower.number == upper.number + 1
        if is_adjacent and upper.filled > 1 and _splits_names(lower) and not _splits_names(upper):
            cells = [below or above for above, below in zip_longest(upper.cells, lower.cells, fillvalue="")]
            return lower._replace(cells=cells)
    return head


def _splits_names(row: Row) -> bool:
    """Whether it heads both first and last names."""
    headings = [found for column, found in _headings(row).items() if not is_common_name(row.cell(column))]
    kinds = {found.kind for found in headings}
    return "first" in kinds and bool(kinds & {"last", "name"})


def _headings(row: Row) -> dict[int, Heading]:
    return {column: found for column, cell in enumerate(row.cells) if (found := heading(cell))}


def _heads_names(row: Row, above: list[Row], below: list[Row]) -> bool:
    headings = _headings(row)
    column = next((column for column, found in headings.items() if found.kind in NAME_KINDS), None)
    if column is None or is_common_name(row.text):
        return False
    if len(headings) > 1 and not all(found.may_be_a_name for found in headings.values()):
        return True
    beside = row.cell(column + 1)
    if row.cell(column).endswith(":") and beside and not beside.endswith(":"):
        return False  # a form's label, as in "Name:", "Mrs Smith"
    # A child may be called "First". Then the rows around are like hers.
    alike_above = [other for other in above if _shapes(other) == _shapes(row)]
    if not headings[column].may_be_a_name:
        return len(alike_above) <= max(MAX_TITLE_ROWS, len(below))
    has_numbers = bool({Shape.NUMBER, Shape.CODE} & set(_shapes(row)))
    follows_a_name = (
        any(other.number == row.number - 1 for other in alike_above) or len(alike_above) > MAX_TITLE_ROWS
    )
    return not follows_a_name and not (has_numbers and most([_shapes(one) == _shapes(row) for one in below]))


def _shapes(row: Row) -> list[Shape]:
    return [shape(cell) for cell in row.cells]


def _heading_by_shape(rows: list[Row]) -> Row | None:
    """For headings in any language: the first full row, if it has words where the rest have numbers."""
    widest = max((row.filled for row in rows), default=0)
    full = [row for row in rows if 2 * row.filled > widest]
    if len(full) < 2:
        return None
    first, *rest = full
    if _headings(first) and len(_headings(first)) == first.filled and not is_name_like(rest[0].text):
        return first
    for column, cell in enumerate(first.cells):
        below = [shape(row.cell(column)) for row in rest if row.cell(column)]
        is_word = shape(cell) is Shape.WORDS or heading(cell)
        if first.filled > 1 and is_word and below and Shape.WORDS not in below[:3]:
            return first
    return None


def _headed_columns(head: Row | None, body: list[Row]) -> tuple[Columns, list[int]]:
    """The columns that their headings explain, and any that have an equal claim to the names."""
    by_kind: dict[str, list[tuple[float, int]]] = {}
    for column, found in _headings(head).items() if head else ():
        by_kind.setdefault(found.kind, []).append((found.rank, column))
    usable = {kind: [one for one in by_kind.get(kind, ()) if _has_names(one[1], body)] for kind in NAME_KINDS}
    if any(usable.values()):
        by_kind |= usable
    best = {kind: min(ranked)[1] for kind, ranked in by_kind.items() if ranked}
    twice = []
    for kind in ("name", "first"):
        equal = [column for rank, column in usable[kind] if rank == min(usable[kind])[0]]
        if len(equal) > 1:
            twice = equal
    name = best.get("name", best.get("last_first"))
    if name is None and "first" not in best:
        name = best.get("pupil")
    photo = best.get("photo")
    if photo is not None and not any(PICTURE_SUFFIX.search(row.cell(photo)) for row in body):
        photo = None
    columns = Columns(
        name=name,
        preferred=best.get("preferred"),
        first=best.get("first"),
        last=best.get("last"),
        picture=best.get("picture", photo),
        color=best.get("color"),
        language=best.get("language"),
        last_name_leads=name is not None and name == best.get("last_first"),
    )
    return columns, twice


def _has_names(column: int, body: list[Row]) -> bool:
    """Not if it is empty, or has numbers, or formulas that were never worked out."""
    cells = [cell for row in body if (cell := row.cell(column))]
    others = [shape(cell) is Shape.NUMBER or is_formula(cell) or is_error(cell) for cell in cells]
    return bool(cells) and not most(others, 0.7)


def _is_letter(text: str) -> bool:
    return re.fullmatch("[A-Z]{1,2}|[a-z]", text) is not None


def _chosen_column(asked: Text, head: Row | None, rows: list[Row]) -> int:
    """A heading such as "ID" beats the letters of a column that is empty."""
    filled = {letter(column): column for row in rows for column, cell in enumerate(row.cells) if cell}
    if _is_letter(asked.text) and asked.text.upper() in filled:
        return filled[asked.text.upper()]
    headings = [cell.casefold() for cell in head.cells] if head else []
    if asked.text.casefold() in headings:
        return headings.index(asked.text.casefold())
    raise asked.location.error(
        f"the list has no column {quoted(asked.text)}. {describe_columns(head, rows)}",
        "Give a column's letter, or its heading.",
    )


def _with_names_in(chosen: list[int], found: Columns) -> Columns:
    rest = Columns(picture=found.picture, color=found.color, language=found.language)
    if len(chosen) == 2:
        return rest._replace(first=chosen[0], last=chosen[1])
    return rest._replace(name=chosen[0], last_name_leads=found.last_name_leads and found.name == chosen[0])


def _by_content(
    head: Row | None, rows: list[Row], body: list[Row], found: Columns, place: Location
) -> Layout:
    """With no heading to say so, the names are in the one column of words that differ from row to row."""
    width = max((len(row.cells) for row in body), default=0)
    explained = _headings(head) if head else {}
    cells = {
        column: [cell for row in body if (cell := row.cell(column))]
        for column in range(width)
        if column not in explained
    }
    fullest = max(map(len, cells.values()), default=0)
    worded = [
        column
        for column, own in cells.items()
        if 2 * len(own) > fullest and most([shape(cell) is not Shape.NUMBER for cell in own])
    ]
    likely = [column for column in worded if _may_be_names(cells[column])] if len(worded) > 1 else worded
    if not worded and not head and width:
        likely = [max(cells, key=lambda column: (len(cells[column]), column))]  # players known by numbers
    if len(likely) != 1 or (not head and _is_ours(rows[0])):
        example = quoted(letter(min(likely or worded, default=0)))
        raise place.error(
            f"it is not clear which column has the names. {describe_columns(head, rows)}",
            f"Choose it in pnp.toml, as in class.column = {example}, or give two: the first name's, then the"
            " last name's. Each player needs a row of their own.",
        )
    columns = found._replace(name=likely[0])
    if len(worded) == 1 and not head:
        return Layout(head, columns)
    doubt = place.problem(
        f"no heading says which column has the names, so column {letter(likely[0])} was taken."
        f" {describe_columns(head, rows)}",
        f"To settle it, set class.column = {quoted(letter(likely[0]))}, or another column, in pnp.toml.",
    )
    return Layout(head, columns, (doubt,))


def _is_ours(row: Row) -> bool:
    """Whether it heads a column of pictures or colours."""
    headings = [found for found in _headings(row).values() if not found.may_be_a_name]
    return any(found.kind in ("picture", "photo", "color") for found in headings)


def _may_be_names(cells: Sequence[str]) -> bool:
    is_varied = len(set(cells)) > 0.6 * len(cells)
    return is_varied and most([is_name_like(cell) and not re.fullmatch("[A-Za-z]", cell) for cell in cells])


def describe_columns(head: Row | None, rows: list[Row]) -> str:
    """A sentence that quotes the heading row, or else the first full row, with each cell's letter."""
    widest = max(row.filled for row in rows[:SEARCHED])
    row = head or next(row for row in rows if 2 * row.filled > widest)
    cells = [f"{letter(column)} {quoted(cell)}" for column, cell in enumerate(row.cells) if cell]
    more = f" and {len(cells) - MAX_LISTED} more" if len(cells) > MAX_LISTED else ""
    listed = ", ".join(cells[:MAX_LISTED]) + more
    return f"The headings in row {row.number} are {listed}." if head else f"Row {row.number} has {listed}."

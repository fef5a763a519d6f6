"""The class list: a player on each row, with a name and perhaps a picture and a colour."""

import os
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from pnp.art.pictures import PICTURE_SUFFIX
from pnp.errors import Location, Problem, quoted
from pnp.inputs.paths import listing, shown, user_path
from pnp.inputs.tracking import track
from pnp.pages import Color
from pnp.project.list_columns import SEARCHED, Columns, find_columns, heading_of, is_heading
from pnp.project.names import Name, told_apart, whole_name
from pnp.project.tiles import MAX_NAME, Art
from pnp.sources import values
from pnp.sources.spreadsheet import read_sheets
from pnp.sources.spreadsheet.encoding import guess_warning
from pnp.sources.spreadsheet.rows import Row, Sheet
from pnp.sources.toml import Node
from pnp.sources.values import Text

MAX_PLAYERS = 1000
MAX_ROWS = 3 * MAX_PLAYERS  # with those that have no name
MAX_NAMED = 5  # rows, in a warning
_BULLET = re.compile(r"(?:\d+[.)]|[-*•]) (?=.)")


class ListedPlayer(NamedTuple):
    name: str  # as it is printed; no two are the same
    art: Art | None
    color: Color | None
    location: Location


class ClassList(NamedTuple):
    players: tuple[ListedPlayer, ...] = ()
    warnings: tuple[Problem, ...] = ()


def read_class_list(
    path: Path, project: Path, language: str = "en", encoding: Text | None = None
) -> ClassList:
    """Pictures are looked for beside the list, and then in the project's folder."""
    file = Location(shown(path))
    sheets = read_sheets(path, MAX_ROWS + SEARCHED, language, encoding, is_heading)
    if not sheets:
        raise file.error("the list is empty.", "Put a player's name on each row.")
    sheet, warnings = _choose_sheet(sheets, file)

    def at(rows: str) -> Location:
        return Location(file.source, f"sheet {quoted(sheet.name)}, {rows}" if len(sheets) > 1 else rows)

    columns, rows, left_out = find_columns(sheet.rows, file)
    named = [row for row in rows if any(_name_cells(row, columns))]
    if len(named) > MAX_PLAYERS or len(rows) > MAX_ROWS:
        raise file.error(f"the list has over {MAX_PLAYERS:,} players.", "Divide it into shorter lists.")
    if not named:
        raise file.error(
            "the list is empty: it has a heading, but no names.", "Put a name on each row below it."
        )
    for row in left_out:
        cause = f"{quoted(' '.join(row.cells).strip())} was not taken for a player."
        warnings.append(
            at(f"row {row.number}").problem(cause, "If it is one, move it among the other names.")
        )
    # A form may have more numbered rows than the class has children.
    nameless = [row for row in rows if not (any(_name_cells(row, columns)) or "".join(row.cells).isdigit())]
    if nameless:
        cause = "there is no name here, so this is left out."
        warnings.append(at(_row_numbers(nameless)).problem(cause, "Add the name, or delete the row."))
    is_bulleted = all(_BULLET.match(row.cell(columns.name)) for row in named)
    locations = [at(f"row {row.number}") for row in named]
    names = [_name(row, columns, is_bulleted, where) for row, where in zip(named, locations, strict=True)]
    called = told_apart(names)
    warnings += [at(_row_numbers(same)).problem(*said) for same, said in _namesakes(named, names, called)]
    if sheet.guessed_code_page:
        warnings.append(guess_warning(sheet.guessed_code_page, called, file))
    players = tuple(
        ListedPlayer(
            name,
            _art(row.cell(columns.picture), where, (path.parent, project)),
            values.color(Node(row.cell(columns.color), where, project)) if row.cell(columns.color) else None,
            where,
        )
        for row, name, where in zip(named, called, locations, strict=True)
    )
    return ClassList(players, tuple(warnings))


def _choose_sheet(sheets: list[Sheet], file: Location) -> tuple[Sheet, list[Problem]]:
    """The first that has a heading for the names; or else the first."""
    sheet, *others = [sheet for sheet in sheets if heading_of(sheet.rows)] or sheets
    warnings = []
    if others:
        cause = f"only the sheet {quoted(sheet.name)} is read, not {quoted(others[0].name)}."
        warnings.append(file.problem(cause, "To print another sheet, move it to the front."))
    return sheet, warnings


def _name_cells(row: Row, columns: Columns) -> tuple[str, str, str]:
    """The whole name, the first and the last."""
    first = row.cell(columns.preferred) or row.cell(columns.first)
    return row.cell(columns.name), first, row.cell(columns.last)


def _name(row: Row, columns: Columns, is_bulleted: bool, location: Location) -> Name:
    whole, first, last = (
        values.wording(Node(cell, location, Path()), MAX_NAME) for cell in _name_cells(row, columns)
    )
    if is_bulleted:
        whole = _BULLET.sub("", whole, count=1)
    if first and whole and (columns.last is None or first.casefold() in whole.casefold()):
        # Beside a first name, "Name" is the whole name, or in many countries the family's.
        rest = re.sub(rf"(?i)(?<!\w){re.escape(first)}(?!\w)", "", whole, count=1).strip(" ,")
        return Name(first, last or rest)
    if whole and last and last.casefold() not in whole.casefold():
        return Name(whole, last)
    if whole:
        return whole_name(whole)
    return Name(first, last) if first and last else whole_name(first or last)


def _namesakes(
    rows: list[Row], names: list[Name], called: list[str]
) -> list[tuple[list[Row], tuple[str, str]]]:
    """The rows that share a whole name, with the cause and the fix of a warning."""
    alike: dict[str, list[int]] = {}
    for at, name in enumerate(names):
        alike.setdefault(" ".join(name).strip().casefold(), []).append(at)
    return [
        (
            [rows[at] for at in same],
            (
                f"these have the same name, and print as {quoted(called[same[0]])} and so on.",
                "Add a last name or an initial, or delete a row that is there twice.",
            ),
        )
        for same in alike.values()
        if len(same) > 1
    ]


def _row_numbers(rows: list[Row]) -> str:
    more = f" and {len(rows) - MAX_NAMED} more" if len(rows) > MAX_NAMED else ""
    return f"row{'s' * (len(rows) > 1)} {', '.join(str(row.number) for row in rows[:MAX_NAMED])}{more}"


def _art(cell: str, location: Location, folders: Sequence[Path]) -> Art | None:
    if not cell:
        return None
    given = values.string(Node(cell, location, Path())).strip('"')  # Windows copies a path with quotes
    if given.lower().startswith("text:") and given[5:].strip():
        return Text(values.wording(Node(given[5:].strip(), location, Path()), MAX_NAME), location)
    for folder in folders:
        path = user_path(given, folder)
        if track(path):
            return path
        # Windows hides a file's ending, so people leave it out.
        alike = [file for file in listing(path.parent) if file.stem.lower() == path.name.lower()]
        if found := next((file for file in alike if PICTURE_SUFFIX.fullmatch(file.suffix)), None):
            return found
    raise location.error(
        f"there is no picture {quoted(given)} in {quoted(os.path.abspath(folders[0]))}.",
        "Put it there, correct its name, or empty the cell to print the player's name instead.",
    )

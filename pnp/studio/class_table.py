"""The class as a table: what was read from its list, and the changes that a teacher makes to it.

A school's file is never edited. The first change to a name makes a list of the studio's own, and later
ones rewrite that.
"""

import csv
import os
import tempfile
from io import StringIO
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct, convert

from pnp.errors import Location, PnpError
from pnp.inputs.reading import read_bytes
from pnp.inputs.tracking import signature
from pnp.project.class_list import ClassList, ListedPlayer, UnclearList, list_of_settings, read_class_list
from pnp.project.settings import Settings
from pnp.project.tiles import MAX_NAME
from pnp.sources import values
from pnp.sources.toml import Node
from pnp.studio.art import check_inside
from pnp.studio.controls import LIST_KEYS, css
from pnp.studio.project_file import NAME, ProjectFile
from pnp.studio.saving import free_path, is_inside
from pnp.studio.stored import Stored, stamp

PUPILS = "class.names"  # the control whose value is every pupil
ROWS = "class.rows"  # the control that takes a row of the school's file in, or leaves it out
# The byte order mark tells a spreadsheet program that the file is UTF-8.
_HEADING = "\ufeffname,picture,colour,language\r\n"


class Pupil(Struct):
    name: str
    picture: str = ""
    color: str = ""
    language: str = ""
    row: int = 0  # in the file; not saved


class RowChoice(Struct):
    row: int
    keep: bool


class ClassTable(NamedTuple):
    values: dict[str, Any]  # by control
    layout: dict[str, Any]  # what the list has besides its pupils


def list_stamp(file: ProjectFile, settings: Settings) -> str:
    keys = [file.get(key) for key in ("players", *LIST_KEYS)]
    path = settings.players
    is_own = path and _is_own(path, settings.folder)
    # An undone change leaves the same bytes in a newer file.
    return stamp([keys, path and (read_bytes(path) if is_own else signature(path))])


def class_table(settings: Settings) -> ClassTable:
    listed = _read(settings)
    if listed is None or settings.players is None:
        return ClassTable({PUPILS: [], "class.sheet": "", "class.column": []}, {})
    layout = {
        "isOwn": _is_own(settings.players, settings.folder),
        "sheets": listed.sheets,
        "columns": [column._asdict() for column in listed.columns],
        "leftOut": [
            {"row": one.row, "text": one.text, "reason": one.reason.name.lower()} for one in listed.left_out
        ],
    }
    pupils = [_pupil(player, settings.folder) for player in listed.players]
    return ClassTable(
        {PUPILS: pupils, "class.sheet": listed.sheet, "class.column": listed.name_columns}, layout
    )


def _read(settings: Settings) -> ClassList | None:
    """The build reports any error."""
    try:
        return list_of_settings(settings) if settings.players else None
    except UnclearList as unclear:
        return unclear.found
    except PnpError:
        return None


def _pupil(player: ListedPlayer, project: Path) -> Pupil:
    picture = ""
    if isinstance(player.art, Path):
        picture = Path(os.path.relpath(player.art, project)).as_posix()
    elif player.art:
        picture = f"text:{player.art.text}"
    return Pupil(player.name, picture, css(player.color), player.language or "", player.row)


def _is_own(path: Path, project: Path) -> bool:
    if not is_inside(path, project) or path.parent != project:
        return False
    try:
        return read_bytes(path).startswith(_HEADING.encode())
    except PnpError:
        return False


def with_pupils(settings: Settings, known: list[Pupil], given: Any) -> Stored:
    """`known` is the class as it is now."""
    folder = settings.folder
    location = Location(NAME, PUPILS)
    pupils = [pupil for pupil in convert(given, list[Pupil]) if pupil.name.strip()]
    if not pupils:
        return Stored(dict.fromkeys(("players", *LIST_KEYS)))
    text = StringIO()
    for pupil in pupils:
        name = values.wording(Node(pupil.name.strip(), location, folder), MAX_NAME)
        if pupil.picture and all(pupil.picture != other.picture for other in known):
            check_inside(pupil.picture, folder, location)
        csv.writer(text).writerow([name, pupil.picture, pupil.color, pupil.language])
    data = (_HEADING + text.getvalue()).encode()
    path = settings.players
    # A list that could not be read has names that the table does not show, so it is not written over.
    if not (path and known and _is_own(path, folder)):
        path = free_path(folder, "class", ".csv", data)
    keys = {"players": path.name, **dict.fromkeys(LIST_KEYS), "class.keep": _unlike_names(data, folder)}
    return Stored(keys, {path: data})


def _unlike_names(data: bytes, project: Path) -> list[int] | None:
    """The rows that pnp would take for no pupil, such as "Team 4". Here the user has said that they are."""
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch, "class.csv")
        path.write_bytes(data)
        try:
            return [row.row for row in read_class_list(path, project).left_out] or None
        except UnclearList:  # it would leave out every row
            return list(range(2, data.count(b"\n") + 1))
        except PnpError as error:
            raise PnpError.of(error.problem._replace(file="")) from None


def with_row(file: ProjectFile, given: Any) -> Stored:
    """Takes back an earlier choice about the row, or else makes one."""
    choice = convert(given, RowChoice)
    wanted, opposite = ("class.keep", "class.skip") if choice.keep else ("class.skip", "class.keep")
    if choice.row in _rows(file, opposite):
        return Stored({opposite: [row for row in _rows(file, opposite) if row != choice.row] or None})
    return Stored({wanted: [*_rows(file, wanted), choice.row]})


def _rows(file: ProjectFile, key: str) -> list[Any]:
    rows = file.get(key)
    if rows is None:
        return []
    return rows if isinstance(rows, list) else [rows]

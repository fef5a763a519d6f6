"""The class list: a player on each row, with a name and perhaps a picture, a colour and a language."""

import os
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pnp import unicode
from pnp.art.files import PICTURE_SUFFIX
from pnp.errors import Kind, Location, PnpError, Problem, quoted
from pnp.i18n.languages import ENGLISH, find_language, normal_tag
from pnp.inputs.paths import listing, shown, user_path
from pnp.inputs.tracking import is_tracking, track, while_unchanged
from pnp.pages import Color
from pnp.project import list_report
from pnp.project.art_key import Art
from pnp.project.classroom import ClassSettings
from pnp.project.list_blocks import with_blocks_stacked
from pnp.project.list_columns import SEARCHED, Layout, describe_columns, find_heading, find_layout, letter
from pnp.project.list_names import name_doubts, read_names, written_name
from pnp.project.list_rows import Reason, judge_rows
from pnp.project.list_sheets import choose_sheet
from pnp.project.list_words import heads_names, language_called
from pnp.project.names import told_apart
from pnp.project.settings import Settings
from pnp.project.tiles import MAX_NAME
from pnp.sources import values
from pnp.sources.spreadsheet import read_sheets
from pnp.sources.spreadsheet.encoding import guess_warning
from pnp.sources.spreadsheet.rows import Row, Sheet, tidy_row
from pnp.sources.toml import Node
from pnp.sources.values import Text

MAX_PLAYERS = 1000
MAX_ROWS = 3 * MAX_PLAYERS  # with those that are left out
NO_SETTINGS = ClassSettings()


class ListedPlayer(NamedTuple):
    name: str  # as it is printed; no two are the same
    art: Art | None
    color: Color | None
    location: Location
    row: int
    written: str  # the name as the list has it
    language: str | None  # a tag that there is a catalogue for


class LeftOut(NamedTuple):
    row: int
    text: str
    reason: Reason


class Column(NamedTuple):
    letter: str
    heading: str
    example: str


class ClassList(NamedTuple):
    """What was read, and from where. The command and the studio both show it."""

    file: str
    sheet: str  # empty for a text file
    sheets: tuple[str, ...]
    heading: int | None  # its row
    columns: tuple[Column, ...]  # all that have anything in them
    name_columns: tuple[str, ...] = ()  # as `class.column` would give them
    source: str = ""  # the sheet and the columns that the names are from, in words
    players: tuple[ListedPlayer, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    hidden_sheets: tuple[str, ...] = ()
    warnings: tuple[Problem, ...] = ()

    def summary(self) -> Problem:
        """A note of who plays, and of what was left out."""
        cause = list_report.describe_players([player.name for player in self.players], self.source)
        fix = ""
        if self.left_out:
            cause += " " + list_report.describe_left_out(self.left_out)
        if self.hidden_sheets:
            cause += f" Hidden sheets are not read: {list_report.quoted_some(self.hidden_sheets)}."
        if any(row.reason not in (Reason.SKIPPED, Reason.NO_NAME, Reason.ERROR) for row in self.left_out):
            fix = "To make a row a player, list it in class.keep in pnp.toml."
        return Location(self.file).problem(cause, fix, Kind.NOTE)


class UnclearList(PnpError):
    """The sheet or the column has to be chosen. `found` has those that there are, and no players."""

    found: ClassList


def list_of_settings(settings: Settings) -> ClassList:
    assert settings.players is not None
    language = normal_tag(settings.lang[0].text.partition("+")[0]) or ENGLISH
    if language.partition("-")[0] == ENGLISH:
        language = normal_tag(unicode.system_locale()) or ENGLISH
    given = settings.players, settings.folder, language, settings.class_
    read = partial(read_class_list, *given)
    return while_unchanged(given, read) if is_tracking() else read()


def read_class_list(
    path: Path, project: Path, language: str = ENGLISH, settings: ClassSettings = NO_SETTINGS
) -> ClassList:
    """Pictures are looked for beside the list, and then in the project's folder.

    `language` says which code page to expect of a list that is not Unicode.
    """
    file = Location(shown(path))
    every_sheet = read_sheets(path, MAX_ROWS + SEARCHED, language, settings.encoding, heads_names)
    sheets = [sheet for sheet in every_sheet if not sheet.is_hidden]
    if not sheets:
        raise file.error("the list is empty.", "Put a player's name on each row.")
    sheet = sheets[0]
    try:
        sheet, warnings = choose_sheet(sheets, settings, file)
        sheet, about_blocks = with_blocks_stacked(sheet, settings, file)
        warnings += about_blocks
        if len(settings.column) == 2:
            sheet = _in_two_columns(sheet)
        locate = partial(_locate, file, sheet.name if len(sheets) > 1 else "")
        layout = find_layout(sheet.rows, settings, locate([]))
    except PnpError as error:
        raise _unclear(error.problem, file, sheet, sheets, settings) from None
    if len(sheet.rows) > MAX_ROWS:
        raise _too_long(file)
    verdicts = judge_rows(sheet.rows, layout, settings)
    rows = [verdict.row for verdict in verdicts if verdict.reason is None]
    left_out = tuple(LeftOut(one.row.number, one.row.text, one.reason) for one in verdicts if one.reason)
    if len(rows) > MAX_PLAYERS:
        raise _too_long(file)
    if not rows:
        raise _unclear(_no_players(layout, sheet, left_out, locate([])), file, sheet, sheets, settings)
    warnings += layout.doubts
    warnings += list_report.row_doubts(verdicts, layout, locate)
    warnings += _unused_numbers(settings, sheet, {row.number for row in rows})
    names = read_names(rows, layout.columns, locate)
    called = told_apart(names)
    warnings += name_doubts(rows, names, called, layout, settings, locate)
    if sheet.guessed_code_page:
        warnings.append(guess_warning(sheet.guessed_code_page, [*called, *(row.text for row in rows)], file))
    languages, unknown = _languages(rows, layout.columns.language, project, locate)
    players = []
    for row, name in zip(rows, called, strict=True):
        location = locate([row.number])
        color = row.cell(layout.columns.color)
        player = ListedPlayer(
            name=name,
            art=_art(row.cell(layout.columns.picture), location, (path.parent, project)),
            color=values.color(Node(color, location, project)) if color else None,
            location=location,
            row=row.number,
            written=written_name(row, layout.columns),
            language=languages.get(row.cell(layout.columns.language)),
        )
        players.append(player)
    return _outline(file, sheet, sheets, layout.heading)._replace(
        name_columns=_name_letters(layout),
        source=list_report.describe_source(layout, sheet.name),
        players=tuple(players),
        left_out=left_out,
        hidden_sheets=tuple(one.name for one in every_sheet if one.is_hidden),
        warnings=(*warnings, *unknown),
    )


def _locate(file: Location, sheet: str, rows: Sequence[int]) -> Location:
    places = [f"sheet {quoted(sheet)}"] if sheet else []
    if rows:
        places.append(list_report.row_numbers(rows))
    return Location(file.source, ", ".join(places))


def _in_two_columns(sheet: Sheet) -> Sheet:
    """Lines such as "Mia, Lee" are one cell each, unless `class.column` asks for two columns."""
    if any(len(row.cells) > 1 for row in sheet.rows):
        return sheet
    return sheet._replace(
        rows=[tidy_row(row.number, row.text.split(","), row.is_hidden) for row in sheet.rows]
    )


def _outline(file: Location, sheet: Sheet, sheets: list[Sheet], heading: Row | None) -> ClassList:
    """The sheets and the columns, with no players yet."""
    body = [row for row in sheet.rows if heading is None or row.number > heading.number]
    columns = []
    for column in range(max(len(row.cells) for row in sheet.rows)):
        headed = heading.cell(column) if heading else ""
        example = next((row.cell(column) for row in body if row.cell(column)), "")
        if headed or example:
            columns.append(Column(letter(column), headed, example))
    names = tuple(one.name for one in sheets if one.name)
    return ClassList(file.source, sheet.name, names, heading.number if heading else None, tuple(columns))


def _name_letters(layout: Layout) -> tuple[str, ...]:
    columns = layout.columns
    order = (columns.first, columns.name, columns.last) if columns.of_names != [columns.preferred] else ()
    used = [column for column in order if column is not None] or columns.of_names
    return tuple(letter(column) for column in used[:2])


def _unclear(
    problem: Problem, file: Location, sheet: Sheet, sheets: list[Sheet], settings: ClassSettings
) -> UnclearList:
    others = [one.name for one in sheets if one is not sheet]
    if others and not settings.sheet:
        fix = f"{problem.fix} To read another sheet, name it, as in class.sheet = {quoted(others[0])}."
        problem = problem._replace(fix=fix)
    error = UnclearList(str(problem))
    error.problem = problem
    error.found = _outline(file, sheet, sheets, find_heading(sheet.rows, settings))
    return error


def _too_long(file: Location) -> PnpError:
    return file.error(f"the list has over {MAX_PLAYERS:,} players.", "Divide it into shorter lists.")


def _no_players(layout: Layout, sheet: Sheet, left_out: Sequence[LeftOut], place: Location) -> Problem:
    cause = f"the list is empty: it has no names. {describe_columns(layout.heading, sheet.rows)}"
    if left_out:
        cause += " " + list_report.describe_left_out(left_out)
    return place.problem(cause, "Put a name on each row, or set class.column or class.keep in pnp.toml.")


def _unused_numbers(settings: ClassSettings, sheet: Sheet, players: set[int]) -> list[Problem]:
    """Warnings for the rows in `class.skip` and `class.keep` that could not be skipped or kept."""
    skip = settings.skip
    keep = settings.keep
    filled = {row.number for row in sheet.rows}
    cases = [
        (skip.location, skip.numbers - filled, "the list has nothing in {}."),
        (keep.location, keep.numbers & skip.numbers, "class.skip has {} too, and wins."),
        (keep.location, keep.numbers - skip.numbers - players, "the list has no name in {}."),
    ]
    fix = "Give the rows as the spreadsheet numbers them, each in one of the two keys."
    return [
        location.problem(cause.format(list_report.row_numbers(sorted(numbers))), fix)
        for location, numbers, cause in cases
        if numbers
    ]


def _languages(
    rows: list[Row], column: int | None, project: Path, locate: list_report.Locate
) -> tuple[dict[str, str], list[Problem]]:
    """The tag for each language that the column names, and a warning for each that has no catalogue."""
    numbers: dict[str, list[int]] = {}
    for row in rows:
        if row.cell(column):
            numbers.setdefault(row.cell(column), []).append(row.number)
    tags = {}
    warnings = []
    for given, own in numbers.items():
        try:
            tags[given] = find_language(language_called(given) or given, locate(own), project)
        except PnpError as error:
            cause = f"there is no translation for {quoted(given)}, so the kit's own language is used."
            warnings.append(error.problem._replace(cause=cause))
    return tags, warnings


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

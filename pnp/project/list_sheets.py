"""Which sheet of a workbook has the class."""

from pnp.errors import Location, Problem, quoted
from pnp.project.classroom import ClassSettings
from pnp.project.list_cells import is_name_like, most
from pnp.project.list_columns import SEARCHED, find_heading
from pnp.project.list_words import NAME_KINDS, heading
from pnp.sources.spreadsheet.rows import Sheet

MAX_COVER_ROWS = 6  # each a label and its value


def choose_sheet(sheets: list[Sheet], settings: ClassSettings, file: Location) -> tuple[Sheet, list[Problem]]:
    """The one that `class.sheet` names, or else the first that looks like a class, with a warning."""
    asked = settings.sheet
    if asked and not sheets[0].name:
        cause = f"{file.source} is a text file, which has no sheets."
        return sheets[0], [asked.location.problem(cause, "Remove this key.")]
    if asked:
        for sheet in sheets:
            if " ".join(sheet.name.split()).casefold() == asked.text.casefold():
                return sheet, []
        raise asked.location.error(
            f"{file.source} shows no sheet {quoted(asked.text)} with anything on it.",
            f"Choose from: {_names(sheets)}.",
        )
    chosen, *others = sorted(sheets, key=_likeness_to_a_class, reverse=True)
    if not others:
        return chosen, []
    warning = file.problem(
        f"only the sheet {quoted(chosen.name)} is read, not {_names(others)}.",
        f"To choose, name one in pnp.toml, as in class.sheet = {quoted(others[0].name)}.",
    )
    return chosen, [warning]


def _names(sheets: list[Sheet]) -> str:
    return ", ".join(quoted(sheet.name) for sheet in sheets)


def _likeness_to_a_class(sheet: Sheet) -> tuple[bool, bool, bool]:
    """Whether it has names, is called something like "Pupils", and is more than a report's cover sheet."""
    head = find_heading(sheet.rows, ClassSettings())
    is_cover = False
    if head and head is not sheet.rows[-1]:
        has_names = any(found.kind in NAME_KINDS for found in map(heading, head.cells) if found)
    else:
        has_names = len(sheet.rows) > 1 and most([_is_a_name(row.cells[-1]) for row in sheet.rows[:SEARCHED]])
        is_cover = len(sheet.rows) <= MAX_COVER_ROWS and all(row.filled == 2 for row in sheet.rows)
    called = heading(sheet.name)
    is_called_pupils = called is not None and called.kind == "pupil"
    return has_names, has_names and is_called_pupils, has_names and not is_cover


def _is_a_name(text: str) -> bool:
    """Unlike a line of instructions, a name ends in a word with a capital, where its script has them."""
    return is_name_like(text) and not text.split()[-1].islower()

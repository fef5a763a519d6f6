"""A list that is set in blocks side by side, to fit on one page, each under the same headings."""

from pnp.errors import Location, Problem, quoted
from pnp.project.classroom import ClassSettings
from pnp.project.list_columns import find_heading, letter
from pnp.project.list_report import row_numbers
from pnp.project.list_words import heads_names
from pnp.sources.spreadsheet.rows import Row, Sheet, tidy_row


def with_blocks_stacked(sheet: Sheet, settings: ClassSettings, file: Location) -> tuple[Sheet, list[Problem]]:
    """Each further block goes under the last. With `class.column`, only the block that has it is read."""
    head = find_heading(sheet.rows, settings)
    starts = _block_starts(head) if head else []
    if not (head and starts):
        return sheet, []
    said = f"the headings in row {head.number}, {quoted(head.text)}, stand {len(starts)} times side by side"
    if settings.column:
        fix = "If the other columns have players too, remove this key."
        return sheet, [settings.column[0].location.problem(f"{said}, and only these columns are read.", fix)]
    width = starts[1] - starts[0]
    rows = [_part_of(row, 0, starts[1]) if row.number >= head.number else row for row in sheet.rows]
    rows = [row for row in rows if row.cells]
    added: list[Row] = []
    for start in starts[1:]:
        for row in sheet.rows:
            cells = _part_of(row, start, start + width).cells
            if row.number > head.number and cells:
                number = sheet.rows[-1].number + len(added) + 1
                added.append(Row(number, [""] * starts[0] + cells, row.is_hidden))
    if not added:
        return sheet._replace(rows=rows), []
    numbers = row_numbers([row.number for row in added])
    warning = file.problem(
        f"{said}, so they are read as one list."
        f" What stands from column {letter(starts[1])} on counts as {numbers}.",
        "If only one block has players, name its column in class.column in pnp.toml.",
    )
    return sheet._replace(rows=[*rows, *added]), [warning]


def _block_starts(head: Row) -> list[int]:
    """Each block's first column; or none, unless all of the headings repeat at even steps."""
    first = next(column for column, cell in enumerate(head.cells) if cell)
    starts = [column for column, cell in enumerate(head.cells) if cell == head.cells[first]]
    if len(starts) < 2 or not any(map(heads_names, head.cells)):
        return []
    width = starts[1] - first
    block = _part_of(head, first, starts[1]).cells
    is_even = starts == list(range(first, len(head.cells), width))
    is_repeated = all(_part_of(head, start, start + width).cells == block for start in starts)
    # Two bare columns that are both headed "Name" may be a child's and a parent's.
    return starts if is_even and is_repeated and width > 1 else []


def _part_of(row: Row, start: int, end: int) -> Row:
    return tidy_row(row.number, row.cells[start:end], row.is_hidden)

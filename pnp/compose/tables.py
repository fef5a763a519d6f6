"""Ruled tables with room for handwriting."""

from pnp.compose.context import Context, Scene
from pnp.drawing.text import fit_text
from pnp.i18n.markup import Rich
from pnp.layout.geometry import horizontal_line, rectangle, segment, split_width
from pnp.pages import Box, Item, Shape, Tag, tagged
from pnp.sources.elements import Table

HEAD = 0.95  # of a row's height
PADDING = 1 / 14  # of a cell's shorter side
HEAVY_LINE = 0.8  # points


def _row_count(table: Table, scene: Scene) -> int:
    if isinstance(table.rows, int):
        return table.rows
    numbers = {f"{{{name}}}": value for name, value in scene.facts.items() if isinstance(value, int)}
    if table.rows.text not in numbers:
        raise table.rows.location.unknown("number of rows", table.rows.text, numbers)
    return numbers[table.rows.text]


def height_in_rows(table: Table, scene: Scene) -> float:
    return HEAD + _row_count(table, scene) + (1 if table.foot else 0)


def _rows(context: Context, table: Table, scene: Scene) -> list[list[Rich | str]]:
    """The words of each row, which may leave its later cells empty."""
    render = context.words.render
    rows: list[list[Rich | str]] = [[render(text, scene.facts, location) for text, location in table.head]]
    rows += [
        [context.words.digits(number)] if table.numbered else []
        for number in range(1, _row_count(table, scene) + 1)
    ]
    if table.foot:
        rows.append([render(table.foot.text, scene.facts, table.foot.location)])
    return rows


def _ruling(context: Context, box: Box, columns: list[Box], tops: list[float], has_foot: bool) -> list[Item]:
    palette = context.palette
    thin, heavy = palette.color("line"), palette.color("accent")
    shaded, heavy_lines = [(tops[0], tops[1])], [tops[1]]
    if has_foot:
        shaded.append((tops[-2], tops[-1]))
        heavy_lines.append(tops[-2])
    edges = sorted(column.x for column in columns)[1:]
    return [
        *(
            Shape(rectangle(Box(box.x, top, box.width, end - top)), palette.fill("tint"))
            for top, end in shaded
        ),
        *(horizontal_line(box.x, y, box.width, thin) for y in tops[2:-1]),
        *(Shape(segment(x, box.y, x, box.bottom), stroke=thin) for x in edges),
        *(horizontal_line(box.x, y, box.width, heavy, HEAVY_LINE) for y in heavy_lines),
        Shape(rectangle(box), stroke=heavy, line=HEAVY_LINE),
    ]


def blank_table(context: Context, table: Table, box: Box, scene: Scene) -> list[Item]:
    if table.widths and len(table.widths) != len(table.head):
        raise table.location.child("widths").error(
            f"there are {len(table.widths)} widths.", f"Give {len(table.head)}, one for each heading."
        )
    context.text_style(table.style, table.location)
    style, rows = context.style(table.style), _rows(context, table, scene)
    context.budget.add_drawn(len(rows) * len(table.head), table.location)
    height = box.height / height_in_rows(table, scene)
    tops = [box.y, *(box.y + (HEAD + row) * height for row in range(len(rows)))]
    columns = split_width(box, table.widths or [1] * len(table.head), scene.rtl)
    items, whole = _ruling(context, box, columns, tops, bool(table.foot)), Tag("Table", scene.tag)
    for number, cells in enumerate(rows):
        row = Tag("TR", whole)
        for at, column in enumerate(columns):
            cell = Box(column.x, tops[number], column.width, tops[number + 1] - tops[number])
            cell = cell.inset(min(cell.width, cell.height) * PADDING)
            words = (
                fit_text(context, cells[at], style, cell, location=table.location) if at < len(cells) else []
            )
            items.append(tagged(words, Tag("TD" if number else "TH", row) if scene.spoken else None))
    return items

"""Ruled tables, with text or with room for handwriting."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.drawing.text import fit_text
from pnp.i18n.markup import Rich
from pnp.layout.flow import Block, ColumnSet
from pnp.layout.geometry import horizontal_line, rectangle, segment, split_width
from pnp.pages import Box, Item, Shape, Tag, tagged
from pnp.sources.elements import Cells, Table
from pnp.sources.values import Text
from pnp.text.typesetter import Style

HEAD = 0.95  # of a row's height
PADDING = 1 / 14  # of a cell's shorter side
HEAVY_LINE = 0.8  # points
# In em:
HANDWRITING, TEXT_PADDING = 2.8, 0.45

RowKind = Literal["head", "body", "last", "foot"]


def _body(table: Table, scene: Scene) -> Sequence[Cells]:
    if isinstance(table.rows, int):
        return [()] * table.rows
    if not isinstance(table.rows, Text):
        return table.rows
    numbers = {f"{{{name}}}": value for name, value in scene.facts.items() if isinstance(value, int)}
    if table.rows.text not in numbers:
        raise table.rows.location.unknown("number of rows", table.rows.text, numbers)
    return [()] * numbers[table.rows.text]


def _height_in_rows(table: Table, scene: Scene) -> float:
    return HEAD + len(_body(table, scene)) + (1 if table.foot else 0)


def table_height(context: Context, table: Table, scene: Scene) -> float:
    """With room for handwriting in each row."""
    return _height_in_rows(table, scene) * HANDWRITING * context.em


def runs_on(context: Context, table: Table, room: float, scene: Scene) -> bool:
    """Whether a table in a flow goes row by row: its text sets its height, or it needs more than a page."""
    return not table.turn and (any(_body(table, scene)) or table_height(context, table, scene) > room)


def _rows(context: Context, table: Table, scene: Scene) -> list[list[Rich | str]]:
    """The words of each row, which may leave its later cells empty."""

    def said(cells: Cells) -> list[Rich | str]:
        context.budget.add_text(sum(len(text) for text, _ in cells), table.location)
        return [context.words.render(text, scene.facts, location) for text, location in cells]

    if table.widths and len(table.widths) != len(table.head):
        raise table.location.child("widths").error(
            f"there are {len(table.widths)} widths.", f"Give {len(table.head)}, one for each heading."
        )
    rows, most = [said(table.head)], len(table.head) - table.numbered
    for number, cells in enumerate(_body(table, scene), 1):
        if len(cells) > most:
            raise table.location.child("rows").error(
                f"row {number} has {len(cells)} cells, but there is room for {most}.",
                "Add a heading to `head`, or remove a cell.",
            )
        rows.append([context.words.digits(number), *said(cells)] if table.numbered else said(cells))
    rows += [said((table.foot,))] if table.foot else []
    context.budget.add_drawn(len(rows) * len(table.head), table.location)
    return rows


def _styles(context: Context, table: Table, row: int, count: int) -> list[Style]:
    """Of each cell in a row. The headings, the numbers and the foot stand out from a user's text."""
    context.text_style(table.style, table.location)
    label = context.style(table.style)
    if row == 0 or (table.foot and row == count - 1):
        return [label] * len(table.head)
    return [label] * table.numbered + [context.style("body")] * (len(table.head) - table.numbered)


def _cells(
    context: Context,
    table: Table,
    words: list[Rich | str],
    styles: list[Style],
    boxes: list[Box],
    row: Tag | None,
    role: str,
) -> list[Item]:
    items: list[Item] = []
    for at, box in enumerate(boxes):
        drawn = []
        if at < len(words) and words[at]:
            align = "center" if table.numbered and at == 0 else table.align
            drawn = fit_text(context, words[at], styles[at], box, align, location=table.location)
        items.append(tagged(drawn, Tag(role, row) if row else None))
    return items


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


def draw_table(context: Context, table: Table, box: Box, scene: Scene) -> list[Item]:
    """With rows of one height, which fill the box."""
    rows = _rows(context, table, scene)
    head = HEAD * box.height / _height_in_rows(table, scene)
    if isinstance(table.rows, Text):  # a short game has few rows, and its headings need no more room
        head = min(head, HANDWRITING * context.em)
    height = (box.height - head) / (len(rows) - 1)
    tops = [box.y, *(box.y + head + row * height for row in range(len(rows)))]
    columns = split_width(box, table.widths or [1] * len(table.head), scene.rtl)
    items, whole = _ruling(context, box, columns, tops, bool(table.foot)), Tag("Table", scene.tag)
    for number, words in enumerate(rows):
        cells = [
            Box(column.x, tops[number], column.width, tops[number + 1] - tops[number]) for column in columns
        ]
        boxes = [cell.inset(min(cell.width, cell.height) * PADDING) for cell in cells]
        styles, row = _styles(context, table, number, len(rows)), Tag("TR", whole) if scene.spoken else None
        items += _cells(context, table, words, styles, boxes, row, "TD" if number else "TH")
    return items


def table_columns(context: Context, table: Table, width: float, scene: Scene) -> list[ColumnSet]:
    """With each row as tall as its text, over as many pages as it takes."""
    rows, whole, blocks = _rows(context, table, scene), Tag("Table", scene.tag), []
    columns = split_width(Box(0, 0, width, 0), table.widths or [1] * len(table.head), scene.rtl)
    pad = min(TEXT_PADDING * context.em, min(column.width for column in columns) * PADDING)
    for number, words in enumerate(rows):
        styles = _styles(context, table, number, len(rows))
        height = 2 * pad + max(
            (
                context.paragraph(text, style).with_whole_words.height(column.width - 2 * pad)
                for text, style, column in zip(words, styles, columns, strict=False)
            ),
            default=0,
        )
        if len(list(filter(None, words))) < len(columns):
            height = max(height, HANDWRITING * context.em)
        cells = [column._replace(height=height) for column in columns]
        boxes = [cell.inset(pad) for cell in cells]
        items = _cells(context, table, words, styles, boxes, Tag("TR", whole), "TD" if number else "TH")
        last: RowKind = "foot" if table.foot else "last"
        block = ruled_row(
            context, cells, items, "head" if number == 0 else last if number == len(rows) - 1 else "body"
        )
        blocks.append(replace(block, keep=True) if number == len(rows) - 2 else block)
    return [ColumnSet(blocks, table.location)]


def ruled_row(context: Context, cells: Sequence[Box], items: Sequence[Item], kind: RowKind) -> Block:
    """One row, with its own lines, so that a page may end after it."""
    palette = context.palette
    thin, heavy = palette.color("line"), palette.color("accent")
    box = Box(0, 0, sum(cell.width for cell in cells), cells[0].height)
    inner = sum((segment(x, 0, x, box.bottom) for x in sorted(cell.x for cell in cells)[1:]), ())
    outer = segment(0, 0, 0, box.bottom) + segment(box.right, 0, box.right, box.bottom)
    below, shapes = segment(0, box.bottom, box.right, box.bottom), []
    if kind in ("head", "foot"):
        shapes, outer = [Shape(rectangle(box), palette.fill("tint"))], rectangle(box)
    elif kind == "last":
        outer += below
    else:
        inner += below
    shapes += [Shape(inner, stroke=thin)] if inner else []
    return Block(
        box.height, (*shapes, Shape(outer, stroke=heavy, line=HEAVY_LINE), *items), keep=kind == "head"
    )

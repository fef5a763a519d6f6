"""Ruled tables with room for handwriting."""

from pnp.i18n.markup import Rich
from pnp.layout.geometry import rectangle, rule, segment, split_width
from pnp.pages import Box, Item, Shape, Tag
from pnp.parts.lettering import fit_text, tagged
from pnp.parts.press import Press, Scene
from pnp.project.elements import Table

HEAD = 0.95  # of a row's height


def row_count(table: Table) -> float:
    return HEAD + table.rows + bool(table.foot)


def blank_table(press: Press, table: Table, box: Box, scene: Scene) -> list[Item]:
    if table.widths and len(table.widths) != len(table.head):
        raise table.place.child("widths").error(f"give {len(table.head)} widths, one for each heading.")
    press.text_style(table.style, table.place)
    palette, style = press.palette, press.style(table.style)
    height = box.height / row_count(table)
    tops = [box.y, *(box.y + (HEAD + row) * height for row in range(table.rows + bool(table.foot) + 1))]
    columns = split_width(box, table.widths or [1] * len(table.head), scene.rtl)
    rows: list[list[Rich | str]] = [
        [press.words.render(text, scene.facts, place) for text, place in table.head]
    ]
    rows += [[str(number)] if table.numbered else [] for number in range(1, table.rows + 1)]
    rows += [[press.words.render(table.foot.text, scene.facts, table.foot.place)]] if table.foot else []

    shaded = [0, len(rows) - 1] if table.foot else [0]
    items: list[Item] = [
        Shape(rectangle(Box(box.x, tops[n], box.width, tops[n + 1] - tops[n])), palette.fill("tint"))
        for n in shaded
    ]
    items += [rule(box.x, y, box.width, palette.color("line")) for y in tops[2:-1]]
    edges = sorted(column.x for column in columns)[1:]
    items += [Shape(segment(x, box.y, x, box.bottom), stroke=palette.color("line")) for x in edges]
    items += [
        rule(box.x, y, box.width, palette.color("accent"), 0.8)
        for y in (tops[1], *tops[-2:-1] * bool(table.foot))
    ]
    items.append(Shape(rectangle(box), stroke=palette.color("accent"), line=0.8))
    whole = Tag("Table", scene.tag)
    for number, cells in enumerate(rows):
        row = Tag("TR", whole)
        for at, column in enumerate(columns):
            cell = Box(column.x, tops[number], column.width, tops[number + 1] - tops[number])
            cell = cell.inset(min(cell.width, cell.height) / 14)
            words = fit_text(press, cells[at], style, cell, place=table.place) if at < len(cells) else []
            items.append(tagged(words, Tag("TD" if number else "TH", row) if scene.spoken else None))
    return items

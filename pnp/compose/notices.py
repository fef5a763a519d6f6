"""The notes at the head of a sheet: what to print and bring, and the house rules in force."""

from math import ceil

from pnp.compose.context import Context, Scene
from pnp.i18n.markup import Rich
from pnp.layout.flow import Block, column_count
from pnp.layout.geometry import rectangle, segment, split_width
from pnp.pages import Box, Item, Shape, Tag, tagged

MIN_NOTE = 11  # em wide
BASE_SHARE = 9  # em that each note counts for beside its words, so that a short one is not squeezed
PADDING = 0.6  # em


def contents_blocks(
    context: Context, notes: list[Rich], width: float, scene: Scene, fit: float
) -> list[Block]:
    """The notes side by side, each as wide as its share of the words."""
    if not notes:
        return []
    pad, style = PADDING * context.em, context.style("caption")
    rows = ceil(len(notes) / column_count(width, MIN_NOTE * context.em, 0))
    per_row = ceil(len(notes) / rows)
    items, y = list[Item](), pad * 0.6 * fit
    for first in range(0, len(notes), per_row):
        paragraphs = [context.paragraph(note, style) for note in notes[first : first + per_row]]
        cells = split_width(
            Box(0, y, width, 0),
            [p.natural_width() + BASE_SHARE * context.em for p in paragraphs],
            context.rtl,
        )
        height = max(p.height(cell.width - 2 * pad) for p, cell in zip(paragraphs, cells, strict=True))
        for paragraph, cell in zip(paragraphs, cells, strict=True):
            items.append(tagged(paragraph.set(cell.x + pad, y, cell.width - 2 * pad), Tag("P", scene.tag)))
            if cell.x > 1:
                items.append(
                    Shape(
                        segment(cell.x, y + 1, cell.x, y + height - 1), stroke=context.palette.color("line")
                    )
                )
        y += height + pad * 0.6 * fit
    edge = Shape(
        rectangle(Box(0, 0, width, y), context.theme.look.radius), stroke=context.palette.color("line")
    )
    return [Block(y, (edge, *items))]


def house_rules_blocks(context: Context, width: float, scene: Scene) -> list[Block]:
    games = [scene.game] if scene.game else context.settings.games
    in_force = context.settings.rules, context.settings.board.numbering, context.narrator
    said = [rule for game in games for rule in context.plan.books[game].house_rules_in_force(*in_force)]
    if not said:
        return []
    pad = PADDING * context.em
    paragraph = context.paragraph(
        context.words.sentences([context.words.say("house.heading"), *said]), context.style("body")
    )
    box = Box(0, 0, width, paragraph.height(width - 2 * pad) + pad)
    panel = Shape(
        rectangle(box, context.theme.look.radius),
        context.palette.fill("tint"),
        context.palette.color("trim"),
        0.8,
    )
    return [
        Block(box.height, (panel, tagged(paragraph.set(pad, pad / 2, width - 2 * pad), Tag("P", scene.tag))))
    ]

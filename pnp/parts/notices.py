"""The notes at the head of a sheet: what to print and bring, and the house rules in force."""

from pnp.i18n.markup import Rich
from pnp.layout.flow import Slab, column_count
from pnp.layout.geometry import rectangle, segment, split_width
from pnp.pages import Box, Item, Shape, Tag
from pnp.parts.lettering import tagged
from pnp.parts.press import Press, Scene
from pnp.rulebook.books import house_rules_in_force


def contents_slabs(press: Press, notes: list[Rich], width: float, scene: Scene, fit: float) -> list[Slab]:
    """The notes side by side, each as wide as its share of the words."""
    if not notes:
        return []
    pad, style = 0.6 * press.em, press.style("caption")
    count = column_count(width, 11 * press.em, 0)
    count = -(-len(notes) // -(-len(notes) // count))
    items, y = list[Item](), pad * 0.6 * fit
    for first in range(0, len(notes), count):
        paragraphs = [press.paragraph(note, style) for note in notes[first : first + count]]
        cells = split_width(
            Box(0, y, width, 0), [p.natural_width() + 9 * press.em for p in paragraphs], press.rtl
        )
        height = max(p.height(cell.width - 2 * pad) for p, cell in zip(paragraphs, cells, strict=True))
        for paragraph, cell in zip(paragraphs, cells, strict=True):
            items.append(tagged(paragraph.set(cell.x + pad, y, cell.width - 2 * pad), Tag("P", scene.tag)))
            if cell.x > 1:
                items.append(
                    Shape(segment(cell.x, y + 1, cell.x, y + height - 1), stroke=press.palette.color("line"))
                )
        y += height + pad * 0.6 * fit
    edge = Shape(rectangle(Box(0, 0, width, y), press.theme.look.radius), stroke=press.palette.color("line"))
    return [Slab(y, (edge, *items))]


def house_rules_slabs(press: Press, width: float, scene: Scene) -> list[Slab]:
    games = [scene.game] if scene.game else press.settings.games
    said = [rule for game in games for rule in house_rules_in_force(game, press.settings, press.voice)]
    if not said:
        return []
    pad = 0.6 * press.em
    paragraph = press.paragraph(
        press.words.sentences([press.words.say("house.heading"), *said]), press.style("body")
    )
    box = Box(0, 0, width, paragraph.height(width - 2 * pad) + pad)
    panel = Shape(
        rectangle(box, press.theme.look.radius), press.palette.fill("tint"), press.palette.color("trim"), 0.8
    )
    return [
        Slab(box.height, (panel, tagged(paragraph.set(pad, pad / 2, width - 2 * pad), Tag("P", scene.tag))))
    ]

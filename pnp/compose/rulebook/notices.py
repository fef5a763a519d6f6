"""The small notes of a sheet: what to print and bring, and the house rules in force."""

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.elements.dedication import dedication_blocks
from pnp.compose.rulebook.front_matter import Index
from pnp.i18n.markup import Run
from pnp.layout.flow import Block, ColumnSet
from pnp.layout.geometry import horizontal_line, rectangle
from pnp.pages import Box, Shape, Tag, tagged
from pnp.sources import elements as kinds

NOTE_SIZE = 0.82  # em
PADDING = 0.6  # em


def contents_blocks(context: Context, index: Index, width: float, scene: Scene, fit: float) -> list[Block]:
    if kinds.Contents not in scene.carries:
        return []
    size = max(round(NOTE_SIZE * context.em, 1), context.theme.text.smallest)
    style = context.style("fine", size=size, leading=1.25)
    pad = context.em / 3
    paragraph = context.paragraph(context.words.sentences(index.notes), style)
    items = (
        horizontal_line(0, 0, width, context.palette.color("line")),
        tagged(paragraph.set(0, pad, width), Tag("P", scene.tag)),
    )
    # Templates from before there were dedications have no other place for one.
    dedication = dedication_blocks(context, context.em, width, scene) if index.dedication_with_notes else []
    return [*dedication, Block(paragraph.height(width) + pad, items, pad)]


def house_rules_columns(
    context: Context, element: kinds.HouseRulesNote, width: float, scene: Scene, fit: float
) -> list[ColumnSet]:
    said = []
    for game in [scene.game] if scene.game else dict.fromkeys(context.settings.games):
        book = context.plan.books[game]
        rules = scene.rules if scene.game else book.rules  # puzzles have rules of their own
        in_force = book.house_rules_in_force(rules, context.settings.board.numbering, context.narrator)
        if in_force and not scene.game and len(set(context.settings.games)) > 1:
            said.append(
                tuple(replace(run, bold=True) for run in (*context.words.say(f"{game}.name"), Run(":")))
            )
        said += in_force
    if not said:
        return [ColumnSet([], element.location)]
    pad = PADDING * context.em
    palette = context.palette
    text = context.words.sentences([context.words.say("house.heading"), *said])
    paragraph = context.paragraph(text, context.style("body"))
    box = Box(0, 0, width, paragraph.height(width - 2 * pad) + pad)
    panel = Shape(rectangle(box, context.theme.look.radius), palette.fill("tint"), palette.color("trim"), 0.8)
    words = tagged(paragraph.set(pad, pad / 2, width - 2 * pad), Tag("P", scene.tag))
    return [ColumnSet([Block(box.height, (panel, words))], element.location)]

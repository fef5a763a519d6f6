"""The example game: pictured steps, then tables, then the result."""

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.rulebook.panels import FRAME, Panels, in_rows
from pnp.drawing.arrange import Drawing, column, row
from pnp.drawing.diagrams import NARROW_GAP, arrow, draw_part
from pnp.drawing.headings import heading_blocks
from pnp.drawing.round_tables import round_table
from pnp.drawing.text import text_blocks
from pnp.i18n.markup import Rich
from pnp.layout.flow import Block, ColumnSet, column_count, column_width
from pnp.layout.geometry import rectangle
from pnp.pages import Box, Shape, Tag, tagged
from pnp.rulebook.story import Step, Story
from pnp.sources.elements import Walkthrough

# In em:
MIN_TEXT, MIN_TABLE, TABLE_GAP = 14, 19, 1.6
STEP_PADDING, RESULT_PADDING, ABOVE_RESULT, ABOVE_TABLES = 0.4, 0.4, 0.6, 0.6
STEP_COST = 20  # against the limit of things drawn


def walkthrough_columns(
    context: Context, element: Walkthrough, width: float, scene: Scene, fit: float
) -> list[ColumnSet]:
    game, location = scene.game, element.location
    if game is None:
        raise context.needs_a_game(location, "a walkthrough is of one game.")
    narrator, tell = context.narrator_of(game), context.plan.books[game].tell
    story = context.cached_in_part(("story", game), lambda: tell(context.plan.examples[game], narrator))
    context.budget.add_drawn(STEP_COST * (len(story.steps) + len(story.rounds)), location)
    room = max((len(hand.cards) for step in story.steps for hand in step.hands), default=1)
    scale = element.size * context.theme.look.diagrams * fit
    panels = Panels(context, narrator, scene.tag, scale, room, STEP_PADDING * context.em * fit**2)
    if story.in_panels:
        blocks = panels.grid(
            story.steps,
            width,
            lambda step, each: panels.beside_board(step.heading, [step.text], step.hands, step.board, each),
        )
    else:
        blocks = [panels.ruled(_wide(panels, step, width)) for step in story.steps]
    column_sets = [ColumnSet(blocks, location), *_tables(context, story, element, width, scene, fit)]
    # The result never has a page to itself.
    *earlier, last = column_sets
    kept = [replace(block, keep=True) for block in last.blocks[-1:]]
    return [
        *earlier,
        last._replace(blocks=[*last.blocks[:-1], *kept, _result(context, story.ending, width, scene, fit)]),
    ]


def _wide(panels: Panels, step: Step, width: float) -> Drawing:
    """The words, then the hands, the trick and the board; one over the other on a narrow page."""
    context, room = panels.context, width - FRAME
    middle = [arrow(context), draw_part(context, step.trick)] if step.trick else []
    art = row(
        [panels.hands(step.hands), *middle, arrow(context), draw_part(context, step.board)],
        NARROW_GAP,
        context.rtl,
    )
    art = art.scaled(min(panels.scale, (room - FRAME) / art.width))
    pictured = (*step.hands, *([step.trick] if step.trick else []), step.board)
    art = art._replace(items=[panels.figure(pictured, art.items)])
    beside = room - art.width - context.em
    if beside >= MIN_TEXT * context.em * min(1, panels.scale):
        both = row([panels.words(step.heading, [step.text], beside), art], context.em, context.rtl)
    else:
        both = column([panels.words(step.heading, [step.text], room), art], panels.padding, context.rtl)
    return Drawing(width, both.height, [both.from_start(0, 0, width, context.rtl)])


def _tables(
    context: Context, story: Story, element: Walkthrough, width: float, scene: Scene, fit: float
) -> list[ColumnSet]:
    if not story.rounds:
        return []
    say, em, gap = context.words.say, context.em, TABLE_GAP * context.em
    opening = heading_blocks(context, say("table.heading"), "heading", width, Tag("H2", scene.tag), 0)
    opening += text_blocks(context, say("table.key"), context.style("body"), 0, width, Tag("P", scene.tag))
    count = min(2, column_count(width, MIN_TABLE * em, gap))
    tables = [
        round_table(context, one, column_width(width, count, gap), scene.tag, fit) for one in story.rounds
    ]
    blocks = [
        Block(one.height, tuple(one.items), em * fit)
        for one in in_rows(tables, count, width, gap, context.rtl)
    ]
    kept = [*(replace(block, keep=True) for block in opening[:-1]), *opening[-1:]]
    return [
        ColumnSet(kept, element.location, space=em * fit, keep=True),
        ColumnSet(blocks, element.location, space=ABOVE_TABLES * em),
    ]


def _result(context: Context, text: Rich, width: float, scene: Scene, fit: float) -> Block:
    paragraph, pad = context.paragraph(text, context.style("heading")), RESULT_PADDING * context.em * fit**2
    height = paragraph.height(width - 2 * pad) + 2 * pad
    panel = Shape(
        rectangle(Box(0, 0, width, height), context.theme.look.radius), context.palette.fill("tint")
    )
    words = tagged(paragraph.set(pad, pad, width - 2 * pad, "center"), Tag("P", scene.tag))
    return Block(height, (panel, words), ABOVE_RESULT * context.em * fit**2)

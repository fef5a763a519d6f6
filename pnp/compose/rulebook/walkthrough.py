"""The example game: its players, pictured steps, the later rounds, and the result."""

from collections.abc import Sequence
from copy import copy

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.rulebook.panels import BAR, FRAME, MAX_UNBROKEN, PANEL_GAP, Panels, readable_scale
from pnp.drawing.arrange import Drawing, column, row, side_by_side
from pnp.drawing.diagrams import GAP, NARROW_GAP, arrow
from pnp.drawing.headings import heading_blocks
from pnp.drawing.round_tables import round_table
from pnp.drawing.text import text_blocks
from pnp.layout.flow import Block, ColumnSet, stack, stack_height
from pnp.layout.geometry import mirrored, moved, rectangle
from pnp.pages import Box, Item, Shape, Tag
from pnp.rulebook.pictures import DiagramPart
from pnp.rulebook.story import Round, Step, Story
from pnp.sources.elements import Walkthrough

# In em:
STEP_PADDING, RESULT_PADDING, ABOVE_RESULT, ABOVE_ROUNDS = 0.4, 0.5, 0.6, 1
TABLE_WIDTH = 19.6
INSET = BAR + 3  # points, on each side of a turning point
PANEL_SCALE = 0.88  # of the pictures in panels, which leaves room for words
STEP_COST = 20  # against the limit of things drawn


def walkthrough_columns(
    context: Context, element: Walkthrough, width: float, scene: Scene, fit: float
) -> list[ColumnSet]:
    game = scene.game
    if game is None:
        raise context.needs_a_game(element.location, "a walkthrough is of one game.")
    narrator = context.narrator_of(game)
    tell = context.plan.books[game].tell
    story = context.cached_in_part(("story", game), lambda: tell(context.plan.examples[game], narrator))
    context.budget.add_drawn(STEP_COST * (len(story.steps) + len(story.rounds)), element.location)
    room = max((len(hand.cards) for step in story.steps for hand in step.hands), default=1)
    wanted = context.theme.look.diagrams * fit * (PANEL_SCALE if story.in_panels else 1)
    scale = element.size * readable_scale(context, wanted)
    panels = Panels(context, narrator, scene.tag, scale, room, STEP_PADDING * context.em * fit**2)

    blocks = []
    if story.opening:
        opening = text_blocks(context, story.opening, context.style("body"), 0, width, Tag("P", scene.tag))
        blocks += [replace(block, keep=True) for block in opening]
    in_panels = _in_panels(panels, story, width) if story.in_panels else None
    blocks += in_panels or _in_rows(panels, story, width)
    return [ColumnSet(blocks, element.location)]


def _introduces(steps: Sequence[Step], at: int) -> bool:
    """Whether this step shows someone's hand for the first time, which then bears their name."""
    seen = {hand.player for step in steps[:at] for hand in step.hands}
    return any(hand.player not in seen for hand in steps[at].hands)


def _in_rows(panels: Panels, story: Story, width: float) -> list[Block]:
    """Each step across the page."""
    blocks = []
    for at, step in enumerate(story.steps):
        blocks += _step_row(panels, step, width, _introduces(story.steps, at))
    if story.rounds:
        blocks += _rounds_heading(panels, story.rounds, width)
    columns = max((len(told.hands[0]) for told in story.rounds), default=0)
    for told in story.rounds:
        blocks += _round_row(panels, told, columns, width)
        if told.turning_point:
            blocks += _step_row(panels, told.turning_point, width, named=False)
    return _with_result(panels, blocks, story, width)


def _step_row(panels: Panels, step: Step, width: float, named: bool) -> list[Block]:
    """The words, then the hands, the trick and the board."""
    context = panels.context
    if step.is_turning_point and step.hands:  # its words need the room more than its hands do
        panels = copy(panels)
        panels.room = len(step.hands[0].cards)
    pictured: list[DiagramPart] = list(step.hands)
    parts = [panels.hands(step.hands, named)] if step.hands else []
    for part in filter(None, (step.trick, step.board)):
        pictured.append(part)
        if parts:
            parts.append(arrow(context))
        parts.append(panels.draw(part))
    art = row(parts, NARROW_GAP, context.rtl).scaled(panels.scale)
    art = replace(art, items=[panels.figure(pictured, art.items)])
    if not step.is_turning_point:
        return panels.ruled(panels.passage(step.heading, [step.text], art, width), width)
    blocks = panels.passage(step.heading, [step.text], art, width - 2 * INSET)
    if step.otherwise:
        blocks[-1] = replace(blocks[-1], keep=True)
        blocks += panels.paragraph(step.otherwise, 0, width - 2 * INSET)
    return panels.highlighted(blocks, width, INSET)


def _rounds_heading(panels: Panels, rounds: Sequence[Round], width: float) -> list[Block]:
    context = panels.context
    say = context.words.say
    above = ABOVE_ROUNDS * context.em
    blocks = heading_blocks(context, say("table.heading"), "heading", width, Tag("H2", panels.tag), above)
    has_capture = any(trick.is_capture for told in rounds for trick in told.rows)
    key = context.words.sentences([say("table.key"), say("table.ring") if has_capture else ()])
    blocks += text_blocks(context, key, context.style("body"), 0, width, Tag("P", panels.tag))
    return [replace(block, keep=True) for block in blocks]


def _round_row(panels: Panels, told: Round, columns: int, width: float) -> list[Block]:
    """The round's story and the score, then its table and the board as the round left it."""
    context = panels.context
    board = panels.draw(told.board).scaled(panels.scale)
    board = replace(board, items=[panels.figure([told.board], board.items)])
    room = width - 2 * FRAME
    wanted = min(TABLE_WIDTH * context.em, room - board.width - GAP)
    table = round_table(context, told, columns, wanted, panels.tag, panels.scale)
    arrange = row if table.width + GAP + board.width <= room + 0.01 else column
    art = arrange([table, board], GAP, context.rtl)
    return panels.ruled(panels.passage(told.heading, [told.text, told.score], art, width), width)


def _in_panels(panels: Panels, story: Story, width: float) -> list[Block] | None:
    """The steps side by side, unless one has so many words that it must be able to run on."""
    context = panels.context
    count, each = panels.columns(width)
    cells = []
    for at, step in enumerate(story.steps):
        inset = INSET if step.is_turning_point else 0
        cell = panels.beside_board(
            step.heading,
            [step.text, step.otherwise],
            step.hands,
            step.board,
            each - 2 * inset,
            _introduces(story.steps, at),
        )
        if cell.height > 2 * MAX_UNBROKEN * context.em:
            return None
        cells.append(Drawing(each, cell.height, [cell.at(inset, 0)]))
    blocks = []
    for at in range(0, len(cells), count):
        own = cells[at : at + count]
        if len(own) < count:
            own.append(_result_cell(panels, story, each, max(cell.height for cell in own)))
        turning = [step.is_turning_point for step in story.steps[at : at + count]]
        blocks += panels.ruled([_panel_row(panels, own, turning, width)], width)
    return blocks if len(cells) % count else _with_result(panels, blocks, story, width)


def _panel_row(panels: Panels, cells: list[Drawing], turning: list[bool], width: float) -> Block:
    context = panels.context
    count, each = panels.columns(width)
    gap = PANEL_GAP * context.em
    drawn = side_by_side(cells, count, width, gap, context.rtl)
    padding = panels.padding if any(turning) else 0
    whole = Box(0, 0, width, drawn.height + 2 * padding)
    items: list[Item] = []
    for at, is_turning_point in enumerate(turning):
        if is_turning_point:
            cell = whole._replace(x=at * (each + gap), width=each)
            items += panels.highlight(mirrored(cell, whole, context.rtl))
    return Block(whole.height, (*items, drawn.at(0, padding)))


def _result_lines(panels: Panels, story: Story, width: float) -> list[Block]:
    """Who won, and why."""
    context = panels.context
    pad = RESULT_PADDING * context.em
    lines = []
    for text, style in (story.ending, "heading"), (story.verdict, "body"):
        if text:
            tag = Tag("P", panels.tag)
            lines += text_blocks(context, text, context.style(style), pad, width - 2 * pad, tag, "center")
    return lines


def _framed(panels: Panels, lines: list[Block], width: float, least: float = 0) -> Drawing:
    context = panels.context
    height = max(stack_height(lines) + 2 * RESULT_PADDING * context.em, least)
    edge = rectangle(Box(0, 0, width, height).inset(0.5), context.theme.look.radius)
    frame = Shape(edge, stroke=context.palette.color("trim"), line=1)
    return Drawing(width, height, [frame, moved(stack(lines, 0, 0), 0, (height - stack_height(lines)) / 2)])


def _result_cell(panels: Panels, story: Story, width: float, height: float) -> Drawing:
    return _framed(panels, _result_lines(panels, story, width), width, height)


def _with_result(panels: Panels, blocks: list[Block], story: Story, width: float) -> list[Block]:
    """The result never has a page to itself."""
    em = panels.context.em
    result = _result_lines(panels, story, width)
    if stack_height(result) <= MAX_UNBROKEN * em:
        framed = _framed(panels, result, width)
        result = [Block(framed.height, tuple(framed.items))]
    kept = [replace(block, keep=True) for block in blocks[-1:]]
    return [*blocks[:-1], *kept, replace(result[0], space=ABOVE_RESULT * em), *result[1:]]

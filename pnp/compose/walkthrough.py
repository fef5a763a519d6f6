"""The example game: pictured steps, then tables, then the result."""

from msgspec.structs import replace

from pnp.compose.context import Context, Scene
from pnp.compose.markdown import heading_blocks
from pnp.drawing.diagrams import GAP, Drawing, arrow, column, draw_part, fan, row
from pnp.drawing.round_tables import round_table
from pnp.drawing.text import text_blocks
from pnp.i18n.markup import Rich
from pnp.layout.flow import Block, ColumnSet, column_count, column_width
from pnp.layout.geometry import horizontal_line, mirrored, rectangle
from pnp.pages import MM, Box, Item, Shape, Tag, tagged
from pnp.rulebook.story import Step
from pnp.sources.elements import Walkthrough

MIN_TEXT, MIN_PANEL, MIN_TABLE = 14, 22, 15.5  # em


def walkthrough_columns(
    context: Context, element: Walkthrough, width: float, scene: Scene, fit: float
) -> list[ColumnSet]:
    game, em, location = scene.game, context.em, element.location
    if game is None:
        raise context.needs_a_game(location, "a walkthrough is of one game.")
    story = context.cached(
        ("story", game),
        lambda: context.plan.books[game].tell(context.plan.examples[game], context.narrator),
    )
    scale, gap = element.size * context.theme.look.diagrams * fit, 1.6 * em
    room = max((len(hand.cards) for step in story.steps for hand in step.hands), default=1)
    steps = _Steps(context, scene, scale, room, 0.55 * em * fit**2)
    if not story.in_panels:
        column_sets = [ColumnSet([steps.wide(step, width) for step in story.steps], location)]
    else:
        count = column_count(width, MIN_PANEL * em, gap)
        column_sets = [
            ColumnSet(
                [
                    steps.panels(story.steps[at : at + count], count, width, gap)
                    for at in range(0, len(story.steps), count)
                ],
                location,
            )
        ]
    if story.rounds:
        say = context.words.say
        opening = heading_blocks(context, say("table.heading"), "heading", width, Tag("H2", scene.tag), 0)
        opening += text_blocks(
            context, say("table.key"), context.style("body"), 0, width, Tag("P", scene.tag)
        )
        column_sets.append(
            ColumnSet(
                [replace(block, keep=True) for block in opening[:-1]] + opening[-1:],
                location,
                space=em,
                keep=True,
            )
        )
        count = min(2, column_count(width, MIN_TABLE * em, gap))
        tables = [
            round_table(context, one, column_width(width, count, gap), scene.tag, fit) for one in story.rounds
        ]
        column_sets.append(
            ColumnSet(
                [
                    _side_by_side(context, tables[at : at + count], count, width, gap, em * fit)
                    for at in range(0, len(tables), count)
                ],
                location,
                space=em * 0.6,
            )
        )
    # The result never has a page to itself.
    last, result = column_sets[-1], _result(context, story.ending, width, scene, fit)
    column_sets[-1] = last._replace(
        blocks=[*last.blocks[:-1], *(replace(block, keep=True) for block in last.blocks[-1:]), result]
    )
    return column_sets


def _side_by_side(
    context: Context, parts: list[Drawing], count: int, width: float, gap: float, space: float
) -> Block:
    each, whole = column_width(width, count, gap), Box(0, 0, width, 0)
    items = [
        part.at(mirrored(Box(at * (each + gap), 0, each, 0), whole, context.rtl).x, 0)
        for at, part in enumerate(parts)
    ]
    return Block(max(part.height for part in parts), tuple(items), space)


def _result(context: Context, text: Rich, width: float, scene: Scene, fit: float) -> Block:
    paragraph, pad = context.paragraph(text, context.style("heading")), 0.45 * context.em * fit**2
    height = paragraph.height(width - 2 * pad) + 2 * pad
    panel = Shape(
        rectangle(Box(0, 0, width, height), context.theme.look.radius), context.palette.fill("tint")
    )
    words = tagged(paragraph.set(pad, pad, width - 2 * pad, "center"), Tag("P", scene.tag))
    return Block(height, (panel, words), 0.7 * context.em * fit**2)


class _Steps:
    def __init__(self, context: Context, scene: Scene, scale: float, room: int, pad: float) -> None:
        self.context, self.tag, self.scale, self.room, self.pad = context, scene.tag, scale, room, pad

    def _hands(self, step: Step) -> Drawing:
        return column([fan(self.context, hand, self.room) for hand in step.hands], MM / 2, self.context.rtl)

    def _figure(self, step: Step, items: list[Item]) -> Item:
        pictured = (*step.hands, *([step.trick] if step.trick else []), step.board)
        return tagged(items, Tag("Figure", self.tag, self.context.narrator.describe(pictured)))

    def _words(self, step: Step, width: float) -> Drawing:
        context = self.context
        heading, text = (
            context.paragraph(step.heading, context.style("subheading")),
            context.paragraph(step.text, context.style("body")),
        )
        items = [
            tagged(heading.set(0, 0, width), Tag("H2", self.tag)),
            tagged(text.set(0, heading.height(width), width), Tag("P", self.tag)),
        ]
        return Drawing(width, heading.height(width) + text.height(width), items)

    def wide(self, step: Step, width: float) -> Block:
        """The words, then the hands, the trick and the board; one over the other on a narrow page."""
        context, pad = self.context, self.pad
        middle = [arrow(context), draw_part(context, step.trick)] if step.trick else []
        art = row(
            [self._hands(step), *middle, arrow(context), draw_part(context, step.board)], GAP, context.rtl
        )
        art = art.scaled(min(self.scale, (width - 2) / art.width))
        art = art._replace(items=[self._figure(step, list(art.items))])
        beside = width - art.width - context.em - 1
        if beside >= MIN_TEXT * context.em * min(1, self.scale):
            both = row([self._words(step, beside), art], context.em, context.rtl)
        else:
            both = column([self._words(step, width - 1), art], pad, context.rtl)
        # The spare point is on the picture's side, for the half of the board's frame that lies outside it.
        inset = 1 if context.rtl else 0
        return self._ruled(both.at(inset, 0), both.height, width)

    def _ruled(self, item: Item, height: float, width: float) -> Block:
        line = horizontal_line(0, 0, width, self.context.palette.color("line"), 0.4)
        return Block(height + 2 * self.pad, (line, Drawing(width, height, [item]).at(0, self.pad)))

    def panels(self, steps: list[Step], count: int, width: float, gap: float) -> Block:
        each = column_width(width, count, gap)
        block = _side_by_side(self.context, [self._panel(step, each) for step in steps], count, width, gap, 0)
        return self._ruled(tagged(block.items, None), block.height, width)

    def _panel(self, step: Step, width: float) -> Drawing:
        """The board, with the words and the hands beside it."""
        context, whole = self.context, Box(0, 0, width, 0)
        board, hands = draw_part(context, step.board), self._hands(step)
        scale = min(self.scale, (width - GAP - 2) / (board.width + hands.width))
        board, hands = board.scaled(scale), hands.scaled(scale * 0.92)
        indent = board.width + 1.3 * GAP
        words = self._words(step, width - indent)
        height = max(board.height, words.height + hands.height + MM / 2)

        def put(part: Drawing, x: float, y: float) -> Item:
            return part.at(mirrored(Box(x, 0, part.width, 0), whole, context.rtl).x, y)

        art = self._figure(step, [put(board, 1, 0), put(hands, indent, height - hands.height)])
        return Drawing(width, height, [put(words, indent, -1), art])

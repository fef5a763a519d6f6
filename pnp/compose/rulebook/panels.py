"""Pictures of positions with their words, in ruled rows. Example games and puzzles are made of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from pnp.compose.context import Context
from pnp.drawing.arrange import Drawing, column, side_by_side
from pnp.drawing.diagrams import GAP, draw_part
from pnp.drawing.hands import fan
from pnp.i18n.markup import Rich
from pnp.layout.flow import Block, column_count, column_width
from pnp.layout.geometry import horizontal_line
from pnp.pages import MM, Item, Tag, tagged
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import CardBoard, DiagramPart, Hand, TileBoard

# In em:
MIN_PANEL, PANEL_GAP, PARAGRAPH_GAP = 22, 1.4, 0.3
MAX_BOARD = 0.45  # of a panel's width
FRAME = 1  # point: half of a board's heavy frame lies outside it

T = TypeVar("T")


def in_rows(parts: Sequence[Drawing], count: int, width: float, gap: float, rtl: bool) -> list[Drawing]:
    return [
        side_by_side(parts[at : at + count], count, width, gap, rtl) for at in range(0, len(parts), count)
    ]


@dataclass
class Panels:
    context: Context
    narrator: Narrator
    tag: Tag | None
    scale: float  # of the pictures
    room: int  # cards to leave space for in each hand
    padding: float

    def hands(self, hands: Sequence[Hand]) -> Drawing:
        return column([fan(self.context, hand, self.room) for hand in hands], MM / 2, self.context.rtl)

    def figure(self, pictured: Sequence[DiagramPart], items: Sequence[Item]) -> Item:
        return tagged(items, Tag("Figure", self.tag, self.narrator.describe(pictured)))

    def words(self, heading: Rich, texts: Sequence[Rich], width: float) -> Drawing:
        context = self.context

        def drawn(text: Rich, style: str, role: str) -> Drawing:
            paragraph = context.paragraph(text, context.style(style))
            return Drawing(
                width, paragraph.height(width), [tagged(paragraph.set(0, 0, width), Tag(role, self.tag))]
            )

        body = column([drawn(text, "body", "P") for text in texts], PARAGRAPH_GAP * context.em, context.rtl)
        return column([drawn(heading, "subheading", "H2"), body], 0, context.rtl)

    def ruled(self, drawing: Drawing) -> Block:
        line = horizontal_line(0, 0, drawing.width, self.context.palette.color("line"), 0.4)
        return Block(drawing.height + 2 * self.padding, (line, drawing.at(0, self.padding)))

    def grid(self, subjects: Sequence[T], width: float, draw: Callable[[T, float], Drawing]) -> list[Block]:
        """As many panels to a row as fit."""
        em = self.context.em
        count = column_count(width, MIN_PANEL * em, PANEL_GAP * em)
        panels = [draw(subject, column_width(width, count, PANEL_GAP * em)) for subject in subjects]
        return [self.ruled(one) for one in in_rows(panels, count, width, PANEL_GAP * em, self.context.rtl)]

    def beside_board(
        self,
        heading: Rich,
        texts: Sequence[Rich],
        hands: Sequence[Hand],
        board: TileBoard | CardBoard,
        width: float,
    ) -> Drawing:
        """The board, with the words and any hands beside it."""
        rtl, drawn = self.context.rtl, draw_part(self.context, board)
        drawn = drawn.scaled(min(self.scale, MAX_BOARD * width / drawn.width))
        indent = FRAME + drawn.width + GAP
        words, art = self.words(heading, texts, width - indent), [drawn.from_start(FRAME, 0, width, rtl)]
        height = max(drawn.height, words.height)
        if hands:
            fans = self.hands(hands)
            fans = fans.scaled(min(self.scale, words.width / fans.width))
            height = max(height, words.height + fans.height)
            art.append(fans.from_start(indent, height - fans.height, width, rtl))
        return Drawing(
            width, height, [words.from_start(indent, -1, width, rtl), self.figure((*hands, board), art)]
        )

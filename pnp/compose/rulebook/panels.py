"""Pictures of positions with their words, in ruled rows. Example games and puzzles are made of them."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from pnp.compose.context import Context
from pnp.drawing.arrange import Drawing, column, side_by_side
from pnp.drawing.boards import tile_board
from pnp.drawing.diagrams import GAP, draw_part
from pnp.drawing.hands import fan, trick
from pnp.drawing.text import text_blocks
from pnp.i18n.markup import Rich
from pnp.layout.flow import Block, column_count, column_width, stack, stack_height
from pnp.layout.geometry import horizontal_line, mirrored, moved, rectangle
from pnp.pages import MM, Box, Item, Shape, Tag, tagged
from pnp.rulebook.narrator import Narrator
from pnp.rulebook.pictures import CardBoard, DiagramPart, Hand, TileBoard, Trick

# In em:
MIN_PANEL, PANEL_GAP, PARAGRAPH_GAP = 22, 1.4, 0.3
MIN_TEXT = 14  # beside a picture
MAX_UNBROKEN = 12  # of text; more than this may run on to the next page
MAX_BOARD = 0.45  # of a panel's width
HAND_GAP = 1.5 * MM  # between hands, and between a hand and the words over it
FRAME = 1  # point: half of a board's heavy frame lies outside it
MIN_SCALE = 0.8  # of the pictures; any smaller, and a card's index is under 7 pt
WITHIN_ROW = 4  # how bad a break inside a row is, beside 1 within a paragraph
BAR = 2.2  # points, at the start of what is highlighted

T = TypeVar("T")


def in_rows(parts: Sequence[Drawing], count: int, width: float, gap: float, rtl: bool) -> list[Drawing]:
    return [
        side_by_side(parts[at : at + count], count, width, gap, rtl) for at in range(0, len(parts), count)
    ]


def readable_scale(context: Context, scale: float) -> float:
    """`scale`, unless the pictures could not be read at it. Large print is never scaled down."""
    return max(scale, context.theme.look.diagrams * (1 if context.theme.text.smallest else MIN_SCALE))


class Panels(Struct):
    context: Context
    narrator: Narrator
    tag: Tag | None
    scale: float  # of the pictures
    room: int  # cards to leave space for in each hand
    padding: float
    leading: float = 1  # of the words, as a share of the usual

    def hands(self, hands: Sequence[Hand], named: bool = True) -> Drawing:
        fans = [fan(self.context, hand, self.room, named, self.scale) for hand in hands]
        return column(fans, HAND_GAP, self.context.rtl)

    def draw(self, part: DiagramPart) -> Drawing:
        """At its natural size, but with type that can be read at `self.scale`."""
        if isinstance(part, TileBoard):
            return tile_board(self.context, part, self.scale)
        if isinstance(part, Trick):
            return trick(self.context, part, self.scale)
        return draw_part(self.context, part)

    def figure(self, pictured: Sequence[DiagramPart], items: Sequence[Item]) -> Item:
        return tagged(items, Tag("Figure", self.tag, self.narrator.describe(pictured)))

    def lines(self, heading: Rich, texts: Sequence[Rich], x: float, width: float) -> list[Block]:
        """A block for each line of a heading and its paragraphs."""
        context = self.context
        title = text_blocks(context, heading, context.style("subheading"), x, width, Tag("H2", self.tag))
        blocks = [replace(block, keep=True) for block in title]
        for at, text in enumerate(filter(None, texts)):
            blocks += self.paragraph(text, x, width, is_first=at == 0)
        return blocks

    def paragraph(self, text: Rich, x: float, width: float, is_first: bool = False) -> list[Block]:
        context = self.context
        style = context.style("body")
        style = replace(style, leading=style.leading * self.leading)
        first, *rest = text_blocks(context, text, style, x, width, Tag("P", self.tag))
        return [replace(first, space=0 if is_first else PARAGRAPH_GAP * context.em), *rest]

    def words(self, heading: Rich, texts: Sequence[Rich], width: float) -> Drawing:
        blocks = self.lines(heading, texts, 0, width)
        return Drawing(width, stack_height(blocks), stack(blocks, 0, 0))

    def ruled(self, blocks: Sequence[Block], width: float) -> list[Block]:
        """One row, under a thin line. A page breaks inside it only if it has to."""
        line = horizontal_line(0, 0, width, self.context.palette.color("line"), 0.4)
        own = [replace(block, cling=WITHIN_ROW) for block in blocks[:-1]]
        own.append(replace(blocks[-1], keep=False, cling=False))
        own[0] = replace(own[0], space=self.padding)
        return [Block(0, (line,), self.padding, keep=True), *own]

    def columns(self, width: float) -> tuple[int, float]:
        """How many panels fit in a row, and the width of each."""
        em = self.context.em
        count = column_count(width, MIN_PANEL * em, PANEL_GAP * em)
        return count, column_width(width, count, PANEL_GAP * em)

    def grid(self, subjects: Sequence[T], width: float, draw: Callable[[T, float], Drawing]) -> list[Block]:
        """As many panels to a row as fit."""
        count, each = self.columns(width)
        panels = [draw(subject, each) for subject in subjects]
        blocks = []
        for one in in_rows(panels, count, width, PANEL_GAP * self.context.em, self.context.rtl):
            blocks += self.ruled([Block(one.height, tuple(one.items))], width)
        return blocks

    def beside_board(
        self,
        heading: Rich,
        texts: Sequence[Rich],
        hands: Sequence[Hand],
        board: TileBoard | CardBoard,
        width: float,
        named: bool = True,
    ) -> Drawing:
        """The board, with the words beside it. Any hands go under the shorter of the two."""
        rtl = self.context.rtl
        drawn = self.draw(board)
        drawn = drawn.scaled(min(self.scale, MAX_BOARD * width / drawn.width))
        indent = FRAME + drawn.width + GAP
        words = self.words(heading, texts, width - indent)
        art = [drawn.from_start(FRAME, 0, width, rtl)]
        height = max(drawn.height, words.height)
        if hands:
            fans = self.hands(hands, named)
            fans = fans.scaled(min(self.scale, words.width / fans.width))
            if words.height > drawn.height and fans.width <= indent - MM:
                art.append(fans.from_start(0, drawn.height + HAND_GAP, width, rtl))
                height = max(words.height, drawn.height + HAND_GAP + fans.height)
            else:
                height = max(height, words.height + HAND_GAP / 2 + fans.height)
                art.append(fans.from_start(indent, height - fans.height, width, rtl))
        return Drawing(
            width, height, [words.from_start(indent, -1, width, rtl), self.figure((*hands, board), art)]
        )

    def passage(
        self, heading: Rich, texts: Sequence[Rich], art: Drawing, width: float, art_first: bool = False
    ) -> list[Block]:
        """Words beside a picture, or over it on a narrow page. Long text is several blocks, which flow on."""
        em = self.context.em
        rtl = self.context.rtl
        art = art.scaled(min(1, (width - 2 * FRAME) / art.width))
        beside = width - FRAME - art.width - em
        if beside < MIN_TEXT * em:
            return self.over(heading, texts, art, width)
        lines = self.lines(heading, texts, width - beside if art_first != rtl else 0, beside)
        count = len(lines)
        if stack_height(lines) > MAX_UNBROKEN * em:
            while count > 2 and stack_height(lines[: count - 1]) >= art.height:
                count -= 1
        height = max(art.height, stack_height(lines[:count]))
        placed = art.from_start(FRAME, 0 if art_first else (height - art.height) / 2, width, rtl == art_first)
        return [Block(height, (*stack(lines[:count], 0, 0), placed)), *lines[count:]]

    def over(self, heading: Rich, texts: Sequence[Rich], art: Drawing, width: float) -> list[Block]:
        """Words over a picture."""
        placed = art.from_start(FRAME, 0, width, self.context.rtl)
        return [*self.lines(heading, texts, 0, width), Block(art.height, (placed,), GAP)]

    def highlight(self, box: Box) -> list[Item]:
        """The ground of a turning point. Its bar shows in a theme that saves ink too."""
        palette = self.context.palette
        bar = mirrored(box._replace(width=BAR), box, self.context.rtl)
        return [Shape(rectangle(box), palette.fill("tint")), Shape(rectangle(bar), palette.color("trim"))]

    def highlighted(self, blocks: Sequence[Block], width: float, inset: float) -> list[Block]:
        """Blocks that were set `2 * inset` narrower than `width`, on a ground that runs on with them."""
        found = []
        for at, block in enumerate(blocks):
            above = block.space if at else self.padding
            is_last = at == len(blocks) - 1
            height = above + block.height + (self.padding if is_last else 0)
            # The strips overlap a little, so that no seam shows.
            ground = self.highlight(Box(0, 0, width, height if is_last else height + 0.3))
            items = (*ground, moved(block.items, inset, above))
            found.append(Block(height, items, 0 if at else self.padding, block.keep, cling=not is_last))
        return found

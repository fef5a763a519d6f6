"""A round of the example game: a compact table, beside the board as the round left it."""

from pnp.drawing.arrange import Drawing, column, row
from pnp.drawing.boards import tile_board
from pnp.drawing.context import DrawingContext
from pnp.drawing.text import fit_text
from pnp.drawing.tiles import small_tile
from pnp.engine.board import PLAYERS
from pnp.i18n.markup import Rich, Run, plain
from pnp.i18n.words import left_to_right
from pnp.layout.geometry import around, horizontal_line, rectangle, split_width
from pnp.pages import MM, Box, Item, Shape, Tag, tagged
from pnp.rulebook.story import Round, Row
from pnp.text.typesetter import Style

HEAD_GAP = 1  # points, on each side of a heading
SHARES = (1.15, 1.4, 1.4, 1.75, 2.9)  # trick, X, O, winner, space
BOARD_SHARE, GAP = 0.3, 2.5 * MM
# In em:
PITCH, HEAD_SIZE, NOTE_SIZE = 1.85, 0.85, 0.92
MIN_PITCH = 1.3
UNDERLINE_WIDTH, UNDERLINE_DROP = 0.7, 0.5
ICON = 0.66  # of the pitch


def round_table(
    context: DrawingContext, told: Round, width: float, parent: Tag | None, fit: float
) -> Drawing:
    # Rows are roomy where the page has room to spare. In a tall script it has none, and they need more.
    tall = context.typesetter.extra_leading
    pitch = context.em * max(PITCH * fit**2 / tall, MIN_PITCH * (1 + tall) / 2)
    table = _Table(context, pitch, parent)
    heading = table.words(
        told.heading, context.style("subheading"), Box(0, 0, width, pitch), Tag("H3", parent)
    )
    board = tile_board(context, told.board)
    board = board.scaled(width * BOARD_SHARE / board.width)
    rows = table.rows(told.rows, width - board.width - GAP)
    figure = Tag("Figure", parent, context.narrator.describe([told.board]))
    beside = tagged([board.from_start(width - board.width, 0, width, context.rtl)], figure)
    body = Drawing(width, max(rows.height, board.height), [rows.from_start(0, 0, width, context.rtl), beside])
    score = context.paragraph(told.score, context.style("body"))
    last = Drawing(width, score.height(width), [tagged(score.set(0, 0, width), Tag("P", parent))])
    return column([Drawing(width, pitch, [heading]), table.hands(told, width), body, last], 1.5, context.rtl)


class _Table:
    def __init__(self, context: DrawingContext, pitch: float, parent: Tag | None) -> None:
        self.context, self.pitch, self.parent = context, pitch, parent
        self.body, self.icon = context.style("body"), pitch * ICON

    def words(self, text: Rich | str, style: Style, box: Box, tag: Tag, align: str = "start") -> Item:
        padded = Box(box.x + 0.5, box.y, box.width - 1, box.height)
        return tagged(fit_text(self.context, text, style, padded, align), tag)

    def _rank(self, rank: str | None) -> str:
        return self.context.narrator.index(rank) if rank else "–"

    def hands(self, told: Round, width: float) -> Drawing:
        context, halves = self.context, []
        area = Box(0, 0, (width - GAP) / 2 - self.pitch, self.pitch)
        for player, hand in zip(PLAYERS, told.hands, strict=True):
            name = Tag("Figure", self.parent, plain(context.narrator.name(player).bare))
            tile = tagged([small_tile(context, player, Box(0, 0, self.icon, self.icon))], name)
            cards = context.words.say("table.hand", cards=left_to_right("\u2002".join(map(self._rank, hand))))
            text = self.words(cards, self.body, area, Tag("P", self.parent))
            parts = [Drawing(self.icon, self.icon, [tile]), Drawing(area.width, area.height, [text])]
            halves.append(row(parts, self.pitch - self.icon, context.rtl))
        return row(halves, GAP, context.rtl)

    def rows(self, tricks: list[Row], width: float) -> Drawing:
        context, say, table = self.context, self.context.words.say, Tag("Table", self.parent)
        boxes = [Box(0, at * self.pitch, width, self.pitch) for at in range(len(tricks) + 1)]
        names = [context.narrator.name(player).bare for player in PLAYERS]
        titles = [say("table.trick"), *names, say("table.winner"), say("table.space")]
        head, style = Tag("TR", table), context.style("label", size=context.em * HEAD_SIZE)
        items: list[Item] = [Shape(rectangle(boxes[0]), context.palette.fill("tint"))]
        for title, cell in zip(titles, split_width(boxes[0], SHARES, context.rtl), strict=True):
            is_last = title is titles[-1]
            room = cell if is_last else cell._replace(x=cell.x + HEAD_GAP, width=cell.width - 2 * HEAD_GAP)
            items.append(self.words(title, style, room, Tag("TH", head), "start" if is_last else "center"))
        for trick, box in zip(tricks, boxes[1:], strict=True):
            items.append(horizontal_line(0, box.y, width, context.palette.color("line"), 0.3))
            items += self._row(trick, split_width(box, SHARES, context.rtl), Tag("TR", table))
        items.append(horizontal_line(0, boxes[-1].bottom, width, context.palette.color("accent"), 0.6))
        return Drawing(width, boxes[-1].bottom, items)

    def _row(self, trick: Row, cells: list[Box], line: Tag) -> list[Item]:
        context, em, (number, x_cell, o_cell, winner, space) = self.context, self.context.em, cells
        count = context.words.digits(trick.number)
        items = [self.words(count, context.style("body", "muted"), number, Tag("TD", line), "center")]
        for player, rank, cell in zip(PLAYERS, trick.cards, (x_cell, o_cell), strict=True):
            if player == trick.leader and rank:
                x, y, length = *cell.centre, UNDERLINE_WIDTH * em
                items.append(
                    horizontal_line(x - length / 2, y + UNDERLINE_DROP * em, length, self.body.color, 0.7)
                )
            text = (Run(self._rank(rank), bold=player == trick.winner),)
            items.append(self.words(text, self.body, cell, Tag("TD", line), "center"))
        if trick.winner:
            tag = Tag("Figure", Tag("TD", line), plain(context.narrator.name(trick.winner).bare))
            items.append(tagged([small_tile(context, trick.winner, around(*winner.centre, self.icon))], tag))
        else:
            items.append(self.words("–", self.body, winner, Tag("TD", line), "center"))
        # The note stands apart from the number, so that "9 line!" is not read as nine lines.
        note = (Run(" · "), *trick.note) if trick.note else ()
        style = context.style("body", size=em * NOTE_SIZE) if note else self.body
        return [*items, self.words((Run(str(trick.space or "–")), *note), style, space, Tag("TD", line))]

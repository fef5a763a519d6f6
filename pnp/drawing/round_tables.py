"""A round of the example game as a small table: the hands dealt, then a column for each trick."""

from msgspec.structs import replace

from pnp.drawing.arrange import Drawing, column, row
from pnp.drawing.boards import LINE_TINT
from pnp.drawing.context import DrawingContext
from pnp.drawing.tiles import small_tile
from pnp.engine.board import PLAYERS, SEAT, Player
from pnp.i18n.markup import Rich, Run, plain
from pnp.i18n.words import left_to_right
from pnp.layout.geometry import around, horizontal_line, mirrored, rectangle
from pnp.pages import WHITE, Box, Item, Shape, Tag, tagged
from pnp.rulebook.story import Round, Row
from pnp.sources.colors import mixed
from pnp.text.typesetter import Style

# In em:
PITCH, MIN_PITCH = 1.43, 1.24  # of the rows
ICON = 1.05
HEAD_SIZE = 0.88
MIN_COLUMN = 2.05
MAX_NAME = 5.5  # beside a row; a longer name leaves the row to the player's tile
PADDING = 0.3
HANDS_GAP = 0.5
RANK_GAPS = ("\u00a0 ", " ")  # the wider keeps two ranks from being read as one number
UNDERLINE_WIDTH, UNDERLINE_DROP = 0.7, 0.5
RING, RING_GAP = 0.98, 0.06  # round the number of a captured space


def round_table(
    context: DrawingContext, told: Round, columns: int, width: float, parent: Tag | None, scale: float
) -> Drawing:
    """With room for `columns` tricks. It is wider than `width` only if they need that.

    `scale` is that of the pictures beside it. Its rows close up with them, but its type keeps its size.
    """
    table = _Table(context, parent, scale)
    grid = table.tricks(told, columns, width)
    return column([table.hands(told, grid.width), grid], 1, context.rtl)


class _Table:
    def __init__(self, context: DrawingContext, parent: Tag | None, scale: float) -> None:
        self.context = context
        self.parent = parent
        self.em = context.em
        pitch = PITCH * scale / context.theme.look.diagrams
        self.pitch = context.em * max(pitch, MIN_PITCH * (1 + context.typesetter.extra_leading) / 2)
        self.body = context.style("body")
        self.head = context.style("label", size=max(HEAD_SIZE * context.em, context.theme.text.smallest))

    def line(self, text: Rich | str, style: Style) -> Drawing:
        """Words on one line, as tall as a row."""
        paragraph = self.context.paragraph(text, style)
        width = paragraph.natural_width()
        return Drawing(width, self.pitch, paragraph.set(0, (self.pitch - paragraph.line_height) / 2, width))

    def tile(self, player: Player, parent: Tag | None, description: str = "") -> Drawing:
        size = ICON * self.em
        tag = Tag("Figure", parent, description or plain(self.context.narrator.name(player).bare))
        return Drawing(size, size, [tagged([small_tile(self.context, player, Box(0, 0, size, size))], tag)])

    def _rank(self, rank: str | None) -> str:
        if rank == "A" and self.context.words.has_earlier_wording("table.key"):
            return "1"  # as that wording says
        return self.context.narrator.index(rank) if rank else "–"

    def hands(self, told: Round, width: float) -> Drawing:
        """Side by side, if there is room."""
        rtl = self.context.rtl
        for rank_gap in RANK_GAPS:
            halves = [self._hand(player, told.hands[SEAT[player]], rank_gap) for player in PLAYERS]
            gap = width - sum(half.width for half in halves)
            if gap >= HANDS_GAP * self.em:
                return row(halves, min(gap, 3 * HANDS_GAP * self.em), rtl)
        return column(halves, 0, rtl)

    def _hand(self, player: Player, ranks: tuple[str, ...], gap: str) -> Drawing:
        cards = self.context.words.say("table.hand", cards=left_to_right(gap.join(map(self._rank, ranks))))
        text = _tagged(self.line(cards, self.body), Tag("P", self.parent))
        return row([self.tile(player, self.parent), text], PADDING * self.em, self.context.rtl)

    def tricks(self, told: Round, columns: int, width: float) -> Drawing:
        context = self.context
        table = Tag("Table", self.parent)
        numbers, x_cards, o_cards, spaces = (Tag("TR", table) for _ in range(4))
        headings = [
            _tagged(self.line(context.words.say("table.trick"), self.head), Tag("TH", numbers)),
            self._player("X", Tag("TH", x_cards)),
            self._player("O", Tag("TH", o_cards)),
            _tagged(self.line(context.words.say("table.space"), self.head), Tag("TH", spaces)),
        ]
        cells = [
            [self._number(trick, Tag("TH", numbers)) for trick in told.rows],
            [self._card(trick, "X", Tag("TD", x_cards)) for trick in told.rows],
            [self._card(trick, "O", Tag("TD", o_cards)) for trick in told.rows],
            [self._space(trick, Tag("TD", spaces)) for trick in told.rows],
        ]
        padding = PADDING * self.em
        indent = max(heading.width for heading in headings) + 2 * padding
        each = max((width - indent) / columns, MIN_COLUMN * self.em)
        whole = Box(0, 0, indent + columns * each, len(cells) * self.pitch)

        def place(at: int) -> Box:
            return mirrored(whole._replace(x=indent + at * each, width=each), whole, context.rtl)

        items = self._ruling(whole, place(len(told.rows) - 1) if told.board.line else None)
        for number, (heading, own) in enumerate(zip(headings, cells, strict=True)):
            middle = (number + 0.5) * self.pitch
            items.append(heading.from_start(padding, middle - heading.height / 2, whole.width, context.rtl))
            for at, cell in enumerate(own):
                box = around(place(at).centre[0], middle, cell.width, cell.height)
                items.append(cell.at(box.x, box.y))
        return Drawing(whole.width, whole.height, items)

    def _ruling(self, whole: Box, scoring: Box | None) -> list[Item]:
        """The trick that makes a line has the colour that the line has on the board."""
        palette = self.context.palette
        items: list[Item] = [Shape(rectangle(whole._replace(height=self.pitch)), palette.fill("tint"))]
        trim = palette.color("trim")
        if scoring and trim and not palette.outline:
            items.append(Shape(rectangle(scoring), mixed(WHITE, trim, LINE_TINT)))
        for number in 1, 3:
            items.append(horizontal_line(0, number * self.pitch, whole.width, palette.color("line"), 0.3))
        return [*items, horizontal_line(0, whole.bottom, whole.width, palette.color("accent"), 0.6)]

    def _player(self, player: Player, cell: Tag) -> Drawing:
        narrator = self.context.narrator
        tile = self.tile(player, cell)
        name = self.line(narrator.name(player).bare, self.head)
        if not narrator.has_name(player) or name.width > MAX_NAME * self.em:
            return tile
        return row([tile, _tagged(name, cell)], PADDING * self.em, self.context.rtl)

    def _number(self, trick: Row, cell: Tag) -> Drawing:
        return _tagged(self.line(self.context.words.digits(trick.number), self.head), cell)

    def _card(self, trick: Row, player: Player, cell: Tag) -> Drawing:
        rank = trick.cards[SEAT[player]]
        text = _tagged(self.line((Run(self._rank(rank), bold=player == trick.winner),), self.body), cell)
        if not (rank and player == trick.leader):
            return text
        length = UNDERLINE_WIDTH * self.em
        y = self.pitch / 2 + UNDERLINE_DROP * self.em
        underline = horizontal_line((text.width - length) / 2, y, length, self.body.color, 0.7)
        return replace(text, items=[*text.items, underline])

    def _space(self, trick: Row, cell: Tag) -> Drawing:
        """Whose tile goes where."""
        number = _tagged(self.line(str(trick.space or "–"), self.body), cell)
        if trick.winner is None:
            return number
        name = self.context.narrator.name(trick.winner).bare
        description = f"{plain(self.context.words.say('table.winner'))}: {plain(name)}"
        if trick.note:
            description += f" ({plain(trick.note)})"
        tile = self.tile(trick.winner, cell, description)
        if trick.is_capture:
            return row([tile, self._ringed(number)], RING_GAP * self.em, self.context.rtl)
        return row([tile, number], self.em / 6, self.context.rtl)

    def _ringed(self, number: Drawing) -> Drawing:
        size = RING * self.em
        ring = Shape(rectangle(around(size / 2, self.pitch / 2, size), size / 2), None, self.body.color, 0.5)
        return Drawing(size, self.pitch, [ring, number.at((size - number.width) / 2, 0)])


def _tagged(drawing: Drawing, tag: Tag) -> Drawing:
    return replace(drawing, items=[tagged(drawing.items, tag)])

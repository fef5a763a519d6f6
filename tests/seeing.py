"""Tells suits, cards, tiles, signs and boards by their shapes, as a player does.

Nothing here knows where a thing is on the page. When the artwork changes, adapt its rule in `shape_of`.
"""

from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise

from drawings import Box, Ink

SUITS = ("hearts", "spades", "diamonds", "clubs")
PLAYER_OF = {"hearts": "X", "spades": "O"}
WHITE = "#ffffff"


def color_name(color):
    red, green, blue = bytes.fromhex(color[1:])
    if red > 140 and max(green, blue) < red / 2:
        return "red"
    return "black" if max(red, green, blue) < 80 else color


def _is_pale(color):
    return min(bytes.fromhex((color or WHITE)[1:])) > 200


def _strips(ink, depth):
    """The widths of the shape's pieces along a level line, `depth` of the way down. Its full width is 1."""
    y = ink.box.top + depth * ink.box.height
    crossings = sorted(
        x0 + (x1 - x0) * (y - y0) / (y1 - y0)
        for outline in ink.outlines
        for (x0, y0), (x1, y1) in pairwise([*outline, outline[0]])
        if (y0 < y) != (y1 < y)
    )
    return [(end - start) / ink.box.width for start, end in zip(crossings[::2], crossings[1::2], strict=True)]


def _suit(strips):
    def width(depth):
        return sum(strips(depth))

    pointed_foot = width(0.95) < 0.2
    if pointed_foot and len(strips(0.06)) == 2 and width(0.3) > 0.9:
        return "hearts"
    if pointed_foot and width(0.05) < 0.2 and width(0.25) < 0.6 and width(0.5) > 0.9:
        return "diamonds"
    flared_stem = width(0.86) < width(0.97) < 0.6
    if flared_stem and width(0.6) > 0.9:
        return "clubs" if width(0.35) < width(0.22) else "spades"
    return None


def _is_slanted(outline):
    box = Box.around(outline)
    return len(outline) == 2 and box.height / 2 < box.width < box.height * 2


@lru_cache(maxsize=4096)
def shape_of(ink):
    """One of the SUITS, "rectangle", "X", "O", "tick" or "no-entry"; or else None."""
    box, outlines = ink.box, ink.outlines
    if not outlines or len(outlines) > 2 or min(box.width, box.height) < 1:
        return None
    if len(outlines) == 1 and len(outlines[0]) == 3 and not ink.fill:
        start, turn, end = outlines[0]
        return "tick" if start[0] < turn[0] < end[0] and end[1] < start[1] < turn[1] else None
    if len(outlines) == 1 and all(sum(_strips(ink, depth)) > 0.95 for depth in (0.1, 0.5, 0.9)):
        return "rectangle"
    if not 0.7 < box.width / box.height < 1.3:
        return None
    pieces = [len(_strips(ink, depth)) for depth in (0.03, 0.2, 0.5, 0.8)]
    if len(outlines) == 2:
        if any(map(_is_slanted, outlines)):
            return "no-entry"
        return "O" if pieces[0] == 1 and pieces[2] == 2 else None
    if pieces == [2, 2, 1, 2]:
        return "X"
    return _suit(lambda depth: _strips(ink, depth)) or _suit(lambda depth: _strips(ink, 1 - depth))


@dataclass(eq=False)
class Card:
    box: Box
    inks: list[Ink] = field(default_factory=list)
    outlined: bool = False  # picked out by a second line round its edge

    @property
    def indices(self):
        return [ink for ink in self.inks if ink.text]

    @property
    def symbols(self):
        # A King's pale beard has the shape of a suit too.
        return [ink for ink in self.inks if shape_of(ink) in SUITS and not _is_pale(ink.fill)]

    @property
    def rank(self):
        """None for a card that is face down."""
        return _the_only({ink.text for ink in self.indices})

    @property
    def suit(self):
        return _the_only({shape_of(ink) for ink in self.symbols})

    @property
    def color(self):
        return _the_only({color_name(ink.fill) for ink in self.indices + self.symbols})

    @property
    def pips(self):
        """The suit's symbols, but for the one that goes with each index."""
        symbols = self.symbols
        for index in self.indices:
            symbols.remove(min(symbols, key=lambda symbol: symbol.box.gap_to(index.box)))
        return symbols

    @property
    def artwork(self):
        """What is drawn besides indices and symbols, such as a court figure."""
        known = self.indices + self.symbols
        return [ink for ink in self.inks if ink not in known]


def _the_only(values):
    assert len(values) <= 1, f"one thing shows all of {values}"
    return next(iter(values), None)


def _is_card_shaped(ink):
    return shape_of(ink) == "rectangle" and 1.38 < ink.box.height / ink.box.width < 1.42


def cards_in(inks):
    """What is painted after a card's blank, and within it, is on that card."""
    cards = []
    for ink in inks:
        if ink.fill == WHITE and _is_card_shaped(ink):
            cards.append(Card(ink.box))
        elif ink.stroke and (same := [card for card in cards if card.box.matches(ink.box)]):
            same[-1].outlined = True
        elif under := [card for card in cards if card.box.surrounds(ink.box)]:
            under[-1].inks.append(ink)
    return cards


@dataclass(eq=False)
class Tile:
    box: Box
    player: str
    color: str


def _is_pointer(ink):
    return len(set(ink.outlines[0])) == 5


def tiles_in(inks):
    """A tile is an X or an O, and the last larger patch of colour that was painted under it."""
    tiles = []
    for at, mark in enumerate(inks):
        if shape_of(mark) in ("X", "O"):
            ground = next(
                ink
                for ink in reversed(inks[:at])
                if ink.fill and ink.box.holds(mark.box.centre) and ink.box.width > mark.box.width
            )
            if not _is_pointer(ground):
                tiles.append(Tile(ground.box, shape_of(mark), ground.fill))
    return tiles


@dataclass
class Board:
    """Its squares are counted from 0, in reading order."""

    box: Box
    numbers: dict[int, int]
    tiles: dict[int, Tile]
    cards: dict[int, Card]
    covered: dict[int, Card]  # what peeps out from under the top card
    ticked: set[int]
    barred: set[int]
    framed: set[int]
    line: set[int]


def _squares(grid):
    width, height = grid.width / 3, grid.height / 3
    corners = [
        (grid.left + column * width, grid.top + row * height) for row in range(3) for column in range(3)
    ]
    return [Box(x, y, x + width, y + height) for x, y in corners]


def _grid(inks):
    """The box that two upright and two level lines cut into nine equal squares."""
    lines = [Box.around(outline) for ink in inks for outline in ink.outlines if len(outline) == 2]
    upright, level = (
        [line for line in lines if line.width < 0.1],
        [line for line in lines if line.height < 0.1],
    )
    for down in upright:
        for across in level:
            grid = Box(across.left, down.top, across.right, down.bottom)
            middle = _squares(grid)[4]
            wanted = [grid._replace(left=x, right=x) for x in (middle.left, middle.right)]
            wanted += [grid._replace(top=y, bottom=y) for y in (middle.top, middle.bottom)]
            if all(any(line.matches(one) for line in lines) for one in wanted):
                return grid
    return None


def board_in(inks):
    grid = _grid(inks)
    if grid is None:
        return None
    squares = _squares(grid)

    def square_at(point):
        return next(at for at, square in enumerate(squares) if square.holds(point))

    def by_square(things):
        return {square_at(thing.box.centre): thing for thing in things}

    inks = [ink for ink in inks if grid.holds(ink.box.centre)]
    cards = cards_in(inks)
    on_cards = {ink for card in cards for ink in card.inks}
    numbers = by_square(ink for ink in inks if ink.text.isdigit() and ink not in on_cards)
    tops = by_square(cards)
    grounds = [ink for ink in inks if ink.fill not in (None, WHITE) and shape_of(ink) == "rectangle"]
    line = set(by_square(ink for ink in grounds if 0.95 < ink.box.width / squares[0].width <= 1))
    return Board(
        grid,
        numbers={at: int(ink.text) for at, ink in numbers.items()},
        tiles=by_square(tiles_in(inks)),
        cards=tops,
        covered=by_square(card for card in cards if card not in tops.values()),
        ticked=set(by_square(ink for ink in inks if shape_of(ink) == "tick")),
        barred=set(by_square(ink for ink in inks if shape_of(ink) == "no-entry")),
        framed={at for at, box in enumerate(squares) for ink in inks if ink.stroke and ink.box.matches(box)},
        line=line,
    )


@dataclass
class Diagram:
    board: Board | None
    tiles: list[Tile]
    cards: list[Card]  # every one that is face up
    hands: dict[str, list[Card]]  # by the player whose tile, or suit, is beside them
    played: dict[str, Card]  # by the player whose tile is over it
    roles: dict[str, str]  # the words under each played card
    loose: list[list[Card]]  # piles and rows with no tile by them


def diagram_in(inks):
    board = board_in(inks)
    beside = [ink for ink in inks if not (board and board.box.holds(ink.box.centre))]
    fans = []
    for card in cards_in(beside):
        if fans and fans[-1][-1].box.gap_to(card.box) < card.box.width / 12:
            fans[-1].append(card)
        else:
            fans.append([card])
    hands, played = {}, {}
    on_cards = {ink for fan in fans for card in fan for ink in card.inks}
    suits = [ink for ink in beside if ink not in on_cards and shape_of(ink) in PLAYER_OF]
    for tile in [*tiles_in(beside), *(Tile(ink.box, PLAYER_OF[shape_of(ink)], ink.fill) for ink in suits)]:
        gaps = {min(tile.box.gap_to(card.box) for card in fan): fan for fan in fans}
        if not gaps or min(gaps) > tile.box.width:
            continue
        fan = gaps[min(gaps)]
        fans.remove(fan)
        if tile.box.bottom <= fan[0].box.top and fan[0].rank:
            (played[tile.player],) = fan
        else:
            hands[tile.player] = fan
    roles = {
        player: " ".join(
            ink.text
            for ink in beside
            if ink.text
            and ink.box.top > card.box.bottom
            and card.box.left < ink.box.centre[0] < card.box.right
        )
        for player, card in played.items()
    }
    face_up = [card for card in cards_in(inks) if card.rank]
    return Diagram(board, tiles_in(inks), face_up, hands, played, roles, fans)


def split_at_boards(inks):
    """A picture of a move has one board. One of before and after is read as two, each with the cards."""
    first = _grid(inks)
    rest = [ink for ink in inks if not (first and first.holds(ink.box.centre))]
    second = _grid(rest)
    return [[ink for ink in inks if not second.holds(ink.box.centre)], rest] if second else [inks]


def is_underlined(words, page):
    """Whether a short level line on the page runs just under these words."""
    return any(
        ink.outlines
        and ink.box.height < 1.5
        and ink.box.left < words.box.centre[0] < ink.box.right
        and ink.box.width < words.box.width + 2 * words.box.height
        and 0 < ink.box.top - words.box.bottom < words.box.height / 2
        for ink in page
    )

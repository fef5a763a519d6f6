"""A game as it lies on the table, for a cover: the board, with a hand of cards fanned out below."""

from collections.abc import Sequence
from math import cos, radians, sin

from pnp.drawing.arrange import Drawing
from pnp.drawing.boards import card_board, tile_board
from pnp.drawing.context import DrawingContext
from pnp.drawing.marks import suit
from pnp.drawing.playing_cards import TALL, small_card
from pnp.drawing.text import centred_text
from pnp.drawing.tiles import COPY_ON_SPACE, small_tile
from pnp.layout.geometry import grid_cell, moved, rectangle
from pnp.pages import MM, WHITE, Box, Group, Item, Matrix, Shape
from pnp.rulebook.pictures import Board, CardBoard, DiagramPart, Hand, TileBoard, suit_paint

WIDTH, HEIGHT, BOARD_HEIGHT = 56 * MM, 76 * MM, 46 * MM
BOARD_CARD, HAND_CARD = 11 * MM, 16 * MM
LARGE_CARDS, LARGE_CARD, LARGE_SPREAD = 3, 20.5 * MM, 17  # the hand in large print
SPACE_GAP, TILE_GAP, NUMBER_SIZE = 0.5 * MM, 1 * MM, 22
# The cards turn about a point below the picture.
PIVOT, SPREAD, HAND_TOP = 42 * MM, 10, 50 * MM


def _turned(degrees: float, x: float, y: float) -> Matrix:
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return c, s, -s, c, x, y


def _board_of_faces(context: DrawingContext, board: TileBoard) -> Drawing:
    """The tiles nearly fill their spaces, and keep their small badges, so that the players' art is seen."""
    box = Box(0, 0, BOARD_HEIGHT, BOARD_HEIGHT)
    style = context.style("title", on=WHITE, size=NUMBER_SIZE)
    items: list[Item] = []
    for position, space in enumerate(board.numbering):
        cell, owner = grid_cell(box, position), board.owners[space - 1]
        items.append(_space(context, board, space, cell))
        if owner:
            items.append(small_tile(context, owner, cell.inset(TILE_GAP), COPY_ON_SPACE[position]))
        else:
            items += centred_text(context, str(space), style, *cell.centre)
    return Drawing(box.width, box.height, items)


def _board_of_suits(context: DrawingContext, board: CardBoard) -> Drawing:
    """Each card is only its suit, since its rank would be too small to read."""
    box = Box(0, 0, BOARD_HEIGHT, BOARD_HEIGHT)
    items: list[Item] = []
    for position, space in enumerate(board.numbering):
        cell = grid_cell(box, position)
        items.append(_space(context, board, space, cell))
        if top := board.tops[space - 1]:
            items.append(suit(context, top.suit, cell.inset(cell.width / 5), suit_paint(top.suit)))
    return Drawing(box.width, box.height, items)


def _space(context: DrawingContext, board: Board, space: int, cell: Box) -> Item:
    ground = rectangle(cell.inset(SPACE_GAP / 2), MM)
    if board.line and space in board.line:
        return context.palette.solid(ground, "trim", 1.2)
    return Shape(ground, WHITE, context.palette.readable("accent"), 0.4)


def _fan(context: DrawingContext, hand: Hand, is_large_print: bool) -> list[Item]:
    cards = hand.cards[-LARGE_CARDS:] if is_large_print else hand.cards
    scale = LARGE_CARD / HAND_CARD if is_large_print else 1
    spread = LARGE_SPREAD if is_large_print else SPREAD
    top = HAND_TOP - (scale - 1) * HAND_CARD * TALL / 4
    items: list[Item] = []
    for at, card in enumerate(cards):
        upright = moved([small_card(context, card, HAND_CARD)], -scale * HAND_CARD / 2, -PIVOT, scale)
        angle = spread * (at - (len(cards) - 1) / 2)
        items.append(Group((upright,), _turned(angle, WIDTH / 2, top + PIVOT)))
    return items


def showcase(context: DrawingContext, pictured: Sequence[DiagramPart], has_art: bool) -> Drawing:
    items: list[Item] = []
    room = Box(0, 0, WIDTH, BOARD_HEIGHT)
    is_large_print = bool(context.theme.text.smallest)
    for part in pictured:
        if isinstance(part, TileBoard) and (has_art or is_large_print):
            items.append(_board_of_faces(context, part).fitted(room))
        elif isinstance(part, TileBoard):
            items.append(tile_board(context, part).fitted(room))
        elif isinstance(part, CardBoard) and is_large_print:
            items.append(_board_of_suits(context, part).fitted(room))
        elif isinstance(part, CardBoard):
            items.append(card_board(context, part, BOARD_CARD).fitted(room))
        elif isinstance(part, Hand):
            items += _fan(context, part, is_large_print)
    return Drawing(WIDTH, HEIGHT, items)

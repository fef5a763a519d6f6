"""A game as it lies on the table, for a cover: the board, with a hand of cards fanned out below."""

from collections.abc import Sequence
from math import cos, radians, sin

from pnp.drawing.arrange import Drawing
from pnp.drawing.boards import card_board, tile_board
from pnp.drawing.context import DrawingContext
from pnp.drawing.playing_cards import TALL, small_card
from pnp.drawing.text import centred_text
from pnp.drawing.tiles import COPY_ON_SPACE, small_tile
from pnp.layout.geometry import grid_cell, rectangle
from pnp.pages import MM, WHITE, Box, Group, Item, Matrix, Shape
from pnp.rulebook.pictures import CardBoard, DiagramPart, Hand, TileBoard

WIDTH, HEIGHT, BOARD_HEIGHT = 56 * MM, 76 * MM, 46 * MM
BOARD_CARD, HAND_CARD = 11 * MM, 16 * MM
SPACE_GAP, TILE_GAP, NUMBER_SIZE = 0.5 * MM, 1 * MM, 22
# The cards turn about a point below the picture.
PIVOT, SPREAD, HAND_TOP = 42 * MM, 10, 50 * MM


def _turned(degrees: float, x: float, y: float) -> Matrix:
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return c, s, -s, c, x, y


def _board_of_faces(context: DrawingContext, board: TileBoard) -> Drawing:
    """The tiles nearly fill their spaces, and keep their small badges, so that the players' art is seen."""
    palette, box = context.palette, Box(0, 0, BOARD_HEIGHT, BOARD_HEIGHT)
    style = context.style("title", on=WHITE, size=NUMBER_SIZE)
    items: list[Item] = []
    for position, space in enumerate(board.numbering):
        cell, owner = grid_cell(box, position), board.owners[space - 1]
        ground = rectangle(cell.inset(SPACE_GAP / 2), MM)
        if board.line and space in board.line:
            items.append(palette.solid(ground, "trim", 1.2))
        else:
            items.append(Shape(ground, WHITE, palette.color("accent"), 0.4))
        if owner:
            items.append(small_tile(context, owner, cell.inset(TILE_GAP), COPY_ON_SPACE[position]))
        else:
            items += centred_text(context, str(space), style, *cell.centre)
    return Drawing(box.width, box.height, items)


def showcase(context: DrawingContext, pictured: Sequence[DiagramPart], has_art: bool) -> Drawing:
    items: list[Item] = []
    room = Box(0, 0, WIDTH, BOARD_HEIGHT)
    for part in pictured:
        if isinstance(part, TileBoard) and has_art:
            items.append(_board_of_faces(context, part).fitted(room))
        elif isinstance(part, TileBoard):
            items.append(tile_board(context, part).fitted(room))
        elif isinstance(part, CardBoard):
            items.append(card_board(context, part, BOARD_CARD).fitted(room))
        elif isinstance(part, Hand):
            for at, card in enumerate(part.cards):
                upright = Drawing(HAND_CARD, HAND_CARD * TALL, [small_card(context, card, HAND_CARD)])
                angle = SPREAD * (at - (len(part.cards) - 1) / 2)
                items.append(
                    Group((upright.at(-HAND_CARD / 2, -PIVOT),), _turned(angle, WIDTH / 2, HAND_TOP + PIVOT))
                )
    return Drawing(WIDTH, HEIGHT, items)

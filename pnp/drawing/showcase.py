"""A game as it lies on the table, for a cover: the board, with a hand of cards fanned out below."""

from collections.abc import Sequence
from math import cos, radians, sin

from pnp.drawing.arrange import Drawing
from pnp.drawing.boards import card_board, tile_board
from pnp.drawing.context import DrawingContext
from pnp.drawing.playing_cards import TALL, small_card
from pnp.pages import MM, Box, Group, Item, Matrix
from pnp.rulebook.pictures import CardBoard, DiagramPart, Hand, TileBoard

WIDTH, HEIGHT, BOARD_HEIGHT = 56 * MM, 76 * MM, 46 * MM
BOARD_CARD, HAND_CARD = 11 * MM, 16 * MM
# The cards turn about a point below the picture.
PIVOT, SPREAD, HAND_TOP = 42 * MM, 10, 50 * MM


def _turned(degrees: float, x: float, y: float) -> Matrix:
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return c, s, -s, c, x, y


def showcase(context: DrawingContext, pictured: Sequence[DiagramPart]) -> Drawing:
    items: list[Item] = []
    room = Box(0, 0, WIDTH, BOARD_HEIGHT)
    for part in pictured:
        if isinstance(part, TileBoard):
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

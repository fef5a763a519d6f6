"""The tiles as the diagrams show them: as they are printed, but small."""

from pnp.drawing.context import DrawingContext
from pnp.engine.board import Player
from pnp.layout.geometry import moved
from pnp.pages import Box, Item


def small_tile(context: DrawingContext, player: Player, box: Box, copy: int = 0) -> Item:
    square = box.square()
    return moved([context.tile_face(player, copy)], square.x, square.y, square.width / context.tile_size)

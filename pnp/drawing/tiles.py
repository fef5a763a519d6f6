"""The tiles as the diagrams show them: as printed, unless that is too small to tell whose they are."""

from pnp.drawing.context import DrawingContext
from pnp.drawing.marks import mark_path
from pnp.drawing.palette import is_pale
from pnp.engine.board import Player
from pnp.layout.geometry import around, moved, rectangle
from pnp.pages import MM, WHITE, Box, Glyphs, Group, Item, Shape, leaves

PLAIN = -1  # in place of a copy's number: the tile as it would be without art
MIN_ART = 5 * MM  # on a smaller tile, art is only a smudge
MIN_NAME = 13 * MM  # on a smaller tile, a name cannot be read
MIN_OWN_BADGE = 12 * MM  # on a smaller tile, the printed badge is too small to read
# The larger badge that such a tile gets, in shares of the tile's side.
BADGE_SIDE, MARK_SIDE = 0.52, 0.4
BADGE_OVERHANG, BADGE_RADIUS, BADGE_EDGE = 0.08, 0.14, 0.035

# Which tile lies on each of a board's spaces. With two, three or four pictures, no line has only one of them.
COPY_ON_SPACE = (1, 2, 3, 4, 0, 5, 8, 7, 6)


def small_tile(context: DrawingContext, player: Player, box: Box, copy: int = 0) -> Item:
    square = box.square()
    plain = context.tile_face(player, PLAIN)
    face = plain if square.width < MIN_ART else context.tile_face(player, copy)
    if (
        face is not plain
        and square.width < MIN_NAME
        and _letters(context, face) > _letters(context, plain) + 1
    ):
        face = plain
    items = [face]
    if face is not plain and square.width < MIN_OWN_BADGE:
        items.append(context.cached(("large badge", player), lambda: _large_badge(context, player)))
    return moved(items, square.x, square.y, square.width / context.tile_size)


def _letters(context: DrawingContext, face: Group) -> int:
    def count() -> int:
        runs = (leaf for leaf in leaves(face.items, set()) if isinstance(leaf, Glyphs))
        return sum(len(word.text) for run in runs for word in run.words)

    return context.cached(("letters", face), count)


def _large_badge(context: DrawingContext, player: Player) -> Group:
    size, palette = context.tile_size, context.palette
    middle = size * (1 + BADGE_OVERHANG - BADGE_SIDE / 2)
    box = around(middle, middle, size * BADGE_SIDE)
    fill = palette.fill(player.lower()) or WHITE
    edge = palette.readable("ink") if is_pale(fill) else WHITE
    mark = mark_path(player, context.theme.look.marks, around(middle, middle, size * MARK_SIDE))
    return Group(
        (
            Shape(rectangle(box, size * BADGE_RADIUS), fill, edge, size * BADGE_EDGE),
            Shape(mark, palette.readable("paper", fill)),
        ),
        reused=True,
    )

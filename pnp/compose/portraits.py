"""A player's own picture or words, with no tile round it: for boards, markers, covers, cards and boxes."""

from pathlib import Path

from pnp.compose.context import Context
from pnp.compose.pictures import fitted_picture, is_svg_file
from pnp.compose.tiles.art import clear_of_edge, photo_on_tile, visible_on, words_style
from pnp.compose.tiles.words import Room, largest_words
from pnp.drawing.marks import mark
from pnp.engine.board import Player
from pnp.layout.geometry import moved, outline
from pnp.pages import MM, WHITE, Box, Color, Group, Item, Shape
from pnp.project.art import Design

MARK_SIZE = 0.56  # of the side, where the player's mark stands in for art
RIM = 0.05  # of the side: a drawing keeps this far from the edge, where a frame may lie
SVG_SIDE = 45 * MM
MIN_NAME = 7  # points
# Few names fit a smaller portrait, and a name for one player beside a mark for the other would look odd.
MIN_FOR_NAME = 15 * MM


def portrait(
    context: Context, player: Player, box: Box, is_round: bool = True, copy: int = 0, radius: float = 0
) -> Item:
    """Fills `box` with the player's art. `copy` chooses among several pictures.

    The player's mark stands in where they have no art, or their name would be too small to read.
    """
    designs = context.plan.art[player].designs
    copy %= len(designs) or 1
    scale = _enlargement(designs[copy], box) if designs else 1
    size = Box(0, 0, round(box.width / scale, 2), round(box.height / scale, 2))
    radius /= scale

    def make() -> Group:
        ground, items = _art(context, player, copy, size, is_round) if designs else (WHITE, [])
        if not items:
            inner = size.square().inset(min(size.width, size.height) * (1 - MARK_SIZE) / 2)
            items = [mark(context, player, inner, context.palette.readable(player.lower(), ground))]
        edge = outline(size, is_round, radius)
        return Group((Shape(edge, ground), *items), clip=edge, reused=True)

    context.warnings.update(dict.fromkeys(context.plan.art[player].warnings))
    key = "portrait", player, copy, size, is_round, radius
    return moved([context.cached_in_part(key, make)], box.x, box.y, scale)


def _enlargement(design: Design, box: Box) -> float:
    """An SVG is slow to draw, so it is drawn once at one size, and scaled for all the smaller portraits."""
    is_svg = isinstance(design.art, Path) and is_svg_file(design.art)
    return min(1, max(box.width, box.height) / SVG_SIDE) if is_svg else 1


def shows_art(context: Context, player: Player, box: Box) -> bool:
    """Whether a round portrait in `box` would show more than the player's mark."""
    designs = context.plan.art[player].designs
    if not designs:
        return False
    return not designs[0].is_name or min(box.width, box.height) >= MIN_FOR_NAME


def _art(context: Context, player: Player, copy: int, box: Box, is_round: bool) -> tuple[Color, list[Item]]:
    """Returns the colour behind the art, and the art."""
    design = context.plan.art[player].designs[copy]
    given = design.background
    if isinstance(given, str):
        given = context.palette.fill(player.lower() if given == "player" else given)
    if not isinstance(design.art, Path):
        return given or WHITE, _words(context, player, design, box, is_round, given or WHITE)
    # Reading a photo again for each size would take most of a class's time.
    if (
        box == box.square()
        and box.width <= context.tile_size
        and (on_tile := photo_on_tile(context, player, copy))
    ):
        picture, window = on_tile
        scale = box.width / min(window.width, window.height)
        left = box.centre[0] - window.centre[0] * scale
        top = box.centre[1] - window.centre[1] * scale
        return given or WHITE, [moved([picture], left, top, scale)]
    if design.framing.fit == "cover":
        fitted = fitted_picture(context, design.art, box, design.framing, _inside_rim(box), is_round)
    else:
        fitted = fitted_picture(context, design.art, clear_of_edge(box, is_round), design.framing)
    return visible_on(context, player, design, fitted, given, WHITE) or WHITE, [fitted.picture]


def _words(
    context: Context, player: Player, design: Design, box: Box, is_round: bool, ground: Color
) -> list[Item]:
    assert not isinstance(design.art, Path)
    if design.is_name and min(box.width, box.height) < MIN_FOR_NAME:
        return []
    style = words_style(context, player, box, ground)
    items, size = largest_words(context, design.art, style, Room(_inside_rim(box), is_round, None), ground)
    return items if size >= max(MIN_NAME, context.theme.text.smallest) else []


def _inside_rim(box: Box) -> Box:
    return box.inset(min(box.width, box.height) * RIM)

"""A player's own picture or words, with no tile round it: for boards, markers, covers, cards and boxes."""

from pathlib import Path

from pnp.art.pictures import Fitted
from pnp.compose.context import Context
from pnp.compose.pictures import fitted_picture, warn_invisible
from pnp.compose.tiles.words import Room, tile_words
from pnp.drawing.marks import mark
from pnp.engine.board import Player
from pnp.layout.geometry import moved, outline
from pnp.pages import WHITE, Box, Color, Group, Item, Shape
from pnp.project.art import Design
from pnp.sources.colors import CONTRAST, contrast

# The share of the side that keeps a whole picture clear of the edge.
CLEAR = {"square": 0.8, "round": 0.6}
MAX_LOST = 0.3  # of a drawing's outline, to a ground of its own colour
TYPE_SIZE = 0.3  # of the height: words are set at this size, then scaled
MARK_SIZE = 0.56  # of the side, for a player who has no art
RIM = 0.05  # of the side: a drawing keeps this far from the edge, where a frame may lie


def portrait(
    context: Context, player: Player, box: Box, is_round: bool = True, copy: int = 0, radius: float = 0
) -> Item:
    """Fills `box` with the player's art, or else their mark. `copy` chooses among several pictures."""
    designs = context.plan.art[player].designs
    design = designs[copy % len(designs)] if designs else None
    size = Box(0, 0, round(box.width, 3), round(box.height, 3))

    def make() -> Group:
        edge = outline(size, is_round, radius)
        if design is None:
            side = min(size.width, size.height)
            items = [mark(context, player, size.inset(side * (1 - MARK_SIZE) / 2), player.lower())]
            return Group((Shape(edge, WHITE), *items), reused=True)
        context.warnings.update(dict.fromkeys(context.plan.art[player].warnings))
        ground, items = _art(context, player, design, size, is_round)
        return Group((Shape(edge, ground), *items), clip=edge, reused=True)

    return moved([context.cached(("portrait", player, design, size, is_round, radius), make)], box.x, box.y)


def _art(
    context: Context, player: Player, design: Design, box: Box, is_round: bool
) -> tuple[Color, list[Item]]:
    """Returns the colour behind the art, and the art."""
    given = design.background
    if isinstance(given, str):
        given = context.palette.fill(player.lower() if given == "player" else given)
    window = box.inset(min(box.width, box.height) * RIM)
    if not isinstance(design.art, Path):
        return given or WHITE, words_art(
            context, player, design, Room(window, is_round, None), given or WHITE
        )
    if design.framing.fit == "cover":
        fitted = fitted_picture(context, design.art, box, design.framing, window, is_round)
    else:
        fitted = fitted_picture(context, design.art, clear_of_edge(box, is_round), design.framing)
    return visible_on(context, player, design, fitted, given, WHITE) or WHITE, [fitted.picture]


def clear_of_edge(box: Box, is_round: bool) -> Box:
    """Returns the room for a picture that is shown whole."""
    share = CLEAR["round" if is_round else "square"]
    return box.inset(min(box.width, box.height) * (1 - share) / 2)


def words_art(context: Context, player: Player, design: Design, room: Room, ground: Color) -> list[Item]:
    """Sets `text:` art in the player's colour, or in white where that reads better."""
    assert not isinstance(design.art, Path)
    paint = player.lower()
    if contrast(context.palette.readable(paint), ground) < CONTRAST < contrast(WHITE, ground):
        paint = "paper"
    style = context.style("title", paint, ground, size=round(room.window.height * TYPE_SIZE, 1), leading=1.1)
    return tile_words(context, design.art, style, room, ground)


def visible_on(
    context: Context, player: Player, design: Design, fitted: Fitted, background: Color | None, under: Color
) -> Color | None:
    """Returns the background to print: the player's colour, if none was chosen and the art needs one."""
    from pnp.art.tones import is_invisible, is_transparent, lost_outline

    preview, ground = fitted.preview, background or under
    own, vanishes = context.palette.color(player.lower()), is_invisible(preview, ground)
    if own and design.background is None and is_transparent(preview) and not is_invisible(preview, own):
        gain = 0 if fitted.is_photo else lost_outline(preview, ground) - lost_outline(preview, own)
        if vanishes or gain > MAX_LOST:
            return own
    if vanishes and isinstance(design.art, Path):
        warn_invisible(context, design.art, design.location)
    return background

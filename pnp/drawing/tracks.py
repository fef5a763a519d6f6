"""The tracks for the round and the scores, and their markers."""

from pnp.drawing.context import DrawingContext
from pnp.drawing.marks import mark
from pnp.drawing.text import centred_text, fit_text
from pnp.engine.board import PLAYERS, Player
from pnp.layout.geometry import around, ellipse, fitted, parse_path
from pnp.pages import MM, WHITE, Box, Item, Shape, VectorPath

MARKERS: tuple[Player | None, ...] = (None, *PLAYERS)  # the round's, then each score's
MARKER_WIDTH, MARKER_HEIGHT = 12 * MM, 14 * MM
# A pointer with five straight cuts, on a 100 × 100 grid; and the room in it for a sign.
_POINTER = "M 50 0 L 100 32 L 100 100 L 0 100 L 0 32 Z"
_SIGN_DOWN, _SIGN_WIDTH, _WORD_WIDTH = 0.62, 0.55, 0.86
STEP_GAP = 0.07  # of a step's width
FIGURE = 0.52  # of a step's diameter


def marker_outline(box: Box) -> VectorPath:
    return fitted(parse_path(_POINTER), box)


def marker(context: DrawingContext, player: Player | None, box: Box) -> list[Item]:
    """Gold, and pointed, so that it is never taken for a tile."""
    palette, x, y = context.palette, box.centre[0], box.y + box.height * _SIGN_DOWN
    ground = palette.solid(marker_outline(box), "trim", 0.5)
    if player:
        ink = palette.readable("accent", palette.fill("trim"))
        return [ground, mark(context, player, around(x, y, box.width * _SIGN_WIDTH), ink)]
    style = context.style("label", "accent", palette.fill("trim"), size=round(box.width / 3, 1))
    area = around(x, y, box.width * _WORD_WIDTH, box.height / 2)
    return [ground, *fit_text(context, context.words.say("pad.round"), style, area)]


def track(context: DrawingContext, player: Player | None, numbers: range, box: Box) -> list[Item]:
    """A row of numbered discs, from left to right."""
    palette, pitch = context.palette, box.width / len(numbers)
    size = min(box.height, pitch * (1 - STEP_GAP))
    style = context.style(
        "heading", player.lower() if player else "accent", WHITE, size=round(size * FIGURE, 1)
    )
    items: list[Item] = []
    for at, number in enumerate(numbers):
        x, y = box.x + (at + 0.5) * pitch, box.centre[1]
        items.append(Shape(ellipse(around(x, y, size)), WHITE, palette.color("trim"), 0.9))
        items += centred_text(context, context.words.digits(number), style, x, y)
    return items

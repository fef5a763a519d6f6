"""The tracks for the round and the scores, and their markers."""

from pnp.drawing.context import DrawingContext
from pnp.drawing.marks import mark, mark_path
from pnp.drawing.text import centred_text, fit_text
from pnp.engine.board import PLAYERS, Player
from pnp.layout.geometry import around, ellipse, fitted, horizontal_line, parse_path, rectangle
from pnp.pages import MM, WHITE, Box, Group, Item, Shape, VectorPath
from pnp.text.typesetter import Style

MARKERS: tuple[Player | None, ...] = (None, *PLAYERS)  # the round's, then each score's
MARKER_WIDTH, MARKER_HEIGHT = 12 * MM, 14 * MM
# A pointer with five straight cuts, on a 100 × 100 grid.
_POINTER = "M 50 0 L 100 32 L 100 100 L 0 100 L 0 32 Z"
# An arrow that goes round, on the same grid.
_ARC = "M 88 58 C 84 76 68 88 50 88 C 29 88 12 71 12 50 C 12 29 29 12 50 12 C 60 12 69 16 76 22"
_ARROWHEAD = "M 94 2 L 98 44 L 56 40 Z"
# What is on a marker: how far down its middle is, and its share of the marker's width.
SIGN_DOWN, SIGN_WIDTH, WORD_WIDTH = 0.62, 0.55, 0.86
ART_DOWN, ART_WIDTH = 0.615, 0.84
ARROW_WIDTH = 0.66
TIP_DOWN, TIP_WIDTH = 0.165, 0.17

MIN_TWO_WAY = 12 * MM  # a lower track has no room to show each number twice
STEP_GAP = 0.09  # of a step's width
STEP_WIDTH = 0.8  # of a two-way step's height
FIGURE, TWO_WAY_FIGURE = 0.52, 0.35  # of a step's height
# Upside down, each of these looks like another digit.
AMBIGUOUS = "69٧٨۷۸"
UNDERLINE_DOWN, UNDERLINE_WIDTH, UNDERLINE_THICKNESS = 0.5, 0.56, 0.075  # of the type's size


def marker_outline(box: Box) -> VectorPath:
    return fitted(parse_path(_POINTER), box)


def art_on_marker(box: Box) -> Box:
    return around(box.centre[0], box.y + box.height * ART_DOWN, box.width * ART_WIDTH)


def marker(context: DrawingContext, player: Player | None, box: Box, art: Item | None = None) -> list[Item]:
    """Gold, and pointed, so that it is never taken for a tile. `art` fills `art_on_marker`."""
    palette = context.palette
    ground = palette.solid(marker_outline(box), "trim", 0.5)
    ink = palette.readable("accent", palette.fill("trim"))
    x, y = box.centre[0], box.y + box.height * SIGN_DOWN
    if player and art:
        ring = Shape(ellipse(art_on_marker(box)), stroke=palette.readable(player.lower()), line=0.9)
        tip = around(x, box.y + box.height * TIP_DOWN, box.width * TIP_WIDTH)
        return [ground, art, ring, Shape(mark_path(player, context.theme.look.marks, tip), ink)]
    if player:
        return [ground, mark(context, player, around(x, y, box.width * SIGN_WIDTH), ink)]
    if context.theme.text.smallest:  # a word would be too small
        sign = around(x, y, box.width * ARROW_WIDTH)
        arc = Shape(fitted(parse_path(_ARC), sign), stroke=ink, line=sign.width / 6)
        return [ground, arc, Shape(fitted(parse_path(_ARROWHEAD), sign), ink)]
    style = context.style("label", "accent", palette.fill("trim"), size=round(box.width / 3, 1))
    area = around(x, y, box.width * WORD_WIDTH, box.height / 2)
    return [ground, *fit_text(context, context.words.say("pad.round"), style, area)]


def track(context: DrawingContext, player: Player | None, numbers: range, box: Box) -> list[Item]:
    """Returns a row of numbered steps, from left to right."""
    is_two_way = box.height >= MIN_TWO_WAY
    if is_two_way and player:  # a short one stays beside the tile that says whose it is
        box = box._replace(width=min(box.width, len(numbers) * box.height))
    pitch, y = box.width / len(numbers), box.centre[1]
    width = min(box.height * (STEP_WIDTH if is_two_way else 1), pitch * (1 - STEP_GAP))
    size = min(box.height * TWO_WAY_FIGURE, width) if is_two_way else width * FIGURE
    if is_two_way:
        size = max(size, min(context.theme.text.smallest, width))
    style = context.style("heading", player.lower() if player else "accent", WHITE, size=round(size, 1))
    trim = context.palette.color("trim")
    items: list[Item] = []
    if is_two_way:
        items.append(horizontal_line(box.x, y, box.width - (pitch / 2 if player else 0), trim, 0.9))
    for at, number in enumerate(numbers):
        x, digits = box.x + (at + 0.5) * pitch, context.words.digits(number)
        if is_two_way:
            items += _two_way_step(context, digits, style, around(x, y, width, box.height))
        else:
            items.append(Shape(ellipse(around(x, y, width)), WHITE, trim, 0.9))
            items += _number(context, digits, style, x, y)
    return items


def _two_way_step(context: DrawingContext, digits: str, style: Style, box: Box) -> list[Item]:
    """Like a domino, whose halves each have the number upright for the nearer player."""
    trim, (x, y) = context.palette.color("trim"), box.centre
    near = _number(context, digits, style, x, y + box.height * 0.225)
    far = Group(tuple(near), (-1, 0, 0, -1, 2 * x, 2 * y))
    face = Shape(rectangle(box, box.width / 5), WHITE, trim, 0.9)
    return [face, horizontal_line(box.x, y, box.width, trim), *near, far]


def _number(context: DrawingContext, digits: str, style: Style, x: float, y: float) -> list[Item]:
    items = centred_text(context, digits, style, x, y)
    if digits in AMBIGUOUS:
        width, below = style.size * UNDERLINE_WIDTH, y + style.size * UNDERLINE_DOWN
        thickness = style.size * UNDERLINE_THICKNESS
        items = [*items, horizontal_line(x - width / 2, below, width, style.color, thickness)]
    return items

"""The drawn X and O, the suits, and the games' emblems."""

from functools import cache
from math import cos, radians, sin

from pnp.drawing.context import DrawingContext
from pnp.engine.board import Player
from pnp.layout.geometry import around, ellipse, fitted, grid_cell, parse_path, rectangle, segment
from pnp.pages import WHITE, Box, Group, Item, Shape, VectorPath, transformed
from pnp.sources.theme import Paint

_X = {
    "pen": "M 4 21 L 21 4 C 30 17 40 28 50 37 C 60 28 70 17 79 4 L 96 21 C 83 30 72 40 63 50"
    " C 72 60 83 70 96 79"
    " L 79 96 C 70 83 60 72 50 63 C 40 72 30 83 21 96 L 4 79 C 17 70 28 60 37 50 C 28 40 17 30 4 21 Z",
    "round": "M 9 9 C 14 4 22 4 27 9 L 50 32 L 73 9 C 78 4 86 4 91 9 C 96 14 96 22 91 27 L 68 50 L 91 73"
    " C 96 78 96 86 91 91 C 86 96 78 96 73 91 L 50 68 L 27 91 C 22 96 14 96 9 91 C 4 86 4 78 9 73 L 32 50"
    " L 9 27 C 4 22 4 14 9 9 Z",
}
# The O's counter: its two radii and its tilt.
_COUNTER = {"pen": (26, 36, -24), "round": (25, 25, 0)}
SUIT_PATHS = {
    "hearts": "M 50 96 C 40 77 4 57 4 30 C 4 15 15 6 28 6 C 39 6 47 13 50 24 C 53 13 61 6 72 6"
    " C 85 6 96 15 96 30 C 96 57 60 77 50 96 Z",
    "diamonds": "M 50 0 C 61 19 75 36 90 50 C 75 64 61 81 50 100 C 39 81 25 64 10 50 C 25 36 39 19 50 0 Z",
    "spades": "M 50 1 C 60 22 94 38 94 61 C 94 74 85 81 74 81 C 65 81 58 77 54 70 C 54 82 58 91 66 98 L 34 98"
    " C 42 91 46 82 46 70 C 42 77 35 81 26 81 C 15 81 6 74 6 61 C 6 38 40 22 50 1 Z",
    "clubs": "M 50 3 C 63 3 72 13 72 24 C 72 31 69 36 64 42 C 68 39 72 38 77 38 C 89 38 97 48 97 59"
    " C 97 72 88 81 76 81 C 66 81 58 76 54 68 C 54 82 58 91 66 98 L 34 98 C 42 91 46 82 46 68"
    " C 42 76 34 81 24 81 C 12 81 3 72 3 59 C 3 48 11 38 23 38 C 28 38 32 39 36 42 C 31 36 28 31 28 24"
    " C 28 13 37 3 50 3 Z",
}
_CROWN = (
    "M 17 72 L 7 30 C 16 40 24 46 31 48 C 39 42 45 32 50 20 C 55 32 61 42 69 48 C 76 46 84 40 93 30 L 83 72 Z"
    " M 17 77 L 83 77 L 83 87 L 17 87 Z"
)
MIN_HOLLOW = 9  # points: a smaller outline would fill in


def outline_width(size: float) -> float:
    return min(1.4, max(0.35, size / 40))


def mark_path(player: Player, kind: str, box: Box) -> VectorPath:
    if player == "X":
        return fitted(parse_path(_X[kind]), box.square())
    return fitted(_ring(kind), box.square())


@cache
def _ring(kind: str) -> VectorPath:
    across, down, tilt = _COUNTER[kind]
    c, s = cos(radians(tilt)), sin(radians(tilt))
    # Drawn the other way round, the counter is a hole.
    counter = transformed(ellipse(Box(-1, -1, 2, 2)), (-across * c, -across * s, -down * s, down * c, 50, 50))
    return ellipse(Box(1, 1, 98, 98)) + counter


def mark(context: DrawingContext, player: Player, box: Box, paint: Paint) -> Shape:
    path = mark_path(player, context.theme.look.marks, box)
    return context.palette.solid(path, paint, outline_width(min(box.width, box.height)))


def suit(context: DrawingContext, name: str, box: Box, paint: Paint, upside_down: bool = False) -> Item:
    side, (x, y) = min(box.width, box.height), box.centre
    # With no colour, the black suits are solid and the red ones hollow.
    if context.palette.outline and paint != "black-suit" and (side > MIN_HOLLOW or paint == "red-suit"):
        shape = context.palette.solid(parse_path(SUIT_PATHS[name]), paint, outline_width(side) * 100 / side)
    else:
        shape = Shape(parse_path(SUIT_PATHS[name]), context.palette.color(paint))
    scale = side / (-100 if upside_down else 100)
    return Group((shape,), (scale, 0, 0, scale, x - 50 * scale, y - 50 * scale))


def _crown(context: DrawingContext, box: Box, paint: Paint) -> list[Item]:
    pearls = [step for x, y in ((6, 23), (50, 12), (94, 23)) for step in ellipse(around(x, y, 11))]
    return [
        context.palette.solid(fitted((*parse_path(_CROWN), *pearls), box), paint, outline_width(box.width))
    ]


def _winning_line(context: DrawingContext, box: Box, paint: Paint) -> list[Item]:
    palette, items = context.palette, list[Item]()
    gap, radius, line, padding = box.width / 50, box.width / 22, box.width / 80, 0.2
    for position, cell in enumerate("X.O" "OX." "O.X"):  # fmt: skip
        square = grid_cell(box, position).inset(gap)
        path, inner = rectangle(square, radius), square.inset(square.width * padding)
        if cell == "X":
            ink = palette.readable("accent", palette.fill(paint) or WHITE)
            items += [
                palette.solid(path, paint, 0.4),
                Shape(mark_path("X", context.theme.look.marks, inner), ink),
            ]
            continue
        items.append(Shape(path, stroke=palette.color(paint), line=line))
        if cell == "O":
            items.append(Shape(mark_path("O", context.theme.look.marks, inner), palette.color(paint)))
    return items


def diamond(x: float, y: float, reach: float) -> VectorPath:
    return ("M", x, y - reach), ("L", x + reach, y), ("L", x, y + reach), ("L", x - reach, y), ("Z",)


def flourish(context: DrawingContext, box: Box) -> list[Item]:
    """A diamond between two short lines."""
    (x, y), reach, color = box.centre, box.height / 5, context.palette.color("trim")
    near, far = 2 * reach, min(box.width / 2, 18 * reach)
    lines = segment(x - far, y, x - near, y) + segment(x + near, y, x + far, y)
    return [Shape(diamond(x, y, reach), color), Shape(lines, stroke=color, line=0.6)]


EMBLEMS = {"winning line": _winning_line, "crown": _crown}


def lattice(context: DrawingContext, box: Box, step: float, paint: Paint) -> list[Item]:
    """X and O in turn, the same either way up."""
    (x, y), kind = box.centre, context.theme.look.marks
    edge = 0.35  # of a step, kept clear
    across, down = int(box.width / 2 / step - edge), int(box.height / 2 / step - edge)
    path = tuple(
        part
        for column in range(-across, across + 1)
        for row in range(-down, down + 1)
        for part in mark_path(
            "O" if (column + row) % 2 else "X", kind, around(x + column * step, y + row * step, step / 2)
        )
    )
    return [context.palette.solid(path, paint, 0.25)]

"""Paths, and moving things about."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from pnp.pages import Box, Color, Group, Item, Matrix, Shape, VectorPath, transformed

_KAPPA = 0.5523  # of a Bézier quarter circle


def rectangle(box: Box, radius: float = 0) -> VectorPath:
    x, y, right, bottom = box.x, box.y, box.right, box.bottom
    r = min(radius, box.width / 2, box.height / 2)
    if r <= 0:
        return ("M", x, y), ("L", right, y), ("L", right, bottom), ("L", x, bottom), ("Z",)
    k = r * (1 - _KAPPA)
    return (
        ("M", x + r, y),
        ("L", right - r, y),
        ("C", right - k, y, right, y + k, right, y + r),
        ("L", right, bottom - r),
        ("C", right, bottom - k, right - k, bottom, right - r, bottom),
        ("L", x + r, bottom),
        ("C", x + k, bottom, x, bottom - k, x, bottom - r),
        ("L", x, y + r),
        ("C", x, y + k, x + k, y, x + r, y),
        ("Z",),
    )


def ellipse(box: Box) -> VectorPath:
    k = _KAPPA
    circle: VectorPath = (
        ("M", 1, 0),
        ("C", 1, k, k, 1, 0, 1),
        ("C", -k, 1, -1, k, -1, 0),
        ("C", -1, -k, -k, -1, 0, -1),
        ("C", k, -1, 1, -k, 1, 0),
        ("Z",),
    )
    return transformed(circle, (box.width / 2, 0, 0, box.height / 2, *box.centre))


def outline(box: Box, is_round: bool, radius: float = 0) -> VectorPath:
    """Of a piece, in either of its shapes."""
    return ellipse(box) if is_round else rectangle(box, radius)


def segment(x1: float, y1: float, x2: float, y2: float) -> VectorPath:
    return ("M", x1, y1), ("L", x2, y2)


def horizontal_line(x: float, y: float, width: float, color: Color | None, line: float = 0.5) -> Shape:
    return Shape(segment(x, y, x + width, y), stroke=color, line=line)


def around(x: float, y: float, width: float, height: float | None = None) -> Box:
    height = width if height is None else height
    return Box(x - width / 2, y - height / 2, width, height)


@cache
def parse_path(steps: str) -> VectorPath:
    """A path written as in SVG, with absolute M, L, C and Z, and spaces between all."""
    path: list[Any] = []
    for token in steps.split():
        if token.isalpha():
            path.append((token,))
        else:
            path[-1] += (float(token),)
    return tuple(path)


def fitted(path: VectorPath, box: Box) -> VectorPath:
    """A drawing made on a 100 × 100 grid, in `box`."""
    return transformed(path, (box.width / 100, 0, 0, box.height / 100, box.x, box.y))


def turning(box: Box, degrees: int) -> Matrix:
    """Takes what starts at the origin, turned clockwise, to fill `box`."""
    turns: dict[int, Matrix] = {
        0: (1, 0, 0, 1, box.x, box.y),
        90: (0, 1, -1, 0, box.right, box.y),
        180: (-1, 0, 0, -1, box.right, box.bottom),
        270: (0, -1, 1, 0, box.x, box.bottom),
    }
    return turns[degrees % 360]


def moved(items: Iterable[Item], x: float, y: float, scale: float = 1) -> Group:
    return Group(tuple(items), (scale, 0, 0, scale, x, y))


def mirrored(box: Box, within: Box, rtl: bool) -> Box:
    """`box` was laid out from the start side of `within`."""
    return box._replace(x=within.x + within.right - box.right) if rtl else box


def split_width(box: Box, shares: Sequence[float], rtl: bool) -> list[Box]:
    boxes, x = [], box.x
    for share in shares:
        width = box.width * share / sum(shares)
        boxes.append(mirrored(Box(x, box.y, width, box.height), box, rtl))
        x += width
    return boxes


def grid_cell(board: Box, position: int) -> Box:
    """One of a 3×3 board's cells, in reading order. A board is never mirrored."""
    width, height = board.width / 3, board.height / 3
    return Box(board.x + position % 3 * width, board.y + position // 3 * height, width, height)

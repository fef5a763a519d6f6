"""A board too large for the paper, at true size over several sheets."""

from itertools import product
from math import ceil
from typing import NamedTuple

from pnp.layout.geometry import around, ellipse, moved, rectangle, segment, turning
from pnp.layout.grid import SLACK, room
from pnp.layout.sheets import HAIRLINE, Piece, PieceFormat, Sheet, strips, too_large
from pnp.layout.stock import Stock
from pnp.pages import BLACK, MM, WHITE, Box, Group, Item, Shape, Tag

OVERLAP = 10 * MM
TARGET = 5 * MM
MAX_SECTIONS = 64


def _needed(whole: float, free: float) -> int:
    return max(1, ceil((whole - OVERLAP - SLACK) / max(free - OVERLAP, 1)))


class _Division(NamedTuple):
    """One way to divide a piece. They sort by the sheets that they take, and then upright first."""

    sheets: int
    turned: bool
    side_strips: bool
    columns: int
    rows: int
    size: Box  # of the piece as it lies


def _best_division(piece_format: PieceFormat, stock: Stock) -> _Division:
    divisions = []
    for turned, side_strips in product((False, True), repeat=2):
        size = Box(0, 0, piece_format.width, piece_format.height)
        if turned:
            size = Box(0, 0, size.height, size.width)
        free_width, free_height = room(stock.area, 0, side_strips, stock.strip)
        columns = _needed(size.width, free_width)
        rows = _needed(size.height, free_height)
        divisions.append(_Division(columns * rows, turned, side_strips, columns, rows, size))
    return min(divisions)


def split(piece: Piece, piece_format: PieceFormat, stock: Stock) -> list[Sheet]:
    """Returns the sheets that overlap to make the piece, in reading order."""
    division = _best_division(piece_format, stock)
    if division.sheets > MAX_SECTIONS:
        raise too_large(piece_format, stock)
    step_x = (division.size.width - OVERLAP) / division.columns
    step_y = (division.size.height - OVERLAP) / division.rows
    window = around(*stock.area.centre, step_x + OVERLAP, step_y + OVERLAP)
    whole = Group((piece.front,), turning(division.size, 90 if division.turned else 0))
    header_and_footer = strips(stock, window, division.side_strips)
    sheets = []
    for number in range(division.sheets):
        row, column = divmod(number, division.columns)
        view = moved([whole], window.x - column * step_x, window.y - row * step_y)
        items: list[Item] = [Group((view,), clip=rectangle(window), tag=Tag("Figure", alt=piece.description))]
        # A sheet is trimmed on the edges where it is laid over the one before.
        if column > 0:
            items += _join_marks(window, upright=True, trimmed=True)
        if column < division.columns - 1:
            items += _join_marks(window, upright=True, trimmed=False)
        if row > 0:
            items += _join_marks(window, upright=False, trimmed=True)
        if row < division.rows - 1:
            items += _join_marks(window, upright=False, trimmed=False)
        sheets.append(Sheet(items, (), header_and_footer, (number + 1, division.sheets)))
    return sheets


def _join_marks(window: Box, upright: bool, trimmed: bool) -> list[Item]:
    """Targets along the middle of the overlap. Halved by the trim, they come whole again on joining."""
    seam = window.inset(OVERLAP / 2)
    if upright:
        x = seam.x if trimmed else seam.right
        line = segment(x, window.y, x, window.bottom)
        points = [(x, window.y + share * window.height) for share in (0.2, 0.8)]
    else:
        y = seam.y if trimmed else seam.bottom
        line = segment(window.x, y, window.right, y)
        points = [(window.x + share * window.width, y) for share in (0.2, 0.8)]
    marks: list[Item] = []
    for x, y in points:
        box = around(x, y, TARGET)
        cross = segment(box.x, y, box.right, y) + segment(x, box.y, x, box.bottom)
        marks.append(Shape(ellipse(box) + cross, WHITE, BLACK, HAIRLINE))
    return [*marks, Shape(line, stroke=BLACK, line=2 * HAIRLINE, dash=4)] if trimmed else marks

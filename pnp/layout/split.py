"""A board too large for the paper, at true size over several sheets."""

from math import ceil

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


def split(piece: Piece, piece_format: PieceFormat, stock: Stock) -> list[Sheet]:
    area = stock.area
    plans = []
    for turned in (False, True):
        for side_strips in (False, True):
            width, height = (
                (piece_format.height, piece_format.width)
                if turned
                else (piece_format.width, piece_format.height)
            )
            free = room(area, 0, side_strips, stock.strip)
            columns, rows = _needed(width, free[0]), _needed(height, free[1])
            plans.append((columns * rows, turned, side_strips, columns, rows, width, height))
    count, turned, side_strips, columns, rows, width, height = min(plans)
    if count > MAX_SECTIONS:
        raise too_large(piece_format, stock)
    step_x, step_y = (width - OVERLAP) / columns, (height - OVERLAP) / rows
    window = around(*area.centre, step_x + OVERLAP, step_y + OVERLAP)
    whole = Group((piece.front,), turning(Box(0, 0, width, height), 90 if turned else 0))
    sheets = []
    for number in range(count):
        row, column = divmod(number, columns)
        view = moved([whole], window.x - column * step_x, window.y - row * step_y)
        items: list[Item] = [Group((view,), clip=rectangle(window), tag=Tag("Figure", alt=piece.description))]
        # A sheet is trimmed on the edges where it is laid over the one before.
        joins = [(column > 0, True, True), (column < columns - 1, True, False)]
        joins += [(row > 0, False, True), (row < rows - 1, False, False)]
        for joined, upright, trimmed in joins:
            items += _join_marks(window, upright, trimmed) if joined else []
        sheets.append(Sheet(items, (), strips(stock, window, side_strips), (number + 1, count)))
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

"""A deck in as few grids as hold it, as virtual tables import them. These pages are measured in pixels."""

from collections.abc import Iterator, Sequence
from math import ceil, floor

from pnp.layout.geometry import rectangle
from pnp.pages import DPI, Box, Group, Page

MAX_COLUMNS, MAX_ROWS, MIN_SIDE = 10, 7, 2  # cards
MAX_GRID_PIXELS = 4096  # a side
ONE_PIXEL_A_POINT = 72  # dpi


def deck_grids(fronts: Sequence[Group], back: Group | None, width: float, height: float) -> Iterator[Page]:
    """The cards are shared out evenly, which leaves each as many pixels as it can have."""
    count = ceil(len(fronts) / (MAX_COLUMNS * MAX_ROWS))
    each = ceil(len(fronts) / count)
    # Tabletop Simulator shows a grid's last place for a hidden card, so the back goes there if it can.
    has_room = back is not None and each < MAX_COLUMNS * MAX_ROWS
    columns, rows, scale = _best_grid(each + has_room, width, height)
    cell = Box(0, 0, max(1, floor(width * scale + 1e-6)), max(1, floor(height * scale + 1e-6)))

    def placed(card: Group, at: int) -> Group:
        box = cell._replace(x=at % columns * cell.width, y=at // columns * cell.height)
        matrix = cell.width / width, 0, 0, cell.height / height, box.x, box.y
        return Group((Group((card,), matrix),), clip=rectangle(box))

    for number in range(count):
        cards = fronts[number * each : (number + 1) * each]
        items = [placed(card, at) for at, card in enumerate(cards)]
        items += [placed(back, columns * rows - 1)] if back and has_room else []
        name = f"grid-{number + 1}-of-{count}_{columns}x{rows}_{len(cards)}-cards"
        yield Page(columns * cell.width, rows * cell.height, tuple(items), name=name, dpi=ONE_PIXEL_A_POINT)
    if back:
        yield Page(cell.width, cell.height, (placed(back, 0),), name="grid-back", dpi=ONE_PIXEL_A_POINT)


def _best_grid(places: int, width: float, height: float) -> tuple[int, int, float]:
    """The columns and rows that give a card the most pixels, and its pixels to a point."""
    grids = [
        (columns, rows, min(DPI / 72, MAX_GRID_PIXELS / max(columns * width, rows * height)))
        for columns in range(MIN_SIDE, MAX_COLUMNS + 1)
        for rows in range(MIN_SIDE, MAX_ROWS + 1)
        if columns * rows >= places
    ]
    return max(grids, key=lambda grid: (round(grid[2], 6), -grid[0] * grid[1]))

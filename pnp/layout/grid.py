"""How many pieces fit a sheet, where they lie, and the marks to cut them by."""

from typing import NamedTuple

from pnp.layout.geometry import segment
from pnp.pages import MM, Box, Path

STRIP = 5.5 * MM  # for a sheet's title or its scale check
MARK, LEAST_MARK, MARK_GAP = 5 * MM, 2.5 * MM, 0.8 * MM
CROSS = 1.8 * MM
SLACK = 0.005  # points lost to rounding, as when 3 × 88.9 mm fills a Letter sheet exactly


class Grid(NamedTuple):
    area: Box  # what the printer can reach
    columns: int
    rows: int
    width: float  # of a piece as it lies
    height: float
    bleed: float
    turned: bool
    side_strips: bool

    @property
    def block(self) -> Box:
        """All the pieces with their bleed, in the middle of the sheet."""
        width, height = (
            self.columns * (self.width + 2 * self.bleed),
            self.rows * (self.height + 2 * self.bleed),
        )
        x, y = self.area.centre
        return Box(x - width / 2, y - height / 2, width, height)

    def cells(self) -> list[Box]:
        block, bleed = self.block, self.bleed
        across, down = self.width + 2 * bleed, self.height + 2 * bleed
        return [
            Box(block.x + bleed + column * across, block.y + bleed + row * down, self.width, self.height)
            for row in range(self.rows)
            for column in range(self.columns)
        ]

    def clearance(self) -> tuple[float, float]:
        """The free room beside the block, and above it."""
        block = self.block
        beside, above = block.x - self.area.x, block.y - self.area.y
        return (beside - STRIP, above) if self.side_strips else (beside, above - STRIP)

    def marks(self) -> Path:
        """Marks outside the pieces for every cut; where there is no room, crosses at their corners."""
        cells, block = self.cells(), self.block
        xs = sorted({round(x, 4) for cell in cells for x in (cell.x, cell.right)})
        ys = sorted({round(y, 4) for cell in cells for y in (cell.y, cell.bottom)})
        beside, above = (min(room, MARK) for room in self.clearance())
        path: list[Path] = []
        if above >= LEAST_MARK - SLACK:
            path += [segment(x, block.y - above, x, block.y - MARK_GAP) for x in xs]
            path += [segment(x, block.bottom + MARK_GAP, x, block.bottom + above) for x in xs]
        if beside >= LEAST_MARK - SLACK:
            path += [segment(block.x - beside, y, block.x - MARK_GAP, y) for y in ys]
            path += [segment(block.right + MARK_GAP, y, block.right + beside, y) for y in ys]
        if min(beside, above) < LEAST_MARK - SLACK:
            free = Box(block.x - beside, block.y - above, block.width + 2 * beside, block.height + 2 * above)
            for x in xs:
                for y in ys:
                    path.append(segment(max(x - CROSS, free.x), y, min(x + CROSS, free.right), y))
                    path.append(segment(x, max(y - CROSS, free.y), x, min(y + CROSS, free.bottom)))
        return tuple(step for mark in path for step in mark)


def room(area: Box, bleed: float, side_strips: bool) -> tuple[float, float]:
    """What is left for pieces. Marks cannot go on top of bleed, so they get room of their own."""
    marks = 2 * LEAST_MARK if bleed else 0
    return area.width - marks - 2 * STRIP * side_strips, area.height - marks - 2 * STRIP * (not side_strips)


def plan_grid(area: Box, width: float, height: float, bleed: float, count: int) -> Grid | None:
    """The grid that needs the fewest sheets for `count` pieces; upright where that costs none."""
    grids = []
    for turned in (False, True):
        for side_strips in (False, True):
            across, down = (height, width) if turned else (width, height)
            free = room(area, bleed, side_strips)
            columns = int((free[0] + SLACK) // (across + 2 * bleed))
            rows = int((free[1] + SLACK) // (down + 2 * bleed))
            if columns > 0 and rows > 0:
                rows = min(rows, -(-count // columns))
                columns = -(-count // rows) if count < columns * rows else columns
                grids.append(Grid(area, columns, rows, across, down, bleed, turned, side_strips))
    return min(grids, key=lambda grid: -(-count // (grid.columns * grid.rows)), default=None)


def largest_scale(area: Box, width: float, height: float, bleed: float) -> float:
    """By how much a piece would have to shrink to fit."""
    return max(
        min((free[0] - 2 * bleed) / across, (free[1] - 2 * bleed) / down)
        for free in (room(area, bleed, False), room(area, bleed, True))
        for across, down in ((width, height), (height, width))
    )

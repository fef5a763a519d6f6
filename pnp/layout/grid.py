"""How many pieces fit a sheet, where they lie, and the marks to cut them by."""

from math import ceil

from msgspec import Struct

from pnp.layout.geometry import segment
from pnp.pages import MM, Box, VectorPath

STRIP = 5.5 * MM  # for a sheet's title or its scale check
MARK, MIN_MARK, MARK_GAP = 5 * MM, 2.5 * MM, 0.8 * MM
CROSS = 1.8 * MM
SLACK = 0.005  # points lost to rounding, as when 3 × 88.9 mm fills a Letter sheet exactly


class Grid(Struct, frozen=True):
    area: Box  # what the printer can reach
    columns: int
    rows: int
    width: float  # of a piece as it lies
    height: float
    bleed: float
    turned: bool
    side_strips: bool
    strip: float

    @property
    def angle(self) -> int:
        return 90 if self.turned else 0

    @property
    def bounds(self) -> Box:
        """All the pieces with their bleed, in the middle of the sheet."""
        width, height = (
            self.columns * (self.width + 2 * self.bleed),
            self.rows * (self.height + 2 * self.bleed),
        )
        x, y = self.area.centre
        return Box(x - width / 2, y - height / 2, width, height)

    def sheets_for(self, count: int) -> int:
        return ceil(count / (self.columns * self.rows))

    def cells(self) -> list[Box]:
        bounds, bleed = self.bounds, self.bleed
        across, down = self.width + 2 * bleed, self.height + 2 * bleed
        return [
            Box(bounds.x + bleed + column * across, bounds.y + bleed + row * down, self.width, self.height)
            for row in range(self.rows)
            for column in range(self.columns)
        ]

    def clearance(self) -> tuple[float, float]:
        """The free room beside the block, and above it."""
        bounds = self.bounds
        beside, above = bounds.x - self.area.x, bounds.y - self.area.y
        return (beside - self.strip, above) if self.side_strips else (beside, above - self.strip)

    def marks(self) -> VectorPath:
        """Marks outside the pieces for every cut; where there is no room, crosses at their corners."""
        cells, bounds = self.cells(), self.bounds
        xs = sorted({round(x, 4) for cell in cells for x in (cell.x, cell.right)})
        ys = sorted({round(y, 4) for cell in cells for y in (cell.y, cell.bottom)})
        beside, above = (min(room, MARK) for room in self.clearance())
        path: list[VectorPath] = []
        if above >= MIN_MARK - SLACK:
            path += [segment(x, bounds.y - above, x, bounds.y - MARK_GAP) for x in xs]
            path += [segment(x, bounds.bottom + MARK_GAP, x, bounds.bottom + above) for x in xs]
        if beside >= MIN_MARK - SLACK:
            path += [segment(bounds.x - beside, y, bounds.x - MARK_GAP, y) for y in ys]
            path += [segment(bounds.right + MARK_GAP, y, bounds.right + beside, y) for y in ys]
        if min(beside, above) < MIN_MARK - SLACK:
            free = Box(
                bounds.x - beside, bounds.y - above, bounds.width + 2 * beside, bounds.height + 2 * above
            )
            for x in xs:
                for y in ys:
                    path.append(segment(max(x - CROSS, free.x), y, min(x + CROSS, free.right), y))
                    path.append(segment(x, max(y - CROSS, free.y), x, min(y + CROSS, free.bottom)))
        return tuple(step for mark in path for step in mark)


def room(area: Box, bleed: float, side_strips: bool, strip: float) -> tuple[float, float]:
    """What is left for pieces. Marks cannot go on top of bleed, so they get room of their own."""
    marks = 2 * MIN_MARK if bleed else 0
    width, height = area.width - marks, area.height - marks
    return (width - 2 * strip, height) if side_strips else (width, height - 2 * strip)


def plan_grid(area: Box, width: float, height: float, bleed: float, count: int, strip: float) -> Grid | None:
    """The grid that needs the fewest sheets for `count` pieces; upright where that costs none."""
    grids = []
    for turned in (False, True):
        for side_strips in (False, True):
            across, down = (height, width) if turned else (width, height)
            free = room(area, bleed, side_strips, strip)
            columns = int((free[0] + SLACK) // (across + 2 * bleed))
            rows = int((free[1] + SLACK) // (down + 2 * bleed))
            if columns > 0 and rows > 0:
                rows = min(rows, ceil(count / columns))
                columns = ceil(count / rows) if count < columns * rows else columns
                grids.append(Grid(area, columns, rows, across, down, bleed, turned, side_strips, strip))
    return min(grids, key=lambda grid: grid.sheets_for(count), default=None)


def largest_scale(area: Box, width: float, height: float, bleed: float, strip: float) -> float:
    """By how much a piece would have to shrink to fit."""
    return max(
        min((free[0] - 2 * bleed) / across, (free[1] - 2 * bleed) / down)
        for free in (room(area, bleed, False, strip), room(area, bleed, True, strip))
        for across, down in ((width, height), (height, width))
    )

"""A part's blocks in one long run, and the page that any stretch of them would make, with its flaws.

Flaws are costs. A page that is a seventh empty costs 1, and one that ends within a paragraph costs 2.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from math import inf

from msgspec import Struct

from pnp.errors import Kind, PnpError
from pnp.layout.flow import ColumnSet, Layer, column_width, stack
from pnp.layout.geometry import mirrored
from pnp.pages import MM, Box

# What the spaces between blocks may be multiplied by:
SHRINK, STRETCH = 0.6, 2.0
# As shares of a page's height:
EMPTY = 0.14  # this much empty space costs 1, and twice as much costs 4
LEAST_LAST, GOOD_LAST = 0.43, 0.6  # what a last page should hold
FULL = 0.98  # where a last page should end
# Costs:
SHRUNK, STRETCHED = 1.5, 0.5  # of spaces that give all they can
UNEVEN = 50.0  # of columns, by the square of their difference
PAGE_BREAK, COLUMN_BREAK = 2.0, 0.5  # for each unit of a block's `cling`
UGLY = 12.0  # of a page that is emptier than it may be
BROKEN_KEEP = 100.0
SLACK = 0.01  # points


class Band(Struct, frozen=True):
    """What one set of columns has on a page."""

    column_set: int
    cuts: tuple[int, ...]  # the block that starts each column, and then the one after the last
    space: float  # above it


class SetPage(Struct, frozen=True):
    bands: list[Band]
    stretch: float  # of the spaces in each band's tallest column
    used: float  # of the height
    flaws: float


class Galley:
    """A page is given by its `start` and `end` among the blocks, as a slice is.

    `foot` is kept free at the foot of the first page. A page but the last is ugly if the share of it
    that is empty is over `most_empty`.
    """

    def __init__(
        self, column_sets: Sequence[ColumnSet], height: float, foot: float, most_empty: float
    ) -> None:
        self.most_empty = most_empty
        self.sets = [column_set for column_set in column_sets if column_set.blocks]
        self.height = height
        self.foot = foot
        self.blocks = [block for column_set in self.sets for block in column_set.blocks]
        self._set_starts = list(accumulate((len(one.blocks) for one in self.sets), initial=0))
        # Running totals, so that any stretch is measured at once.
        self._heights = list(accumulate((block.height for block in self.blocks), initial=0.0))
        self._spaces = list(accumulate((block.space for block in self.blocks), initial=0.0))
        # The cost of a page break before each block, and after the last.
        self.break_costs = [0.0]
        self.break_costs += [BROKEN_KEEP if one.keep else PAGE_BREAK * one.cling for one in self.blocks]
        self.fresh_starts = {len(self.blocks)}  # the breaks that have to be taken
        for column_set, (first, end) in zip(self.sets, pairwise(self._set_starts), strict=True):
            if column_set.keep:
                self.break_costs[end] = BROKEN_KEEP
            if column_set.new_page and first:
                self.fresh_starts.add(first)
        for at in self.fresh_starts:
            self.break_costs[at] = 0

    def room(self, start: int) -> float:
        return self.height - self.foot if start == 0 else self.height

    def depth(self, start: int, end: int, stretch: float = 1) -> float:
        """How much height these blocks would take if their columns could end level."""
        total = 0.0
        for number, first, last, space in self._runs(start, end):
            total += space + self._column(first, last, stretch) / self.sets[number].columns
        return total

    def least_flaws(self, start: int, end: int) -> float:
        """The cost of a page's last break and of its empty space. `page` adds the rest."""
        if end in self.fresh_starts:
            if start == 0 or start in self.fresh_starts:
                return 0.0
            return (max(GOOD_LAST - self.depth(start, end) / self.height, 0) / EMPTY) ** 2
        empty = max(self.room(start) - self.depth(start, end, STRETCH), 0) / self.height
        return self.break_costs[end] + (empty / EMPTY) ** 2

    def page(self, start: int, end: int) -> SetPage | None:
        """None if these blocks do not fit a page."""
        room = self.room(start)
        flaws = self.least_flaws(start, end)
        bands: list[Band] = []
        for number, first, last, space in self._runs(start, end):
            left = room - self._used(bands, SHRINK) - space - self.depth(last, end, SHRINK)
            cuts, cost = self._cut_columns(first, last, self.sets[number].columns, left)
            if not cuts:
                return None
            bands.append(Band(number, cuts, space))
            flaws += cost
        if self._used(bands, SHRINK) > room + SLACK:
            return None
        stretch = self._stretch_to(bands, self._wanted(bands, start, end))
        used = self._used(bands, stretch)
        if stretch < 1:
            flaws += SHRUNK * ((1 - stretch) / (1 - SHRINK)) ** 2
        elif end not in self.fresh_starts:
            flaws += STRETCHED * ((stretch - 1) / (STRETCH - 1)) ** 2
        if end not in self.fresh_starts:
            flaws += UGLY * (room - used > self.most_empty * self.height)
        elif start and start not in self.fresh_starts:
            flaws += UGLY * (used < LEAST_LAST * self.height)
        return SetPage(bands, stretch, used, flaws)

    def _wanted(self, bands: list[Band], start: int, end: int) -> float:
        """The height that the page's blocks should take."""
        room = self.room(start)
        if end not in self.fresh_starts:
            return room
        natural = self._used(bands, 1)
        if start == 0 and self.sets[bands[-1].column_set].columns == 1:
            return min(room, natural)  # a single sheet keeps the spacing that its designer gave it
        return min(room, max(natural, FULL * room))

    def _stretch_to(self, bands: list[Band], wanted: float) -> float:
        natural = self._used(bands, 1)
        limit = SHRINK if natural > wanted else STRETCH
        give = self._used(bands, limit) - natural
        return 1 + (limit - 1) * min((wanted - natural) / give, 1) if abs(give) > SLACK else 1

    def _runs(self, start: int, end: int) -> Iterator[tuple[int, int, int, float]]:
        """Each set that has blocks on the page: its number, those blocks, and the space above them."""
        number = bisect_right(self._set_starts, start) - 1
        first = start
        while first < end:
            last = min(self._set_starts[number + 1], end)
            yield number, first, last, self.sets[number].space if first > start else 0
            first = last
            number += 1

    def _column(self, first: int, last: int, stretch: float) -> float:
        if first == last:
            return 0.0
        spaces = self._spaces[last] - self._spaces[first + 1]
        return self._heights[last] - self._heights[first] + spaces * stretch

    def _tallest(self, band: Band, stretch: float) -> float:
        return max(self._column(first, last, stretch) for first, last in pairwise(band.cuts))

    def _used(self, bands: list[Band], stretch: float) -> float:
        total = 0.0
        for band in bands:
            total += band.space + self._tallest(band, stretch)
        return total

    def _cut_columns(self, start: int, end: int, columns: int, room: float) -> tuple[tuple[int, ...], float]:
        """The cheapest cuts that fit the room, and their cost. There may be none."""
        if columns == 1:
            return (start, end), 0.0
        level = self._column(start, end, 1) / columns
        uneven = UNEVEN / (max(level, 1) * self.height)
        # The cheapest way to fill the columns so far, by the block that comes next.
        ways: dict[int, tuple[float, tuple[int, ...]]] = {start: (0.0, (start,))}
        for column in range(1, columns + 1):
            further: dict[int, tuple[float, tuple[int, ...]]] = {}
            for first, (cost, cuts) in ways.items():
                for last in range(end if column == columns else min(first + 1, end), end + 1):
                    if self._column(first, last, SHRINK) > room + SLACK:
                        break
                    total = cost + uneven * (self._column(first, last, 1) - level) ** 2
                    if last < end:
                        before = self.blocks[last - 1]
                        total += BROKEN_KEEP if before.keep else COLUMN_BREAK * before.cling
                    if total <= further.get(last, (inf,))[0]:
                        further[last] = total, (*cuts, last)
            ways = further
        cost, cuts = ways.get(end, (inf, ()))
        return cuts, cost

    def layers(self, page: SetPage, frame: Box, rtl: bool) -> list[Layer]:
        """The page's columns, each in its place."""
        layers = []
        y = frame.y
        for band in page.bands:
            column_set = self.sets[band.column_set]
            area = Box(frame.x + column_set.indent, 0, column_set.width or frame.width, 0)
            width = column_width(area.width, column_set.columns, column_set.gap)
            level = self._tallest(band, page.stretch)
            y += band.space
            for number, (first, last) in enumerate(pairwise(band.cuts)):
                if first < last:
                    box = mirrored(Box(area.x + number * (width + column_set.gap), 0, width, 0), area, rtl)
                    items = stack(self.blocks[first:last], box.x, y, self._levelling(first, last, level))
                    layers.append(Layer(column_set.layer, items))
            y += level
        return layers

    def _levelling(self, first: int, last: int, level: float) -> float:
        """The stretch that brings a column nearest to its neighbours' foot."""
        solid = self._column(first, last, 0)
        spaces = self._column(first, last, 1) - solid
        return min((level - solid) / spaces, STRETCH) if spaces > SLACK else 1

    def too_tall(self) -> PnpError:
        """The error for the first block that no page can hold."""
        height, location = next(
            (block.height, column_set.location)
            for column_set in self.sets
            for block in column_set.blocks
            if block.height > self.height + SLACK
        )
        return location.error(
            f"this is {height / MM:.0f}mm tall, and the page has room for {self.height / MM:.0f}mm.",
            "Make it smaller, or use larger paper or a smaller margin.",
            Kind.DOES_NOT_FIT,
        )

"""Pouring text and pictures into columns, and columns onto pages."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pnp.errors import Place
from pnp.layout.geometry import mirrored, moved
from pnp.pages import MM, Box, Item

# A last page emptier than this is stranded, and worth tighter or looser setting.
STRANDED = 0.25
MOST_STRETCH = 1.9


class Slab(Struct, frozen=True):
    """Something that is never divided, such as a line of text. Its items start at the origin."""

    height: float
    items: tuple[Item, ...]
    space: float = 0  # above it, except at the top of a column
    keep: bool = False  # with the next
    cling: bool = False  # with the next, unless the page ends here


class Band(NamedTuple):
    """Slabs that run through one set of columns."""

    slabs: Sequence[Slab]
    place: Place
    columns: int = 1
    gap: float = 0
    space: float = 0  # above it
    keep: bool = False  # with the next band
    indent: float = 0  # from the frame's left edge
    width: float | None = None


class Poured(NamedTuple):
    pages: list[list[Item]]
    last: float  # how much of the last page is used

    @property
    def stranded(self) -> bool:
        return len(self.pages) > 1 and self.last < STRANDED


def column_count(width: float, least: float, gap: float) -> int:
    return max(1, min(6, int((width + gap) // max(least + gap, 1))))


def column_width(width: float, columns: int, gap: float) -> float:
    return (width - gap * (columns - 1)) / columns


def stack_height(slabs: Sequence[Slab]) -> float:
    return sum(slab.space + slab.height for slab in slabs) - (slabs[0].space if slabs else 0)


def stack(slabs: Sequence[Slab], x: float, y: float) -> list[Item]:
    items: list[Item] = []
    for at, slab in enumerate(slabs):
        y += slab.space if at else 0
        items.append(moved(slab.items, x, y))
        y += slab.height
    return items


def _feathered(slabs: Sequence[Slab], height: float) -> Sequence[Slab]:
    """The gaps opened a little, so that neighbouring columns end level."""
    gaps = sum(slab.space for slab in slabs[1:])
    stretch = min(MOST_STRETCH, 1 + max(height - stack_height(slabs), 0) / gaps) if gaps else 1
    return [replace(slab, space=slab.space * stretch) if slab.space else slab for slab in slabs]


def _fill(
    slabs: Sequence[Slab], height: float, columns: int, force: bool, cling: bool
) -> list[Sequence[Slab]]:
    """As many slabs as fit in each column. With `force`, a column breaks a keep before it stays empty."""
    filled = []
    for _ in range(columns):
        used, fitting, end = 0.0, 0, 0
        for at, slab in enumerate(slabs):
            used += slab.height + (slab.space if at else 0)
            if used > height + 0.01:
                break
            fitting = at + 1
            if not (slab.keep or (cling and slab.cling)) or fitting == len(slabs):
                end = fitting
        end = end or (fitting if force else 0)
        filled.append(slabs[:end])
        slabs = slabs[end:]
    return filled


def _balanced(slabs: Sequence[Slab], height: float, columns: int) -> list[Sequence[Slab]] | None:
    """All the slabs in the shortest columns that hold them, if any do."""
    for cling in (True, False):
        best = _fill(slabs, height, columns, False, cling)
        if sum(map(len, best)) < len(slabs):
            continue
        low, high = 0.0, height
        while columns > 1 and high - low > 1:
            middle = (low + high) / 2
            trial = _fill(slabs, middle, columns, False, cling)
            if sum(map(len, trial)) == len(slabs):
                best, high = trial, middle
            else:
                low = middle
        return best
    return None


def _opening(band: Band) -> float:
    """The least of a band that has to follow what keeps with it."""
    end = next((at for at, slab in enumerate(band.slabs) if not slab.keep), len(band.slabs))
    return band.space + stack_height(band.slabs[: end + 1])


def pour(bands: Sequence[Band], frame: Box, rtl: bool) -> Poured:
    bands = [band for band in bands if band.slabs]
    pages: list[list[Item]] = [[]]
    used = 0.0
    for at, band in enumerate(bands):
        area = Box(frame.x + band.indent, 0, band.width or frame.width, 0)
        slabs, width = band.slabs, column_width(area.width, band.columns, band.gap)
        used += band.space if pages[-1] else 0
        follows = _opening(bands[at + 1]) if band.keep and at + 1 < len(bands) else 0
        while slabs:
            room, fresh = frame.height - used, not pages[-1]
            columns = _balanced(slabs, room - (0 if fresh else follows), band.columns)
            if columns is None:
                columns = [] if follows and not fresh else _fill(slabs, room, band.columns, fresh, False)
            if len(columns) > 1:
                tallest = max(columns, key=stack_height)
                level = stack_height(
                    _feathered(tallest, 0.98 * room) if band is bands[-1] and len(pages) == 1 else tallest
                )
                columns = [_feathered(column, level) for column in columns]
            for number, column in enumerate(columns):
                box = mirrored(Box(area.x + number * (width + band.gap), 0, width, 0), area, rtl)
                pages[-1] += stack(column, box.x, frame.y + used)
            placed = sum(map(len, columns))
            if fresh and not placed:
                raise band.place.error(
                    f"this is {slabs[0].height / MM:.0f}mm tall, and the page has room for"
                    f" {frame.height / MM:.0f}mm."
                    " Make it smaller, or use larger paper or a smaller margin."
                )
            slabs = slabs[placed:]
            used += max(map(stack_height, columns), default=0)
            if slabs:
                pages.append([])
                used = 0
    return Poured(pages, used / frame.height)

"""Pouring text and pictures into columns, and columns onto pages."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from pnp.errors import Kind, Location
from pnp.layout.geometry import mirrored, moved
from pnp.pages import MM, Box, Item

# A last page emptier than this is stranded, and worth tighter or looser setting.
STRANDED = 0.25
MAX_STRETCH = 1.9
FULL = 0.98  # of a page: where the columns of a part with a single page should end


class Block(Struct, frozen=True):
    """Something that is never divided, such as a line of text. Its items start at the origin."""

    height: float
    items: tuple[Item, ...]
    space: float = 0  # above it, except at the top of a column
    keep: bool = False  # with the next
    cling: bool = False  # with the next, unless the page ends here


class ColumnSet(NamedTuple):
    """Blocks that run through one set of columns."""

    blocks: Sequence[Block]
    location: Location
    columns: int = 1
    gap: float = 0
    space: float = 0  # above it
    keep: bool = False  # with the next set
    indent: float = 0  # from the frame's left edge
    width: float | None = None
    new_page: bool = False
    layer: int = 0  # higher lies on top


class Layer(Struct, frozen=True):
    order: int
    items: Sequence[Item]


class Flowed(NamedTuple):
    pages: list[list[Layer]]
    last: float  # how much of the last page is used

    @property
    def stranded(self) -> bool:
        return len(self.pages) > 1 and self.last < STRANDED


def column_count(width: float, least: float, gap: float) -> int:
    return max(1, min(6, int((width + gap) // max(least + gap, 1))))


def column_width(width: float, columns: int, gap: float) -> float:
    return (width - gap * (columns - 1)) / columns


def stack_height(blocks: Sequence[Block]) -> float:
    return sum(block.space + block.height for block in blocks) - (blocks[0].space if blocks else 0)


def stack(blocks: Sequence[Block], x: float, y: float) -> list[Item]:
    items: list[Item] = []
    for at, block in enumerate(blocks):
        y += block.space if at else 0
        items.append(moved(block.items, x, y))
        y += block.height
    return items


def _stretched(blocks: Sequence[Block], height: float) -> Sequence[Block]:
    """The gaps opened a little, so that neighbouring columns end level."""
    gaps = sum(block.space for block in blocks[1:])
    stretch = min(MAX_STRETCH, 1 + max(height - stack_height(blocks), 0) / gaps) if gaps else 1
    return [replace(block, space=block.space * stretch) if block.space else block for block in blocks]


def _fill(
    blocks: Sequence[Block], height: float, columns: int, force: bool, cling: bool
) -> list[Sequence[Block]]:
    """As many blocks as fit in each column. With `force`, a column breaks a keep before it stays empty."""
    filled = []
    for _ in range(columns):
        used, fitting, end = 0.0, 0, 0
        for at, block in enumerate(blocks):
            used += block.height + (block.space if at else 0)
            if used > height + 0.01:
                break
            fitting = at + 1
            if not (block.keep or (cling and block.cling)) or fitting == len(blocks):
                end = fitting
        end = end or (fitting if force else 0)
        filled.append(blocks[:end])
        blocks = blocks[end:]
    return filled


def _balanced(blocks: Sequence[Block], height: float, columns: int) -> list[Sequence[Block]] | None:
    """All the blocks in the shortest columns that hold them, if any do."""
    for cling in (True, False):
        best = _fill(blocks, height, columns, False, cling)
        if sum(map(len, best)) < len(blocks):
            continue
        low, high = 0.0, height
        while columns > 1 and high - low > 1:
            middle = (low + high) / 2
            trial = _fill(blocks, middle, columns, False, cling)
            if sum(map(len, trial)) == len(blocks):
                best, high = trial, middle
            else:
                low = middle
        return best
    return None


def _opening(column_set: ColumnSet) -> float:
    """The least of a set that has to follow what keeps with it."""
    end = next((at for at, block in enumerate(column_set.blocks) if not block.keep), len(column_set.blocks))
    return column_set.space + stack_height(column_set.blocks[: end + 1])


def flow_onto_pages(column_sets: Sequence[ColumnSet], frame: Box, rtl: bool, foot: float = 0) -> Flowed:
    """`foot` is kept free at the foot of the first page."""
    column_sets = [column_set for column_set in column_sets if column_set.blocks]
    pages: list[list[Layer]] = [[]]
    used = 0.0
    for at, column_set in enumerate(column_sets):
        area = Box(frame.x + column_set.indent, 0, column_set.width or frame.width, 0)
        blocks, width = column_set.blocks, column_width(area.width, column_set.columns, column_set.gap)
        if column_set.new_page and pages[-1]:
            pages.append([])
            used = 0
        used += column_set.space if pages[-1] else 0
        follows = _opening(column_sets[at + 1]) if column_set.keep and at + 1 < len(column_sets) else 0
        while blocks:
            room, fresh = frame.height - used - (foot if len(pages) == 1 else 0), not pages[-1]
            columns = _balanced(blocks, room - (0 if fresh else follows), column_set.columns)
            if columns is None:
                columns = (
                    [] if follows and not fresh else _fill(blocks, room, column_set.columns, fresh, False)
                )
            if len(columns) > 1:
                tallest = max(columns, key=stack_height)
                level = stack_height(
                    _stretched(tallest, FULL * room)
                    if column_set is column_sets[-1] and len(pages) == 1
                    else tallest
                )
                columns = [_stretched(column, level) for column in columns]
            for number, column in enumerate(columns):
                box = mirrored(Box(area.x + number * (width + column_set.gap), 0, width, 0), area, rtl)
                if column:
                    pages[-1].append(Layer(column_set.layer, stack(column, box.x, frame.y + used)))
            placed = sum(map(len, columns))
            if fresh and not placed and room == frame.height:
                raise column_set.location.error(
                    f"this is {blocks[0].height / MM:.0f}mm tall,"
                    f" and the page has room for {frame.height / MM:.0f}mm.",
                    "Make it smaller, or use larger paper or a smaller margin.",
                    Kind.DOES_NOT_FIT,
                )
            blocks = blocks[placed:]
            used += max(map(stack_height, columns), default=0)
            if blocks:
                pages.append([])
                used = 0
    return Flowed(pages, used / frame.height)

"""What flows onto pages: blocks of text and pictures, in sets of columns."""

from collections.abc import Sequence

from msgspec import Struct

from pnp.errors import Location
from pnp.layout.geometry import moved
from pnp.pages import Item


class Block(Struct, frozen=True):
    """Something that is never divided, such as a line of text. Its items start at the origin."""

    height: float
    items: tuple[Item, ...]
    space: float = 0  # above it, except at the top of a column; it may shrink or stretch to suit the page
    keep: bool = False  # with the next, unless no page can hold both
    cling: float = 0  # how bad a break after it is: 1 within a paragraph, and 0 where a reader would pause


class ColumnSet(Struct, frozen=True):
    """Blocks that run through one set of columns."""

    blocks: Sequence[Block]
    location: Location
    columns: int = 1
    gap: float = 0
    space: float = 0  # above it, exactly, except at the top of a page
    keep: bool = False  # with the next set
    indent: float = 0  # from the frame's left edge
    width: float | None = None
    new_page: bool = False
    layer: int = 0  # higher lies on top


class Layer(Struct, frozen=True):
    order: int
    items: Sequence[Item]


class Flowed(Struct, frozen=True):
    pages: list[list[Layer]]
    last: float  # how much of the last page is used


def column_count(width: float, least: float, gap: float) -> int:
    return max(1, min(6, int((width + gap) // max(least + gap, 1))))


def column_width(width: float, columns: int, gap: float) -> float:
    return (width - gap * (columns - 1)) / columns


def stack_height(blocks: Sequence[Block]) -> float:
    return sum(block.space + block.height for block in blocks) - (blocks[0].space if blocks else 0)


def stack(blocks: Sequence[Block], x: float, y: float, stretch: float = 1) -> list[Item]:
    items: list[Item] = []
    for at, block in enumerate(blocks):
        y += block.space * stretch if at else 0
        items.append(moved(block.items, x, y))
        y += block.height
    return items

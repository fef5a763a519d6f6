"""Drawings of a known size, put in rows and columns."""

from collections.abc import Sequence

from msgspec import Struct

from pnp.layout.flow import column_width
from pnp.layout.geometry import mirrored, moved
from pnp.pages import Box, Item


class Drawing(Struct, frozen=True):
    width: float
    height: float
    items: Sequence[Item]

    def at(self, x: float, y: float) -> Item:
        return moved(self.items, x, y)

    def scaled(self, scale: float) -> "Drawing":
        return Drawing(self.width * scale, self.height * scale, [moved(self.items, 0, 0, scale)])

    def fitted(self, box: Box) -> Item:
        """As large as `box` allows, in its middle."""
        scale, (x, y) = min(box.width / self.width, box.height / self.height), box.centre
        return moved(self.items, x - self.width * scale / 2, y - self.height * scale / 2, scale)

    def from_start(self, x: float, y: float, width: float, rtl: bool) -> Item:
        """`x` from the side of `width` where reading starts."""
        return self.at(width - x - self.width if rtl else x, y)


def row(parts: Sequence[Drawing], gap: float, rtl: bool) -> Drawing:
    width, height = sum(part.width + gap for part in parts) - gap, max(part.height for part in parts)
    x, items = 0.0, []
    for part in parts:
        items.append(part.from_start(x, (height - part.height) / 2, width, rtl))
        x += part.width + gap
    return Drawing(width, height, items)


def column(parts: Sequence[Drawing], gap: float, rtl: bool) -> Drawing:
    width, y, items = max(part.width for part in parts), 0.0, []
    for part in parts:
        items.append(part.from_start(0, y, width, rtl))
        y += part.height + gap
    return Drawing(width, y - gap, items)


def side_by_side(parts: Sequence[Drawing], count: int, width: float, gap: float, rtl: bool) -> Drawing:
    """Each at the top of one of `count` equal columns."""
    each, whole = column_width(width, count, gap), Box(0, 0, width, 0)
    boxes = [mirrored(Box(at * (each + gap), 0, each, 0), whole, rtl) for at in range(len(parts))]
    items = [part.at(box.x, 0) for part, box in zip(parts, boxes, strict=True)]
    return Drawing(width, max(part.height for part in parts), items)

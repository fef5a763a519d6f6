"""A piece's template at another size, for when a setting overrules the size that it was drawn for."""

from typing import Any, NamedTuple

from msgspec.structs import asdict, replace

from pnp.pages import MM
from pnp.sources import elements as kinds
from pnp.sources.elements import Element
from pnp.sources.values import Measure

Size = tuple[float, float]

ACROSS, DOWN = ("start", "end", "width"), ("top", "bottom", "height")
MIN_FRAME = 0.7  # of its box, each way
EVEN = 1.1 * MM  # how far a frame's margins may differ


class Stretch(NamedTuple):
    across: float
    down: float

    @property
    def least(self) -> float:
        return min(self)


def resized(elements: tuple[Element, ...], old: Size, new: Size) -> tuple[Element, ...]:
    """Places and sizes follow each side, so nothing comes to overlap. Text and lines follow the lesser."""
    return _all(elements, Stretch(new[0] / old[0], new[1] / old[1]), old)


def size_within(element: Element, whole: Size) -> Size:
    """As far as it is known without a theme."""

    def side(keys: tuple[str, str, str], length: float) -> float:
        before, after, size = ((getattr(element, key) or Measure()).of(length, 0) for key in keys)
        return float(size or length - before - after)

    return side(ACROSS, whole[0]), side(DOWN, whole[1])


def _all(elements: tuple[Element, ...], stretch: Stretch, whole: Size) -> tuple[Element, ...]:
    return tuple(_one(element, stretch, whole) for element in elements)


def _one(element: Element, stretch: Stretch, whole: Size) -> Element:
    changes: dict[str, Any] = {}
    for key, value in asdict(element).items():
        if isinstance(value, Measure):
            factor = stretch.across if key in ACROSS else stretch.down if key in DOWN else stretch.least
            changes[key] = Measure(value.points * factor, value.share, value.em * factor)
    size = size_within(element, whole)
    if min(size) > 0 and (kept := _size_that_keeps_its_shape(element, size, stretch, whole)):
        changes |= {"width": Measure(kept[0]), "height": Measure(kept[1])}
        stretch = Stretch(kept[0] / size[0], kept[1] / size[1])
    if element.turn % 180:
        stretch, size = Stretch(stretch.down, stretch.across), (size[1], size[0])
    if isinstance(element, kinds.Pattern):
        changes["step"] = element.step * stretch.least
    elif isinstance(element, kinds.Panel):
        changes["items"] = _all(element.items, stretch, size)
    elif isinstance(element, kinds.Spaces):
        changes["items"] = _all(element.items, stretch, (size[0] / 3, size[1] / 3))
    return replace(element, **changes)


def _size_that_keeps_its_shape(element: Element, size: Size, stretch: Stretch, whole: Size) -> Size | None:
    """A circle stays round, and a frame keeps the same margin on every side."""
    if not (element.width and element.height) or element.width.em or element.height.em:
        return None
    if isinstance(element, kinds.Ellipse) and abs(size[0] - size[1]) < 0.01:
        return size[0] * stretch.least, size[1] * stretch.least
    is_centred = all(getattr(element, key) is None for key in (*ACROSS[:2], *DOWN[:2]))
    beside, above = whole[0] - size[0], whole[1] - size[1]
    is_large = size[0] >= MIN_FRAME * whole[0] and size[1] >= MIN_FRAME * whole[1]
    if is_centred and is_large and min(beside, above) >= 0 and abs(beside - above) <= EVEN:
        return (
            whole[0] * stretch.across - beside * stretch.least,
            whole[1] * stretch.down - above * stretch.least,
        )
    return None

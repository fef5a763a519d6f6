"""The boxes that things take up, for links and hidden text to lie over."""

from collections.abc import Iterable, Sequence

from pnp.pages import Box, Glyphs, Group, Item, Picture, Shape, VectorPath

# How far a line of text reaches above and below its baseline, in em.
ASCENT, DESCENT = 0.88, 0.22


def of_text(run: Glyphs) -> Box:
    width = sum(word.width for word in run.words) * run.size
    return Box(run.x, run.y - ASCENT * run.size, width, (ASCENT + DESCENT) * run.size)


def of_items(items: Sequence[Item]) -> Box | None:
    boxes = filter(None, map(_of_item, items))
    return _around(corner for box in boxes for corner in _corners(box))


def seen_from_outside(box: Box | None, group: Group) -> Box | None:
    """What the group's clip leaves of a box within it, and where its matrix puts that."""
    if box and (clip := _of_path(group.clip)):
        left, top = max(box.x, clip.x), max(box.y, clip.y)
        right, bottom = min(box.right, clip.right), min(box.bottom, clip.bottom)
        box = Box(left, top, right - left, bottom - top) if left < right and top < bottom else None
    if box is None:
        return None
    a, b, c, d, e, f = group.matrix
    return _around((a * x + c * y + e, b * x + d * y + f) for x, y in _corners(box))


def _of_item(item: Item) -> Box | None:
    if isinstance(item, Shape):
        return _of_path(item.path)
    if isinstance(item, Picture):
        return item.box
    if isinstance(item, Glyphs):
        return of_text(item)
    return seen_from_outside(of_items(item.items), item)


def _of_path(path: VectorPath) -> Box | None:
    return _around(point for _, *numbers in path for point in zip(numbers[::2], numbers[1::2], strict=True))


def _corners(box: Box) -> list[tuple[float, float]]:
    return [(x, y) for x in (box.x, box.right) for y in (box.y, box.bottom)]


def _around(points: Iterable[tuple[float, float]]) -> Box | None:
    listed = list(points)
    if not listed:
        return None
    xs, ys = zip(*listed, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

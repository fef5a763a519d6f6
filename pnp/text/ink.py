"""Where the ink of glyphs and drawings lies."""

from collections.abc import Iterable, Iterator

from pnp.pages import Box, Glyphs, Group, Item, Shape, VectorPath, around_all, around_points, placed

Point = tuple[float, float]

# A curve's control points lie outside it, so it is measured at these shares of its length.
_ALONG = (0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.875)


def ink_bounds(items: Iterable[Item]) -> Box | None:
    """The smallest box around all that is drawn, or None if nothing is."""
    return around_all(box for item in items if (box := _bounds(item)))


def ink_points(items: Iterable[Item]) -> Iterator[Point]:
    """Points along the outlines of drawings, and at the corners of all else."""
    for item in items:
        if isinstance(item, Shape) and item.fill and not item.stroke:
            yield from _points(item.path)
        elif isinstance(item, Group):
            a, b, c, d, e, f = item.matrix
            points = ink_points(item.items)
            if item.clip and (clip := path_bounds(item.clip)):
                points = (
                    (min(max(x, clip.x), clip.right), min(max(y, clip.y), clip.bottom)) for x, y in points
                )
            yield from ((a * x + c * y + e, b * x + d * y + f) for x, y in points)
        elif box := _bounds(item):
            yield from box.corners()


def path_bounds(path: VectorPath) -> Box | None:
    return around_points(_points(path))


def _bounds(item: Item) -> Box | None:
    if isinstance(item, Glyphs):
        return around_all(_glyph_boxes(item))
    if isinstance(item, Shape):
        box = path_bounds(item.path) if item.fill or item.stroke else None
        return box.inset(-item.line / 2) if box and item.stroke else box
    if isinstance(item, Group):
        box = ink_bounds(item.items)
        if box and item.clip:
            box = box.overlap(path_bounds(item.clip) or box)
        return placed(box, item) if box else None
    return item.box


def _glyph_boxes(run: Glyphs) -> Iterator[Box]:
    x = run.x
    size = run.size
    for glyph in (glyph for word in run.words for glyph in word.glyphs):
        if box := run.font.bounds(glyph.id):
            left, top = x + (glyph.shift + box.x) * size, run.y + (box.y - glyph.rise) * size
            yield Box(left, top, box.width * size, box.height * size)
        x += glyph.advance * size


def _points(path: VectorPath) -> Iterator[Point]:
    x = y = 0.0
    for letter, *numbers in path:
        if letter == "C":
            x1, y1, x2, y2, x3, y3 = numbers
            for t in _ALONG:
                a, b, c, d = (1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3
                yield a * x + b * x1 + c * x2 + d * x3, a * y + b * y1 + c * y2 + d * y3
        if numbers:
            x, y = numbers[-2:]
            yield x, y

"""Recolours the text and signs of a finished page that cannot be read on what lies under them.

Drawings take their text to lie on the paper or on a pale tint, unless they know better.
The shipped colours allow that. With a user's own, each text is checked against what was painted under it.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import hypot

from msgspec import Struct
from msgspec.structs import replace

from pnp.drawing.palette import Palette
from pnp.pages import (
    IDENTITY,
    MM,
    WHITE,
    Box,
    Color,
    Glyphs,
    Group,
    Item,
    Matrix,
    Page,
    Picture,
    Shape,
    VectorPath,
    around_points,
    transformed,
)
from pnp.sources.colors import CONTRAST, contrast
from pnp.text.ink import Point, ink_points, path_bounds

SIGN_CONTRAST = 3
AMPLE = 7  # contrast with the paper, which leaves enough on a highlight
MAX_SIGN = 15 * MM  # a larger filled shape is a ground, and keeps its colour
MIN_BAND = 3  # points: a thinner line is no ground for text
MIDDLE = 0.3  # of the type's size, above its baseline
ALONG = (0.5, 0.15, 0.85)  # where a run of text is tested, in shares of its width
STRIP = 20  # points

_bounds_of = lru_cache(maxsize=2048)(path_bounds)


def with_readable_text(palette: Palette, pages: Sequence[Page]) -> Sequence[Page]:
    if _is_safe(palette):
        return pages
    painter = _Painter(palette)
    return [painter.page(page) for page in pages]


def _is_safe(palette: Palette) -> bool:
    """Whether all text is dark enough for any ground that it may be given, as in the shipped themes."""
    ink, accent = palette.color("ink") or WHITE, palette.color("accent") or WHITE
    reads_on_trim = contrast(ink, palette.fill("trim") or WHITE) >= CONTRAST
    is_dark = min(contrast(ink, WHITE), contrast(accent, WHITE)) >= AMPLE
    return palette.has_pale_tint and reads_on_trim and is_dark and not palette.has_players_colors()


class _Ground(Struct, frozen=True):
    """Something that has been painted. Its edges are in the page's coordinates."""

    left: float
    top: float
    right: float
    bottom: float
    color: Color | None  # a picture has no one colour
    shape: Shape | None
    matrix: Matrix

    def covers(self, x: float, y: float) -> bool:
        """For a point that is within its edges."""
        if self.shape is None:
            return True
        points = _outline(self.shape.path, self.matrix)
        if self.shape.fill:
            return _encloses(points, x, y)
        return _distance(points[0], points[-1], x, y) <= self.shape.line * hypot(*self.matrix[:2]) / 2


@lru_cache(maxsize=512)
def _outline(path: VectorPath, matrix: Matrix) -> list[Point]:
    return list(ink_points([Shape(transformed(path, matrix), WHITE)]))


class _Painter:
    def __init__(self, palette: Palette) -> None:
        self._palette = palette
        # From a colour as it was set for the paper, back to the theme's own.
        self._meant = {palette.readable(name): name for name in ("accent", "muted", "ink")}
        self._signs = {palette.color(name) for name in ("ink", "muted", "red-suit", "black-suit")}
        self._grounds: dict[int, list[_Ground]] = {}  # by the strips across the page that each lies in
        self._copies: dict[tuple[Group, tuple[object, ...]], Group] = {}

    def page(self, page: Page) -> Page:
        self._grounds = {}
        whole = Box(0, 0, page.width, page.height)
        return replace(page, items=tuple(self._item(item, IDENTITY, whole) for item in page.items))

    def _item(self, item: Item, matrix: Matrix, clip: Box) -> Item:
        if isinstance(item, Group):
            return self._group(item, matrix, clip)
        if isinstance(item, Glyphs):
            return self._text(item, matrix)
        if isinstance(item, Picture):
            self._paint(_on_page(item.box, matrix).overlap(clip), None, None, matrix)
            return item
        return self._shape(item, matrix, clip)

    def _group(self, group: Group, outer: Matrix, clip: Box) -> Group:
        if group.text:  # an emoji
            return group
        matrix = _combined(group.matrix, outer)
        if edge := group.clip and _bounds_of(group.clip):
            clip = clip.overlap(_on_page(edge, matrix)) or Box(0, 0, 0, 0)
        items = tuple(self._item(item, matrix, clip) for item in group.items)
        if all(new is old for new, old in zip(items, group.items, strict=True)):
            return group
        # What was stored once is still stored once for each ground that it lies on.
        return self._copies.setdefault((group, items), replace(group, items=items))

    def _text(self, run: Glyphs, matrix: Matrix) -> Glyphs:
        width, y = run.size * sum(word.width for word in run.words), run.y - MIDDLE * run.size
        color = run.color
        # The middle comes last, so that it decides where no colour suits the whole run.
        for share in reversed(ALONG):
            ground = self._color_at(*_point((run.x + share * width, y), matrix))
            if ground and contrast(color, ground) < CONTRAST:
                color = self._palette.readable(self._meant.get(run.color, run.color), ground)
        return run if color == run.color else replace(run, color=color)

    def _shape(self, shape: Shape, matrix: Matrix, clip: Box) -> Shape:
        own = _bounds_of(shape.path)
        if own is None:
            return shape
        bounds = _on_page(own, matrix)
        shape = self._sign(shape, bounds)
        if shape.fill:
            self._paint(bounds.overlap(clip), shape.fill if shape.opacity == 1 else None, shape, matrix)
        elif shape.line >= MIN_BAND and len(shape.path) == 2:
            reach = _on_page(own.inset(-shape.line / 2), matrix)
            self._paint(reach.overlap(clip), shape.stroke, shape, matrix)
        return shape

    def _sign(self, shape: Shape, bounds: Box) -> Shape:
        """Arrows, frames and suits are drawn in the colours of text, and have to be seen as well."""
        stroke, fill = shape.stroke, shape.fill
        if stroke and stroke in self._signs:
            stroke = self._visible(stroke, fill or self._color_at(*bounds.centre))
        elif fill and fill in self._signs and max(bounds.width, bounds.height) < MAX_SIGN:
            fill = self._visible(fill, self._color_at(*bounds.centre))
        is_same = (stroke, fill) == (shape.stroke, shape.fill)
        return shape if is_same else replace(shape, stroke=stroke, fill=fill)

    def _visible(self, color: Color, ground: Color | None) -> Color:
        if ground is None or contrast(color, ground) >= SIGN_CONTRAST:
            return color
        return self._palette.readable(color, ground)

    def _paint(self, shown: Box | None, color: Color | None, shape: Shape | None, matrix: Matrix) -> None:
        if shown is None:
            return
        ground = _Ground(shown.x, shown.y, shown.right, shown.bottom, color, shape, matrix)
        for strip in range(int(ground.top // STRIP), int(ground.bottom // STRIP) + 1):
            self._grounds.setdefault(strip, []).append(ground)

    def _color_at(self, x: float, y: float) -> Color | None:
        for ground in reversed(self._grounds.get(int(y // STRIP), ())):
            if ground.left <= x <= ground.right and ground.top <= y <= ground.bottom and ground.covers(x, y):
                return ground.color
        return WHITE


def _point(point: Point, matrix: Matrix) -> Point:
    (x, y), (a, b, c, d, e, f) = point, matrix
    return a * x + c * y + e, b * x + d * y + f


def _on_page(box: Box, matrix: Matrix) -> Box:
    a, b, c, d, e, f = matrix
    if b == c == 0 and a > 0 and d > 0:  # most things are only moved and scaled
        return Box(a * box.x + e, d * box.y + f, a * box.width, d * box.height)
    return around_points(_point(corner, matrix) for corner in box.corners()) or box


def _combined(inner: Matrix, outer: Matrix) -> Matrix:
    if inner is IDENTITY:
        return outer
    a, b, c, d, e, f = inner
    p, q, r, s, _, _ = outer
    x, y = _point((e, f), outer)
    return a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, x, y


def _encloses(outline: list[Point], x: float, y: float) -> bool:
    """Whether a ray from the point crosses the outline an odd number of times."""
    crossings = 0
    for (x1, y1), (x2, y2) in zip(outline, [*outline[1:], outline[0]], strict=True):
        if (y1 > y) != (y2 > y) and x < x1 + (y - y1) * (x2 - x1) / (y2 - y1):
            crossings += 1
    return crossings % 2 == 1


def _distance(start: Point, end: Point, x: float, y: float) -> float:
    """From the point to the line through `start` and `end`."""
    across, down = end[0] - start[0], end[1] - start[1]
    return abs(across * (y - start[1]) - down * (x - start[0])) / (hypot(across, down) or 1)

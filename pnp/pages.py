"""Pages as plain values: what layout makes and output writes. Points, from the top left corner."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol

from msgspec import Struct

MM = 72 / 25.4
DPI, MAX_PIXELS = 300, 50_000_000  # of a page that is written as a picture

Color = tuple[float, float, float]
Matrix = tuple[float, float, float, float, float, float]
# Each step is a letter and its points: ("M", x, y), ("L", x, y), ("C", six numbers) or ("Z",).
VectorPath = tuple[tuple[str, *tuple[float, ...]], ...]

WHITE: Color = (1.0, 1.0, 1.0)
BLACK: Color = (0.0, 0.0, 0.0)
IDENTITY: Matrix = (1, 0, 0, 1, 0, 0)


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def inset(self, by: float) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def corners(self) -> tuple[tuple[float, float], ...]:
        return (self.x, self.y), (self.right, self.y), (self.x, self.bottom), (self.right, self.bottom)

    def overlap(self, other: "Box") -> "Box | None":
        x, y = max(self.x, other.x), max(self.y, other.y)
        width, height = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Box(x, y, width, height) if width >= 0 and height >= 0 else None

    def square(self) -> "Box":
        """The largest square in the middle of this box."""
        side = min(self.width, self.height)
        return Box(self.x + (self.width - side) / 2, self.y + (self.height - side) / 2, side, side)


class Shape(Struct, frozen=True):
    path: VectorPath
    fill: Color | None = None
    stroke: Color | None = None
    line: float = 0.5
    dash: float = 0
    round: bool = False
    even_odd: bool = False  # the fill rule
    opacity: float = 1
    scissors: bool = False  # a line to cut along by hand, which is no part of the art


class Subset(Struct, frozen=True):
    data: bytes
    ids: dict[int, int]  # a glyph's id in the subset, by its id in the font


class Font(Protocol):
    """What an exporter needs of a font. Lengths are in em."""

    name: str
    ascent: float
    descent: float
    cap_height: float
    blank: int
    cff: bool  # its outlines are CFF, not TrueType

    def __hash__(self) -> int: ...

    def advance(self, glyph: int) -> float: ...

    def outline(self, glyph: int) -> VectorPath: ...

    def bounds(self, glyph: int) -> Box | None: ...

    def subset(self, glyphs: frozenset[int]) -> Subset: ...


class Glyph(Struct, frozen=True):
    """Lengths are in em, and `rise` points up."""

    id: int
    text: str
    advance: float
    shift: float = 0
    rise: float = 0


class Word(Struct, frozen=True, eq=False):
    """Shaped glyphs, left to right. `actual` is set where the glyphs alone do not spell the text."""

    text: str
    glyphs: tuple[Glyph, ...]
    width: float
    rtl: bool
    actual: bool


class Glyphs(Struct, frozen=True):
    """Words in one font on a baseline, left to right."""

    font: Font
    size: float
    color: Color
    x: float
    y: float
    words: tuple[Word, ...]
    link: str = ""  # the address that a click opens
    lang: str = ""  # where it is not the page's

    def outline(self) -> VectorPath:
        path: VectorPath = ()
        x, size = self.x, self.size
        for glyph in (glyph for word in self.words for glyph in word.glyphs):
            at = (size, 0, 0, size, x + glyph.shift * size, self.y - glyph.rise * size)
            path += transformed(self.font.outline(glyph.id), at)
            x += glyph.advance * size
        return path


class Bitmap(Struct, frozen=True, eq=False):
    """An sRGB picture: a JPEG file, or deflated rows. `alpha` is deflated rows too."""

    width: int
    height: int
    data: bytes
    jpeg: bool
    alpha: bytes | None = None


class Picture(Struct, frozen=True):
    bitmap: Bitmap
    box: Box


class Tag(Struct, frozen=True, eq=False):
    """A node of the reading order, such as a paragraph, a table cell or a figure."""

    role: str
    parent: "Tag | None" = None
    alt: str = ""


class TileOf(NamedTuple):
    """Whose tile a group is. It lies in the square of this size at the group's origin."""

    player: str
    design: int  # which of the player's pictures it has
    size: float


class Group(Struct, frozen=True, eq=False):
    items: tuple["Item", ...]
    matrix: Matrix = IDENTITY
    clip: VectorPath = ()
    tag: Tag | None = None
    reused: bool = False  # drawn many times, so stored once
    booklet_page: int = 0  # the page of a booklet that this is; it sets the reading order
    text: str = ""  # what a drawing within a line, such as an emoji, reads and copies as
    tile: TileOf | None = None  # lets the studio tell what a picture is dropped on


def tagged(items: Sequence["Item"], tag: Tag | None) -> Group:
    return Group(tuple(items), tag=tag)


Item = Shape | Glyphs | Picture | Group


class Page(Struct, frozen=True):
    width: float
    height: float
    items: tuple[Item, ...]
    cuts: tuple[VectorPath, ...] = ()  # each piece's outline, for a cutting machine
    name: str = ""  # of its file, where the page is no sheet of paper but a picture of pieces
    dpi: int = DPI  # of that picture
    folds: tuple[VectorPath, ...] = ()  # for a cutting machine to score
    lang: str = ""  # where it is not the document's


class Document(Struct, frozen=True):
    title: str
    language: str
    rtl: bool
    pages: tuple[Page, ...]
    bookmarks: tuple[tuple[str, int], ...]  # a title and its page's index
    author: str = ""
    parts: tuple[tuple[str, str | None, int], ...] = ()  # each one's name, game and first page's index
    flip: str = ""  # "long-edge" or "short-edge", where every page is printed two-sided


def around_points(points: Iterable[tuple[float, float]]) -> Box | None:
    listed = list(points)
    if not listed:
        return None
    xs, ys = zip(*listed, strict=True)
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))


def around_all(boxes: Iterable[Box]) -> Box | None:
    return around_points(corner for box in boxes for corner in box.corners())


def placed(box: Box, group: Group) -> Box:
    """Where a box within a group lies outside it."""
    a, b, c, d, e, f = group.matrix
    return around_points((a * x + c * y + e, b * x + d * y + f) for x, y in box.corners()) or box


def transformed(path: VectorPath, matrix: Matrix) -> VectorPath:
    a, b, c, d, e, f = matrix
    steps: list[Any] = []
    for step in path:
        moved: list[Any] = list(step)
        for at in range(1, len(step), 2):
            x, y = moved[at], moved[at + 1]
            moved[at], moved[at + 1] = a * x + c * y + e, b * x + d * y + f
        steps.append(tuple(moved))
    return tuple(steps)


def leaves(items: tuple[Item, ...], seen: set[Group]) -> Iterator[Shape | Glyphs | Picture]:
    """Everything drawn, going into each group once."""
    waiting = list(reversed(items))
    while waiting:
        item = waiting.pop()
        if not isinstance(item, Group):
            yield item
        elif item not in seen:
            seen.add(item)
            waiting += reversed(item.items)

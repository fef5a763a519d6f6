"""The words of `text:` art, as large as the frame and the badge allow."""

from collections.abc import Iterator
from math import cos, hypot, pi, sin

from msgspec import Struct

from pnp.compose.context import Context
from pnp.errors import quoted
from pnp.layout.geometry import moved
from pnp.pages import Box, Color, Glyphs, Item, leaves
from pnp.sources.values import Text
from pnp.text.ink import Point, ink_bounds, ink_points
from pnp.text.typesetter import Style

# Shares of the window's side.
PADDING = 0.065  # between the words and the frame
BADGE_GAP = 0.045
MAX_TYPE, MAX_PICTURE = 0.72, 0.9  # the size of a letter, and of an emoji
SHIFTS = (0, 0.02, 0.04, 0.07, 0.1, 0.13)  # from the middle, away from the badge
# Each is a share by which the words have to grow to be worth it.
LINE_COST, SHIFT_COST = 0.12, 1.2  # a further line; a shift by the whole side
DIRECTIONS = [(cos(at * pi / 12), sin(at * pi / 12)) for at in range(24)]  # in which an outline is measured
WIDTHS = 8  # at which the words are tried
MIN_SIZE = 2  # points


class Room(Struct, frozen=True):
    window: Box
    is_round: bool
    badge: Box | None

    def holds(self, outline: list[Point]) -> bool:
        side = min(self.window.width, self.window.height)
        inside = self.window.inset(side * PADDING)
        middle_x, middle_y = inside.centre
        for x, y in outline:
            across, down = 2 * abs(x - middle_x) / inside.width, 2 * abs(y - middle_y) / inside.height
            if (hypot(across, down) if self.is_round else max(across, down)) > 1:
                return False
        return self.badge is None or _apart(outline, _corners(self.badge), BADGE_GAP * side)

    def centres(self) -> Iterator[tuple[Point, float]]:
        """Each place to try, and how far it is above or below the middle, away from the badge."""
        (x, y), side = self.window.centre, min(self.window.width, self.window.height)
        down = -1 if self.badge and self.badge.centre[1] > y else 1
        for shift in SHIFTS:
            yield (x, y + down * shift * side), shift


def tile_words(context: Context, words: Text, style: Style, room: Room, on: Color | None) -> list[Item]:
    items, size = largest_words(context, words, style, room, on)
    if size < MIN_SIZE:
        raise words.location.error(
            "this text is too long to read on a tile.", "Shorten it, add spaces, or make the tiles larger."
        )
    if size < context.theme.text.smallest and len(words.text) > 1:
        cause = f"{quoted(words.text)} fits only at {size:.0f} pt, which is small for this theme."
        context.warnings[words.location.problem(cause, "Shorten it, or make the tiles larger.")] = None
    return items


def largest_words(
    context: Context, words: Text, style: Style, room: Room, on: Color | None
) -> tuple[list[Item], float]:
    """Returns the words as large as the room allows, and their size in points."""
    side = min(room.window.width, room.window.height)
    best: list[Item] = []
    best_score = best_scale = 0.0
    for items, lines in _settings(context, words.text, style, on):
        ink = ink_bounds(items)
        if ink is None or not (ink.width and ink.height):
            raise words.location.error(
                "this text prints nothing.", 'Write a name or a symbol, as in "text:★".'
            )
        is_picture = not any(isinstance(leaf, Glyphs) for leaf in leaves(tuple(items), set()))
        most = side * (MAX_PICTURE / max(ink.width, ink.height) if is_picture else MAX_TYPE / style.size)
        # An emoji seldom reaches the corners of its square, so it may come closer there.
        points = _outermost(list(ink_points(items))) if is_picture else _corners(ink)
        outline = [(x - ink.centre[0], y - ink.centre[1]) for x, y in points]
        for (x, y), shift in room.centres():
            scale = _largest_scale(room, outline, (x, y), most)
            score = scale / (1 + LINE_COST * min(lines - 1, 2) + SHIFT_COST * shift)
            if score > best_score:
                best = [moved(items, x - ink.centre[0] * scale, y - ink.centre[1] * scale, scale)]
                best_score, best_scale = score, scale
    return best, best_scale * style.size


def _settings(
    context: Context, text: str, style: Style, on: Color | None
) -> Iterator[tuple[list[Item], int]]:
    """The text in lines of several widths, none narrower than its longest word, with the count of lines."""
    paragraph = context.paragraph(text, style, on).with_whole_words
    narrowest = paragraph.widest_word
    widest = max(narrowest, paragraph.natural_width())
    seen = set()
    for step in range(WIDTHS + 1):
        width = narrowest * (widest / narrowest) ** (step / WIDTHS) if narrowest else widest
        lines = tuple(line.width for line in paragraph.lines(width))
        if lines not in seen:
            seen.add(lines)
            yield paragraph.set(0, 0, width, "center"), len(lines)


def _largest_scale(room: Room, outline: list[Point], centre: Point, most: float) -> float:
    least = 0.0
    for _ in range(14):
        scale = (least + most) / 2
        if room.holds([(centre[0] + x * scale, centre[1] + y * scale) for x, y in outline]):
            least = scale
        else:
            most = scale
    return least


def _corners(box: Box) -> list[Point]:
    return [(x, y) for x in (box.x, box.right) for y in (box.y, box.bottom)]


def _along(points: list[Point], direction: Point) -> list[float]:
    return [x * direction[0] + y * direction[1] for x, y in points]


def _outermost(points: list[Point]) -> list[Point]:
    reaches = (_along(points, direction) for direction in DIRECTIONS)
    return [points[reach.index(max(reach))] for reach in reaches]


def _apart(one: list[Point], other: list[Point], gap: float) -> bool:
    """Whether a straight strip, this wide, runs between them."""
    return any(max(_along(one, way)) + gap <= min(_along(other, way)) for way in DIRECTIONS)

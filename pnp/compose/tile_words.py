"""The words of `text:` art, as large as the frame and the badge allow."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from pnp.compose.context import Context
from pnp.layout.geometry import around, moved
from pnp.pages import Box, Color, Glyphs, Item, leaves
from pnp.sources.values import Text
from pnp.text.ink import ink_bounds
from pnp.text.typesetter import Style

# Shares of the window's side.
PADDING = 0.055  # between the words and the frame
BADGE_GAP = 0.03
MAX_TYPE, MAX_PICTURE = 0.72, 0.9  # the size of a letter, and of an emoji
SHIFTS = (0, 0.02, 0.04, 0.07, 0.1, 0.13)  # from the middle, away from the badge
# Each is a share by which the words have to grow to be worth it.
LINE_COST, SHIFT_COST = 0.12, 1.2  # a further line; a shift by the whole side
# An emoji seldom reaches the corners of its square. This share of its side, at each edge, counts as empty.
BARE_CORNERS = 0.08
WIDTHS = 8  # at which the words are tried
MIN_SIZE = 2  # points


class Room(NamedTuple):
    window: Box
    is_round: bool
    badge: Box | None

    def holds(self, box: Box, is_picture: bool) -> bool:
        side = min(self.window.width, self.window.height)
        inside = self.window.inset(side * (BADGE_GAP if is_picture else PADDING))
        solid = box.inset(min(box.width, box.height) * BARE_CORNERS) if is_picture else box
        x, y = inside.centre
        edge = solid if self.is_round else box
        across = max(x - edge.x, edge.right - x) / (inside.width / 2)
        down = max(y - edge.y, edge.bottom - y) / (inside.height / 2)
        if (hypot(across, down) if self.is_round else max(across, down)) > 1:
            return False
        if self.badge is None:
            return True
        if is_picture:
            return not _touch(box if self.is_round else solid, self.badge)
        return not _touch(box, self.badge.inset(-BADGE_GAP * side))

    def centres(self, is_picture: bool) -> Iterator[tuple[float, float, float]]:
        """Each place to try, and how far from the middle it is. Words stay centred from side to side."""
        (x, y), side = self.window.centre, min(self.window.width, self.window.height)
        badge_x, badge_y = self.badge.centre if self.badge else (x, y)
        right, down = _away(x, badge_x) if is_picture else 0, _away(y, badge_y)
        for shift in SHIFTS:
            yield x + right * shift * side, y + down * shift * side, shift


def tile_words(context: Context, words: Text, style: Style, room: Room, on: Color | None) -> list[Item]:
    side = min(room.window.width, room.window.height)
    best, best_score, best_scale = [], 0.0, 0.0
    for items, lines in _settings(context, words.text, style, on):
        ink = ink_bounds(items)
        if ink is None or not (ink.width and ink.height):
            raise words.location.error(
                "this text prints nothing.", 'Write a name or a symbol, as in "text:★".'
            )
        is_picture = not any(isinstance(leaf, Glyphs) for leaf in leaves(tuple(items), set()))
        most = side * (MAX_PICTURE / max(ink.width, ink.height) if is_picture else MAX_TYPE / style.size)
        for x, y, shift in room.centres(is_picture):
            scale = _largest_scale(room, ink, (x, y), most, is_picture)
            score = scale / (1 + LINE_COST * min(lines - 1, 2) + SHIFT_COST * shift)
            if score > best_score:
                best = [moved(items, x - ink.centre[0] * scale, y - ink.centre[1] * scale, scale)]
                best_score, best_scale = score, scale
    if best_scale * style.size < MIN_SIZE:
        raise words.location.error(
            "this text is too long to read on a tile.", "Shorten it, add spaces, or make the tiles larger."
        )
    return list(best)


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


def _largest_scale(room: Room, ink: Box, centre: tuple[float, float], most: float, is_picture: bool) -> float:
    least = 0.0
    for _ in range(14):
        scale = (least + most) / 2
        if room.holds(around(*centre, ink.width * scale, ink.height * scale), is_picture):
            least = scale
        else:
            most = scale
    return least


def _away(middle: float, badge: float) -> int:
    if abs(badge - middle) < 0.01:
        return 0
    return -1 if badge > middle else 1


def _touch(one: Box, other: Box) -> bool:
    return one.x < other.right and other.x < one.right and one.y < other.bottom and other.y < one.bottom

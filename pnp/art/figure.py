"""A drawing's figure: what stands on its plain or transparent ground."""

from functools import reduce
from math import hypot
from typing import NamedTuple, cast

from PIL import Image, ImageChops

from pnp.art.tones import FAINT
from pnp.pages import Box

CELLS = 96  # each way
MIN_CLEAR = 0.1  # of a picture whose figure reaches a corner
TRANSPARENT = (0, 0, 0, 0)


class Figure(NamedTuple):
    ground: tuple[int, ...]  # in the picture's own mode
    points: list[tuple[float, float]]  # the inked cells, in shares of the picture

    @property
    def is_cut_out(self) -> bool:
        return self.ground == TRANSPARENT

    def share_in(self, box: Box) -> float:
        inside = sum(box.x <= x <= box.right and box.y <= y <= box.bottom for x, y in self.points)
        return inside / len(self.points)

    def reach(self, window: Box, is_round: bool) -> float:
        """How far it reaches from the middle of a window, where 1 is the window's edge."""
        (middle_x, middle_y), measure = window.centre, hypot if is_round else max
        return max(
            measure(2 * abs(x - middle_x) / window.width, 2 * abs(y - middle_y) / window.height)
            for x, y in self.points
        )


def find_figure(image: Image.Image) -> Figure | None:
    """None if the drawing is empty, or runs out to its edges as a pattern or a scene does."""
    small, last = image.resize((CELLS, CELLS), Image.Resampling.BOX), CELLS - 1
    corners = [cast(tuple[int, ...], small.getpixel((x, y))) for x in (0, last) for y in (0, last)]
    ground: tuple[int, ...]
    clear = small.getchannel("A").histogram()[0] / CELLS**2 if small.mode == "RGBA" else 0
    if clear > MIN_CLEAR or (clear and all(corner[3] == 0 for corner in corners)):
        ground, ink = TRANSPARENT, _strong(small.getchannel("A"))
    else:
        differences = ImageChops.difference(small, Image.new(small.mode, small.size, corners[0]))
        ground, ink = corners[0], _strong(reduce(ImageChops.lighter, differences.split()))
        if {0, CELLS} & set(ink.getbbox() or ()):
            return None
    inked = (divmod(at, CELLS) for at, level in enumerate(ink.tobytes()) if level)
    points = [((x + 0.5) / CELLS, (y + 0.5) / CELLS) for y, x in inked]
    return Figure(ground, points) if points else None


def _strong(levels: Image.Image) -> Image.Image:
    return levels.point(lambda level: 255 if level >= FAINT else 0)

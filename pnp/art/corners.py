"""The transparent round corners of a picture that was drawn as a finished card."""

from pathlib import Path
from typing import NamedTuple, cast

from pnp.art.pictures import upright_picture
from pnp.pages import Color

SAMPLE = 300  # pixels a side
OPAQUE = 250
MAX_RADIUS = 0.25  # of the shorter side


class Corner(NamedTuple):
    color: Color  # just inside the curve
    radius: float  # as a share of the picture's width


def round_corners(path: Path) -> list[Corner]:
    """Returns the corners in reading order, or none unless all four are rounded off."""
    image = upright_picture(path, SAMPLE).convert("RGBA")
    steps = range(int(min(image.size) * MAX_RADIUS))

    def pixel(x: int, y: int) -> tuple[int, ...]:
        return cast(tuple[int, ...], image.getpixel((x, y)))

    corners = []
    for y, down in ((0, 1), (image.height - 1, -1)):
        for x, across in ((0, 1), (image.width - 1, -1)):
            along_edge = [step for step in steps if pixel(x + across * step, y + down)[3] >= OPAQUE]
            diagonal = [pixel(x + across * step, y + down * step) for step in steps]
            inside = [color for color in diagonal if color[3] >= OPAQUE]
            if not (along_edge and inside) or diagonal[0][3] >= OPAQUE:
                return []
            red, green, blue, _ = inside[0]
            corners.append(Corner((red / 255, green / 255, blue / 255), along_edge[0] / image.width))
    return corners

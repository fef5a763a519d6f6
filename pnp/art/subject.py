"""Where the subject of a photo is.

No faces are recognised. A subject is what differs from the colours along the picture's edges, lies together
and has detail. Its head is its upper part, and its face is where that has dark spots, as eyes and noses are.
"""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from math import cos, dist, exp, pi, sin
from typing import NamedTuple, cast

from PIL import Image, ImageChops, ImageFilter

from pnp.pages import Box

CELLS = 56  # along the longer side
COLORS = 32  # that the picture is reduced to
FINE = 4  # pixels along a cell's side, in which detail is measured

# Colours are brightness, blueness and redness, each 0 to 255. Light and shade say less than hue does.
BRIGHTNESS_WEIGHT = 0.35
ALIKE = 12  # colours this far apart are much the same
DISTINCT = 25  # and this far from the background, plainly not part of it
FAINTEST = 0.02  # where nothing stands out more, there is no subject
SPREAD = 0.45  # of the picture: a colour scattered further counts for little
SHARP = 6  # levels of grey: the detail of something in focus
PLAIN_WEIGHT = 0.25  # of a patch without detail, against one with
SKIN_WEIGHT = 2.5
MIDDLE_REACH = 0.45  # of the width: people put their subject near the middle
EVENING = 0.8  # a power under 1, so that one bright patch does not outweigh the rest of the subject
FLOOR = 0.25  # of the strongest weight; what is weaker is background
TOP_SHARE = 0.03  # of the subject's weight, which may be stray specks above it
HEAD_HEIGHT = 0.3  # of the picture's shorter side
SPOT_RADII = (5, 9)  # in the fine pixels
SPOTLESS = 0.5  # levels of grey: the weight of a cell with no dark spot

Shade = tuple[float, float, float]


class Subject(NamedTuple):
    """How much each cell of a grid over the picture matters, row by row, and how dark a spot is there."""

    rows: list[list[float]]
    spots: list[list[float]]

    def across(self) -> list[float]:
        return [sum(column) for column in zip(*self.rows, strict=True)]

    def down(self) -> list[float]:
        return [sum(row) for row in self.rows]

    def upper_part(self, share: float = HEAD_HEIGHT) -> "Subject":
        """The weights, fading away over this share of the shorter side below the subject's top."""
        top = quantile(self.down(), TOP_SHARE) * len(self.rows)
        height = share * min(len(self.rows), len(self.rows[0]))
        fades = (exp(-((max(0, y - top) / height) ** 2)) for y in range(len(self.rows)))
        rows = [[weight * fade for weight in row] for row, fade in zip(self.rows, fades, strict=True)]
        return self._replace(rows=rows)

    def face(self, share: float = HEAD_HEIGHT) -> "Subject":
        rows = [
            [weight * spot for weight, spot in zip(row, spots, strict=True)]
            for row, spots in zip(self.rows, self.spots, strict=True)
        ]
        return self._replace(rows=rows).upper_part(share)

    def share_in(self, box: Box) -> float:
        """How much of the subject lies in a box, given in shares of the picture."""
        inside = sum(
            weight
            for y, row in enumerate(self.rows)
            if box.y <= (y + 0.5) / len(self.rows) <= box.bottom
            for x, weight in enumerate(row)
            if box.x <= (x + 0.5) / len(row) <= box.right
        )
        return inside / sum(self.down())


def quantile(weights: Sequence[float], share: float) -> float:
    """How far along the weights, from 0 to 1, this share of their sum is reached."""
    remaining = share * sum(weights)
    for at, weight in enumerate(weights):
        if weight > remaining:
            return (at + remaining / weight) / len(weights)
        remaining -= weight
    return 1


def find_subject(image: Image.Image) -> Subject | None:
    """None if nothing stands out."""
    width, height = (max(4, round(CELLS * side / max(image.size))) for side in image.size)
    fine = image.resize((width * FINE, height * FINE), Image.Resampling.BOX)
    cells = fine.reduce(FINE)
    if cells.mode == "RGBA" and min(_levels(cells.getchannel("A"))) == 0:
        weights = [level / 255 for level in _levels(cells.getchannel("A"))]  # someone has cut it out
    else:
        weights = _standing_out(cells.convert("RGB"), _detail(fine.convert("L")))
    strongest = max(weights)
    if strongest < FAINTEST:
        return None
    levels = (round(255 * (weight / strongest) ** EVENING) for weight in weights)
    grid = Image.frombytes("L", cells.size, bytes(levels))
    smooth = _levels(grid.filter(ImageFilter.GaussianBlur(1)))
    floor = FLOOR * max(smooth)
    kept = [max(0, level - floor) for level in smooth]
    return Subject(_rows(kept, width), _rows(_dark_spots(fine.convert("L")), width))


def _rows(values: list[float], width: int) -> list[list[float]]:
    return [values[start : start + width] for start in range(0, len(values), width)]


def _levels(grey: Image.Image) -> bytes:
    return grey.tobytes()


def _detail(grey: Image.Image) -> list[float]:
    edges = ImageChops.difference(grey, grey.filter(ImageFilter.BoxBlur(2)))
    nearby = edges.reduce(FINE).filter(ImageFilter.BoxBlur(1))
    return [PLAIN_WEIGHT + (1 - PLAIN_WEIGHT) * min(1, level / SHARP) for level in _levels(nearby)]


def _dark_spots(grey: Image.Image) -> list[float]:
    """For each cell, how much darker something near it is than its surroundings on every side."""
    found = []
    for radius in SPOT_RADII:
        soft = grey.filter(ImageFilter.GaussianBlur(radius / 3))
        ring = ((round(radius * cos(at * pi / 4)), round(radius * sin(at * pi / 4))) for at in range(8))
        darkest_around = reduce(ImageChops.darker, (ImageChops.offset(soft, x, y) for x, y in ring))
        found.append(ImageChops.subtract(darkest_around, soft))
    spots = reduce(ImageChops.lighter, found).filter(ImageFilter.MaxFilter(5))
    nearby = spots.reduce(FINE).filter(ImageFilter.GaussianBlur(1.5))
    return [max(SPOTLESS, level) for level in _levels(nearby)]


def _standing_out(cells: Image.Image, detail: list[float]) -> list[float]:
    width, height = cells.size
    planes = Image.merge("RGB", cells.convert("YCbCr").split())
    # Maximum coverage keeps a colour for a small subject, where other methods spend all on the background.
    reduced = planes.quantize(COLORS, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE)
    indices, palette = _levels(reduced), cast(list[int], reduced.getpalette())
    places = [((x + 0.5) / width, (y + 0.5) / height) for y in range(height) for x in range(width)]
    shades: dict[int, Shade] = {
        index: (palette[3 * index] * BRIGHTNESS_WEIGHT, palette[3 * index + 1], palette[3 * index + 2])
        for index in sorted(set(indices))
    }
    # The bottom edge says little, since a body usually runs off it.
    edges = [indices[:width], indices[::width], indices[width - 1 :: width]]
    unusual = {index: _unlike_edges(shade, edges, shades) for index, shade in shades.items()}
    together = _togetherness(indices, places, shades)
    weights = []
    pixels = zip(*(_levels(plane) for plane in planes.split()), strict=True)
    for index, (x, _), sharpness, pixel in zip(indices, places, detail, pixels, strict=True):
        skin = SKIN_WEIGHT if _is_skin(*pixel) else 1
        middle = exp(-(((x - 0.5) / MIDDLE_REACH) ** 2) / 2)
        weights.append(unusual[index] * together[index] * sharpness * skin * middle)
    return weights


def _unlike_edges(shade: Shade, edges: list[bytes], shades: dict[int, Shade]) -> float:
    """From 0 to 1. The subject may touch one edge, so the one most like this colour is left out."""
    distances = []
    for edge in edges:
        apart = sorted(dist(shade, shades[index]) for index in edge)
        nearest = apart[: max(1, len(apart) // 3)]
        distances.append(sum(nearest) / len(nearest))
    closest, next_closest, _ = sorted(distances)
    return min(1, (closest + next_closest) / 2 / DISTINCT) ** 2


def _togetherness(
    indices: bytes, places: list[tuple[float, float]], shades: dict[int, Shade]
) -> dict[int, float]:
    """For each colour, 1 if it and those like it lie in one spot, and near 0 if they are everywhere."""
    counts = Counter(indices)
    sums = {index: [0.0, 0.0, 0.0] for index in shades}
    for index, (x, y) in zip(indices, places, strict=True):
        sums[index][0] += x
        sums[index][1] += y
        sums[index][2] += x * x + y * y
    found = {}
    for index, shade in shades.items():
        likeness = {other: exp(-((dist(shade, shades[other]) / ALIKE) ** 2)) for other in shades}
        count = sum(likeness[other] * counts[other] for other in shades)
        x, y, squares = (
            sum(likeness[other] * sums[other][at] for other in shades) / count for at in range(3)
        )
        variance = squares - x * x - y * y
        found[index] = exp(-variance / SPREAD**2)
    return found


def _is_skin(brightness: int, blueness: int, redness: int) -> bool:
    """Skin of every tone has nearly the same hue. It differs in brightness."""
    red, yellow = redness - 128, 128 - blueness
    return brightness > 30 and 7 <= red <= 45 and 0.2 * red <= yellow <= 1.15 * red

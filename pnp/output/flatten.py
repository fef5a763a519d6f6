"""A page with no groups: every shape and picture in its place, and cut to what shows of it."""

import zlib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from math import ceil, hypot
from typing import Any, NamedTuple

import pathops
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageDraw

from pnp.pages import (
    IDENTITY,
    Bitmap,
    Box,
    Glyphs,
    Group,
    Item,
    Matrix,
    Picture,
    Shape,
    VectorPath,
    transformed,
)

UNSEEN = 0.02  # points: what sticks out by less is not worth cutting off
MITER_LIMIT = 10  # as in a PDF
CURVE_STEPS = 24  # straight lines for each curve of a picture's edge


class PlacedImage(NamedTuple):
    """An upright JPEG or PNG file, all of which shows."""

    data: bytes
    jpeg: bool
    box: Box


class Words(NamedTuple):
    """Shapes that read as text, such as an emoji's."""

    text: str
    items: list["Flat"]


Flat = Shape | PlacedImage | Words


def flatten(items: Sequence[Item], matrix: Matrix = IDENTITY, clip: Any = None) -> Iterator[Flat]:
    for item in items:
        if isinstance(item, Group):
            inner = _product(item.matrix, matrix)
            window = _common(_region(transformed(item.clip, inner)), clip) if item.clip else clip
            flat = flatten(item.items, inner, window)
            yield from [Words(item.text, list(flat))] if item.text else flat
        elif isinstance(item, Picture):
            yield from _placed(item, matrix, clip)
        elif isinstance(item, Glyphs):
            yield from _shapes(Shape(item.outline(), item.color), matrix, clip)
        elif not item.scissors:
            yield from _shapes(item, matrix, clip)


def _product(first: Matrix, then: Matrix) -> Matrix:
    (a, b, c, d, e, f), (p, q, r, s, t, u) = first, then
    return a * p + b * r, a * q + b * s, c * p + d * r, c * q + d * s, e * p + f * r + t, e * q + f * s + u


def _region(path: VectorPath, even_odd: bool = False) -> Any:
    region = pathops.Path(fillType=pathops.FillType.EVEN_ODD if even_odd else pathops.FillType.WINDING)
    draw = {"M": region.moveTo, "L": region.lineTo, "C": region.cubicTo, "Z": region.close}
    for letter, *numbers in path:
        draw[letter](*numbers)
    return region


def _outline(region: Any) -> VectorPath:
    region.convertConicsToQuads(UNSEEN)
    steps: list[Any] = []
    for verb, points in region:
        if verb == pathops.PathVerb.QUAD:
            (a, b), ((x, y), (c, d)) = steps[-1][-2:], points
            steps.append(("C", (a + 2 * x) / 3, (b + 2 * y) / 3, (c + 2 * x) / 3, (d + 2 * y) / 3, c, d))
        else:
            letter = "M" if verb == pathops.PathVerb.MOVE else {0: "Z", 1: "L", 3: "C"}[len(points)]
            steps.append((letter, *(value for point in points for value in point)))
    return tuple(steps)


def _common(region: Any, clip: Any) -> Any:
    return region if clip is None else pathops.op(region, clip, pathops.PathOp.INTERSECTION)


def _rectangle(left: float, top: float, right: float, bottom: float) -> VectorPath:
    return ("M", left, top), ("L", right, top), ("L", right, bottom), ("L", left, bottom), ("Z",)


def _shows_whole(region: Any, reach: float, clip: Any) -> bool:
    """Whether the box round a region, and `reach` beyond, lies inside the clip."""
    if clip is None:
        return True
    (left, top, right, bottom), reach = region.bounds, reach - UNSEEN
    box = _region(_rectangle(left - reach, top - reach, right + reach, bottom + reach))
    return not len(pathops.op(box, clip, pathops.PathOp.DIFFERENCE))


def _shapes(shape: Shape, matrix: Matrix, clip: Any) -> Iterator[Shape]:
    if not (shape.path and (shape.fill or shape.stroke)):
        return
    scale = abs(matrix[0] * matrix[3] - matrix[1] * matrix[2]) ** 0.5
    shape = replace(
        shape, path=transformed(shape.path, matrix), line=shape.line * scale, dash=shape.dash * scale
    )
    region = _region(shape.path, shape.even_odd)
    if _shows_whole(region, shape.line / 2 if shape.stroke else 0, clip):
        yield shape
        return
    # Part of a line is no longer a line of one width, so it becomes a filled shape.
    for color, area in ((shape.fill, region), (shape.stroke, shape.stroke and _stroked(shape))):
        if color and (path := _outline(_common(area, clip))):
            yield Shape(path, color, opacity=shape.opacity)


def _stroked(shape: Shape) -> Any:
    region = _region(shape.path)
    region.stroke(
        shape.line,
        pathops.LineCap.ROUND_CAP if shape.round else pathops.LineCap.BUTT_CAP,
        pathops.LineJoin.ROUND_JOIN if shape.round else pathops.LineJoin.MITER_JOIN,
        MITER_LIMIT,
        [shape.dash, shape.dash] if shape.dash else None,
    )
    region.convertConicsToQuads(UNSEEN)
    return region


def _placed(picture: Picture, matrix: Matrix, clip: Any) -> Iterator[PlacedImage]:
    bitmap, box = picture.bitmap, picture.box
    to_page = _product((box.width / bitmap.width, 0, 0, box.height / bitmap.height, box.x, box.y), matrix)
    whole = _region(transformed(_rectangle(0, 0, bitmap.width, bitmap.height), to_page))
    untouched = to_page[0] > 0 and to_page[3] > 0 and to_page[1] == to_page[2] == 0
    untouched = untouched and _shows_whole(whole, 0, clip)
    shown = whole if untouched else _common(whole, clip)
    left, top, right, bottom = shown.bounds
    if min(right - left, bottom - top) < UNSEEN:
        return
    area = Box(left, top, right - left, bottom - top)
    if untouched and bitmap.jpeg and not bitmap.alpha:
        yield PlacedImage(bitmap.data, True, area)
        return
    # Measured from its own corner, a picture is the same on every piece that has it.
    placing = None if untouched else (*to_page[:4], round(to_page[4] - left, 2), round(to_page[5] - top, 2))
    edge = () if _shows_whole(shown, 0, shown) else transformed(_outline(shown), (1, 0, 0, 1, -left, -top))
    yield PlacedImage(
        *_file(bitmap, placing, _rounded(edge), round(area.width, 2), round(area.height, 2)), area
    )


def _rounded(path: VectorPath) -> VectorPath:
    return tuple((step[0], *(round(value, 1) for value in step[1:])) for step in path)


@lru_cache(maxsize=16)
def _file(
    bitmap: Bitmap, placing: Matrix | None, edge: VectorPath, width: float, height: float
) -> tuple[bytes, bool]:
    """The part of a picture that shows, and whether it is a JPEG. Outside its edge it is transparent."""
    image = _decoded(bitmap)
    if placing:
        image = _turned(image, placing, width, height)
    if edge:
        image = image.convert("RGBA")
        mask = _mask(transformed(edge, (image.width / width, 0, 0, image.height / height, 0, 0)), image.size)
        image.putalpha(ImageChops.multiply(image.getchannel("A"), mask))
    file, jpeg = BytesIO(), bitmap.jpeg and image.mode == "RGB"
    if jpeg:
        image.save(file, "JPEG", quality=95, subsampling=0)
    else:
        image.save(file, "PNG", compress_level=3)
    return file.getvalue(), jpeg


def _decoded(bitmap: Bitmap) -> Image.Image:
    size = bitmap.width, bitmap.height
    image = (
        Image.open(BytesIO(bitmap.data)).convert("RGB")
        if bitmap.jpeg
        else Image.frombytes("RGB", size, zlib.decompress(bitmap.data))
    )
    if bitmap.alpha:
        image.putalpha(Image.frombytes("L", size, zlib.decompress(bitmap.alpha)))
    return image


def _turned(image: Image.Image, placing: Matrix, width: float, height: float) -> Image.Image:
    """What lies within that width and height of the origin, upright, at the picture's own resolution."""
    a, b, c, d, e, f = placing
    pixel, determinant = min(hypot(a, b), hypot(c, d)), a * d - b * c
    size = max(1, ceil(width / pixel - 0.1)), max(1, ceil(height / pixel - 0.1))
    inverse = d, -b, -c, a, c * f - d * e, b * e - a * f
    to_old = _product((width / size[0], 0, 0, height / size[1], 0, 0), inverse)
    a, b, c, d, e, f = (value / determinant for value in to_old)
    return image.transform(size, Image.Transform.AFFINE, (a, c, e, b, d, f), Image.Resampling.BILINEAR)


def _mask(edge: VectorPath, size: tuple[int, int]) -> Image.Image:
    outlines: list[list[complex]] = []
    for letter, *numbers in edge:
        points = [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        if letter == "M":
            outlines.append([])
        outlines[-1] += _along(outlines[-1][-1], *points) if letter == "C" else points
    mask = Image.new("1", size)
    for outline in outlines:
        one = Image.new("1", size)
        ImageDraw.Draw(one).polygon([(point.real, point.imag) for point in outline], 1)
        mask = ImageChops.logical_xor(mask, one)
    return mask.convert("L")


def _along(*curve: complex) -> list[complex]:
    start, first, second, end = curve
    return [
        (1 - t) ** 3 * start + 3 * t * (1 - t) * ((1 - t) * first + t * second) + t**3 * end
        for t in (step / CURVE_STEPS for step in range(1, CURVE_STEPS + 1))
    ]

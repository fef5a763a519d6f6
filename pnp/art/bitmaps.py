"""The pixels that are printed: cut out of a picture, and encoded."""

import zlib
from io import BytesIO
from math import ceil

from PIL import Image, ImageFilter

from pnp.pages import Bitmap, Box

EDGE_BLUR = 0.025  # of the width, for what is made up past a picture's edge
SPREAD = 2  # pixels by which colours run on under transparency


def cut_out(
    image: Image.Image, whole: Box, box: Box, density: float, ground: tuple[int, ...] | None
) -> Image.Image:
    """What lies in `box` when the image lies at `whole`, with at most `density` pixels to a unit.

    Past the image's edges is its plain `ground`, if it has one.
    """
    across, down = image.width / whole.width, image.height / whole.height
    width = max(1, min(int(box.width * density + 0.01), round(box.width * across)))
    height = max(1, min(int(box.height * density + 0.01), round(box.height * down)))
    left, right, first, last = _span(whole.x - box.x, whole.width, box.width, width)
    top, bottom, upper, lower = _span(whole.y - box.y, whole.height, box.height, height)
    crop = first * image.width, upper * image.height, last * image.width, lower * image.height
    inner = image.resize((right - left, bottom - top), Image.Resampling.BICUBIC, crop)
    if inner.size == (width, height):
        return inner
    if ground is None:
        return _extended(inner, left, top, (width, height))
    padded = Image.new(inner.mode, (width, height), ground)
    padded.paste(inner, (left, top))
    return padded


def _span(start: float, length: float, room: float, pixels: int) -> tuple[int, int, float, float]:
    """The pixels of the room that the picture covers, and the shares of the picture that they show."""
    first = min(max(0, round(start / room * pixels)), pixels - 1)
    last = max(min(pixels, round((start + length) / room * pixels)), first + 1)
    return first, last, max(0, -start / length), min(1, (room - start) / length)


def _extended(inner: Image.Image, left: int, top: int, size: tuple[int, int]) -> Image.Image:
    """The picture with its edges drawn out and blurred, to fill what lies under a frame and in the bleed."""
    (width, height), right, bottom = size, left + inner.width, top + inner.height
    filled = Image.new(inner.mode, size)
    filled.paste(inner, (left, top))
    for edge, (x, y, x_end, y_end) in (
        ((left, top, left + 1, bottom), (0, top, left, bottom)),
        ((right - 1, top, right, bottom), (right, top, width, bottom)),
        ((0, top, width, top + 1), (0, 0, width, top)),
        ((0, bottom - 1, width, bottom), (0, bottom, width, height)),
    ):
        if x_end > x and y_end > y:
            filled.paste(filled.crop(edge).resize((x_end - x, y_end - y), Image.Resampling.NEAREST), (x, y))
    radius = EDGE_BLUR * width
    reach = ceil(radius) + 1
    blurred = filled.copy()
    for x, y, x_end, y_end in (
        (0, 0, left, height),
        (right, 0, width, height),
        (0, 0, width, top),
        (0, bottom, width, height),
    ):
        if x_end > x and y_end > y:
            near = max(x - reach, 0), max(y - reach, 0), min(x_end + reach, width), min(y_end + reach, height)
            strip = _blurred(filled.crop(near), radius)
            blurred.paste(strip.crop((x - near[0], y - near[1], x_end - near[0], y_end - near[1])), (x, y))
    return blurred


def _blurred(image: Image.Image, radius: float) -> Image.Image:
    # Premultiplied, so that transparent pixels lend no colour.
    mixed = image.convert("RGBa") if image.mode == "RGBA" else image
    return mixed.filter(ImageFilter.BoxBlur(radius)).convert(image.mode)


def encoded(image: Image.Image, exact: bool) -> Bitmap:
    """Photos become JPEG; flat drawings, which deflate well and would show its artefacts, stay exact."""
    alpha = None
    if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255):
        alpha, image = zlib.compress(image.getchannel("A").tobytes()), _without_fringe(image)
    colors = image.convert("RGB")
    if exact or colors.getcolors(4096):
        return Bitmap(image.width, image.height, zlib.compress(colors.tobytes()), False, alpha)
    colors.save(file := BytesIO(), "JPEG", quality=90, subsampling=0)
    return Bitmap(image.width, image.height, file.getvalue(), True, alpha)


def _without_fringe(image: Image.Image) -> Image.Image:
    """Viewers and printers blend in the colour of transparent pixels, so those take their neighbours'."""
    colors = image.convert("RGB")
    inked = image.getchannel("A").point(lambda alpha: 255 if alpha else 0, "1")
    solid = [color[:3] for color in _sample(image) if color[3]] or [bytes((255, 255, 255))]
    filled = Image.new("RGB", image.size, tuple(sum(part) // len(solid) for part in zip(*solid, strict=True)))
    for offset in ((-SPREAD, 0), (SPREAD, 0), (0, -SPREAD), (0, SPREAD), (0, 0)):
        filled.paste(colors, offset, inked)
    return filled


def _sample(image: Image.Image) -> list[bytes]:
    data = image.resize((32, 32), Image.Resampling.NEAREST).tobytes()
    return [data[start : start + 4] for start in range(0, len(data), 4)]

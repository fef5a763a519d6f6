"""A user's picture, cropped or padded for a box, at no more resolution than print can use."""

import os
from collections.abc import Hashable
from functools import lru_cache
from math import ceil, log2, sqrt
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from pnp.art.crop import CENTRE, Framing, crop_for, framing_around, shares_of
from pnp.art.files import MAX_BYTES
from pnp.art.together import cut_with_the_rest
from pnp.errors import Kind, Location, Problem
from pnp.inputs.paths import shown
from pnp.inputs.reading import check_file
from pnp.inputs.tracking import Signature, signature, track
from pnp.pages import Box, Picture

if TYPE_CHECKING:
    from PIL import Image

    from pnp.art.figure import Figure
    from pnp.art.subject import Subject

MAX_DPI, LARGE_DPI, MIN_DPI = 600, 300, 150
LARGE = 6_000_000  # pixels: a picture that would have more gets nearer to LARGE_DPI
MAX_SIDE = 6000  # pixels
PREVIEW = 96  # pixels a side
STEPS = 4  # sizes at which a file is read, between one size and its double
FIGURE_REACH = 0.94  # of the way to the frame
MIN_FIGURE_SHOWN = 0.8


class Source(Struct, frozen=True):
    """A file's picture: upright, in sRGB, and perhaps reduced."""

    image: "Image.Image"
    full_size: tuple[int, int]
    is_svg: bool
    is_photo: bool
    warnings: tuple[Problem, ...]
    links: dict[Path, Signature]  # the other files that an SVG drew on


class Fitted(NamedTuple):
    picture: Picture
    whole: Box  # where the picture would lie if it were not cropped
    is_photo: bool
    subject: "Subject | None"  # of a photo whose focus was left to pnp
    figure: "Figure | None"  # of such a drawing, in a frame
    preview: "Image.Image"  # what is printed, very small and in RGBA
    warnings: tuple[Problem, ...]


class _Cut(NamedTuple):
    """As Fitted, but in units of the area's width, so that areas of nearly one size share it."""

    fitted: Fitted
    full_size: tuple[int, int] | None  # an SVG has none
    links: dict[Path, Signature]


def upright_picture(path: Path, side: int) -> "Image.Image":
    """The whole picture, as a viewer shows it, reduced to at most `side` pixels each way."""
    check_file(path, MAX_BYTES)
    image = _read(path, side, side, cover=False, lang="en").image
    image.thumbnail((side, side))
    return image


def load_picture(
    path: Path,
    area: Box,
    framing: Framing,
    window: Box | None = None,
    is_round: bool = False,
    lang: str = "en",
) -> Fitted:
    """The picture for `area`. Its subject is kept within `window`, which nothing covers or cuts off."""
    check_file(path, MAX_BYTES)
    window = window or area
    unit = area.width
    pixels = max(1, int(area.width * _density(area) + 1e-6))
    within = window._replace(x=window.x - area.x, y=window.y - area.y)
    asked = (
        Path(os.path.abspath(path)),
        signature(path),
        pixels,
        float(f"{area.height / unit:.6g}"),
        Box(*(float(f"{length / unit:.6g}") for length in within)),
        is_round,
        framing,
        lang if path.suffix.lower() in (".svg", ".svgz") else "en",  # a photo is cut once for all languages
    )
    if any(track(link) != state for link, state in _cut(*asked).links.items()):
        _cut.cache_clear()
        _last_read.cache_clear()
    fitted, full_size, _ = _cut(*asked)

    def placed(box: Box) -> Box:
        return Box(area.x + box.x * unit, area.y + box.y * unit, box.width * unit, box.height * unit)

    whole = placed(fitted.whole)
    blurry = _blurry(path, full_size, whole, framing.zoom) if full_size else ()
    return fitted._replace(
        picture=Picture(fitted.picture.bitmap, placed(fitted.picture.box)),
        whole=whole,
        warnings=fitted.warnings + blurry,
    )


def _density(area: Box) -> float:
    """Pixels to a point."""
    wanted = max(LARGE_DPI / 72, sqrt(LARGE / (area.width * area.height)))
    return min(MAX_DPI / 72, wanted, MAX_SIDE / max(area.width, area.height))


def _blurry(path: Path, full_size: tuple[int, int], whole: Box, zoom: float) -> tuple[Problem, ...]:
    width, height = full_size
    dpi = 72 * width / whole.width
    if dpi >= MIN_DPI - 0.01:
        return ()
    needed = [ceil(side * MIN_DPI / dpi - 0.001) for side in full_size]
    fix = f"a picture of at least {needed[0]} x {needed[1]} pixels ({MIN_DPI} dpi)"
    sharp_zoom = int(10 * zoom * dpi / MIN_DPI) / 10
    if sharp_zoom >= 1:
        fix = f"zoom = {sharp_zoom:g} or less, or {fix}"
    zoomed = f" and zoom = {zoom:g}" if zoom > 1 else ""
    cause = f"at {width} x {height} pixels{zoomed} this prints at {int(dpi)} dpi and will look blurry."
    return (Location(shown(path)).problem(cause, f"Use {fix}.", Kind.BLURRY)._replace(needed=needed[0]),)


@lru_cache(maxsize=32)
def _cut(path: Path, _: Signature, *how: Hashable) -> _Cut:
    """`how` is the rest of `_cut_now`'s arguments."""
    return cut_with_the_rest(_cut_now, path, how)


def _cut_now(
    path: Path,
    state: Signature,
    pixels: int,
    height: float,
    window: Box,
    is_round: bool,
    framing: Framing,
    lang: str,
) -> _Cut:
    from pnp.art.bitmaps import cut_out, encoded
    from pnp.art.figure import find_figure
    from pnp.art.subject import find_subject

    area = Box(0, 0, 1, height)
    cover = framing.fit == "cover"
    across = _stepped(pixels * framing.zoom)
    down = _stepped(pixels * height * framing.zoom)
    source = _last_read(path, state, across, down, cover, lang)
    size = source.full_size
    warnings = source.warnings
    subject = None
    figure = None
    if framing.focus is None and source.is_photo:
        subject = find_subject(source.image)
        framing = framing_around(subject, size, (window.width, window.height), framing)
    whole = _whole(size, area if framing.focus in (None, CENTRE) else window, framing, is_round)
    is_automatic = framing._replace(spares_drawing=False) == Framing()
    if is_automatic and window != area and (figure := find_figure(source.image)):
        shown_share = figure.share_in(shares_of(area, whole))
        if shown_share == 1 or (framing.spares_drawing and figure.is_cut_out):
            shrink = min(1, FIGURE_REACH / figure.reach(shares_of(window, whole), is_round))
            width, tall = whole.width * shrink, whole.height * shrink
            whole = Box(whole.centre[0] - width / 2, whole.centre[1] - tall / 2, width, tall)
        elif shown_share < MIN_FIGURE_SHOWN and figure.is_cut_out:
            warnings += (_cut_off(path),)
    box = area if cover else area.overlap(whole) or area
    image = cut_out(source.image, whole, box, pixels, figure.ground if figure else None)
    preview = image.resize((PREVIEW, PREVIEW), reducing_gap=2).convert("RGBA")
    picture = Picture(encoded(image, source.is_svg), box)
    fitted = Fitted(picture, whole, source.is_photo, subject, figure, preview, warnings)
    return _Cut(fitted, None if source.is_svg else size, source.links)


def _whole(size: tuple[int, int], window: Box, framing: Framing, is_round: bool) -> Box:
    crop = crop_for(size, (window.width, window.height), framing, is_round)
    across, down = window.width / crop.width, window.height / crop.height
    return Box(window.x - crop.x * across, window.y - crop.y * down, across, down)


def _cut_off(path: Path) -> Problem:
    return Location(shown(path)).problem(
        "only the middle of this drawing shows, because it is not the shape of the tile.",
        'Leave out `fit` to show it all, or focus = "centre" to keep it so.',
    )


def _stepped(pixels: float) -> int:
    """Rounded up to one of a few sizes, so that a file shown at many sizes is not read for each."""
    return min(MAX_SIDE, ceil(2 ** (ceil(STEPS * log2(max(pixels, 1))) / STEPS)))


@lru_cache(maxsize=1)
def _last_read(path: Path, _: Signature, width: int, height: int, cover: bool, lang: str) -> Source:
    _last_read.cache_clear()  # so that two large pictures are never in memory at once
    return _read(path, width, height, cover, lang)


def _read(path: Path, width: int, height: int, cover: bool, lang: str) -> Source:
    from pnp.art.raster import is_photo, is_raster, read_raster
    from pnp.art.svg import draw_svg

    if not is_raster(path):
        image, warnings, links = draw_svg(path, width, height, cover, lang)
        states = {link: signature(link) for link in links}
        return Source(image, image.size, True, False, tuple(warnings), states)
    raster = read_raster(path, max(width, height))
    return Source(raster.image, raster.full_size, False, is_photo(raster), (), {})

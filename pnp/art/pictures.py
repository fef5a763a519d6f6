"""A user's picture, cropped or padded for a box, at no more resolution than print can use."""

import os
import re
import zlib
from functools import lru_cache
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from pnp.errors import Location, Problem
from pnp.inputs import Signature, check_file, listing, shown, signature, track
from pnp.pages import Bitmap, Box, Picture

if TYPE_CHECKING:
    from PIL import Image

MAX_DPI, MIN_DPI = 600, 150
MAX_SIDE = 6000  # pixels
MAX_BYTES = 1_000_000_000
PICTURE_SUFFIX = re.compile(r"(?i)\.(png|jpe?g|jfif|jpe|webp|gif|tiff?|bmp|avif|hei[cf]|svgz?)")


class Fitted(NamedTuple):
    bitmap: Bitmap
    width: float
    height: float
    warning: Problem | None
    links: dict[Path, Signature]  # the other files that an SVG drew on

    def within(self, box: Box) -> Picture:
        x, y = box.centre
        return Picture(self.bitmap, Box(x - self.width / 2, y - self.height / 2, self.width, self.height))


def picture_files(path: Path) -> list[Path]:
    """The file itself, or a folder's pictures in natural order: 2 before 10."""
    if not os.path.isdir(path):
        return [path]

    def natural(file: Path) -> list[str | int]:
        return [
            int(piece) if at % 2 else piece
            for at, piece in enumerate(re.split(r"(\d+)", file.stem.casefold()))
        ]

    files = [
        file for file in listing(path) if PICTURE_SUFFIX.fullmatch(file.suffix) and not os.path.isdir(file)
    ]
    if not files:
        raise Location(shown(path)).error(
            "there are no pictures in this folder.", "Put some in, or name a file."
        )
    return sorted(files, key=natural)


def load_picture(path: Path, width: float, height: float, fit: str) -> Fitted:
    check_file(path, MAX_BYTES)
    asked = Path(os.path.abspath(path)), signature(path), round(width, 3), round(height, 3), fit == "cover"
    if any(track(link) != state for link, state in _load(*asked).links.items()):
        _load.cache_clear()
    return _load(*asked)


@lru_cache(maxsize=32)
def _load(path: Path, _: Signature, width: float, height: float, cover: bool) -> Fitted:
    from PIL import Image

    from pnp.art.raster import read_raster
    from pnp.art.svg import draw_svg, is_svg

    try:
        with path.open("rb") as file:
            head = file.read(1000)
    except OSError as failure:
        raise Location(shown(path)).error(
            f"cannot be read ({failure.strerror}).", "Check its permissions."
        ) from None
    density = min(MAX_DPI / 72, MAX_SIDE / max(width, height))
    wanted = max(1, int(width * density)), max(1, int(height * density))
    drawn, links = is_svg(head), list[Path]()
    if drawn:
        image, warnings, links = draw_svg(path, *wanted, cover)
        full = image.size
    else:
        image, full = read_raster(path, head, max(wanted))

    choose = max if cover else min
    point = choose(width / full[0], height / full[1])  # how large one of the file's pixels prints
    if not cover:
        width, height = full[0] * point, full[1] * point
    across, down = (
        min(image.width, width / point * image.width / full[0]),
        min(image.height, height / point * image.height / full[1]),
    )
    crop = (
        (image.width - across) / 2,
        (image.height - down) / 2,
        (image.width + across) / 2,
        (image.height + down) / 2,
    )
    size = max(1, min(int(width * density), round(across))), max(1, min(int(height * density), round(down)))
    warning = warnings[0] if drawn and warnings else None
    if 72 / point < MIN_DPI - 0.01 and not drawn:
        needed = [ceil(side * point / 72 * MIN_DPI - 0.001) for side in full]
        warning = Location(shown(path)).problem(
            f"at {full[0]} x {full[1]} pixels this prints at {int(72 / point)} dpi and will look blurry.",
            f"Use a picture of at least {needed[0]} x {needed[1]} pixels ({MIN_DPI} dpi).",
        )
    bitmap = _encoded(image.resize(size, Image.Resampling.LANCZOS, crop), drawn)
    return Fitted(bitmap, width, height, warning, {link: signature(link) for link in links})


def _encoded(image: "Image.Image", drawn: bool) -> Bitmap:
    """Photos become JPEG; flat drawings, which deflate well and would show its artefacts, stay exact."""
    alpha = zlib.compress(image.getchannel("A").tobytes()) if image.mode == "RGBA" else None
    colors = image.convert("RGB")
    if drawn or colors.getcolors(4096):
        return Bitmap(image.width, image.height, zlib.compress(colors.tobytes()), False, alpha)
    colors.save(file := BytesIO(), "JPEG", quality=90, subsampling=0)
    return Bitmap(image.width, image.height, file.getvalue(), True, alpha)

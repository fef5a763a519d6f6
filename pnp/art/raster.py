"""Photos and drawings, read as a photo viewer shows them."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from io import BytesIO
from math import ceil, sqrt
from pathlib import Path
from typing import NamedTuple, cast

from PIL import Image, ImageFile, ImageOps, UnidentifiedImageError

from pnp.errors import Location, PnpError
from pnp.inputs.paths import shown
from pnp.installing import install_command

MAX_PIXELS = 200_000_000
# Pillow reads more, but some of those readers start other programs.
FORMATS = ["PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP", "AVIF"]
_HEIC = (".heic", ".heif")
_ORIENTATION = 0x0112
_FLAT_COLORS, _FLAT_SHARE = 12, 0.85  # so few colours cover this much of a drawing
_WALL_SHARE = 1 / 3
# Pixels: in a very large picture, in the most that is kept of one, and in a strip that is reduced at once.
_LARGE, _MAX_KEPT, _STRIP = 30_000_000, 50_000_000, 4_000_000


class Raster(NamedTuple):
    image: Image.Image
    full_size: tuple[int, int]
    format: str | None  # as Pillow names it


def decode_picture(data: bytes, location: Location, least: int = MAX_PIXELS) -> Image.Image:
    """A picture's bytes as an upright sRGB image, RGB or RGBA, of `least` pixels a side if it has them."""
    return _read(BytesIO(data), least, location).image


def read_raster(path: Path, least: int) -> Raster:
    """The same from a file, and the picture's full size."""
    return _read(path, least, Location(shown(path)))


def is_photo(raster: Raster) -> bool:
    """A drawing is mostly a few flat colours. In a camera's format, one such colour may be a plain wall."""
    sample = raster.image.resize((64, 64), Image.Resampling.NEAREST).convert("RGBA")
    colors = cast(list[tuple[int, tuple[int, ...]]], sample.getcolors(64 * 64))
    counts = sorted((count for count, color in colors if color[3]), reverse=True)
    if sum(counts[:_FLAT_COLORS]) < _FLAT_SHARE * sum(counts):
        return True
    from_camera = raster.format in ("JPEG", "MPO", "HEIF", "AVIF")
    return from_camera and sum(counts[:1]) > _WALL_SHARE * sum(counts)


def is_raster(source: Path | bytes) -> bool:
    """Whether Pillow knows this kind of file. Only what it does not know may be an SVG."""
    try:
        with _opened(source if isinstance(source, Path) else BytesIO(source)):
            return True
    except UnidentifiedImageError:
        return isinstance(source, Path) and source.suffix.lower() in _HEIC  # its library may be missing
    except (OSError, ValueError, RuntimeError):  # it is damaged, as reading it will say
        return True


def not_a_picture(location: Location) -> PnpError:
    if location.source.lower().endswith(_HEIC) and not find_spec("pi_heif"):
        return location.error(
            "this is a HEIC photo, and the library that reads those is not installed.",
            f"Save the photo as a JPEG, or run: {install_command('pi-heif')}",
        )
    return location.error(
        "this is not a picture that pnp can read.", "Use PNG, JPEG, WebP, GIF, TIFF, BMP, AVIF, HEIC or SVG."
    )


def proportions(path: Path) -> float | None:
    """The upright width over the height; None for a file that is no photo or bitmap."""
    try:
        width, height = read_raster(path, 16).full_size
    except PnpError:
        return None
    return width / height


@contextmanager
def _opened(source: Path | BytesIO) -> Iterator[ImageFile.ImageFile]:
    """Without Pillow's own limit on size, which is lower than ours."""
    formats = FORMATS
    if find_spec("pi_heif"):
        import pi_heif

        pi_heif.register_heif_opener()
        formats = [*FORMATS, "HEIF"]
    limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(source, formats=formats) as file:
            yield file
    finally:
        Image.MAX_IMAGE_PIXELS = limit


def _read(source: Path | BytesIO, least: int, location: Location) -> Raster:
    try:
        with _opened(source) as file:
            width, height = file.size
            if width * height > MAX_PIXELS:
                raise location.error(
                    f"the picture is {width} x {height} pixels, over the limit of 200 megapixels.",
                    "Save a smaller copy.",
                )
            file.draft(None, (least, least))
            before = file.size
            file.load()
            image, orientation = _reduced(file, least), _orientation(file)
            if image is not file:
                file.close()  # which frees its pixels
            image = _upright(_srgb(image, file.info.get("icc_profile")), orientation)
            turned = (image.width > image.height) != (before[0] > before[1])
            return Raster(image, (height, width) if turned else (width, height), file.format)
    except UnidentifiedImageError:
        raise not_a_picture(location) from None
    except PermissionError as failure:
        raise location.error(f"cannot be read ({failure.strerror}).", "Check its permissions.") from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, MemoryError, TypeError) as broken:
        cause = str(broken).strip()
        raise location.error(
            f"the picture is damaged or cut short ({cause}).", "Copy or export it again."
        ) from None


def _white(image: Image.Image) -> float:
    """The value that stands for white, which a picture of 32 bits does not say."""
    if image.mode not in ("I", "F"):
        return 65535
    brightest = float(str(image.getextrema()[1]))
    if image.mode == "I" or brightest > 255:
        return max(65535, brightest)
    return 255 if brightest > 1 else 1


def _eight_bit(image: Image.Image, white: float) -> Image.Image:
    if image.mode.startswith("I") or image.mode == "F":
        # convert() would clip these to white instead of scaling them.
        grey = image.convert("F").point(lambda value: value * (255 / white) + 0.5).convert("L")
        if isinstance(clear := image.info.get("transparency"), int):
            grey.putalpha(image.convert("I").point([255 * (value != clear) for value in range(65536)], "L"))
        return grey
    if image.mode in ("1", "L", "LA"):
        return image.convert("LA" if image.has_transparency_data else "L")
    if image.mode in ("CMYK", "LAB") or (image.mode == "RGB" and not image.has_transparency_data):
        return image
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _reduced(image: Image.Image, least: int) -> Image.Image:
    """In 8 bits a channel. A large picture goes strip by strip, so that it is never in memory twice."""
    white = _white(image)
    # Twice the pixels needed resample best, but a very large picture cannot spare the memory.
    spare = 2 if image.width * image.height <= _LARGE else 1
    factor = max(min(image.size) // (spare * least), ceil(sqrt(image.width * image.height / _MAX_KEPT)))
    if factor <= 1:
        return _eight_bit(image, white)
    mode = _eight_bit(image.crop((0, 0, 1, 1)), white).mode
    small = Image.new(mode, (ceil(image.width / factor), ceil(image.height / factor)))
    rows = factor * ceil(_STRIP / image.width / factor)
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        small.paste(_eight_bit(strip, white).reduce(factor), (0, top // factor))
    return small


def _orientation(file: Image.Image) -> object:
    try:
        return file.getexif().get(_ORIENTATION)
    except (OSError, ValueError, SyntaxError):
        return None


def _upright(image: Image.Image, orientation: object) -> Image.Image:
    # A fresh picture has no EXIF, GPS or comments to pass on.
    clean = Image.new(image.mode, image.size)
    clean.paste(image)
    if orientation in range(2, 9):
        clean.getexif()[_ORIENTATION] = orientation
        clean = ImageOps.exif_transpose(clean)
        clean.info.clear()
    return clean


def _srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    alpha = image.getchannel("A") if image.mode in ("RGBA", "LA") else None
    colors = image.convert(image.mode[:-1]) if alpha else image
    if profile and image.mode != "LAB":
        from PIL import ImageCms

        try:
            srgb = ImageCms.createProfile("sRGB")
            colors = ImageCms.profileToProfile(colors, BytesIO(profile), srgb, outputMode="RGB") or colors
        except ImageCms.PyCMSError:
            pass  # viewers too ignore a profile that is damaged or for another kind of picture
    colors = colors.convert("RGB") if colors.mode != "RGB" else colors
    if alpha and alpha.getextrema() != (255, 255):
        colors.putalpha(alpha)
    return colors

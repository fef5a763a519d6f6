"""Photos and drawings, read as a photo viewer shows them."""

import warnings
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from pnp.errors import Location
from pnp.inputs import shown

MAX_PIXELS = 200_000_000
# Pillow reads more, but some of those readers start other programs.
FORMATS = ["PNG", "JPEG", "WEBP", "GIF", "TIFF", "BMP", "AVIF"]
_ORIENTATION = 0x0112


def read_raster(path: Path, head: bytes, least: int) -> tuple[Image.Image, tuple[int, int]]:
    """An upright RGB or RGBA picture, `least` pixels a side if it has them, and its full size."""
    location = Location(shown(path))
    limit, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, None
    try:
        with warnings.catch_warnings(), Image.open(path, formats=_formats(head)) as file:
            warnings.simplefilter("ignore")
            width, height = file.size
            if width * height > MAX_PIXELS:
                raise location.error(
                    f"the picture is {width} x {height} pixels, over the limit of 200 megapixels.",
                    "Save a smaller copy.",
                )
            file.draft(None, (least, least))
            before = file.size
            file.load()
            image = _reduced(_eight_bit(file), least)
            image = _upright(_srgb(image, file.info.get("icc_profile")), file)
            turned = (image.width > image.height) != (before[0] > before[1])
            return image, (height, width) if turned else (width, height)
    except UnidentifiedImageError:
        raise location.error(
            "this is not a picture that pnp can read.",
            "Use PNG, JPEG, WebP, GIF, TIFF, BMP, AVIF, HEIC or SVG.",
        ) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, MemoryError, TypeError) as broken:
        cause = str(broken).strip()
        raise location.error(
            f"the picture is damaged or cut short ({cause}).", "Copy or export it again."
        ) from None
    finally:
        Image.MAX_IMAGE_PIXELS = limit


def _formats(head: bytes) -> list[str]:
    if head[4:8] != b"ftyp" or head[8:11] == b"avi":
        return FORMATS
    import pi_heif

    pi_heif.register_heif_opener()
    return [*FORMATS, "HEIF"]


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I") or image.mode == "F":
        # convert() would clip these to white instead of scaling them.
        deep = image.convert("F")
        brightest = float(str(deep.getextrema()[1]))
        white = 65535 if image.mode != "F" or brightest > 255 else 255 if brightest > 1 else 1
        grey = deep.point(lambda value: value * (255 / max(white, brightest)) + 0.5).convert("L")
        if isinstance(clear := image.info.get("transparency"), int):
            grey.putalpha(image.convert("I").point([255 * (value != clear) for value in range(65536)], "L"))
        return grey
    if image.mode in ("1", "L", "LA"):
        return image.convert("LA" if image.has_transparency_data else "L")
    if image.mode in ("CMYK", "LAB") or (image.mode == "RGB" and not image.has_transparency_data):
        return image
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _reduced(image: Image.Image, least: int) -> Image.Image:
    factor = min(image.size) // (2 * least)
    return image.reduce(factor) if factor > 1 else image


def _upright(image: Image.Image, file: Image.Image) -> Image.Image:
    try:
        orientation = file.getexif().get(_ORIENTATION)
    except (OSError, ValueError, SyntaxError):
        orientation = None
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

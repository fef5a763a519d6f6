"""How a picture looks on the colour behind it."""

from PIL import Image, ImageChops, ImageFilter, ImageStat

from pnp.pages import Box, Color

FAINT = 20  # levels out of 255: a smaller difference is lost in print
PALE = 32  # likewise, for a drawing that has nothing else to show
SOLID = 96  # of the opacity, out of 255
MIN_VISIBLE = 0.04  # of the ink of a transparent picture


def is_transparent(preview: Image.Image) -> bool:
    return min(preview.getchannel("A").tobytes()) < 255


def is_invisible(preview: Image.Image, ground: Color) -> bool:
    """Whether next to nothing of the picture differs from the ground."""
    differences = _difference(Image.alpha_composite(_plain(preview, ground), preview), ground).histogram()
    if not is_transparent(preview):
        return sum(differences[FAINT:]) == 0
    return sum(differences[PALE:]) <= MIN_VISIBLE * sum(preview.getchannel("A").histogram()[FAINT:])


def lost_outline(preview: Image.Image, ground: Color) -> float:
    """The share of a drawing's outline that has the ground's colour, as a logo's white lettering does."""
    ink = preview.getchannel("A").point(lambda level: 255 * (level >= SOLID))
    outline = ImageChops.subtract(ink, ink.filter(ImageFilter.MinFilter(3)))
    differences = _difference(preview, ground).histogram(outline)
    return sum(differences[:PALE]) / max(1, sum(differences))


def _difference(image: Image.Image, ground: Color) -> Image.Image:
    red, green, blue, _ = ImageChops.difference(image, _plain(image, ground)).split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue)


def average_color(preview: Image.Image, part: Box, ground: Color) -> Color | None:
    """Of a part that is given in shares of the picture. None if the picture leaves most of it bare."""
    left, right = (min(max(round(x * preview.width), 0), preview.width) for x in (part.x, part.right))
    top, bottom = (min(max(round(y * preview.height), 0), preview.height) for y in (part.y, part.bottom))
    patch = preview.crop((left, top, max(right, left + 1), max(bottom, top + 1)))
    if ImageStat.Stat(patch).mean[3] < FAINT:
        return None
    red, green, blue, _ = ImageStat.Stat(Image.alpha_composite(_plain(patch, ground), patch)).mean
    return red / 255, green / 255, blue / 255


def _plain(like: Image.Image, color: Color) -> Image.Image:
    return Image.new("RGBA", like.size, tuple(round(255 * part) for part in color))

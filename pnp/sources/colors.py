"""Colour arithmetic: mixing, and contrast as WCAG measures it."""

from colorsys import hls_to_rgb, rgb_to_hls

from pnp.pages import BLACK, WHITE, Color

CONTRAST = 4.5  # the least that text has with what it lies on
STEPS = 20  # between a colour and black or white
AMBER, LIME = 34 / 360, 68 / 360  # hues
MAX_SATURATION = 0.7  # of a deepened colour: more would glare


def luminance(color: Color) -> float:
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in color]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


def contrast(one: Color, other: Color) -> float:
    dark, light = sorted((luminance(one), luminance(other)))
    return (light + 0.05) / (dark + 0.05)


def mixed(color: Color, other: Color, share: float) -> Color:
    red, green, blue = (a + (b - a) * share for a, b in zip(color, other, strict=True))
    return red, green, blue


def with_contrast(color: Color, ground: Color, least: float = CONTRAST, end: Color | None = None) -> Color:
    """Returns `color`, moved just far enough towards `end` to stand out on `ground`.

    By default, the end is black or white, whichever stands out more.
    """
    end = end or max((WHITE, BLACK), key=lambda extreme: contrast(extreme, ground))
    steps = (mixed(color, end, step / STEPS) for step in range(STEPS + 1))
    return next((found for found in steps if contrast(found, ground) >= least), end)


def hue_for_shades(hue: float) -> float:
    """A dark yellow is a muddy olive, so amber stands in for it."""
    return AMBER if AMBER < hue < LIME else hue


def deepened(color: Color, ground: Color) -> Color:
    """Returns a shade of `color` that reads on a light ground. Black would turn a pastel grey."""
    hue, lightness, saturation = rgb_to_hls(*color)
    hue = hue_for_shades(hue)
    shades = (
        hls_to_rgb(hue, lightness * (1 - step / STEPS), min(saturation, MAX_SATURATION))
        for step in range(STEPS)
    )
    return next((shade for shade in shades if contrast(shade, ground) >= CONTRAST), BLACK)

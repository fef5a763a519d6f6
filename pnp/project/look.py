"""The settings that make a kit the user's own: its title, its colour, and the art of its cover and boards."""

from colorsys import hls_to_rgb, rgb_to_hls
from pathlib import Path
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from pnp.art.crop import Framing
from pnp.art.files import MAX_BYTES
from pnp.inputs.reading import check_file
from pnp.pages import BLACK, WHITE, Color
from pnp.project.art_key import Art, read_art
from pnp.sources import framing, values
from pnp.sources.colors import (
    MAX_SATURATION,
    contrast,
    deepened,
    hue_for_shades,
    luminance,
    mixed,
    with_contrast,
)
from pnp.sources.theme import Colors, Theme
from pnp.sources.toml import Node
from pnp.sources.values import Text

MAX_TITLE = 100  # characters
# White lettering that nearly reads on the user's colour is kept, and the colour deepened to suit it.
NEARLY_READABLE, DEEP_ENOUGH = 3.4, 4.8
MIN_TRIM_CONTRAST = 2.6  # with the accent, on which the ornaments lie
OTHER_SHADE = 1.45  # the contrast at which two shades of a colour are told apart at a glance
SHADES = range(10, 91)  # lightnesses, in per cent: beyond them, the hue is lost
PALE_GOLD: Color = (1, 0.88, 0.5)


def kit_title(node: Node) -> Text | None:
    words = " ".join(values.wording(node, MAX_TITLE).split())
    return Text(words, node.location) if words else None


def _one_picture(node: Node) -> Art:
    art = read_art(node)
    if isinstance(art, Path):
        check_file(art, MAX_BYTES)
    return art


class Backdrop(Struct, frozen=True):
    """The art of the cover, or of the boards."""

    art: Annotated[Art | None, _one_picture] = None
    fit: Annotated[str, values.choice("fit", "cover", "contain")] = "cover"
    focus: Annotated[framing.Focus, framing.focus] = None
    zoom: Annotated[float, framing.zoom] = 1

    @property
    def kind(self) -> str:
        """What the conditions `cover_art` and `board_art` say of it."""
        if self.art is None:
            return "none"
        return "picture" if isinstance(self.art, Path) else "text"

    def framed(self) -> Framing:
        return Framing(self.focus, self.zoom, self.fit)


def in_color(theme: Theme, color: Color | None) -> Theme:
    """Returns the theme with `color` as its accent, and the text, tint, lines and trim that go with it."""
    if color is None:
        return theme
    if theme.look.outline:  # it has no fills, so the colour has to show on white
        return replace(theme, colors=replace(theme.colors, accent=deepened(color, WHITE)))
    accent = color
    if contrast(color, WHITE) >= NEARLY_READABLE:
        accent = with_contrast(color, WHITE, DEEP_ENOUGH)
    hue, _, saturation = rgb_to_hls(*color)

    def shade(lightness: float, most_saturation: float) -> Color:
        return hls_to_rgb(
            hue if lightness > 0.5 else hue_for_shades(hue), lightness, min(saturation, most_saturation)
        )

    is_dark = contrast(accent, WHITE) >= DEEP_ENOUGH
    trim = (
        _gold_on(accent, theme.colors.trim) if is_dark else with_contrast(shade(0.42, 0.6), accent, 3, BLACK)
    )
    colors = replace(theme.colors, accent=accent, trim=trim, tint=shade(0.945, 0.5), line=shade(0.74, 0.25))
    # A theme with black text chose it for its contrast.
    if theme.colors.ink != BLACK:
        colors = replace(colors, ink=shade(0.13, 0.2), muted=shade(0.33, 0.12))
    return replace(theme, colors=colors)


def second_shade(colors: Colors) -> Color:
    """Returns a shade that is not taken for the accent, and on which the trim stands out too."""
    hue, _, saturation = rgb_to_hls(*colors.accent)
    is_dark = luminance(colors.accent) < luminance(colors.trim)
    if is_dark:
        saturation = min(saturation, MAX_SATURATION)

    def merit(shade: Color) -> tuple[bool, float, float, float]:
        on_trim, apart = contrast(shade, colors.trim), contrast(shade, colors.accent)
        is_alike = (luminance(shade) < luminance(colors.trim)) == is_dark  # a pastel stays light
        return is_alike, min(on_trim, MIN_TRIM_CONTRAST), min(apart, OTHER_SHADE), -apart

    return max((hls_to_rgb(hue, lightness / 100, saturation) for lightness in SHADES), key=merit)


def _gold_on(accent: Color, trim: Color) -> Color:
    """Returns the theme's trim, made paler if it would not stand out on the accent."""
    steps = (mixed(trim, PALE_GOLD, step / 10) for step in range(11))
    return next((gold for gold in steps if contrast(gold, accent) >= MIN_TRIM_CONTRAST), PALE_GOLD)

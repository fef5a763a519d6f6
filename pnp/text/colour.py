"""A colour font's glyphs as drawings, since a PDF cannot embed such a font. In em, with y down."""

import io
import zlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import uharfbuzz as hb

from pnp.pages import Bitmap, Box, Color, Group, Item, Picture, Shape, VectorPath, transformed

if TYPE_CHECKING:
    from PIL.Image import Image

TABLES = {"COLR", "CBDT", "sbix", "SVG "}
PIXELS = 512  # to the em: over 500 dpi on a tile
MAX_SIDE = 4  # em
# Writers round coordinates, so shapes are kept larger than 1 to the em.
ENLARGED = 100


def is_coloured(font: Any, glyph: int) -> bool:
    face = font.face
    return bool(face.glyph_has_color_paint(glyph) or face.get_glyph_color_layers(glyph) or _png(font, glyph))


def draw_glyph(font: Any, glyph: int, ink: Color, outline: Callable[[int], VectorPath]) -> Group:
    """Flat layers stay vectors. Gradients and bitmaps become a picture."""
    face = font.face
    items: list[Item] = []
    if _png(font, glyph) or face.glyph_has_color_paint(glyph):
        items += _picture(font, glyph, ink)
    else:
        palette = face.get_color_palette(0).colors if face.has_color_palettes else []
        layers = [(layer.glyph, layer.color_index) for layer in face.get_glyph_color_layers(glyph)]
        for layer, index in layers or [(glyph, len(palette))]:
            fill = ink
            opacity = 1.0
            if index < len(palette):
                own = palette[index]
                fill = (own.red / 255, own.green / 255, own.blue / 255)
                opacity = own.alpha / 255
            if path := transformed(outline(layer), (ENLARGED, 0, 0, ENLARGED, 0, 0)):
                items.append(Shape(path, fill, opacity=opacity))
    return Group((Group(tuple(items), (1 / ENLARGED, 0, 0, 1 / ENLARGED, 0, 0)),), reused=True)


def _png(font: Any, glyph: int) -> bytes:
    blob = font.get_glyph_color_png(glyph) if font.face.has_color_png else None
    return bytes(blob.data) if blob else b""


def _picture(font: Any, glyph: int, ink: Color) -> list[Item]:
    extents = font.get_glyph_extents(glyph)
    em = font.face.upem
    if not extents or not 0 < max(extents.width, -extents.height) <= MAX_SIDE * em:
        return []
    box = Box(extents.x_bearing, -extents.y_bearing, extents.width, -extents.height)
    image = _decoded(data) if (data := _png(font, glyph)) else _painted(font, glyph, ink, box)
    if image is None:
        return []
    colours, alpha = (zlib.compress(part.tobytes()) for part in (image.convert("RGB"), image.getchannel("A")))
    bitmap = Bitmap(image.width, image.height, colours, False, alpha)
    return [Picture(bitmap, Box(*(length * ENLARGED / em for length in box)))]


def _decoded(png: bytes) -> "Image | None":
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(png), formats=["PNG"])
        return image.convert("RGBA") if max(image.size) <= MAX_SIDE * PIXELS else None
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None


def _painted(font: Any, glyph: int, ink: Color, box: Box) -> "Image | None":
    from PIL import Image

    scale = PIXELS / font.face.upem
    width, height = max(1, round(box.width * scale)), max(1, round(box.height * scale))
    painter = hb.RasterPaint()
    painter.transform = (scale, 0, 0, scale, -box.x * scale, box.bottom * scale)
    painter.extents = hb.RasterExtents(0, 0, width, height, 4 * width)
    painter.foreground = hb.Color(*(round(255 * part) for part in ink), 255)
    painter.paint_glyph(font, glyph)
    painted = painter.render()
    if painted is None:
        return None
    # HarfBuzz's rows run from the bottom up, with the alpha multiplied in.
    return Image.frombytes("RGBA", (width, height), painted.buffer, "raw", "BGRa", 0, -1)

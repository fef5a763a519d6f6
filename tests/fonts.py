"""Small fonts made for a test. Each glyph is a solid block, or blank."""

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen


def _glyph(top):
    pen = TTGlyphPen(None)
    if top:
        pen.moveTo((100, 0))
        for point in ((100, top), (700, top), (700, 0)):
            pen.lineTo(point)
        pen.closePath()
    return pen.glyph()


def font_of(inked, blank="", family="Block", top=600, ascent=800, descent=-200, **os2):
    """A builder. Its glyphs are named like u0041, and one more, `layer`, is for colour fonts to paint."""
    names = {character: f"u{ord(character):04X}" for character in inked + blank}
    glyphs = {".notdef": _glyph(0), "layer": _glyph(top)}
    glyphs |= {name: _glyph(top * (character in inked)) for character, name in names.items()}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(character): name for character, name in names.items()})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (800, 100)))
    builder.setupHorizontalHeader(ascent=ascent, descent=descent)
    builder.setupNameTable({"familyName": family, "styleName": "Regular", "psName": family.replace(" ", "")})
    builder.setupOS2(**{"fsType": 0, **os2})
    builder.setupPost()
    return builder

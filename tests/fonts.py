"""Small fonts made for a test. Each glyph is a solid block, or blank."""

from io import BytesIO

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import newTable
from fontTools.ttLib.tables.S_V_G_ import SVGDocument
from fontTools.ttLib.tables.sbixGlyph import Glyph
from fontTools.ttLib.tables.sbixStrike import Strike
from PIL import Image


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


def colour_font(kind):
    """Its fox and its heart are green blocks. Its digits are blank, as in real emoji fonts."""
    builder = font_of("", "🦊♥0123456789 ")
    painted = ("u1F98A", "u2665")
    if kind == "sbix":
        Image.new("RGBA", (64, 64), "lime").save(png := BytesIO(), "PNG")
        strike, table = Strike(ppem=64), newTable("sbix")
        strike.glyphs = {n: Glyph(glyphName=n, graphicType="png ", imageData=png.getvalue()) for n in painted}
        table.strikes, builder.font["sbix"] = {64: strike}, table
    elif kind == "SVG":
        builder.font["SVG "] = table = newTable("SVG ")
        table.docList = [SVGDocument('<svg xmlns="http://www.w3.org/2000/svg"><g id="glyph2"/></svg>', 2, 2)]
    else:
        solid = {"Format": 10, "Glyph": "layer", "Paint": {"Format": 2, "PaletteIndex": 0, "Alpha": 1}}
        boxes = dict.fromkeys(painted, (100, 0, 700, 600)) if kind == "COLR1" else None
        layers = dict.fromkeys(painted, solid if boxes else [("layer", 0)])
        builder.setupCOLR(layers, version=int(kind[-1]), clipBoxes=boxes)
        builder.setupCPAL([[(0, 1, 0, 1)]])
    builder.save("colour.ttf")
    return "fonts.files = 'colour.ttf'"


def block_font(cff=False):
    """A font whose only letter, the Ethiopic ሀ, is a solid block."""
    pens = [T2CharStringPen(800, None) if cff else TTGlyphPen(None) for _ in range(2)]
    pens[1].moveTo((100, 0))
    for point in ((100, 600), (700, 600), (700, 0)):
        pens[1].lineTo(point)
    pens[1].closePath()
    builder, order = FontBuilder(1000, isTTF=not cff), [".notdef", "block"]
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap({0x1200: "block"})
    if cff:
        builder.setupCFF(
            "Block", {}, {name: pen.getCharString() for name, pen in zip(order, pens, strict=True)}, {}
        )
    else:
        builder.setupGlyf({name: pen.glyph() for name, pen in zip(order, pens, strict=True)})
    builder.setupHorizontalMetrics(dict.fromkeys(order, (800, 100)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Block", "styleName": "Regular", "psName": "Block"})
    builder.setupOS2()
    builder.setupPost()
    return builder.font

"""Pages made by hand, for the PDF writer."""

import re
import zlib

import fontpkg
import uharfbuzz
from reading import write

from pnp.output.pdf import to_pdf
from pnp.pages import BLACK, Bitmap, Box, Document, Glyphs, Group, Page, Picture, Shape
from pnp.text.face import Face

RED, BLUE = (1.0, 0.0, 0.0), (0.0, 0.0, 1.0)
SIZE = 12
LINKED_PART = """\
extends = "_sheet"
title = "Linked"
piece = { width = "150mm", height = "60mm", count = 2 }
front.words = { type = "text", text = "See https://example.org/piece" }
footer.hint.text = "From https://example.org/footer"
"""


def square(x, y, side):
    return (("M", x, y), ("L", x + side, y), ("L", x + side, y + side), ("L", x, y + side), ("Z",))


def line(text, x=20, y=50, link="", rtl=False):
    """A run of shaped words, left to right."""
    face = Face("font", uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(fontpkg.path("Heebo")))), ())
    words = [face.shape(word, rtl, "en") for word in re.split("( )", text) if word]
    return [Glyphs(face, SIZE, BLACK, x, y, tuple(words[::-1] if rtl else words), link)]


def drawing(text, x, y, picture=False):
    """As large as a letter of a line whose baseline is at y + 10."""
    item = Picture(bitmap(), Box(0, 0, 36, 36)) if picture else Shape(square(0, 0, 36), RED)
    return Group((item,), (SIZE / 36, 0, 0, SIZE / 36, x, y), text=text)


def bitmap(alpha=None):
    return Bitmap(2, 2, zlib.compress(bytes([255, 0, 0] * 2 + [0, 0, 255] * 2)), False, alpha)


def document_of(*pages, **properties):
    sheets = tuple(Page(300, 200, tuple(items)) for items in pages)
    return Document(
        **{"title": "Kit", "language": "en", "rtl": False, "bookmarks": ()} | properties, pages=sheets
    )


def pdf_of(*items, name="made.pdf", **properties):
    return write(name, to_pdf(document_of(items, **properties)))

"""Each page as a picture, rendered from the PDF so that the two cannot differ."""

from collections.abc import Iterator
from io import BytesIO
from math import sqrt

import pypdfium2
from msgspec.structs import replace

from pnp.output.pdf import to_pdf
from pnp.pages import Document

DPI = 300
MAX_PIXELS = 50_000_000  # a larger sheet gets a lower resolution


def to_pngs(document: Document, dpi: float = DPI) -> Iterator[bytes]:
    with pypdfium2.PdfDocument(to_pdf(document)) as pdf:
        for page in pdf:
            width, height = page.get_size()
            used = min(dpi, int(72 * sqrt(MAX_PIXELS / (width * height))))
            file = BytesIO()
            page.render(scale=used / 72).to_pil().save(file, "PNG", dpi=(used, used), compress_level=3)
            page.close()
            yield file.getvalue()


def page_png(document: Document, index: int, dpi: float) -> bytes:
    (picture,) = to_pngs(replace(document, pages=(document.pages[index],), bookmarks=()), dpi)
    return picture

"""Each page as a picture, rendered from the PDF so that the two cannot differ."""

from collections.abc import Iterator
from io import BytesIO
from math import sqrt

import pypdfium2
from msgspec.structs import replace

from pnp.output.pdf import to_pdf
from pnp.pages import DPI, MAX_PIXELS, Document, Group, Page


def to_pngs(document: Document, dpi: float = DPI) -> Iterator[bytes]:
    """A sheet that would have too many pixels gets a lower resolution."""
    with pypdfium2.PdfDocument(to_pdf(document)) as pdf:
        for page in pdf:
            width, height = page.get_size()
            used = min(dpi, int(72 * sqrt(MAX_PIXELS / (width * height))))
            # PDFium rounds up, so 3300.0001 pixels would be 3301.
            yield _png(page, used / 72 * (1 - 1e-7), used)


def page_png(document: Document, index: int, dpi: float) -> bytes:
    (picture,) = to_pngs(replace(document, pages=(document.pages[index],), bookmarks=()), dpi)
    return picture


def exact_pngs(document: Document) -> Iterator[bytes]:
    """Each page at its own resolution, with its art right up to the edge of the last pixel."""
    with pypdfium2.PdfDocument(
        to_pdf(replace(document, pages=tuple(map(_in_pixels, document.pages))))
    ) as pdf:
        for page, drawn in zip(document.pages, pdf, strict=True):
            yield _png(drawn, 1, page.dpi)


def _in_pixels(page: Page) -> Page:
    width, height = (max(1, round(side * page.dpi / 72)) for side in (page.width, page.height))
    return Page(width, height, (Group(page.items, (width / page.width, 0, 0, height / page.height, 0, 0)),))


def _png(page: pypdfium2.PdfPage, scale: float, dpi: float) -> bytes:
    file = BytesIO()
    page.render(scale=scale).to_pil().save(file, "PNG", dpi=(dpi, dpi), compress_level=3)
    page.close()
    return file.getvalue()

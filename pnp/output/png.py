"""Each page as a picture, rendered from the PDF so that the two cannot differ."""

from collections.abc import Iterator
from io import BytesIO

import pypdfium2

DPI = 300
MOST_PIXELS = 50_000_000  # a larger sheet gets a lower resolution


def to_pngs(pdf: bytes) -> Iterator[bytes]:
    document = pypdfium2.PdfDocument(pdf)
    try:
        for page in document:
            width, height = page.get_size()
            dpi = min(DPI, int(72 * (MOST_PIXELS / (width * height)) ** 0.5))
            file = BytesIO()
            page.render(scale=dpi / 72).to_pil().save(file, "PNG", dpi=(dpi, dpi), compress_level=3)
            page.close()
            yield file.getvalue()
    finally:
        document.close()

"""A page as a picture for a screen, rendered from its PDF, and a number that changes when it does."""

from io import BytesIO

import pypdfium2

from pnp.output.pdf import to_pdf
from pnp.pages import Document, Glyphs, Group, Item, Page, Shape

MAX_PIXELS = 25_000_000


def preview(page: Page, width: int, transparent: bool = False) -> bytes:
    """A PNG if it is transparent, or else a JPEG, which is five times as fast to write."""
    width = min(width, int((MAX_PIXELS * page.width / page.height) ** 0.5))
    with pypdfium2.PdfDocument(to_pdf(Document("", "en", False, (page,), ()))) as pdf:
        paper = (255, 255, 255, 0 if transparent else 255)
        image, file = (
            pdf[0].render(width / page.width, fill_color=paper, rev_byteorder=True).to_pil(),
            BytesIO(),
        )
        if transparent:
            image.save(file, "PNG", compress_level=1)
        else:
            image.save(file, "JPEG", quality=94, subsampling=0)
        return file.getvalue()


class Fingerprints:
    """Pages that look alike get the same number. Only those that are new since the last time are read."""

    def __init__(self) -> None:
        self._pages: dict[int, tuple[Page, int]] = {}

    def of(self, pages: list[Page]) -> list[str]:
        groups: dict[Group, int] = {}

        def of_item(item: Item) -> int:
            if isinstance(item, Glyphs):
                words = [(word.text, word.width) for word in item.words]
                return hash((item.font, item.size, item.color, item.x, item.y, *words))
            if isinstance(item, Group):
                if item not in groups:
                    groups[item] = hash((item.matrix, item.clip, *map(of_item, item.items)))
                return groups[item]
            return hash(item if isinstance(item, Shape) else (item.box, item.bitmap.data, item.bitmap.alpha))

        self._pages = {
            id(page): self._pages.get(id(page))
            or (page, hash((page.width, page.height, *map(of_item, page.items))))
            for page in pages
        }
        return [f"{self._pages[id(page)][1] % 2**64:016x}" for page in pages]
